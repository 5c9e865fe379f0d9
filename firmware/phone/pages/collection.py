"""The collection, as one job in three steps: count the box, refill the hopper, and back up."""

import threading

from starlette.responses import Response

from firmware.cabinet.commands import MOST_CENTS, Collect, Refill, Undo, is_far_from_books
from firmware.errors import MoesError
from firmware.phone.call import Call, action, view
from firmware.words import Words
from firmware.words.typed import parse_cents

_collecting = threading.Lock()


def collection(call: Call) -> Response:
    return call.page("collection", step=call.number("step", 1), entries=call.status.entries)


def collect(call: Call) -> Response:
    with _collecting:
        call.link.poll()
        status = call.status
        is_repeat = call.text("order") in status.done_orders
        if call.text("collected") != str(status.collected) and not is_repeat:
            raise MoesError("Someone else has just recorded a collection. See the latest entries below.")
        counted = _counted_cents(call)
        is_confirmed = is_repeat or call.text("seen") == call.text("counted")
        if is_far_from_books(counted, status.cash_box, status.coin_value) and not is_confirmed:
            raise MoesError("That is far from what the books expect. If it is right, record it again.")
        return call.go("/collection?step=2", call.give(Collect(counted)).text)


def refill(call: Call) -> Response:
    return call.go("/collection?step=3", call.give(Refill(call.number("coins"))).text)


def undo(call: Call) -> Response:
    return call.go("/collection", call.give(Undo(call.number("entry"))).text)


def _counted_cents(call: Call) -> int:
    if not call.status.cash:
        return call.units("counted", call.status.coin_value, range(MOST_CENTS + 1))
    try:
        return parse_cents(call.decimal("counted"), Words("en", call.status.currency))
    except ValueError as error:
        raise MoesError(str(error)) from None


ROUTES = (
    view("/collection", collection),
    action("/collection/count", collect, collection),
    action("/collection/refill", refill, collection),
    action("/undo", undo, collection),
)
