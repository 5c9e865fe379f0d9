"""Answers each request: from the loop's overview, from the books beside it, or by an order in its inbox."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import suppress
from typing import cast

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from firmware.cabinet import orders
from firmware.cabinet.orders import Giver, Order, Ordered, Refusal, Why
from firmware.cabinet.overview import Overview
from firmware.cabinet.phones import BackupTaken, PageServer
from firmware.cabinet.saved import Saved
from firmware.config.schema import Config
from firmware.controller.loop import Loop
from firmware.controller.view import Mood
from firmware.errors import MoesError
from firmware.money.audit import read_books
from firmware.money.ledger import Note
from firmware.money.records import Method
from firmware.money.takings import takings
from firmware.phone import protocol
from firmware.phone.protocol import Event, News, Outcome, Request, Update
from firmware.runtime.phone import files, settings, visits
from firmware.runtime.phone.preview import Lab, preview
from firmware.runtime.phone.status import debt_of, tilt_of, update_of, words_for
from firmware.words.log import log_line
from firmware.words.refusals import refusal_line
from firmware.words.takings import opening
from firmware.words.tilts import MEANINGS

ORDER_SECONDS = 10
MOST_EVENTS = 200


class Answers:
    """May be called from several threads at once. A simulated cabinet has a new loop after each power cut."""

    def __init__(self, loop: Callable[[], Loop]) -> None:
        self._loop = loop
        self._latest: tuple[Overview, Update] | None = None
        self._listed: tuple[Config, Raw] | None = None
        self._copying = threading.Lock()

    def answer(self, request: Request) -> object:
        loop = self._loop()
        overview, folder = loop.overview, loop.books.folder
        words = words_for(overview)
        match request:
            case protocol.Poll(address, trouble):
                if PageServer(address, trouble) != overview.server and not loop.inbox.waiting:
                    loop.inbox.put(PageServer(address, trouble))
                return self._update(overview)
            case protocol.GetNews(after):
                return self._news(overview, after)
            case protocol.GetTakings():
                with read_books(folder) as books:
                    figures = takings(books, overview.wall_time)
                return asdict(figures) | {"opening": opening(figures, words)}
            case protocol.GetVisits(skip):
                with read_books(folder) as books:
                    return visits.latest_visits(books, skip)
            case protocol.GetVisit(number, until):
                with read_books(folder) as books:
                    return visits.one_visit(books, number, until, words)
            case protocol.FindClaim(number):
                payouts = msgspec.json.decode(overview.state, type=Saved).accounts.payouts
                return [
                    debt_of(each)
                    for each in payouts
                    if each.method is Method.CLAIM and each.owed and each.claim == number
                ]
            case protocol.GetFields():
                return self._fields(overview)
            case protocol.GetPreview(typed):
                return preview(typed, loop.cabinet.house_rules, cast(Lab, loop.advisor), overview)
            case protocol.KeepLogo(picture):
                return files.keep_logo(picture, folder, overview.settings.bar.logo)
            case protocol.GetBackup():
                return self._backup(overview)
            case protocol.NoteCopy(commits):
                folder.note_copy(commits)
                loop.inbox.put(BackupTaken())
                return True
            case protocol.Give(command, order, phone):
                return self._give(overview, Order(command, Giver.PHONE, order, phone))
        raise MoesError("The cabinet cannot answer that.")

    def _update(self, overview: Overview) -> Update:
        latest = self._latest
        if latest is None or latest[0] is not overview:
            latest = self._latest = overview, update_of(overview, self._loop().view.mood is Mood.ATTRACT)
        return latest[1]

    def _fields(self, overview: Overview) -> Raw:
        """Listing them takes longer than many spins, so it is done once for each change of the settings."""
        listed = self._listed
        if listed is None or listed[0] is not overview.settings:
            fields = settings.fields(overview.settings, words_for(overview))
            listed = self._listed = overview.settings, Raw(msgspec.json.encode(fields))
        return listed[1]

    def _news(self, overview: Overview, after: int | None) -> News:
        """Books that cannot be read give no events. The status then has the tilt that says so."""
        notes, latest = [], after
        with suppress(MoesError), read_books(self._loop().books.folder) as books:
            query = "SELECT seq FROM log WHERE commit_number <= ? ORDER BY seq DESC LIMIT 1"
            (latest,) = books.database.execute(query, (overview.commits,)).fetchone() or (0,)
            source = "log WHERE seq > ? AND seq <= ? AND kind IN ('tilt', 'cleared') ORDER BY seq DESC LIMIT ?"
            notes = books.history.read(Note, source, latest if after is None else after, latest, MOST_EVENTS)
        events = (Event(tilt_of(n.code, overview), n.kind == "tilt") for _, n in notes[::-1] if n.code in MEANINGS)
        return News(tuple(events), latest, self._update(overview).status)

    def _backup(self, overview: Overview) -> Generator[object, None, None]:
        if not self._copying.acquire(blocking=False):
            raise MoesError("A backup is being made already. Try again when it has been saved.")
        try:
            yield from files.backup(self._loop().books.folder, overview.settings.books.min_free_mb)
        finally:
            self._copying.release()

    def _give(self, overview: Overview, order: Order) -> Outcome:
        words, answered = words_for(overview), Future[orders.Answer]()
        self._loop().inbox.put(Ordered(order, answered))
        try:
            answer = answered.result(ORDER_SECONDS)
        except TimeoutError:
            raise MoesError(
                "The cabinet has not said whether it did that. Look at the latest entries before you try again."
            ) from None
        match answer:
            case Refusal(Why.NO_HAPPY_HOUR):
                raise MoesError(
                    "The happy hour changes nothing yet. Edit a setting, and propose it for the happy hour."
                )
            case Refusal():
                raise MoesError(refusal_line(answer, words))
            case orders.Done(notes) if notes:
                return Outcome(log_line(replace(notes[0], facts=notes[0].facts | {"claim": 0}), words))
            case orders.Done():
                return Outcome("That has been done already.")
        return Outcome("", proposed=True)
