"""What a train of pulses from a coin acceptor is worth."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from hal.settings import AcceptorSettings


class PulseValues(AcceptorSettings, frozen=True):
    """The keys of [acceptor] that say what pulses are worth."""

    pulses_per_coin: Annotated[int, Meta(ge=1, le=50)]


class TrainValue(NamedTuple):
    """The coins in a train, in cents each, and whether the train leaves any doubt about them."""

    coins: list[int]
    certain: bool


def coins_by_pulses(settings: AcceptorSettings, coin_value: int) -> dict[int, int]:
    """The ordinary coin of `pulses_per_coin` is among them, unless it would be worth more than a longer train."""
    listed, ordinary = settings.channel_values, PulseValues.within(settings).pulses_per_coin
    fits = not any(0 < cents < coin_value for pulses, cents in listed.items() if pulses > ordinary)
    table = ({ordinary: coin_value} if fits else {}) | listed
    return {pulses: cents for pulses, cents in table.items() if cents}


def value_of_train(pulses: int, settings: AcceptorSettings, coin_value: int) -> TrainValue:
    """Coins that follow each other closely make one train. It is credited as the least that it can have been."""
    if not settings.channel_values:
        coins, odd = divmod(pulses, PulseValues.within(settings).pulses_per_coin)
        return TrainValue([coin_value] * coins, certain=not odd)
    table = coins_by_pulses(settings, coin_value)
    if pulses in settings.channel_values:
        return TrainValue([table[pulses]] if pulses in table else [], certain=pulses in table)
    least, most = cheapest_coins(pulses, table), cheapest_coins(pulses, {n: -cents for n, cents in table.items()})
    return TrainValue(least, certain=bool(least) and sum(least) == -sum(most))


def cheapest_coins(pulses: int, table: dict[int, int]) -> list[int]:
    """Coins whose pulses add up to this many, and whose worth is least. It is empty if none do."""
    best: dict[int, tuple[int, int]] = {0: (0, 0)}  # by pulses: the cents, and the last coin's pulses
    for total in range(1, pulses + 1):
        if ways := [(best[total - last][0] + cents, last) for last, cents in table.items() if total - last in best]:
            best[total] = min(ways)
    coins = []
    while pulses and pulses in best:
        coins.append(table[best[pulses][1]])
        pulses -= best[pulses][1]
    return coins
