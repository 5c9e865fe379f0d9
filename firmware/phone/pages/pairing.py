"""Pairing: the only thing that a stranger may ask of the cabinet."""

import re
import secrets
import time

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from firmware.cabinet.commands import SESSION_DAYS, AskToPair
from firmware.errors import MoesError
from firmware.phone.call import Call
from firmware.phone.guard import COOKIE, client_of, digest_of
from firmware.phone.protocol import Give, Outcome

# A phone is named from this list and never by its own words, which the cabinet would then show to its owner.
_DEVICES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Macintosh": "Mac", "Windows": "Windows"}


def follow_link(request: Request) -> Response:
    if request.method == "HEAD":  # a scanner that only looks must not use the link up
        return Response()
    return _ask_to_pair(Call(request), request.path_params["code"])


async def type_code(request: Request) -> Response:
    async with request.form(max_files=0) as form:
        call = Call(request, form)
        return await run_in_threadpool(_ask_to_pair, call, re.sub(r"[\s-]", "", call.text("code")))


def _ask_to_pair(call: Call, code: str) -> Response:
    if call.waiting:
        return call.page("pair")
    if not call.site.pairing_tries.of(client_of(call.request)).take(time.monotonic()):
        return call.page("trouble", 429, trouble="Too many tries. Wait a minute.")
    agent = call.request.headers.get("user-agent", "")
    device = next((name for mark, name in _DEVICES.items() if mark in agent), "Browser")
    cookie = secrets.token_urlsafe(32)
    try:
        call.link.ask(Give(AskToPair(code[:64], digest_of(cookie), device), order="", phone=device), Outcome)
    except MoesError as error:
        if call.phone:  # a bookmark of the link that paired it
            return call.go("/")
        call.error = str(error)
        return call.page("pair")
    call.link.poll()
    call.request.cookies[COOKIE] = cookie
    response = call.page("pair")
    # Lax, since a strict cookie is left out when the page is opened from the camera or from another app.
    is_secure = call.request.url.scheme == "https"
    response.set_cookie(COOKIE, cookie, SESSION_DAYS * 86_400, httponly=True, samesite="lax", secure=is_secure)
    return response


def progress(request: Request) -> Response:
    """Tells the waiting page's script whether to go on waiting."""
    return Response(status_code=202 if Call(request).waiting else 204)


ROUTES = (
    Route("/pair/{code}", follow_link),
    Route("/pair", type_code, methods=["POST"], max_body_size=1000),
    Route("/api/pairing", progress),
)
