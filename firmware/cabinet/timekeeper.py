"""The jobs of each minute: timing the happy hour and the tournament, turning the boards, and watching the clock."""

from collections.abc import Callable
from datetime import datetime

from firmware.cabinet.house_rules import HouseRules
from firmware.cabinet.tournament import Tournaments
from firmware.games.boards import Boards, night_of
from firmware.money.ledger import Ledger

MINUTE = 60.0
LARGEST_DRIFT = 120.0  # seconds


class Timekeeper:
    """Reads the computer's clock once a minute. `now` is the loop's steady time, in seconds."""

    def __init__(
        self,
        rules: HouseRules,
        boards: Boards,
        tournaments: Tournaments,
        ledger: Ledger,
        local_time: Callable[[], datetime | None],
        now: float,
    ) -> None:
        self._rules, self._boards, self._ledger, self._local_time = rules, boards, ledger, local_time
        self._tournaments = tournaments
        self._clock, self._read_at = local_time(), now
        self._follow_clock(0)

    @property
    def wake_at(self) -> float:
        return self._read_at + MINUTE

    def tick(self, now: float) -> None:
        if now < self.wake_at:
            return
        elapsed, clock = now - self._read_at, self._local_time()
        expected = self._clock and datetime.fromtimestamp(self._clock.timestamp() + elapsed)
        if _disagree(expected, clock):
            self._ledger.note("audit", "clock-moved", before=_written(expected), after=_written(clock))
        self._clock, self._read_at = clock, now
        self._follow_clock(round(elapsed / MINUTE))

    def _follow_clock(self, minutes_passed: int) -> None:
        self._rules.keep_time(self._clock, minutes_passed)
        self._tournaments.keep_time(minutes_passed)
        if self._clock:
            self._boards.keep_time(night_of(self._clock.toordinal(), self._clock.hour))


def _disagree(one: datetime | None, other: datetime | None) -> bool:
    if one is None or other is None:
        return one != other
    return abs(one.timestamp() - other.timestamp()) > LARGEST_DRIFT


def _written(time: datetime | None) -> str | None:
    return time.isoformat(timespec="minutes") if time else None
