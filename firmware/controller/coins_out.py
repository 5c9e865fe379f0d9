"""Coins going out. Each dispense is a ticket that is committed first, and settled only by the hopper's count."""

from msgspec.structs import replace

from firmware.controller import states
from firmware.controller.coins_in import on_doubt
from firmware.controller.context import Context
from firmware.controller.tilts import Tilt, clear_tilt, raise_tilt
from firmware.money.ledger import Account, Count, Movement
from firmware.text import plural
from hal.events import CoinsOut, Doubt, Fault, HopperReady, StrayCoins
from hal.interfaces import MAX_DISPENSE, Ticket


def coins_to_dispense(context: Context) -> int:
    """What the hopper should be paying now."""
    if context.service == states.HOPPER_TEST:
        return context.bench.coins_to_pay
    return 0 if context.saved.tilts or context.service else context.saved.payment.owed


def hopper_must_stop(context: Context) -> bool:
    saved = context.saved
    if saved.ticket is None:
        return False
    if saved.ticket_is_test:
        return context.service != states.HOPPER_TEST
    return bool(saved.tilts or context.service)


def on_hopper_ready(context: Context, event: HopperReady) -> Ticket | None:
    saved, coins = context.saved, coins_to_dispense(context)
    if event.fault:
        _give_up(context, event.fault)
    if event.fault or saved.ticket or not coins:
        return None
    saved.tickets += 1
    saved.ticket = Ticket(saved.tickets, min(coins, MAX_DISPENSE), event.mark)
    saved.ticket_is_test = bool(context.service)
    return saved.ticket


def on_coins_out(context: Context, event: CoinsOut) -> None:
    saved = context.saved
    ticket, was_stopped = saved.ticket, hopper_must_stop(context)
    if ticket is None or event.ticket != ticket.number:
        return
    coins = max(0, event.paid - ticket.paid)
    saved.ticket = None if event.ended else replace(ticket, paid=ticket.paid + coins)
    if saved.ticket_is_test:
        saved.meters.add(Count.TEST_COINS_OUT, coins)
        context.bench.coins_paid += coins
        context.bench.coins_to_pay = max(0, context.bench.coins_to_pay - coins)
    else:
        _record_paid(context, coins)
    if not event.ended:
        return
    saved.payment.fruitless = 0 if event.paid or was_stopped else saved.payment.fruitless + 1
    if event.fault:
        _give_up(context, event.fault)
    elif saved.payment.fruitless >= context.config.hopper.attempts:
        _give_up(context, Fault.HOPPER_REFUSED)


def on_stray_coins(context: Context, event: StrayCoins) -> None:
    if context.config.hopper.driver == "motor":
        on_doubt(context, Doubt("hopper", event.coins, "The exit sensor pulsed while the motor was off."))
    _record_overpaid(context, event.coins)
    context.saved.meters.add(Count.COINS_OUT, event.coins)
    raise_tilt(context, Fault.HOPPER_RUNAWAY)


def abandon_ticket(context: Context) -> None:
    """The hopper was taken out of the configuration while a dispense was open."""
    if ticket := context.saved.ticket:
        context.saved.ticket = None
        on_doubt(context, Doubt("hopper", max(1, ticket.coins - ticket.paid), "The hopper was removed mid-payout."))
        raise_tilt(context, Fault.HOPPER_COUNT)


def _record_paid(context: Context, coins: int) -> None:
    payment = context.saved.payment
    due = min(coins, payment.owed)
    _discharge(context, Movement.PAID, due)
    _record_overpaid(context, coins - due)
    payment.paid += coins
    context.saved.meters.add(Count.COINS_OUT, coins)


def correct_count(context: Context, in_tray: int) -> None:
    """Only a person who has counted the tray can settle what the hopper could not."""
    saved, payment = context.saved, context.saved.payment
    more = in_tray - payment.paid
    context.ledger.note("service", "correction", f"{in_tray:,} in the tray, {payment.paid:,} counted out.", abs(more))
    payment.doubtful = False
    if more >= 0:
        _record_paid(context, more)
        if ticket := saved.visitors_ticket:
            # When the hopper answers again, it will report these same coins.
            saved.ticket = replace(ticket, paid=ticket.paid + more)
    else:
        context.ledger.move(Movement.SHORT, -more * context.config.money.coin_value)
        saved.meters.add(Count.COINS_SHORT, -more)
        payment.paid, payment.owed = in_tray, payment.owed - more


def hand_pay(context: Context) -> None:
    payment = context.saved.payment
    coins = payment.owed
    if context.saved.ticket:
        on_doubt(context, Doubt("hopper", coins, "Paid by hand while the hopper was silent in mid-payout."))
    _discharge(context, Movement.HANDPAY, coins)
    payment.paid, payment.doubtful = payment.paid + coins, False
    context.saved.meters.add(Count.COINS_HANDPAID, coins)
    context.ledger.note("service", "handpay", f"{plural(coins, 'coin')} paid by hand.", coins)
    clear_tilt(context, Tilt.HANDPAY, "Paid by hand.")


def _discharge(context: Context, movement: Movement, coins: int) -> None:
    payment = context.saved.payment
    if coins:
        # A share of the debt, not today's coin value: the owner may have changed that since Leave.
        context.ledger.move(movement, context.saved.meters.balance(Account.OWED) * coins // payment.owed)
        payment.owed -= coins


def _record_overpaid(context: Context, coins: int) -> None:
    if coins:
        context.ledger.move(Movement.OVERPAID, coins * context.config.money.coin_value)
        context.saved.meters.add(Count.COINS_OVERPAID, coins)
        context.ledger.note("overrun", "hopper", f"The hopper paid {plural(coins, 'coin')} too many.", coins)


def _give_up(context: Context, fault: Fault) -> None:
    context.bench.coins_to_pay = 0
    raise_tilt(context, fault)
