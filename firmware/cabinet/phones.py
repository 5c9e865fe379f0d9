"""The phones that are paired with the cabinet, and the pairing of one more."""

import secrets
from collections.abc import Callable
from math import ceil

from msgspec import Struct, field
from msgspec.structs import replace

from firmware.cabinet.commands import SESSION_DAYS
from firmware.money.ledger import Ledger
from hal.events import Event

MOST_PHONES = 10
PAIRING_SECONDS = 120
DAY = 86_400


class Phone(Struct, frozen=True):
    """A phone, known by the SHA-256 of its cookie, so that the books hold nothing to sign in with."""

    number: int
    device: str
    digest: str
    paired_at: int  # Unix time

    @property
    def name(self) -> str:
        return f"{self.device} {self.number}"

    def days_left(self, wall_time: float) -> int:
        """A clock that is set far back ends the session too, or it would never end."""
        return ceil(SESSION_DAYS - abs(wall_time - self.paired_at) / DAY)


class PairedPhones(Struct):
    """What the books keep of the phones."""

    paired: list[Phone] = field(default_factory=list)
    ever: int = 0


class PageServer(Event, frozen=True):
    """What the page's process says of itself: where it serves the page, or the code of what keeps it from that."""

    address: str = ""
    trouble: str = ""


class BackupTaken(Event, frozen=True):
    """A phone has saved a copy of the books."""


class Pairing(Struct, frozen=True):
    """An invitation to one phone, by a link or by a code to type, and the phone that has taken it up."""

    token: str
    code: str
    until: float
    asker: Phone | None = None
    check: str = ""  # shown on the asker and at the cabinet, in case a stranger was quicker

    def link(self, address: str) -> str:
        return f"{address}/pair/{self.token}"


class Phones:
    """Pairs, lists and revokes phones. Its secrets never come from the games' chance, which a seed can repeat."""

    def __init__(self, saved: PairedPhones, ledger: Ledger, wall_time: Callable[[], float]) -> None:
        self._saved, self._ledger, self._wall_time = saved, ledger, wall_time
        self._pairing: Pairing | None = None
        self.server = PageServer()

    @property
    def paired(self) -> list[Phone]:
        return [each for each in self._saved.paired if each.days_left(self._wall_time()) > 0]

    def numbered(self, number: int) -> Phone | None:
        return next((each for each in self.paired if each.number == number), None)

    def pairing(self, now: float) -> Pairing | None:
        return self._pairing if self._pairing and now < self._pairing.until else None

    def link(self, now: float) -> str | None:
        """Returns the pairing link, while it can be used."""
        pairing = self.pairing(now)
        return pairing.link(self.server.address) if pairing and not pairing.asker else None

    def is_invited(self, secret: str, now: float) -> bool:
        pairing = self.pairing(now)
        if pairing is None or pairing.asker:
            return False
        return any(secrets.compare_digest(secret.encode(), each.encode()) for each in (pairing.token, pairing.code))

    def invite(self, now: float) -> None:
        self._pairing = Pairing(secrets.token_urlsafe(16), _digits(8), now + PAIRING_SECONDS)

    def hear(self, device: str, digest: str, now: float) -> None:
        """Uses the invitation up. The phone then has as long again to be accepted."""
        assert self._pairing
        asker = Phone(self._saved.ever + 1, device, digest, int(self._wall_time()))
        self._pairing = replace(self._pairing, asker=asker, check=_digits(4), until=now + PAIRING_SECONDS)

    def accept(self) -> None:
        """Pairs the phone that has asked. If there are too many, the oldest goes."""
        assert self._pairing
        assert self._pairing.asker
        phone, self._pairing = self._pairing.asker, None
        self._saved.paired, self._saved.ever = [*self.paired, phone][-MOST_PHONES:], phone.number
        self._ledger.note("audit", "phone-paired", name=phone.name)

    def end_pairing(self) -> None:
        self._pairing = None

    def revoke(self, number: int) -> None:
        phone = self.numbered(number)
        assert phone
        self._saved.paired.remove(phone)
        self._ledger.note("audit", "phone-revoked", name=phone.name)


def _digits(count: int) -> str:
    return f"{secrets.randbelow(10**count):0{count}}"
