"""Who is let in, and what a browser may do with the pages.

The secret is the first part of every path, and is never in a cookie: a browser would send that to
every port of this computer, whoever listens there. The language is the second part.
"""

from collections.abc import Iterable
from hmac import compare_digest
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request, Response, redirect

from .wording import CHINESE, ENGLISH, LANGUAGE_KEY

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # With no-referrer, a browser would also leave the origin off our own forms.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_REFUSAL = (
    "This is not the desk's link. Run `synesth-corpus desk` to see it.\n"
    "這不是工作台的連結。請執行 synesth-corpus desk 取得連結。\n"
)


class Gate:
    def __init__(self, app: WSGIApplication, secret: str) -> None:
        self._app, self._secret = app, secret

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        def start_with_headers(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            return start(status, list((dict(headers) | _HEADERS).items()), *error)

        return self._route(environ)(environ, start_with_headers)

    def _route(self, environ: WSGIEnvironment) -> WSGIApplication:
        secret, _, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        language, _, page = rest.partition("/")
        if not (compare_digest(secret.encode(), self._secret.encode()) and _is_ours(environ)):
            return Response(_REFUSAL, 403, mimetype="text/plain")
        if language not in (ENGLISH, CHINESE):
            preferred = Request(environ).accept_languages.best or ""
            return redirect(f"/{secret}/{CHINESE if preferred.startswith('zh') else ENGLISH}/")
        environ.update({"SCRIPT_NAME": f"/{secret}/{language}", "PATH_INFO": f"/{page}"})
        environ[LANGUAGE_KEY] = language
        return self._app


def _is_ours(environ: WSGIEnvironment) -> bool:
    """Another Host is a site whose name points here. A change must come from one of our pages."""
    host = f"127.0.0.1:{environ['SERVER_PORT']}"
    origins = [f"http://{host}", *[None] * (environ["REQUEST_METHOD"] in ("GET", "HEAD"))]
    return environ.get("HTTP_HOST") == host and environ.get("HTTP_ORIGIN") in origins
