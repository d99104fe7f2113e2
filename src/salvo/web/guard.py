"""Refuses requests that come from the wrong place, lack the token, or are too large."""

import hmac
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
MOST_UPLOAD_BYTES = 64 * 2**20
MOST_JSON_BYTES = 2**20
UPLOADS = "/api/files"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def _refusal(status: int, error: str) -> Response:
    return JSONResponse({"error": error}, status)


class Guard:
    """`hosts` are the names that the server may be called by. With a `token`, all need it."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], token: str | None) -> None:
        self._app = app
        self._hosts = hosts
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = HTTPConnection(scope)
        answer = self._check_origin(request) or self._check_token(request) or _check_size(request)
        await (answer or self._app)(scope, receive, send_guarded)

    def _check_origin(self, request: HTTPConnection) -> Response | None:
        # A page elsewhere can point its own name at this machine, but can't change these headers.
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in self._hosts:
            return _refusal(403, "This server doesn't answer to that host name.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return _refusal(403, "Requests from other sites are refused.")
        return None

    def _check_token(self, request: HTTPConnection) -> Response | None:
        if self._token is None:
            return None
        # Browsers share cookies between the ports of a host, so each server names its own.
        cookie = f"salvo-{request.url.port}"
        linked = request.query_params.get("token", "")
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        offers = (linked, bearer, request.cookies.get(cookie, ""))
        if not any(hmac.compare_digest(offer.encode(), self._token.encode()) for offer in offers):
            return _refusal(401, "This table is shared by invitation. Open its link or QR code.")
        if not linked or request.url.path != "/":
            return None
        response = RedirectResponse("/", 303)
        response.set_cookie(cookie, self._token, httponly=True, samesite="lax")
        return response


def _check_size(request: HTTPConnection) -> Response | None:
    if "transfer-encoding" in request.headers:
        return _refusal(411, "Send the request with a Content-Length.")
    most = MOST_UPLOAD_BYTES if request.url.path == UPLOADS else MOST_JSON_BYTES
    if int(request.headers.get("content-length", "0")) > most:
        return _refusal(413, f"That is over {most // 2**20} MB, the most that this takes.")
    return None
