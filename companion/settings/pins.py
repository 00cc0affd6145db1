"""Keeps buttons and lamps off each other's pins, and off those that the Pi needs."""

from msgspec.structs import replace

from companion.problem import Problem
from companion.settings.schema import Settings
from companion.table.buttons import FIVE, Button

WAKE_PIN = 3
RESERVED = {
    **dict.fromkeys((0, 1), "the I2C bus of a HAT's EEPROM"),
    **dict.fromkeys((2, 3), "I2C"),
    **dict.fromkeys((18, 19, 20, 21), "I2S sound"),
}
SOMETIMES_TAKEN = {
    **dict.fromkeys((14, 15), "the serial console"),
    **dict.fromkeys((23, 27), "some audio HATs"),
}

Wire = tuple[str, str]  # table and button


def wires(settings: Settings) -> dict[Wire, int]:
    """Every pin that the settings name, whether or not lamps are fitted."""
    pins = {("buttons", str(name)): getattr(settings.buttons, name) for name in Button}
    pins |= {("lamps", str(name)): getattr(settings.lamps, name) for name in FIVE}
    return {wire: pin for wire, pin in pins.items() if isinstance(pin, int)}


def fitted_wires(settings: Settings) -> dict[Wire, int]:
    fitted = ("buttons", "lamps") if settings.lamps.fitted else ("buttons",)
    return {wire: pin for wire, pin in wires(settings).items() if wire[0] in fitted}


def settle_pins(settings: Settings) -> tuple[Settings, list[Problem]]:
    """Moves each refused pin back to its default. A lamp whose default is taken is left out."""
    pins, defaults = fitted_wires(settings), wires(Settings())
    problems = []

    def refuse(kind: str, wire: Wire, user: str) -> None:
        pin = pins.pop(wire)
        if defaults.get(wire, pin) != pin:
            pins[wire] = defaults[wire]
        outcome = f"using its default, {pins[wire]}" if wire in pins else "leaving that lamp out"
        problems.append(Problem.of(kind, wire=".".join(wire), pin=pin, user=user, outcome=outcome))

    for wire, pin in list(pins.items()):
        if pin == WAKE_PIN and wire[0] == "buttons" and settings.buttons.wired_to == "ground":
            problems.append(Problem.of("pin_shared.wake", wire=".".join(wire), pin=pin))
        elif pin in RESERVED:
            refuse("pin_reserved", wire, RESERVED[pin])

    while clash := _first_clash(pins):
        # A lamp gives way to a button, and a changed pin to one that stands at its default.
        loser = max(
            clash, key=lambda w: (w[0] == "lamps", pins[w] != defaults.get(w), clash.index(w))
        )
        keeper = next(wire for wire in clash if wire != loser)
        refuse("pin_twice", loser, ".".join(keeper))

    buttons = replace(settings.buttons, **{name: pins["buttons", name] for name in Button})
    lamps = settings.lamps
    if lamps.fitted:
        lamps = replace(lamps, **{name: pins.get(("lamps", name), "none") for name in FIVE})
    return replace(settings, buttons=buttons, lamps=lamps), problems


def _first_clash(pins: dict[Wire, int]) -> list[Wire]:
    sharing = ([wire for wire in pins if pins[wire] == pin] for pin in pins.values())
    return next((group for group in sharing if len(group) > 1), [])
