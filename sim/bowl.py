"""The mechanical part of any hopper: a bowl of coins, its mishaps, and the tray below."""

from collections.abc import Callable

COIN_SECONDS = 1 / 7


class Bowl:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self.coins = capacity
        self.tray = 0
        self.unasked = 0  # of the coins in the tray, those that left after a stop
        self.jammed = False
        self._overrun = 0
        self._mishaps: list[tuple[int, Callable[[], None]]] = []

    def after(self, coins: int, mishap: Callable[[], None]) -> None:
        """Plans a mishap for when this many more coins have left. With none, it comes as the motor starts."""
        self._mishaps.append((self.tray + coins, mishap))

    def jam(self) -> None:
        self.jammed = True

    def run_dry(self) -> None:
        self.coins = 0

    def overrun(self, coins: int) -> None:
        """This many more coins leave after the next stop."""
        self._overrun = coins

    def take_overrun(self) -> int:
        coins, self._overrun = self._overrun, 0
        return coins

    def mend(self) -> None:
        self.jammed = False
        self.coins = self.coins or self._capacity

    def eject(self, *, asked: bool = True) -> bool:
        if self.jammed or not self.coins:
            return False
        self.coins -= 1
        self.tray += 1
        self.unasked += not asked
        return True

    def suffer_mishaps(self) -> None:
        """Call this last: a power cut does not return."""
        while due := next((each for each in self._mishaps if each[0] <= self.tray), None):
            self._mishaps.remove(due)
            due[1]()
