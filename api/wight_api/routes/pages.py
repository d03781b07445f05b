"""What a browser is served: the page to play on, and the API's own documentation."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, current_app, send_from_directory

routes = Blueprint("pages", __name__)

WEB = Path(__file__).parents[1] / "web"
DOCS = Path(__file__).parents[1] / "docs"
SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Swagger UI keeps its icons in its style sheet, and sets styles on elements.
DOCS_POLICY = POLICY.replace("img-src 'self'", "img-src 'self' data:").replace(
    "style-src 'self'", "style-src 'self' 'unsafe-inline'"
)
# The machine's own table of types may be missing, or wrong.
TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


@routes.get("/")
@routes.get("/web/<path:name>")
def web(name: str = "index.html") -> Response:
    return _file(WEB, name, POLICY)


@routes.get("/docs")
@routes.get("/docs/<any('start.js'):name>")
def docs(name: str = "index.html") -> Response:
    return _file(DOCS, name, DOCS_POLICY)


@routes.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css', 'favicon-32x32.png'):name>")
def swagger_ui(name: str) -> Response:
    return _file(SWAGGER_UI, name, DOCS_POLICY)


@routes.get("/openapi.json")
def openapi() -> Response:
    return Response(current_app.extensions["openapi"], content_type="application/json")


def _file(folder: Path, name: str, policy: str) -> Response:
    response = send_from_directory(folder, name, mimetype=TYPES.get(Path(name).suffix))
    response.headers["Content-Security-Policy"] = policy
    # Under `no-referrer`, some browsers send the page's own POSTs with `Origin: null`.
    response.headers["Referrer-Policy"] = "same-origin"
    return response
