"""The rules that every request meets first. Customers share the Wi-Fi, and the page may be plain HTTP."""

import hmac
import socket
import time
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address

from cachetools import LRUCache
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from firmware.phone.limits import Allowance

COOKIE = "moes"
REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 200, 100  # from one address
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Allowances:
    """An allowance for each of many clients."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._each = LRUCache[str, Allowance](maxsize=1024)

    def of(self, client: str) -> Allowance:
        return self._each.setdefault(client, Allowance(self._most, self._seconds))


class Guard:
    """Refuses floods, foreign hosts and foreign origins, and sets the headers of every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._requests = Allowances(REQUESTS_AT_ONCE, 1 / REQUESTS_A_SECOND)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if scope["path"].startswith("/fonts/"):
                    headers["Cache-Control"] = "max-age=604800"
            await send(message)

        app = self._refusal(Request(scope)) or self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self._requests.of(client_of(request)).take(time.monotonic()):
            return PlainTextResponse("Too many requests. Wait a moment.", 429)
        if not is_our_name(host):
            return PlainTextResponse("Open this page by the address that the cabinet shows.", 400)
        if request.method not in ("GET", "HEAD") and request.headers.get("origin") != f"{request.url.scheme}://{host}":
            return PlainTextResponse("That form did not come from this cabinet's page.", 403)
        return None


def is_our_name(host: str) -> bool:
    """Any other name may be a stranger's, who has pointed it at us so that a browser lets his script read the page."""
    name = host.partition(":")[0]
    with suppress(ValueError):
        return bool(ip_address(name))
    own = socket.gethostname().lower()
    return name in ("localhost", "moes.local", own, f"{own}.local")


def client_of(request: Request) -> str:
    """The peer's own address. No header has a say in it."""
    return request.client.host if request.client else ""


def digest_of(cookie: str) -> str:
    """What the cabinet knows a phone by. It does not lead back to the cookie."""
    return sha256(cookie.encode()).hexdigest()


def form_token(cookie: str) -> str:
    """What each of a phone's forms must carry. Another site can have the cookie sent, but cannot read this."""
    return hmac.new(cookie.encode(), b"form", sha256).hexdigest()
