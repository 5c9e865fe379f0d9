"""Past visits, step by step, for settling a dispute."""

from pathlib import Path

from starlette.responses import Response

from firmware.phone.call import Call, view
from firmware.phone.protocol import VISITS_A_PAGE, GetVisit, GetVisits, Visit

_STEP_NAMES = {"credit": "Credit from the staff", "transfer": "Play money from the Bankk®", "leave": "Left"}
_SYMBOLS = {path.stem for path in (Path(__file__).parents[1] / "static" / "symbols").iterdir()}


def visits(call: Call) -> Response:
    if call.text("number"):
        return call.go(f"/visits/{call.number('number')}")
    skip = call.number("skip", 0)
    found = call.link.read(GetVisits(skip), tuple[Visit, ...])
    return call.page("visits", visits=found, older=skip + VISITS_A_PAGE if len(found) == VISITS_A_PAGE else 0)


def visit(call: Call) -> Response:
    request = GetVisit(min(call.request.path_params["number"], 10**12), call.number("until", 0))
    return call.page("visit", visit=call.link.read(request, Visit), names=_STEP_NAMES, symbols=_SYMBOLS)


ROUTES = (view("/visits", visits), view("/visits/{number:int}", visit))
