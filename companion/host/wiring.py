"""The spoken wiring test: finds swapped, dead, stuck and loose buttons, and learns an encoder."""

import logging

from companion.host.context import Context
from companion.table.buttons import WHITE, Button
from companion.table.effects import note
from companion.table.line import Line
from companion.table.presses import Press

_SECONDS_TO_PRESS = 10
_SECONDS_TO_LET_GO = 1.5
_REMEDIES = {
    "stuck": "is stuck down; check its switch, that it is wired to NO, and buttons.wired_to",
    "loose": "rattles; push its connectors home",
}

log = logging.getLogger(__name__)


def check_wiring(context: Context) -> bool:
    """Asks for each button in turn, and says what is wrong. Returns whether all six work."""
    table = context.table
    faults: dict[Button, str] = {}
    learned: dict[tuple[str, int], Button] = {}

    def note_faults() -> None:
        for button, kind in context.loop.presses.out_of_order(context.loop.now()):
            if button not in faults:
                faults[button] = _REMEDIES[kind]
                table.preface(Line(f"box.{kind}", button=button))

    table.say(Line("wiring.start"))
    note_faults()
    for button in Button:
        if button in faults:
            continue
        press = _next_press(context, Line("wiring.press", button=button))
        if not press:
            faults[button] = "is dead; check its signal wire and its ground wire"
            table.preface(Line("wiring.dead", button=button))
            continue
        panel, number = press.source
        kind, _, port = panel.partition(" ")
        pressed = learned.setdefault((port, number), button) if kind == "usb" else press.button
        if pressed is button:
            table.preface(Line("wiring.good"))
        else:
            faults[button] = f"acts as {pressed}; swap their wires, or their pins in the settings"
            table.preface(Line("wiring.swapped", button=pressed))

    if learned and not faults:  # or a child who strays in here could scramble the panel
        _remember(context, learned)
        table.preface(Line("wiring.learned"))
    context.conversation.rest(_SECONDS_TO_LET_GO)
    note_faults()
    for button, fault in faults.items():
        log.warning("the %s button %s", button, fault)
    table.say(Line("wiring.some_bad" if faults else "wiring.all_good"))
    return not faults


def _remember(context: Context, learned: dict[tuple[str, int], Button]) -> None:
    """Saves the encoder's buttons. A port is saved only for two encoders, so one works in any."""
    numbers = [number for _, number in learned]
    kept = {b: n for b, n in (context.home.preferences.usb or {}).items() if n not in numbers}
    usb = kept | {button: number for (_, number), button in learned.items()}
    ports = {button: port for (port, n), button in learned.items() if numbers.count(n) > 1}
    context.prefer(usb=usb, usb_ports=ports or None)


def _next_press(context: Context, request: Line) -> Press | None:
    """Says the request, and waits for a press of any contact, the menu button included."""
    loop = context.loop
    loop.say([*context.conversation.take_remarks(), request])
    began_at = loop.now()
    while loop.now() < (until := loop.silent_at + _SECONDS_TO_PRESS):
        signal = loop.next(until)
        if isinstance(signal, Press) and signal.calm and signal.t >= began_at:
            loop.hush()
            loop.play(note(signal.button or WHITE))
            return signal
    return None
