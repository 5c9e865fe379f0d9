"""What a reel machine shows."""

from collections.abc import Iterable

from msgspec import Struct

from firmware.controller.scenes import Scene
from firmware.games.reels.machine import ANY, Pay, Wild, Win
from firmware.games.reels.strips import Strip
from firmware.words import Words


class Meter(Struct, frozen=True):
    """A progressive jackpot as it stands, in cents."""

    row: int  # of the paytable
    start: int
    amount: int


class Glass(Struct, frozen=True):
    """A machine's name, its reels, and the paytable of the bets that are on offer."""

    name: str
    title: str
    pays: tuple[Pay, ...]
    groups: tuple[tuple[str, tuple[str, ...]], ...]
    wild: Wild | None
    strips: tuple[Strip, ...]


class ReelMachine(Scene, frozen=True):
    """A machine's reels and paytable, with the bet's column lit."""

    glass: Glass
    stops: tuple[int, ...]  # the place on each strip that is on the line
    previous: tuple[int, ...]  # where the reels stood before this spin
    stop_times: tuple[float, ...]
    bet: int
    jackpot: Meter | None = None
    win: Win | None = None

    @property
    def line(self) -> tuple[str, ...]:
        return tuple(strip[stop] for strip, stop in zip(self.glass.strips, self.stops, strict=True))

    @property
    def paying_reels(self) -> list[int]:
        """Those whose symbols make the pay, from 0."""
        if not self.win:
            return []
        pay, groups, wild = self.glass.pays[self.win.row], dict(self.glass.groups), self.glass.wild
        named = {symbol for word in pay.words for symbol in groups.get(word, (word,))}
        return [
            reel
            for reel, (word, symbol) in enumerate(zip(pay.words, self.line, strict=True))
            if (symbol in named if pay.any_order else word != ANY) or (wild and symbol == wild.symbol)
        ]

    def describe(self, words: Words) -> tuple[str, ...]:
        pays = ", ".join(
            words.say("{line} (any order) {coins}", line=_named(pay.words, words), coins=coins)
            if pay.any_order
            else f"{_named(pay.words, words)} {coins}"
            for pay in self.glass.pays
            if (coins := pay.coins[self.bet - 1])
        )
        lines = [
            " ".join(f"[ {words.say(symbol)} ]" for symbol in self.line),
            words.plural("{n} coin bet pays: {pays}.", "{n} coins bet pays: {pays}.", self.bet, pays=pays),
        ]
        for name, symbols in self.glass.groups:
            members = ", ".join(map(words.say, symbols))
            lines.append(words.say("{group} is any of: {symbols}.", group=words.say(name), symbols=members))
        if wild := self.glass.wild:
            symbol = words.say(wild.symbol)
            if wild.times > 1:
                lines.append(words.say("{symbol} is wild, and each pays ×{times}.", symbol=symbol, times=wild.times))
            else:
                lines.append(words.say("{symbol} is wild.", symbol=symbol))
        if self.jackpot:
            lines.append(words.say("Jackpot: {amount}", amount=words.money(self.jackpot.amount)))
        return tuple(lines)


def _named(symbols: Iterable[str], words: Words) -> str:
    return " ".join(map(words.say, symbols))
