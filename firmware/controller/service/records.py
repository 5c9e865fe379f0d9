"""The recall of past rounds, the log, and the audit trail."""

from functools import partial

from firmware.controller.dialogue import Dialogue
from firmware.controller.flows import recall
from firmware.controller.machine import Row, Screens, back_row
from firmware.controller.states import SERVICE
from firmware.controller.view import Page
from firmware.money.history import History
from firmware.money.ledger import Count, Meters, Note
from firmware.words import phrase
from firmware.words.log import log_line

RECALL, LOG, AUDIT = "service.recall", "service.log", "service.audit"
NOTES_A_PAGE = 4
LONGEST_NOTE = 160


class RecordScreens:
    """Pages back through the books, from the latest."""

    def __init__(self, dialogue: Dialogue, history: History, meters: Meters) -> None:
        self._dialogue, self._history, self._meters = dialogue, history, meters

    # fmt: off
    def screens(self) -> Screens:
        turn_page = self._dialogue.turn_page
        return Screens({RECALL: self._recall_page, LOG: self._log_page, AUDIT: self._log_page}, (
            Row((SERVICE,), "history", button=2, label=phrase("Rounds and log"), targets=(RECALL,)),
            Row((RECALL,), "older", button=1, label=phrase("Older"), action=turn_page,
                refusal=partial(self._refuse_older_round, 1)),
            Row((RECALL,), "much-older", button=3, label=phrase("10 older"), action=partial(turn_page, 10),
                refusal=partial(self._refuse_older_round, 10)),
            Row((LOG, AUDIT), "older", button=1, label=phrase("Older"), action=turn_page,
                refusal=self._refuse_older_notes),
            Row((RECALL, LOG, AUDIT), "newer", button=2, label=phrase("Newer"), action=partial(turn_page, -1),
                refusal=lambda: "" if self._dialogue.page_index else self._dialogue.words.say("This is the latest.")),
            Row((RECALL, AUDIT), "log", button=5, label=phrase("Log"), targets=(LOG,)),
            Row((LOG,), "audit", button=3, label=phrase("Audit trail"), targets=(AUDIT,)),
            Row((LOG,), "rounds", button=5, label=phrase("Rounds"), targets=(RECALL,)),
            back_row((RECALL, LOG, AUDIT), SERVICE),
        ))
    # fmt: on

    def _recall_page(self) -> Page:
        words, rounds = self._dialogue.words, self._meters.total(Count.ROUNDS)
        found = self._history.round(rounds - self._dialogue.page_index)
        if found is None:
            return Page(words.say("Rounds"), (words.say("No round has been played yet."),))
        at, played = found
        title = words.say("Round {number} of {rounds}", number=words.number(played.number), rounds=words.number(rounds))
        game, variant = words.say(played.game), words.say(played.variant)
        what = ", ".join(filter(None, (words.stored_time(at), game, variant, played.player)))
        amounts = {"wagered": words.money(played.wagered), "net": words.signed_money(played.net)}
        return Page(title, (what, *recall(played, words), words.say("Wagered {wagered}, net {net}.", **amounts)))

    def _refuse_older_round(self, rounds: int) -> str:
        exists = self._dialogue.page_index + rounds < self._meters.total(Count.ROUNDS)
        return "" if exists else self._dialogue.words.say("The books go back no further.")

    def _notes(self, page: int) -> list[tuple[int, Note]]:
        read = self._history.audit_trail if self._dialogue.state.service == AUDIT else self._history.troubles
        return read(page * NOTES_A_PAGE, NOTES_A_PAGE)

    def _log_page(self) -> Page:
        words, lines = self._dialogue.words, []
        for at, note in self._notes(self._dialogue.page_index):
            lines += [f"{words.stored_time(at)}  {_heading(note)}", log_line(note, words)[:LONGEST_NOTE]]
        title = words.say("Audit trail") if self._dialogue.state.service == AUDIT else words.say("Log")
        return Page(title, tuple(lines) or (words.say("Nothing is in it yet."),))

    def _refuse_older_notes(self) -> str:
        has_more = self._notes(self._dialogue.page_index + 1)
        return "" if has_more else self._dialogue.words.say("The log goes back no further.")


def _heading(note: Note) -> str:
    """Returns the note's code, by which the manual knows it."""
    return (note.code or note.kind) if note.kind in ("audit", "service", "start") else f"{note.kind}: {note.code}"
