"""Tilts: the faults that stop play, and how they come and go."""

from enum import StrEnum

from firmware.cabinet.activity import Happening, Happenings
from firmware.cabinet.saved import Saved
from firmware.money.ledger import Count, Ledger
from hal.events import Event, Fault


class Tilt(StrEnum):
    """The tilts that are not a device's fault."""

    HANDPAY = "handpay"
    WRITE_FAILED = "write-failed"
    DISK_FULL = "disk-full"
    NEW_BOOKS = "new-books"
    BOOKS_DAMAGED = "books-damaged"
    RESTORED = "books-restored"
    NO_PIN = "no-pin"
    SWAPPED = "books-swapped"


HOPPER_SHORT = "hopper-short"
"""Not a tilt of its own, but the cause of a hand pay whose prize the hopper is known not to hold."""

SELF_CLEARING = frozenset(
    {
        Fault.CONTROLS_LINK,
        Fault.ACCEPTOR_LINK,
        Fault.ACCEPTOR_MODE,
        Fault.HOPPER_LINK,
        Fault.HOPPER_PIN,
        Fault.HOPPER_SINGLE_COIN,
        Fault.HOPPER_ENCRYPTED,
        Tilt.DISK_FULL,
        Tilt.NO_PIN,
    }
)


class BooksTrouble(Event, frozen=True):
    """A fault of the books began or ended."""

    tilt: Tilt
    present: bool


class Tilts:
    """The tilts in force. Play stops while there is one."""

    def __init__(self, saved: Saved, ledger: Ledger, happenings: Happenings) -> None:
        self._saved, self._ledger, self._happenings = saved, ledger, happenings
        self.conditions: set[str] = set()  # the codes whose cause is still there

    @property
    def codes(self) -> list[str]:
        """The first cause first."""
        return self._saved.tilts

    def add(self, code: str) -> None:
        if code not in self.codes:
            self.codes.append(str(code))
            self._ledger.meters.add(Count.TILTS, 1)
            self._ledger.note("tilt", code, coins=self._saved.owed_now)
            self._happenings.append(Happening.TILTED)

    def clear(self, code: str, by: str) -> None:
        """`by` is "itself", "attendant" or "payment"."""
        if code in self.codes:
            self.codes.remove(code)
            self._ledger.note("cleared", code, by=by)

    def clear_all(self) -> None:
        for code in list(self.codes):
            self.clear(code, by="attendant")

    def change_condition(self, code: str, present: bool) -> None:
        """Takes the news that a tilt's cause has come or gone."""
        if code == Fault.DOOR_OPEN and present != (code in self.conditions):
            self._ledger.note("audit", "door-opened" if present else "door-shut")
        if present:
            self.conditions.add(code)
            self.add(code)
        else:
            self.conditions.discard(code)
            if code in SELF_CLEARING:
                self.clear(code, by="itself")
