"""Decides what the owner is told, by comparing the cabinet's news with what he has been told already."""

from collections.abc import Iterator

from msgspec import Struct, field

from firmware.phone.alerts.outbox import Alert
from firmware.phone.protocol import Debt, News, Status, Takings, Trouble
from firmware.words import Words

# The other warnings follow from the owner's own settings, and he is shown them as he makes the change.
ALERTED_WARNINGS = ("hopper-low", "backup-stale", "program-changed")
RESUME = "If play does not go on, choose Clear and resume at the cabinet."
DOWN = Trouble(
    "down",
    "The cabinet has stopped.",
    "Its program is not answering, so nobody can play. Read its screen, then switch it off and on.",
)


class Watch(Struct):
    """What the owner has been told."""

    log_line: int | None = None  # the last that has been read
    tilts: dict[str, Trouble] = field(default_factory=dict)
    warnings: set[str] = field(default_factory=set)
    claims: set[int] = field(default_factory=set)  # by payout
    night: int = 0  # the first that has had no summary
    down: bool = False

    def hear(self, news: News) -> Iterator[Alert]:
        """The log has the tilts that came and went unseen. The status has those that could not be written in it."""
        status = news.status
        for event in news.events:
            yield from self._tilt(event.trouble, event.present, status.owed)
        for trouble in status.tilts:
            yield from self._tilt(trouble, True, status.owed)
        for code in self.tilts.keys() - {trouble.code for trouble in status.tilts}:
            yield from self._tilt(self.tilts[code], False, 0)
        for warning in status.warnings:
            if warning.code in ALERTED_WARNINGS and warning.code not in self.warnings:
                yield Alert(warning.code, warning.what, warning.cure)
        claims = [debt for debt in status.debts if debt.method == "claim"]
        yield from (_claim_alert(claim) for claim in claims if claim.payout not in self.claims)
        self.log_line = news.latest
        self.warnings = {warning.code for warning in status.warnings}
        self.claims = {claim.payout for claim in claims}

    def set_down(self, down: bool) -> Iterator[Alert]:
        if down and not self.down:
            yield Alert(DOWN.code, DOWN.what, DOWN.cure)
        elif self.down and not down:
            yield Alert(DOWN.code, "The cabinet is running again.", "Nothing needs doing.", begins=False)
        self.down = down

    def _tilt(self, tilt: Trouble, present: bool, owed: int) -> Iterator[Alert]:
        if present and tilt.code not in self.tilts:
            self.tilts[tilt.code] = tilt
            debt = f" A visitor is owed {Words().coins(owed)}." if owed else ""
            yield Alert(tilt.code, tilt.what, f"Play has stopped.{debt} {tilt.cure} {RESUME}")
        elif not present and tilt.code in self.tilts:
            del self.tilts[tilt.code]
            yield Alert(tilt.code, f"Cleared: {tilt.what}", "Nothing more needs doing about it.", begins=False)


def summary(night: int, takings: Takings, status: Status) -> Iterator[Alert]:
    """A night's takings, and what is left to do."""
    words = Words("en", status.currency)
    for each in takings.nights:
        if each.start and each.start.toordinal() == night:
            taken, paid = map(words.money if status.cash else words.coins, (each.taken, each.paid))
            lines = [f"Visits: {each.visits}.", takings.opening]
            if status.hopper_coins is not None:
                lines.append(f"The hopper holds {words.coins(status.hopper_coins)}.")
            lines += [f"{t.what} {t.cure}" for t in (*status.tilts, *status.warnings)] or ["Nothing needs doing."]
            yield Alert(f"night {night}", f"{each.start:%A} night: {taken} in, {paid} out.", " ".join(lines))


def _claim_alert(claim: Debt) -> Alert:
    return Alert(
        f"claim {claim.payout}",
        f"A hand pay of {Words().coins(claim.coins)} is waiting.",
        "A visitor will bring a claim number to the bar. Find it under Claims, pay, and mark it paid.",
    )
