"""A form's field for a setting, with the kind and the bounds that its schema gives."""

from typing import NamedTuple

from msgspec import inspect

from companion.family import Household
from companion.page.forms import posted
from companion.page.wording import Refusal

TIPS = {"none": None, "true": True, "false": False}  # a preference, so it has no schema
_MOST_STOPS = 10  # of a slider that a thumb can set


class Field(NamedTuple):
    """One of `choices`, or else a number."""

    name: str
    value: str
    choices: tuple[str, ...] = ()
    least: float = 0
    most: float = 0
    whole: bool = False

    @property
    def slides(self) -> bool:
        return self.whole and self.most - self.least < _MOST_STOPS


def field_of(home: Household, name: str) -> Field:
    if name == "tips":
        return Field(name, str(home.preferences.tips).lower(), tuple(TIPS))
    setting = home.known_settings[name]
    value = setting.value_in(home.settings)
    match setting.kind:
        case inspect.BoolType():
            return Field(name, str(value).lower(), ("true", "false"))
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            whole = isinstance(setting.kind, inspect.IntType)
            return Field(name, f"{value:g}", least=least or 0, most=most or 0, whole=whole)
        case _ if name == "language":
            return Field(name, value, tuple(home.library.languages))
    raise TypeError(f"the page has no field for {name}")


def refusal(home: Household, name: str) -> Refusal:
    """For a value that the setting does not take."""
    match home.known_settings[name].kind:
        case inspect.IntType(ge=least, le=most):
            return Refusal("whole", least=least, most=most)
        case inspect.FloatType(ge=least, le=most):
            return Refusal("number", least=f"{least:g}", most=f"{most:g}")
        case inspect.StrType(max_length=int(most)):
            return Refusal("text", most=most)
    return Refusal("value")


def typed_name(home: Household) -> str:
    """The form's value, read as a name in the settings file would be."""
    try:
        return str(home.known_settings["names.red"].checked(posted("value"), {}, ()))
    except ValueError:
        raise refusal(home, "names.red") from None
