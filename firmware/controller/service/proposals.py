"""Confirming or rejecting what a phone has proposed."""

import textwrap

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import AcceptProposal, ChangeSettings, RejectProposal
from firmware.cabinet.orders import Order
from firmware.cabinet.proposals import Proposals
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens
from firmware.controller.service.clerk import Clerk
from firmware.controller.states import ATTEND, SERVICE, Signal
from firmware.controller.view import Page
from firmware.words import phrase
from firmware.words.commands import command_lines
from firmware.words.settings import effect

PROPOSAL = "service.proposal"
LINES_A_PAGE, LINE_LENGTH = 4, 110


class ProposalScreens:
    """Shows the oldest proposal in full. It never opens by itself, where a press meant for the menu could accept it."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, proposals: Proposals) -> None:
        self._dialogue, self._clerk, self._cabinet, self._proposals = dialogue, clerk, cabinet, proposals
        self._shown: Order | None = None

    # fmt: off
    def screens(self) -> Screens:
        here, label = (PROPOSAL,), phrase("From a phone")
        return Screens({PROPOSAL: self._page}, (
            Row((SERVICE,), "proposal", button=1, instead_of="meters", label=label, action=self._show, targets=here,
                offered=lambda: self._proposals.waiting),
            Row((ATTEND,), "proposal", button=3, label=label, action=self._show, targets=here,
                offered=lambda: self._proposals.waiting),
            Row(here, "next", button=1, label=phrase("Next page"), action=self._dialogue.turn_page,
                offered=lambda: len(self._pages()) > 1),
            Row(here, "reject", button=2, label=phrase("Reject"),
                action=lambda: self._clerk.give(RejectProposal(self._order.id))),
            Row(here, "accept", button=3, label=phrase("Accept"), action=self._accept, refusal=self._refusal),
            Row(here, "back", button=6, label=phrase("Back"), action=self._way_back, targets=(SERVICE, ATTEND)),
            Row(here, "gone", on=Signal.CHANGED, action=self._way_back, targets=(SERVICE, ATTEND),
                offered=self._is_gone),
        ))
    # fmt: on

    @property
    def has_unread_pages(self) -> bool:
        return self._dialogue.page_index < len(self._pages()) - 1

    @property
    def _order(self) -> Order:
        assert self._shown
        return self._shown

    def _show(self) -> None:
        self._shown = self._proposals.waiting[0]

    def _is_gone(self) -> bool:
        """Another that has come under the same id is not the one that was read."""
        return self._shown is None or self._proposals.find(self._shown.id) is not self._shown

    def _way_back(self) -> str:
        return ATTEND if self._cabinet.tilts.codes else SERVICE

    def _pages(self) -> list[tuple[str, ...]]:
        words, rules, command = self._dialogue.words, self._cabinet.house_rules, self._order.command
        sentences = list(command_lines(command, self._cabinet.saved, rules.usual, words))
        if isinstance(command, ChangeSettings):
            sentences += [effect(words, each) for each in rules.preview(command.changes).effects]
        lines = [line for sentence in sentences for line in textwrap.wrap(sentence, LINE_LENGTH)]
        return [tuple(lines[at : at + LINES_A_PAGE]) for at in range(0, len(lines), LINES_A_PAGE)] or [()]

    def _page(self) -> Page:
        title = self._dialogue.words.say("{name} proposes", name=self._order.name)
        return Page(title, self._dialogue.current(self._pages()))

    def _refusal(self) -> str:
        if self.has_unread_pages:
            return self._dialogue.words.say("Read it to the end first.")
        return self._clerk.refusal(AcceptProposal(self._order.id))

    def _accept(self) -> None:
        dialogue = self._dialogue
        self._clerk.give(AcceptProposal(self._order.id), then=lambda: dialogue.notify(dialogue.words.say("Done.")))
