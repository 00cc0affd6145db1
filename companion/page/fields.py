"""A form's field for a setting, with the type and the bounds that its schema gives."""

from typing import Literal, NamedTuple

from msgspec import inspect

from companion.family import Household
from companion.page.forms import posted
from companion.page.wording import Refusal, Words

TIPS = {"none": None, "true": True, "false": False}  # a preference, so it has no schema
_OFFERED = {"pace": [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 7, 10], "limits.games": [*range(11)]}


class Field(NamedTuple):
    """A setting's value, and the control that changes it."""

    name: str
    value: str
    control: Literal["radio", "range", "select", "text"]
    choices: tuple[str, ...] = ()  # for a range, its two ends


def field_of(home: Household, name: str) -> Field:
    if name == "tips":
        return Field(name, str(home.preferences.tips).lower(), "radio", tuple(TIPS))
    setting = home.known_settings[name]
    value = setting.value_in(home.settings)
    if name in _OFFERED:
        numbers = sorted({*_OFFERED[name], value})  # the file may have set another
        return Field(name, f"{value:g}", "select", tuple(f"{each:g}" for each in numbers))
    match setting.type_info:
        case inspect.BoolType():
            return Field(name, str(value).lower(), "radio", ("true", "false"))
        case inspect.IntType(ge=least, le=most):
            return Field(name, str(value), "range", (str(least), str(most)))
        case inspect.FloatType():
            return Field(name, f"{value:g}", "text")
    return Field(name, value, "radio", tuple(home.library.languages))


def bad_value(home: Household, name: str) -> Refusal:
    """The refusal that tells which values the setting takes."""
    point = Words(home.settings.language)("point")
    match home.known_settings[name].type_info:
        case inspect.IntType(ge=least, le=most):
            return Refusal("whole", least=least, most=most)
        case inspect.FloatType(ge=least, le=most):
            return Refusal("number", least=f"{least:g}".replace(".", point), most=f"{most:g}")
        case inspect.StrType(max_length=int(most)):
            return Refusal("text", most=most)
    return Refusal("value")


def typed_name(home: Household) -> str:
    """The form's value, read as a name in the settings file would be."""
    try:
        return str(home.known_settings["names.red"].checked(posted("value"), {}, ()))
    except ValueError:
        raise bad_value(home, "names.red") from None
