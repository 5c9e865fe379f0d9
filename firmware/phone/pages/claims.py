"""Claims and hand pays. Whoever knows a claim's number can collect it, so it is asked for and never shown."""

import time

from starlette.responses import Response

from firmware.cabinet.commands import HandPay
from firmware.errors import MoesError
from firmware.phone.alerts.outbox import Alert
from firmware.phone.call import Call, action, view
from firmware.phone.protocol import Debt, FindClaim


def claims(call: Call, found: Debt | None = None) -> Response:
    return call.page("claims", debts=call.status.debts, found=found)


def find(call: Call) -> Response:
    number, tries = call.number("number"), call.site.wrong_claims.of(call.digest)
    # The try is taken first, or many sent at once would all find one left.
    if not tries.take(time.monotonic()):
        raise MoesError("Too many wrong numbers. Find the claim at the cabinet, or try again in an hour.")
    if claim := call.link.ask(FindClaim(number), tuple[Debt, ...]):
        tries.give_back()
        return claims(call, claim[0])
    if not tries.left(time.monotonic()) and (phone := call.phone):
        cure = "If that was not you, revoke that phone under Phones and alerts."
        call.site.alerter.post([Alert("guessing", f"{phone.name} has tried many wrong claim numbers.", cure)])
    raise MoesError(f"No claim {number} is waiting. It may have been paid.")


def pay(call: Call) -> Response:
    outcome = call.give(HandPay(call.number("payout")))
    return call.go("/" if outcome.proposed else "/claims", outcome.text)


ROUTES = (view("/claims", claims), action("/claims", find, claims), action("/claims/pay", pay, claims))
