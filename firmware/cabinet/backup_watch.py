"""Knows when the owner must be warned about the backups."""

from collections.abc import Callable

from msgspec import Struct

from firmware.money.folder import BackupStatus

STALE_HOURS = 7 * 24
_HOUR, _MINUTE = 3600.0, 60.0


class BackupState(Struct):
    """How the backups stood at the latest look."""

    failing: bool = False
    left_card_at: int = 0  # the commit of the latest copy that has left the card
    hours_since: int = 0  # of running, which no change of the clock moves

    @property
    def is_stale(self) -> bool:
        return self.failing or self.hours_since >= STALE_HOURS


class BackupWatch:
    """Looks at the backups each minute, and counts the hours since a copy left the card."""

    def __init__(self, state: BackupState, status: Callable[[], BackupStatus], now: float) -> None:
        self._state, self._status = state, status
        self._counted_to = now
        self.look(now)

    def tick(self, now: float) -> None:
        if now >= self.wake_at:
            self.look(now)

    def look(self, now: float) -> None:
        """Brings the state up to date at once, as after a copy to the stick."""
        state, status = self._state, self._status()
        hours = int((now - self._counted_to) // _HOUR)
        self._counted_to += hours * _HOUR
        state.failing, state.hours_since = status.failing, state.hours_since + hours
        if status.left_card_at != state.left_card_at:
            state.left_card_at, state.hours_since, self._counted_to = status.left_card_at, 0, now
        self.wake_at = now + _MINUTE
