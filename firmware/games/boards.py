"""Best scores for tonight, this week and all time, with one place for each player."""

from enum import StrEnum

from msgspec import Struct, field

KEPT = 10  # more than are shown, so that someone moves up when a name is removed
SHELVED = 2  # past nights, and past weeks, that are kept in case the clock was wrong
_NIGHT_ENDS = 6  # o'clock in the morning


class Period(StrEnum):
    """How long a board lasts, shortest first."""

    TONIGHT = "tonight"
    WEEK = "week"
    ALL_TIME = "all time"


class Place(Struct, frozen=True):
    """A player's best score."""

    name: str
    score: int


Tables = dict[str, list[Place]]  # by board


class Standing(Struct, frozen=True):
    """Where a score stands: the first place is 1."""

    period: Period
    place: int


def night_of(day: int, hour: int) -> int:
    """A night has the number of the day that it began on. Day 1 is a Monday, as in `date.toordinal`."""
    return day - (hour < _NIGHT_ENDS)


def _week_of(night: int) -> int:
    return (night - 1) // 7


def _same(name: str, other: str) -> bool:
    return name.casefold() == other.casefold()


class Boards(Struct):
    """Every board's places, best first. Between equal scores, the earlier one stays ahead."""

    night: int | None = None  # that the boards are for; None until a clock has said
    places: dict[Period, Tables] = field(default_factory=dict)
    shelved: dict[Period, dict[int, Tables]] = field(default_factory=dict)  # by the night's or the week's number

    def top(self, board: str, period: Period) -> list[Place]:
        return self.places.get(period, {}).get(board, [])

    @property
    def names(self) -> list[str]:
        everyone = (place.name for board in self._every_board() for place in board)
        return sorted({name.casefold(): name for name in everyone}.values())

    def place_for(self, board: str, period: Period, new: Place, lowest_wins: bool, ignoring: str = "") -> int | None:
        """The place that a score would take. None if it makes no place, or the player has done as well already."""
        sign = -1 if lowest_wins else 1
        rivals = (place for place in self.top(board, period) if place.name != ignoring)
        ahead = [place for place in rivals if sign * place.score >= sign * new.score]
        return None if len(ahead) >= KEPT or any(_same(place.name, new.name) for place in ahead) else len(ahead) + 1

    def standing(self, board: str, new: Place, lowest_wins: bool, ignoring: str = "") -> Standing | None:
        """The proudest place that a score would take: the highest, and then on the board that lasts longest."""
        places = ((period, self.place_for(board, period, new, lowest_wins, ignoring)) for period in reversed(Period))
        standings = (Standing(period, place) for period, place in places if place)
        return min(standings, key=lambda standing: standing.place, default=None)

    def post(self, board: str, new: Place, lowest_wins: bool, periods: tuple[Period, ...] = tuple(Period)) -> None:
        for period in periods:
            if place := self.place_for(board, period, new, lowest_wins):
                others = [each for each in self.top(board, period) if not _same(each.name, new.name)]
                others.insert(place - 1, new)
                self.places.setdefault(period, {})[board] = others[:KEPT]

    def withdraw(self, board: str, place: Place) -> None:
        for period in Period:
            if place in self.top(board, period):
                self.top(board, period).remove(place)

    def remove(self, name: str) -> None:
        for board in self._every_board():
            board[:] = [place for place in board if not _same(place.name, name)]

    def turn_over(self, period: Period) -> None:
        """Empties that period's boards, and those of the shorter periods within it."""
        for each in list(Period)[: list(Period).index(period) + 1]:
            self.places.pop(each, None)
            self.shelved.pop(each, None)

    def keep_time(self, night: int) -> None:
        """Turns the boards over when the night or the week has changed. A clock that is put right brings them back."""
        if self.night is not None:
            self._move(Period.TONIGHT, self.night, night)
            self._move(Period.WEEK, _week_of(self.night), _week_of(night))
        self.night = night

    def _move(self, period: Period, old: int, new: int) -> None:
        """Shelves one night's or week's boards, and takes another's from the shelf if they are there."""
        if new == old:
            return
        shelf = self.shelved.get(period, {})
        if tables := self.places.pop(period, None):
            shelf[old] = tables
        if new in shelf:
            self.places[period] = shelf.pop(new)
        self.shelved[period] = dict(list(shelf.items())[-SHELVED:])

    def _every_board(self) -> list[list[Place]]:
        shelved = (tables for shelf in self.shelved.values() for tables in shelf.values())
        return [board for tables in (*self.places.values(), *shelved) for board in tables.values()]
