"""A tournament at the buttons: the lobby that takes attract mode's place, signing in, and the end of a turn."""

from firmware.cabinet.cabinet import Cabinet
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Row, Screens
from firmware.controller.questions import Name
from firmware.controller.states import ATTRACT, GOODBYE, LOBBY, MENU, PAYING, Layer, Signal
from firmware.controller.tournament_pages import standings_table, time_left
from firmware.controller.view import Page
from firmware.controller.visit.advice import Advice
from firmware.controller.visit.games import Games
from firmware.controller.visit.leave import LeaveScreens
from firmware.words import phrase

LAST_RESULT_SECONDS = 5.0
RESULT_SECONDS = 30.0  # for which the lobby tells how the latest turn ended


class TournamentScreens:
    """While a tournament is on and nobody is playing, the cabinet offers nothing but a turn in it."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games, advice: Advice, leave: LeaveScreens) -> None:
        self._dialogue, self._cabinet, self._saved, self._state = (
            dialogue,
            cabinet,
            cabinet.saved,
            cabinet.saved.tournaments,
        )
        self._games, self._advice, self._leave = games, advice, leave
        self._latest = self._state.entrant

    # fmt: off
    def screens(self) -> Screens:
        here, setups = (LOBBY,), tuple(game.setup_state for game in self._games)
        return Screens({LOBBY: self._page}, (
            Row((ATTRACT,), "tournament", on=Signal.CHANGED, targets=here, offered=self._is_waiting),
            Row((GOODBYE,), "turn over", on=Signal.CHANGED, targets=(ATTRACT,), offered=self._turn_has_ended),
            Row(here, "sign-in", button=3, lever=True, label=phrase("Sign in"), action=self._ask_name,
                refusal=self._refuse_sign_in),
            Row(here, "result fades", after=RESULT_SECONDS, action=self._forget_latest, offered=lambda: self._latest),
            Row(here, "move on", on=Signal.CHANGED, action=self._move_on, targets=(ATTRACT, MENU, *setups),
                offered=lambda: not self._is_waiting()),
            Row((Layer.VISIT,), "last round seen", after=LAST_RESULT_SECONDS, action=self._leave.leave,
                targets=(PAYING, GOODBYE), offered=self._advice.turn_is_over),
        ))
    # fmt: on

    def _is_waiting(self) -> bool:
        return self._saved.awaits_entrant

    def _turn_has_ended(self) -> bool:
        """An entrant's goodbye is the standings, unless a coin that slipped in has left a claim to note."""
        farewell = self._saved.farewell
        return farewell is not None and farewell.was_turn and not self._leave.waiting_claim()

    def _page(self) -> Page:
        words, tournament = self._dialogue.words, self._state.running
        if tournament is None:
            return Page(words.say("Tournament"))
        game = self._games.named(tournament.game)
        terms = words.plural(
            "{n} round of {game}, with {stack} of play money.",
            "{n} rounds of {game}, with {stack} of play money.",
            tournament.rounds,
            game=words.say(game.title) if game else tournament.game,
            stack=words.short_money(tournament.stack),
        )
        call = words.say("Sign in for your turn. It is free.")
        if place := tournament.place_of(self._latest):
            call = words.say("{name} is number {place}. Who is next?", name=self._latest, place=place)
        lines = terms, f"{call} {time_left(tournament, words)}"
        return Page(words.say("Tournament"), lines, standings_table(tournament, words))

    def _refuse_sign_in(self) -> str:
        tournament = self._state.running
        if tournament and self._games.named(tournament.game):
            return ""
        return self._dialogue.words.say("Ask at the bar.")

    def _ask_name(self) -> None:
        self._dialogue.ask(Name(self._dialogue.words.say("What's your name?")), "", self._sign_in)

    def _sign_in(self, name: str) -> None:
        tournament = self._state.running
        assert tournament
        if tournament.place_of(name):
            self._dialogue.notify(self._dialogue.words.say("{name} has had a turn already.", name=name))
        else:
            self._cabinet.begin_turn(name)
            self._latest = name

    def _forget_latest(self) -> None:
        self._latest = ""

    def _move_on(self) -> str:
        if self._state.entrant:
            return self._games.chosen.setup_state
        return MENU if self._saved.in_visit else ATTRACT
