"""The box's own settings, with defaults and bounds. config/companion.toml explains them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

NAME_LENGTH = 30

# Each names the function of values.py that reads the other ways to write such a value.
SECONDS, MINUTES, GAMES, PIN, COLOURS, LANGUAGE = (
    Meta(extra={"reader": name})
    for name in ("seconds", "minutes", "games", "pin", "colours", "language")
)

Pace = Annotated[float, SECONDS, Meta(ge=0.2, le=10, description="seconds, from 0.2 to 10")]
Level = Annotated[int, Meta(ge=1, le=10, description="a whole number from 1 to 10")]
Switch = Annotated[bool, Meta(description="true or false")]
Pin = Annotated[int, PIN, Meta(ge=0, le=27, description="a BCM pin number from 0 to 27")]
LampPin = Annotated[
    Pin | Literal["none"], PIN, Meta(description='a BCM pin from 0 to 27, or "none"')
]
_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f\u2028-\u202e]*\Z"
NAME_RULE = f"of at most {NAME_LENGTH} characters, on one line"
Name = Annotated[
    str, Meta(max_length=NAME_LENGTH, pattern=_PRINTABLE, description=f"text {NAME_RULE}")
]


class Buttons(Struct, frozen=True):
    """`[buttons]`"""

    red: Pin = 5
    yellow: Pin = 6
    green: Pin = 7
    blue: Pin = 8
    white: Pin = 9
    menu: Pin = 10
    wired_to: Annotated[Literal["ground", "3v3"], Meta(description='"ground" or "3v3"')] = "ground"


class Lamps(Struct, frozen=True):
    """`[lamps]`"""

    red: LampPin = 11
    yellow: LampPin = 12
    green: LampPin = 13
    blue: LampPin = 17
    white: LampPin = 25
    fitted: Switch = False
    active_low: Switch = False


class Names(Struct, frozen=True):
    """`[names]`"""

    red: Name = ""
    yellow: Name = ""
    green: Name = ""
    blue: Name = ""


class Audio(Struct, frozen=True):
    """`[audio]`"""

    device: Annotated[str, Meta(max_length=80, description="part of a sound card's name")] = ""
    volume: Level = 8
    min_volume: Level = 3
    max_volume: Level = 10
    buffer: Annotated[
        Literal["auto", 256, 512, 1024, 2048], Meta(description='"auto", 256, 512, 1024 or 2048')
    ] = "auto"
    mixer: Switch = True

    def within_limits(self, level: int) -> int:
        """The cap wins over the floor: it is there to protect ears."""
        return min(max(level, self.min_volume), self.max_volume)


class Limits(Struct, frozen=True):
    """`[limits]`"""

    games: Annotated[
        int, GAMES, Meta(ge=0, le=100, description="a whole number up to 100, or 0 for no limit")
    ] = 0
    minutes: Annotated[
        float, MINUTES, Meta(ge=0, le=1440, description="minutes, up to 1440, or 0 for no limit")
    ] = 0
    code: Annotated[
        tuple[Literal["red", "yellow", "green", "blue", "white"], ...],
        COLOURS,
        Meta(max_length=8, description='a list of up to 8 colours, such as ["red", "blue", "red"]'),
    ] = ()


class Settings(Struct, frozen=True):
    """The top of the file. Each game adds a table of its own."""

    language: Annotated[str, LANGUAGE, Meta(description="a language that has a script")] = "en"
    pace: Pace = 2.0
    answer_seconds: Annotated[
        float, SECONDS, Meta(ge=0, le=600, description="seconds, up to 600, or 0 for no limit")
    ] = 0
    music: Switch = True
    story: Switch = True
    voice: Annotated[Literal["clips", "pyttsx3"], Meta(description='"clips" or "pyttsx3"')] = (
        "clips"
    )
    idle_minutes: Annotated[
        float, MINUTES, Meta(ge=0, le=1440, description="minutes, up to 1440, or 0 for never")
    ] = 30
    buttons: Buttons = Buttons()
    lamps: Lamps = Lamps()
    names: Names = Names()
    audio: Audio = Audio()
    limits: Limits = Limits()
