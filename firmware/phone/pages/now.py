"""Now: what the cabinet is doing, and what it needs."""

import msgspec
from starlette.responses import JSONResponse, Response

from firmware.phone.call import Call, view


def now(call: Call) -> Response:
    return call.page("now")


def live(call: Call) -> Response:
    """The parts of any page that change by themselves. The script asks for them twice a second."""
    return call.page("live")


def status(call: Call) -> Response:
    if call.link.status is None:
        return JSONResponse({"state": "down"}, 503)
    return JSONResponse(msgspec.to_builtins(call.link.status))


ROUTES = (
    view("/", now),
    view("/more", lambda call: call.page("more")),
    view("/api/live", live),
    view("/api/status", status),
)
