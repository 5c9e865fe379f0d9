"""Coins coming in. A coin that got past the acceptor is credited, whatever state the cabinet is in."""

from collections.abc import Sequence

from firmware.controller import states
from firmware.controller.context import Context
from firmware.controller.view import Sound
from firmware.money.ledger import Count, Movement
from firmware.text import plural
from hal.events import CoinsIn, Doubt, PulseTrain


def coins_welcome(context: Context) -> bool:
    saved = context.saved
    if saved.ticket:
        return False
    return context.service == states.COIN_TEST or not (saved.tilts or saved.payment.owed or context.service)


def on_coins_in(context: Context, event: CoinsIn) -> None:
    if event.mark != context.saved.acceptor_mark:
        context.saved.acceptor_mark = event.mark
        values, usual = context.config.acceptor.channel_values, context.config.money.coin_value
        _credit(context, [values.get(channel, usual) for channel in event.channels])


def on_pulses(context: Context, event: PulseTrain) -> None:
    # Pulses are stored as they come, so that a crash in the middle of a long train loses none.
    context.saved.pulses = 0 if event.ended else event.pulses
    if event.ended:
        coins, odd = divmod(event.pulses, context.config.acceptor.pulses_per_coin)
        _credit(context, [context.config.money.coin_value] * coins)
        if odd:
            on_doubt(context, Doubt("acceptor", 1, f"A train of {plural(event.pulses, 'pulse')} matches no coin."))


def finish_stored_train(context: Context) -> None:
    if context.saved.pulses:
        on_doubt(context, Doubt("acceptor", 1, "The cabinet stopped during a coin's pulses: some may be missing."))
        on_pulses(context, PulseTrain(context.saved.pulses, ended=True))


def on_doubt(context: Context, doubt: Doubt) -> None:
    context.saved.meters.add(Count.COINS_IN_DOUBT, doubt.coins)
    context.saved.payment.doubtful |= doubt.device == "hopper" and not context.saved.ticket_is_test
    context.ledger.note("doubt", doubt.device, doubt.reason, doubt.coins)


def _credit(context: Context, values: Sequence[int]) -> None:
    if not values:
        return
    context.sound(Sound.COIN_IN)
    if context.service == states.COIN_TEST:
        context.saved.meters.add(Count.TEST_COINS_IN, len(values))
        context.bench.coins_in += len(values)
        return
    for cents in values:
        context.ledger.move(Movement.COIN_IN, cents)
    context.saved.meters.add(Count.COINS_IN, len(values))
    context.visit.inserted += sum(values)
    context.notice = ""
    if context.screen in (states.ATTRACT, states.GOODBYE):
        context.screen = states.MENU
