"""Tournament night: everyone plays the same stack of play money for the same number of rounds, at one game."""

from msgspec import Raw, Struct, field

from firmware.games.boards import Place
from firmware.money.cashier import Cashier
from firmware.money.ledger import Ledger

MOST_ENTRANTS = 200
KEPT_WINNERS = 50
CELEBRATION_MINUTES = 180


class Tournament(Struct):
    """One tournament. Its minutes are those that the cabinet runs, so a power cut or a wrong clock takes none."""

    game: str
    stack: int  # cents of play money
    rounds: int
    minutes_left: int
    day: str = ""  # on which it began, as YYYY-MM-DD; empty if the clock was not set
    standings: list[Place] = field(default_factory=list)  # the best first; between equals, the earlier
    terms: dict[str, Raw] = field(default_factory=dict)  # the games' settings, as the first entrant had them

    @property
    def leaders(self) -> list[str]:
        return [each.name for each in self.standings if each.score == self.standings[0].score]

    def place_of(self, name: str) -> int | None:
        """Returns an entrant's place, from 1. Equal scores share one."""
        score = next((each.score for each in self.standings if each.name.casefold() == name.casefold()), None)
        return None if score is None else 1 + sum(each.score > score for each in self.standings)


class Winner(Struct, frozen=True):
    """Who won a past tournament. One that was tied has several."""

    name: str
    cents: int
    game: str
    day: str


class TournamentState(Struct):
    """The tournaments' part of the saved state."""

    running: Tournament | None = None
    entrant: str = ""  # whose turn the visit in progress is
    finished: Tournament | None = None  # the latest, while it is celebrated
    celebration_minutes: int = 0
    winners: list[Winner] = field(default_factory=list)  # the latest first

    @property
    def names(self) -> list[str]:
        entrants = (place.name for each in (self.running, self.finished) if each for place in each.standings)
        return [*entrants, *(winner.name for winner in self.winners)]

    def forget(self, name: str) -> None:
        for tournament in filter(None, (self.running, self.finished)):
            tournament.standings = [each for each in tournament.standings if each.name.casefold() != name.casefold()]
        self.winners = [each for each in self.winners if each.name.casefold() != name.casefold()]

    def rounds_left(self, cashier: Cashier) -> int | None:
        """Returns those of the entrant's turn, or None in an ordinary visit."""
        return self.running.rounds - cashier.visit.rounds if self.running and self.entrant else None


class Tournaments:
    """Starts and ends tournaments, and the turns in them. A turn is a visit of free play that can win no prize."""

    def __init__(self, state: TournamentState, cashier: Cashier, ledger: Ledger) -> None:
        self._state, self._cashier, self._ledger = state, cashier, ledger

    def start(self, tournament: Tournament) -> None:
        assert not self._state.running
        self._state.running, self._state.finished = tournament, None
        self._ledger.note(
            "service",
            "tournament",
            game=tournament.game,
            stack_cents=tournament.stack,
            rounds=tournament.rounds,
            minutes=tournament.minutes_left,
        )

    def stop(self) -> None:
        """Takes no more entrants. A turn in progress is played out."""
        assert self._state.running
        self._state.running.minutes_left = 0
        self._end_if_over()

    def keep_time(self, minutes_passed: int) -> None:
        state = self._state
        state.celebration_minutes = max(0, state.celebration_minutes - minutes_passed)
        if not state.celebration_minutes:
            state.finished = None
        if state.running:
            state.running.minutes_left = max(0, state.running.minutes_left - minutes_passed)
            self._end_if_over()

    def begin_turn(self, name: str, terms: dict[str, Raw]) -> dict[str, Raw]:
        """Gives an entrant the stack. Given the settings in force, returns those that the turn is played under."""
        tournament = self._state.running
        assert tournament
        assert not self._state.entrant
        self._state.entrant = name
        self._cashier.begin_play_for_fun(tournament.stack)
        tournament.terms = tournament.terms or {key: section for key, section in terms.items() if key != "money"}
        return terms | tournament.terms

    def end_turn(self) -> None:
        """Enters what is left of the stack in the standings, if the visit that is ending is a turn."""
        state, tournament = self._state, self._state.running
        if tournament and state.entrant:
            tournament.standings.append(Place(state.entrant, self._cashier.purse.balance))
            tournament.standings.sort(key=lambda place: -place.score)
            state.entrant = ""
            if len(tournament.standings) >= MOST_ENTRANTS:
                tournament.minutes_left = 0
            self._end_if_over()

    def _end_if_over(self) -> None:
        state, tournament = self._state, self._state.running
        if not tournament or tournament.minutes_left or state.entrant:
            return
        tournament.terms = {}
        state.running, state.finished, state.celebration_minutes = None, tournament, CELEBRATION_MINUTES
        winners = [
            Winner(name, tournament.standings[0].score, tournament.game, tournament.day) for name in tournament.leaders
        ]
        state.winners = [*winners, *state.winners][:KEPT_WINNERS]
        self._ledger.note("service", "tournament-over", entrants=len(tournament.standings))
