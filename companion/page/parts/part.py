"""What each part of the page must provide."""

from collections.abc import Callable
from typing import NamedTuple

from bottle import Bottle

from companion.family import Household
from companion.page.files import Files
from companion.page.link import Link


class Part(NamedTuple):
    """One tab of the page. Its name is also that of its address, template, icon and words."""

    name: str
    portrait: str
    view: Callable[[Household, Link], dict[str, object]]  # what its template is given
    add_routes: Callable[[Bottle, Files, Link], None]
