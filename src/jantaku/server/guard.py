"""What stands before every route: Host and Origin checks, limits, security headers and the player's cookie."""

import asyncio
import re
import secrets
import time
from collections.abc import Mapping
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jantaku.server import limits
from jantaku.server.refusal import Refused
from jantaku.server.site import Site
from jantaku.server.storage.people import Browser, hashed

COOKIE = "jantaku"
_COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow; each page renews it
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def refusal_response(refused: Refused) -> Response:
    return Response(refused.as_json(), refused.status, media_type="application/json")


class Guard:
    def __init__(self, app: ASGIApp, site: Site, people: Mapping[str, str]) -> None:
        """`people` has the person of each browser that is not its own."""
        self._people = people
        self._app = app
        self._site = site
        self._uploads = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        token = request.cookies.get(COOKIE, "")
        is_new = not _TOKEN.fullmatch(token)
        if is_new:
            token = secrets.token_urlsafe(32)
        own = hashed(token)
        request.state.browser, request.state.is_new = Browser(token, self._people.get(own, own)), is_new
        is_upload = scope.get("method") == "POST" and "upload" in scope["path"].split("/")
        most = limits.MAX_UPLOAD if is_upload else limits.MAX_BODY
        self._uploads += is_upload
        try:
            self._check(request)
            if int(request.headers.get("content-length", 0)) > most:
                raise Refused("too-large", f"at most {most} bytes")
            if is_upload and self._uploads > limits.MAX_UPLOADS:
                raise Refused("too-fast", "other files are being opened: try again in a moment")
        except Refused as refused:
            if scope["type"] == "http":
                await refusal_response(refused)(scope, receive, send)
            else:
                await send({"type": "websocket.close"})
        else:
            timely = _with_deadline(receive) if scope["type"] == "http" else receive
            await RequestBodyLimitMiddleware(self._app, most)(scope, timely, _with_headers(send, request, token))
        finally:
            self._uploads -= is_upload

    def _check(self, request: HTTPConnection) -> None:
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            raise Refused("forbidden", "this server does not go by that name: start it with --url to give it one")
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", self._site.url):
            raise Refused("forbidden", "the request comes from another site")
        if request.scope.get("method") not in ("GET", "HEAD"):
            self._site.spend("requests", request)

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this server, but it cannot go by an IP address."""
        parts = _HOST.fullmatch(host)
        if parts is None:
            return False
        try:
            ip_address(parts[1] or parts[2])
        except ValueError:
            return parts[2] in self._site.host_names
        return True


def _with_deadline(receive: Receive) -> Receive:
    """An upload that went silent would otherwise keep its place among the few for ever."""
    deadline, is_read = time.monotonic() + limits.BODY_SECONDS, False

    async def timely() -> Message:
        nonlocal is_read
        try:
            async with asyncio.timeout(None if is_read else min(limits.BODY_SILENCE, deadline - time.monotonic())):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, "the request's body stopped arriving") from None
        is_read = not message.get("more_body")
        return message

    return timely


def _with_headers(send: Send, request: HTTPConnection, token: str) -> Send:
    path = request.scope["path"]

    async def decorated(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(_HEADERS)
            if message["status"] == 408:
                headers["connection"] = "close"
            is_tile = path.startswith("/static/tiles/")
            headers.setdefault("cache-control", "max-age=86400" if is_tile else "private, no-cache")
            if not path.startswith("/static/") and (request.state.is_new or not path.startswith("/api/")):
                cookie = f"{COOKIE}={token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                headers.append("set-cookie", cookie + "; Secure" * request.url.is_secure)
        await send(message)

    return decorated
