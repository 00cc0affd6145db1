"""Draws docs/wiring.svg from the default pins: `python deploy/draw_wiring.py`."""

from collections.abc import Iterator
from pathlib import Path

from companion.settings.pins import wires
from companion.settings.schema import Settings

# The 40-pin header from pin 1, two to a row. Numbers are BCM pins.
HEADER = """3V3 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3V3 24  10 GND
            9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21"""
COLOURS = {
    "red": "#e5383b",
    "yellow": "#f5c400",
    "green": "#2ba84a",
    "blue": "#2f7df6",
    "white": "#ffffff",
    "menu": "#9585cf",
}
WIDTH, TOP, ROW = 760, 96, 32
HEIGHT = TOP + 20 * ROW + 70
MIDDLE = WIDTH // 2
PICTURE = Path(__file__).resolve().parent.parent / "docs" / "wiring.svg"


def text(x: float, y: float, words: str, anchor: str = "middle", attributes: str = "") -> str:
    return f'<text x="{x}" y="{y + 5}" text-anchor="{anchor}" {attributes}>{words}</text>'


def pin(number: int, name: str, wire: tuple[str, str] | None) -> Iterator[str]:
    """Draw one pin. `wire` is what it leads to, such as ("lamps", "red")."""
    side = -1 if number % 2 else 1
    x, y = MIDDLE + side * 18, TOP + (number - 1) // 2 * ROW
    outwards = "end" if side < 0 else "start"
    used = bool(wire) or name == "GND"
    fill = COLOURS[wire[1]] if wire else "#222" if used else "#e4e4e4"
    ink = "#222" if not used or (wire and wire[1] in ("white", "yellow")) else "#fff"
    yield f'<circle cx="{x}" cy="{y}" r="13" fill="{fill}" stroke="#555"/>'
    yield text(x, y - 1, str(number), attributes=f'font-size="12" fill="{ink}"')
    label = f"GPIO {name}" if name.isdigit() else name
    yield text(x + side * 28, y, label, outwards, f'fill="{"#222" if used else "#999"}"')
    if wire:
        kind, button = wire
        end = x + side * 190
        dashes = ' stroke-dasharray="5 4"' if kind == "lamps" else ""
        yield f'<path d="M{x + side * 96} {y}H{end}" stroke="#555" stroke-width="2"{dashes}/>'
        corner = 3 if kind == "lamps" else 12
        shape = f'x="{end - 12}" y="{y - 12}" width="24" height="24" rx="{corner}"'
        yield f'<rect {shape} fill="{fill}" stroke="#555" stroke-width="2"/>'
        yield text(end + side * 22, y, f"{button} {kind[:-1]}", outwards, 'font-weight="bold"')


def draw() -> str:
    by_pin = {str(pin): wire for wire, pin in wires(Settings()).items()}
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"'
        ' font-family="sans-serif" font-size="15">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        text(MIDDLE, 26, "The default pins", attributes='font-size="22" font-weight="bold"'),
        text(MIDDLE, 54, "From above, with the SD card at the top and the header on the right"),
        f'<rect x="{MIDDLE - 38}" y="{TOP - 20}" width="76" height="{20 * ROW + 8}" rx="8"'
        ' fill="#f4f4f4" stroke="#555"/>',
    ]
    for number, name in enumerate(HEADER.split(), start=1):
        parts += pin(number, name, by_pin.get(name))
    parts += [
        text(MIDDLE, HEIGHT - 58, "Button: one tab to its pin, and the other to any GND."),
        text(
            MIDDLE, HEIGHT - 32, "Lamp: its pin to a driver, never straight to a 5 V or 12 V lamp."
        ),
    ]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8")
