"""The service menu's front page, and the page that a turn of the key opens during a tilt."""

from collections.abc import Iterator

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import ClearTilts
from firmware.cabinet.status import Tonight, tonight
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.handpay import HandPayScreens
from firmware.controller.states import ATTEND, LOCKED, SERVICE, TILT, Layer, Signal
from firmware.controller.view import Page, Table
from firmware.money.records import Method
from firmware.words import phrase
from firmware.words.tilts import cure, trouble
from firmware.words.warnings import chores

MOST_LINES = 3


class FrontScreens:
    """Tonight, from which every other part of the menu opens, and the attendant's page for a tilt."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, hand_pay: HandPayScreens) -> None:
        self._dialogue, self._clerk, self._cabinet, self._hand_pay = dialogue, clerk, cabinet, hand_pay

    # fmt: off
    def screens(self) -> Screens:
        return Screens({SERVICE: self._tonight_page, ATTEND: self._attend_page}, (
            Row((Layer.VISIT,), "key", on=Signal.KEY, action=self._interrupt, targets=(SERVICE,)),
            Row((TILT,), "key", on=Signal.KEY, action=self._interrupt, targets=(ATTEND,)),
            Row((Layer.SERVICE,), "key", on=Signal.KEY, action=self._interrupt, targets=(LOCKED,)),
            Row((Layer.SERVICE,), "write failed", on=Signal.BOOKS_UNWRITABLE, targets=(LOCKED,)),
            Row((Layer.SERVICE,), "read failed", on=Signal.BOOKS_UNREADABLE, targets=(ATTEND,)),
            Row((ATTEND,), "resume", button=1, label=phrase("Clear and resume"), action=self._resume,
                refusal=lambda: self._clerk.refusal(ClearTilts())),
            Row((ATTEND,), "resumed", on=Signal.RESUMED, targets=(LOCKED,)),
            self._hand_pay.opening_row((ATTEND,), button=2),
            self._hand_pay.correct_row((ATTEND,)),
            Row((ATTEND,), "service", button=5, label=phrase("Service menu"), targets=(SERVICE,)),
            Row((ATTEND,), "exit", button=6, label=phrase("Exit"), targets=(LOCKED,)),
            Row((SERVICE,), "exit", button=6, label=phrase("Exit"), action=self._way_out, targets=(LOCKED, ATTEND)),
        ))
    # fmt: on

    def _tonight_page(self) -> Page:
        words, figures = self._dialogue.words, tonight(self._cabinet)
        lines = list(chores(figures, words))
        if len(lines) > MOST_LINES:
            more = words.plural("({n} more after these.)", "({n} more after these.)", len(lines) - MOST_LINES)
            lines[MOST_LINES - 1 :] = [f"{lines[MOST_LINES - 1]} {more}"]
        elif len(lines) < MOST_LINES and self._cabinet.saved.in_visit:
            lines.append(words.say("The visit in progress is kept."))
        lines = lines or [words.say("Since the last collection. Nothing needs doing.")]
        return Page(words.say("Tonight"), tuple(lines), Table(tuple(self._tiles(figures)), tiles=True))

    def _tiles(self, figures: Tonight) -> Iterator[tuple[str, str]]:
        words, level = self._dialogue.words, figures.hopper_level
        yield words.say("Coins in"), words.number(figures.coins_in)
        yield words.say("Coins out"), words.number(figures.coins_out)
        yield words.say("Given away"), words.number(figures.given_away)
        yield words.say("In the hopper"), words.say("not recorded") if level is None else words.number(level)
        yield words.say("In doubt"), words.number(figures.in_doubt)
        yield words.say("Tilts"), words.number(figures.tilt_count)

    def _attend_page(self) -> Page:
        words, payouts = self._dialogue.words, self._cabinet.payouts
        lines = []
        for code in self._cabinet.tilts.codes[:MOST_LINES]:
            cause = self._cabinet.cause_of(code)
            lines += [f"{code}: {trouble(cause, words)}", cure(cause, words)]
        if owing := payouts.book.owing(Method.HOPPER, Method.HAND):
            counted, owed = words.coins(sum(each.in_tray for each in owing)), words.number(payouts.owed)
            lines.append(words.say("Counted out so far: {coins}. Still owed: {owed}.", coins=counted, owed=owed))
        return Page(words.say("Attendant"), tuple(lines) or (words.say("There are no tilts."),))

    def _interrupt(self) -> None:
        self._dialogue.presentation.cut_short(self._dialogue.now)

    def _resume(self) -> None:
        self._clerk.give(ClearTilts(), then=lambda: self._dialogue.signal(Signal.RESUMED))

    def _way_out(self) -> str:
        return ATTEND if self._cabinet.tilts.codes else LOCKED
