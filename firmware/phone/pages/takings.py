"""Takings: the answer first, and then the figures behind it."""

from starlette.responses import Response

from firmware.phone.call import Call, view
from firmware.phone.protocol import GetTakings, Takings


def takings(call: Call) -> Response:
    return call.page("takings", takings=call.link.read(GetTakings(), Takings))


ROUTES = (view("/takings", takings),)
