"""Checks that a request comes from the page's own site, and from a browser that was let in."""

import re
import secrets
from collections.abc import Collection

from bottle import request, response

from companion.page.link import Link
from companion.page.rendering import CONTENT_POLICY
from companion.page.wording import Refusal

_COOKIE = "companion"
HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def require_own_site(link: Link, open_to_links: Collection[str]) -> None:
    """Refuses a request from another site, unless it follows a link to one of `open_to_links`.

    Over plain HTTP a phone sends no Sec-Fetch-Site, but a form's Origin is always there.
    """
    host = request.environ.get("HTTP_HOST", "").lower()
    if host not in link.hosts:
        raise Refusal("host", 403)
    is_opening = request.method == "GET" and "HTTP_ORIGIN" not in request.environ
    if is_opening and request.path in open_to_links:
        return
    sources = (request.environ.get(name) for name in ("HTTP_ORIGIN", "HTTP_REFERER"))
    if any(source and not f"{source}/".startswith(f"http://{host}/") for source in sources):
        raise Refusal("site", 403)
    if request.environ.get("HTTP_SEC_FETCH_SITE", "none") not in ("none", "same-origin"):
        raise Refusal("site", 403)


def browser_id(cookies: str) -> str:
    """The value of our cookie, or "". Other programs on this address may have set cookies too."""
    found = re.search(rf"(?:^|; *){_COOKIE}=([0-9a-f]{{32}})(?:;|$)", cookies)
    return found[1] if found else ""


def is_let_in(link: Link, *, may_ask: bool) -> bool:
    """Whether the browser was let in. If not, it gets a cookie, then the box asks for green."""
    browser = browser_id(request.environ.get("HTTP_COOKIE", ""))
    if link.is_let_in(browser):
        return True
    if not browser:
        response.set_cookie(_COOKIE, secrets.token_hex(16), path="/", httponly=True, samesite="lax")
    elif may_ask:
        link.request_entry(browser)
    return False
