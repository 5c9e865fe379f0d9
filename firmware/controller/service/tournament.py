"""Setting up a tournament, starting it, and ending it early."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.checks import tournament_games
from firmware.cabinet.commands import (
    TOURNAMENT_MINUTES,
    TOURNAMENT_ROUNDS,
    TOURNAMENT_STACKS,
    EndTournament,
    StartTournament,
)
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import Game
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.questions import Number
from firmware.controller.service.clerk import Clerk
from firmware.controller.states import SERVICE
from firmware.controller.tournament_pages import standings_table, time_left
from firmware.controller.view import Page, Table
from firmware.words import phrase

TOURNAMENT = "service.tournament"


class TournamentScreens:
    """The terms of the next tournament, or the standings of the one that is on."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, games: Sequence[type[Game[Any]]]) -> None:
        self._dialogue, self._clerk, self._rules, self._state = (
            dialogue,
            clerk,
            cabinet.house_rules,
            cabinet.saved.tournaments,
        )
        self._titles = {game.id: game.title for game in games}
        self._plan = StartTournament(game="")

    # fmt: off
    def screens(self) -> Screens:
        here = (TOURNAMENT,)
        planning = partial(Row, here, offered=lambda: not self._state.running)
        return Screens({TOURNAMENT: self._page}, (
            Row((SERVICE,), "tournament", button=ANY_FREE, label=phrase("Tournament"), targets=here),
            planning("game", button=1, label=phrase("Next game"), action=self._next_game),
            planning("stack", button=2, label=phrase("Play money"), action=self._ask_stack),
            planning("rounds", button=3, label=phrase("Rounds"), action=self._ask_rounds),
            planning("minutes", button=4, label=phrase("Minutes"), action=self._ask_minutes),
            planning("start", button=5, label=phrase("Start now"), action=lambda: self._clerk.give(self._command),
                     refusal=lambda: self._clerk.refusal(self._command)),
            Row(here, "end", button=ANY_FREE, label=phrase("End it now"), action=self._ask_to_end,
                offered=lambda: self._state.running),
            back_row(here, SERVICE),
        ))
    # fmt: on

    @property
    def _command(self) -> StartTournament:
        games = tournament_games(self._rules.standing)
        return self._plan if self._plan.game in games or not games else replace(self._plan, game=games[0])

    def _page(self) -> Page:
        words, plan = self._dialogue.words, self._command
        if running := self._state.running:
            return Page(words.say("Tournament"), (time_left(running, words),), standings_table(running, words))
        tiles = (
            (words.say("Game"), words.say(self._titles.get(plan.game, plan.game))),
            (words.say("Play money"), words.short_money(plan.stack)),
            (words.say("Rounds"), words.number(plan.rounds)),
            (words.say("Minutes"), words.number(plan.minutes)),
        )
        line = words.say("Each entrant gets one turn. While it is on, the cabinet takes no coins and gives no prizes.")
        return Page(words.say("Tournament"), (line,), Table(tiles, tiles=True))

    def _next_game(self) -> None:
        if games := tournament_games(self._rules.standing):
            self._plan = replace(self._plan, game=games[(games.index(self._command.game) + 1) % len(games)])

    def _ask_stack(self) -> None:
        title, stacks = self._dialogue.words.say("How much play money for each?"), TOURNAMENT_STACKS
        self._ask("stack", Number(title, stacks[0], stacks[-1], (5000, 1000, 100), money=True))

    def _ask_rounds(self) -> None:
        title = self._dialogue.words.say("How many rounds for each?")
        self._ask("rounds", Number(title, TOURNAMENT_ROUNDS[0], TOURNAMENT_ROUNDS[-1], (5, 1)))

    def _ask_minutes(self) -> None:
        title = self._dialogue.words.say("For how many minutes?")
        self._ask("minutes", Number(title, TOURNAMENT_MINUTES[0], TOURNAMENT_MINUTES[-1], (30, 5, 1)))

    def _ask(self, term: str, question: Number) -> None:
        def keep(answer: int) -> None:
            self._plan = replace(self._plan, **{term: answer})

        self._dialogue.ask(question, getattr(self._plan, term), keep)

    def _ask_to_end(self) -> None:
        words = self._dialogue.words
        lines = (words.say("A turn in progress is played out. Then whoever leads has won."),)
        self._clerk.confirm(words.say("End the tournament?"), lines, EndTournament())
