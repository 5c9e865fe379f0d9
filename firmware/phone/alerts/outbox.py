"""The alerts that wait for one address. Time is passed in, and nothing here sends or saves."""

from msgspec import Struct, field

from firmware.phone.limits import Allowance

# Any 24 hours then hold at most 20 + 180 messages. The public ntfy server allows 250.
MOST_AT_ONCE, SECONDS_A_MESSAGE = 20, 480
MOST_BYTES = 3500  # of a message; ntfy takes 4,096
MOST_WAITING = 60
FIRST_RETRY, LAST_RETRY = 5.0, 900.0
# A trouble that comes and goes is reported twice, and from then on once in each quarter of an hour.
REPEATS_AT_ONCE, SECONDS_A_REPEAT = 4, 900


class Alert(Struct, frozen=True):
    """What has happened, and what to do. A later alert on the same topic takes the place of one that waits."""

    topic: str
    title: str
    body: str
    begins: bool = True  # False for the news that a trouble is over
    time: str = ""
    times: int = 1  # how often it has begun since it was last sent

    @property
    def text(self) -> str:
        repeats = f" It has happened {self.times} times." if self.times > 1 else ""
        return f"{self.body}{repeats} ({self.time})"


class Outbox(Struct):
    """One address's waiting alerts, the oldest first, and its limits."""

    waiting: dict[str, Alert] = field(default_factory=dict)
    allowance: Allowance = field(default_factory=lambda: Allowance(MOST_AT_ONCE, SECONDS_A_MESSAGE))
    repeats: dict[str, Allowance] = field(default_factory=dict)  # by topic
    failures: int = 0
    retry_at: float = 0.0
    sent: str = ""  # when the last message got through

    def add(self, alert: Alert) -> None:
        earlier = self.waiting.pop(alert.topic, None)
        times = (earlier.times if earlier else 0) + (1 if alert.begins else 0)
        self.waiting[alert.topic] = Alert(alert.topic, alert.title, alert.body, alert.begins, alert.time, times)
        if len(self.waiting) > MOST_WAITING:
            del self.waiting[next(iter(self.waiting))]

    def due(self, now: float) -> list[Alert]:
        """The alerts that should go now, as one message."""
        self.repeats = {topic: each for topic, each in self.repeats.items() if each.left(now) < each.most}
        if now < self.retry_at or self.allowance.left(now) < 1:
            return []
        alerts: list[Alert] = []
        for alert in self.waiting.values():
            if alert.topic in self.repeats and self.repeats[alert.topic].left(now) < 1:
                continue
            if alerts and len(message([*alerts, alert])[1].encode()) > MOST_BYTES:
                break
            alerts.append(alert)
        return alerts

    def delivered(self, alerts: list[Alert], now: float, time: str) -> None:
        self.allowance.take(now)
        self.failures, self.retry_at, self.sent = 0, 0.0, time
        for alert in alerts:
            self.repeats.setdefault(alert.topic, Allowance(REPEATS_AT_ONCE, SECONDS_A_REPEAT)).take(now)
            if self.waiting.get(alert.topic) is alert:
                del self.waiting[alert.topic]

    def failed(self, now: float) -> None:
        self.retry_at = now + min(LAST_RETRY, FIRST_RETRY * 2 ** min(self.failures, 10))
        self.failures += 1


def message(alerts: list[Alert]) -> tuple[str, str]:
    """The title and the body of one message that carries these alerts."""
    if len(alerts) == 1:
        return alerts[0].title, alerts[0].text
    return f"{alerts[-1].title} And {len(alerts) - 1} more.", "\n\n".join(f"{a.title} {a.text}" for a in alerts)
