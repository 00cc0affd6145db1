"""What every request must pass before any part of the page sees it."""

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
    """Over plain HTTP a phone sends no Sec-Fetch-Site, but a form's Origin is always there."""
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


def browser_in(cookies: str) -> str:
    """Empty if it has none of ours. Other programs on this address may have set cookies too."""
    found = re.search(rf"(?:^|; *){_COOKIE}=([0-9a-f]{{32}})(?:;|$)", cookies)
    return found[1] if found else ""


def is_let_in(link: Link, *, knocks: bool) -> bool:
    """If not, it may knock, but only once it has shown that it keeps its cookie."""
    browser = browser_in(request.environ.get("HTTP_COOKIE", ""))
    if link.is_let_in(browser):
        return True
    if not browser:
        response.set_cookie(_COOKIE, secrets.token_hex(16), path="/", httponly=True, samesite="lax")
    elif knocks:
        link.knock(browser)
    return False
