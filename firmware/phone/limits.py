"""How often something may be done."""

from msgspec import Struct


class Allowance(Struct):
    """A token bucket: up to `most` uses at once, and one more for each `seconds` that pass."""

    most: int
    seconds: float
    used: float = 0.0
    counted_at: float | None = None

    def left(self, now: float) -> int:
        """The uses that are left. A clock that has gone back, as it does at a restart, earns none."""
        elapsed = 0.0 if self.counted_at is None else max(0.0, now - self.counted_at)
        self.used, self.counted_at = max(0.0, self.used - elapsed / self.seconds), now
        return int(self.most - self.used)

    def take(self, now: float) -> bool:
        """Spends one use, if there is one."""
        if self.left(now) < 1:
            return False
        self.used += 1
        return True

    def give_back(self) -> None:
        self.used = max(0.0, self.used - 1)
