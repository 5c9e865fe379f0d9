"""Tournament night: proposing one, and following it."""

from starlette.responses import Response

from firmware.cabinet.commands import TOURNAMENT_STACKS, EndTournament, StartTournament
from firmware.phone.call import Call, action, view


def tournament(call: Call) -> Response:
    return call.page("tournament", running=call.status.tournament, usual=StartTournament(game=""))


def start(call: Call) -> Response:
    stack = call.units("stack", 100, TOURNAMENT_STACKS)
    plan = StartTournament(call.text("game"), stack, call.number("rounds"), call.number("minutes"))
    return call.go("/tournament", call.give(plan).text)


def end(call: Call) -> Response:
    return call.go("/tournament", call.give(EndTournament()).text)


ROUTES = (
    view("/tournament", tournament),
    action("/tournament", start, tournament),
    action("/tournament/end", end, tournament),
)
