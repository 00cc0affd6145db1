"""The keyboard's stand-ins for the buttons, in the terminal and in the window."""

from companion.table.buttons import FIVE, MENU, WHITE, Button

LABELS = {**{button: str(number) for number, button in enumerate(FIVE, start=1)}, MENU: "M"}
KEYS: dict[str, Button] = {
    **{label.lower(): button for button, label in LABELS.items()},
    **dict.fromkeys(" \r\n", WHITE),
    "\x1b": MENU,
}
