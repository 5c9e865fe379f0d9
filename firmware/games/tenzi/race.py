"""Tenzi for two to four, who take turns to throw."""

from collections.abc import Callable

from msgspec import Struct

from firmware.games.tenzi.dice import Dice

MAX_PLAYERS = 4
PLAY_OFF_DICE = 2


class Race(Struct, frozen=True):
    """Each player's dice. The first to finish wins, but everyone gets as many throws, so going first is no advantage.

    Players who finish together play off with two dice, until one is left.
    """

    dice: dict[int, Dice]  # by player, from 1: those who can still win
    thrower: int = 0  # who threw last
    furthest_behind: tuple[int, ...] = ()  # when the first player finished
    is_play_off: bool = False

    @classmethod
    def start(cls, players: int, size: int) -> "Race":
        return cls(dict.fromkeys(range(1, players + 1), Dice(size)))

    @property
    def finishers(self) -> list[int]:
        """Those who have finished, once everyone has had the same number of throws."""
        even = len({dice.throws for dice in self.dice.values()}) == 1
        return [player for player, dice in self.dice.items() if even and dice.finished]

    @property
    def winner(self) -> int | None:
        return self.finishers[0] if len(self.finishers) == 1 else None

    @property
    def next_player(self) -> int:
        return min(self.finishers or self.dice, key=lambda player: self.dice[player].throws)

    def throw(self, roll: Callable[[], int]) -> "Race":
        assert self.winner is None
        player, tied = self.next_player, self.finishers
        dice = dict.fromkeys(tied, Dice(PLAY_OFF_DICE)) if tied else self.dice
        after = Race(
            dice | {player: dice[player].throw(roll)}, player, self.furthest_behind, self.is_play_off or bool(tied)
        )
        if after.finishers and not after.furthest_behind:
            fewest = min(each.held for each in after.dice.values())
            behind = tuple(player for player, each in after.dice.items() if each.held == fewest and not each.finished)
            return Race(after.dice, player, behind, after.is_play_off)
        return after


class Tally(Struct, frozen=True):
    """Several games between the same players: who won each, and who was furthest behind."""

    winners: tuple[int, ...] = ()
    lasts: tuple[int, ...] = ()

    def after(self, race: Race) -> "Tally":
        assert race.winner is not None
        return Tally((*self.winners, race.winner), self.lasts + race.furthest_behind)

    def buyers(self, latest: Race) -> list[int]:
        """Those who have most often been furthest behind. Between equals, the latest game decides if it can."""
        lasts = self.lasts or latest.furthest_behind
        most = max(map(lasts.count, lasts))
        often = sorted({player for player in lasts if lasts.count(player) == most})
        return [player for player in often if player in latest.furthest_behind] or often
