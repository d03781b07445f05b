"""The cookie in which the service's own page keeps a person's token, where no script can read it.

It counts only in a request with `Authorization: Session <the page's address>`. A form or an image cannot send that
header, and a page of another origin cannot name ours. The address also gives each service on a host its own cookie,
since cookies know no ports, and says whether the page has HTTPS, which a proxy may hide.
"""

from wsgiref.types import WSGIEnvironment

from flask import Response, request
from werkzeug.http import parse_cookie

from wight_engine.wording import say
from wight_service.errors import Refusal
from wight_service.model.tokens import new_personal_token, person_named_by
from wight_service.store.keys import ID_LENGTH, digest

SCHEME = "session"
# The most that browsers allow. Each visit starts it again.
SECONDS = 400 * 86_400
# Stands for a cookie that is missing or may not be used, and is refused like any token that was signed out.
NOBODY = new_personal_token("0" * ID_LENGTH)


def token_in(environ: WSGIEnvironment) -> str:
    token = parse_cookie(environ).get(name, "") if (name := _name(environ)) else ""
    return token if person_named_by(token) else NOBODY


def require_own_page() -> str:
    """The name of its cookie."""
    if name := _name(request.environ):
        return name
    raise Refusal("foreign_origin", say("Only the service's own page has a session. Other clients use tokens."))


def keep(response: Response, token: str | None) -> Response:
    """Sets the cookie or, with no token, removes it."""
    name = require_own_page()
    is_secure = name.startswith("__Host-")
    # With no path, a browser sends it only below the folder of this request, which is that of the API.
    path, seconds = "/" if is_secure else None, SECONDS if token else 0
    response.set_cookie(name, token or "", seconds, path=path, secure=is_secure, httponly=True, samesite="Strict")
    return response


def _name(environ: WSGIEnvironment) -> str | None:
    scheme, _, page = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    origin, site = environ.get("HTTP_ORIGIN"), environ.get("HTTP_SEC_FETCH_SITE", "same-origin")
    if scheme.lower() != SCHEME or site != "same-origin" or (origin and not page.startswith(f"{origin}/")):
        return None
    # No other host of the domain can set a cookie with this prefix.
    return f"{'__Host-' if page.startswith('https:') else ''}wight-{digest(page)[:8]}"
