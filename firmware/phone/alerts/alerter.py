"""Runs the alerts: reads the cabinet's news, keeps each address's outbox on disk, and sends what is due."""

import logging
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from firmware.errors import MoesError
from firmware.files import write_safely
from firmware.phone.alerts.outbox import Alert, Outbox, message
from firmware.phone.alerts.send import send, service_of
from firmware.phone.alerts.watch import Watch, summary
from firmware.phone.link import Link
from firmware.phone.protocol import GetNews, GetTakings, News, Status, Takings

DOWN_SECONDS = 60  # longer than a restart takes

log = logging.getLogger(__name__)


class _Kept(Struct):
    """All that outlasts a power cut. It is one file, so that no news is marked as read without being queued."""

    watch: Watch = field(default_factory=Watch)
    outboxes: dict[str, Outbox] = field(default_factory=dict)  # by fingerprint


def fingerprint(url: str) -> str:
    return sha256(url.encode()).hexdigest()


class Alerter:
    """Call `step` about once a second, from one thread. The rest may be called from any."""

    def __init__(
        self, link: Link, folder: Path, now: Callable[[], float], send: Callable[[str, str, str], bool] = send
    ) -> None:
        self._link, self._file, self._now, self._send = link, folder / "alerts.json", now, send
        self._lock = threading.RLock()
        self._read: object = None
        self._kept, self._saved = _Kept(), b""
        with suppress(OSError, msgspec.DecodeError):
            self._kept = msgspec.json.decode(self._file.read_bytes(), type=_Kept)
        for outbox in self._kept.outboxes.values():
            outbox.retry_at = 0.0  # it was by the clock of an earlier start

    def step(self) -> None:
        if not self._link.access.alert_urls:
            # The first address is then told of what is wrong now, and not of all that ever was.
            self._kept, self._read = _Kept(), None
            return
        self._listen()
        for url in self._link.access.alert_urls:
            self._deliver(url)

    def outbox(self, url: str) -> Outbox:
        with self._lock:
            return self._kept.outboxes.setdefault(fingerprint(url), Outbox())

    def post(self, alerts: Iterable[Alert]) -> None:
        """Queues them for every address."""
        with self._lock:
            outboxes = {fingerprint(url): self.outbox(url) for url in self._link.access.alert_urls}
            self._kept.outboxes = outboxes
            for alert in alerts:
                for outbox in outboxes.values():
                    outbox.add(replace(alert, time=_clock()))
            self._save()

    def post_test(self) -> None:
        """Tries at once, even where an address has been failing."""
        with self._lock:
            self.post([Alert("test", "This is a test.", "Alerts reach you. Nothing needs doing.", begins=False)])
            for outbox in self._kept.outboxes.values():
                outbox.retry_at = 0.0

    def _listen(self) -> None:
        watch, status = self._kept.watch, self._link.status
        if status is None and self._now() - self._link.heard_at >= DOWN_SECONDS and not watch.down:
            self.post(watch.set_down(True))
        if status is not None and _newsworthy(status) != self._read:
            with suppress(MoesError):  # the next step asks again
                news = self._link.ask(GetNews(watch.log_line), News)
                self.post(watch.hear(news))
                self._sum_up(news.status)
                self._read = _newsworthy(news.status)
        if status is not None and watch.down:
            self.post(watch.set_down(False))

    def _sum_up(self, status: Status) -> None:
        """Reports a night once the next has begun, or else when the cabinet is next switched on."""
        watch = self._kept.watch
        if status.night > watch.night:
            takings = self._link.ask(GetTakings(), Takings)
            night, watch.night = watch.night, status.night
            self.post(summary(night, takings, status))
        elif 0 < status.night < watch.night - 1:  # the clock was ahead, and has been put right
            watch.night = status.night

    def _deliver(self, url: str) -> None:
        with self._lock:
            outbox = self.outbox(url)
            alerts = outbox.due(self._now())
        if not alerts:
            return
        title, body = message(alerts)
        status = self._link.status
        got_through = self._send(url, f"{status.bar}: {title}" if status else title, body)
        with self._lock:
            if got_through:
                outbox.delivered(alerts, self._now(), _clock())
            else:
                outbox.failed(self._now())
                log.warning("An alert did not reach its %s address, and will be sent again.", service_of(url))
            self._save()

    def _save(self) -> None:
        """A card that takes no more writes must not silence the alert that says so."""
        content = msgspec.json.encode(self._kept)
        if content != self._saved:
            with suppress(OSError):
                write_safely(self._file, content, 0o600)
                self._saved = content


def _newsworthy(status: Status) -> object:
    """Stays the same through ordinary play, so that no spin has the books read for news."""
    return status.tilts_ever, status.tilts, status.warnings, status.debts, status.night


def _clock() -> str:
    return datetime.now().strftime("%a %H:%M")
