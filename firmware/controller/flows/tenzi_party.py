"""Tenzi for two to four on the cabinet: the game for who buys the round."""

from collections.abc import Sequence

from msgspec import Struct, field

from firmware.controller.flows.tenzi import THROW_SECONDS, TenziSettings, Throw
from firmware.controller.game import Game, GameContext, RoundRecord, Setting, Settlement
from firmware.controller.machine import ANY_FREE, Transition
from firmware.controller.questions import Name, Number
from firmware.controller.scenes import Scene
from firmware.controller.states import RESULT
from firmware.controller.view import Page
from firmware.games.tenzi.dice import NAMES, SIDES
from firmware.games.tenzi.race import MAX_PLAYERS, Race, Tally
from firmware.words import Words, phrase

TURNS = "party.turns"
DEFAULT_DICE = 4
LONGEST_ON_A_BUTTON = 8  # letters
LAST_THROW_SECONDS = 2.0  # long enough to read the winning dice


class Standing(Struct, frozen=True):
    """One player's line of the tally."""

    name: str
    won: int
    last: int  # the games in which they were furthest behind


class WhoBuys(Scene, frozen=True):
    """The end of a game: who buys the round, and the tally of the games so far."""

    buyers: tuple[str, ...]
    standings: tuple[Standing, ...]

    def describe(self, words: Words) -> tuple[str, ...]:
        return tuple(
            words.say("{name}: won {won}, last {last}", name=each.name, won=each.won, last=each.last)
            for each in self.standings
        )


class PartyMemory(Struct):
    """The latest game, and the tally of those that the same players have played in a row."""

    race: Race = Race.start(2, DEFAULT_DICE)
    names: list[str] = field(default_factory=list)
    tally: Tally = Tally()


class TenziParty(Game[PartyMemory]):
    """Tenzi for two to four, who take turns. It is free, so it can be dropped at any turn."""

    id = "party"
    title = phrase("Who buys?")
    summary = phrase("Tenzi for two to four. Free.")
    memory_type = PartyMemory
    section = TenziSettings
    pauses = (TURNS,)

    @property
    def smallest_stake(self) -> None:
        return None

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        words = self.words
        players = Number(words.say("How many players?"), 2, MAX_PLAYERS, (1,))
        dice = Number(words.say("How many dice each?"), min(NAMES), max(NAMES), (1,))
        return (
            Setting("players", words.say("Players"), players, 2, stepped=True),
            Setting("dice", words.say("Dice"), dice, DEFAULT_DICE),
        )

    def cost(self, context: GameContext) -> int:
        return 0

    def play_label(self, context: GameContext) -> str:
        return self._turn_of(self._names(context)[0])

    # fmt: off
    def transitions(self) -> tuple[Transition[GameContext], ...]:
        here = (self.setup_state,)
        return (
            Transition(here, "players", button=1, action=self._add_player,
                       label=lambda c: self.words.say("Players: {number}", number=self.chosen(c, "players"))),
            Transition(here, "names", button=ANY_FREE, label=phrase("Names"), action=self._ask_names),
            Transition(self.pauses, "play", button=3, lever=True, action=self._throw, targets=(TURNS, RESULT),
                       label=self._throw_label),
            Transition(self.pauses, "back", button=6, label=phrase("Back"), action=GameContext.forget_result,
                       targets=here),
        )
    # fmt: on

    def start(self, context: GameContext) -> str:
        memory, names = self.memory(context), self._names(context)
        if names != memory.names:
            memory.names, memory.tally = names, Tally()
        memory.race = Race.start(len(names), int(self.chosen(context, "dice")))
        return self._throw(context)

    def farewell(self, context: GameContext) -> tuple[str, ...]:
        memory = self.memory(context)
        memory.names, memory.tally = [], Tally()
        return ()

    def page(self, context: GameContext) -> Page:
        words, memory, names = self.words, self.memory(context), self._playing(context)
        race, tally = memory.race, memory.tally
        title = words.say("Play-off") if race.is_play_off else words.say(self.title)
        if not race.winner or context.animating:
            held = tuple((player, dice.held) for player, dice in race.dice.items())
            given = tuple("" if name == self._unnamed(player) else name for player, name in enumerate(names, 1))
            scene = Throw.of(race.dice[race.thrower], race.thrower, held, given)
            return Page(title, () if race.winner else _progress(race, names, words), scene=scene)
        standings = tuple(
            Standing(name, tally.winners.count(player), tally.lasts.count(player))
            for player, name in enumerate(names, 1)
        )
        buyers = tuple(names[player - 1] for player in tally.buyers(race))
        lines = (
            words.say("{name} wins!", name=names[race.winner - 1]),
            _who_buys(buyers, words),
        )
        return Page(words.say(self.title), lines, scene=WhoBuys(buyers, standings))

    def rules_page(self, context: GameContext) -> Page:
        words = self.words
        lines = (
            words.listed(self._names(context)),
            words.say("Take turns to throw. Your largest matching group is set aside."),
            words.say(
                "The first to match all {dice} dice wins. Everyone gets as many throws.",
                dice=self.chosen(context, "dice"),
            ),
            words.say("Play as often as you like. Whoever is most often last buys the round."),
        )
        return Page(words.say(self.title), lines)

    @classmethod
    def recall(cls, played: RoundRecord, words: Words) -> tuple[str, ...]:
        names, winner = played.facts["players"], played.facts["winner"]
        return (
            words.listed(names),
            words.say("{name} wins!", name=names[winner - 1]),
            _who_buys([names[player - 1] for player in played.facts["buyers"]], words),
        )

    def _names(self, context: GameContext) -> list[str]:
        """Those of the players of the next game. Players who share a name are told apart by their numbers."""
        names = [self._name(context, player) for player in range(1, int(self.chosen(context, "players")) + 1)]
        return [f"{name} {player}" if names.count(name) > 1 else name for player, name in enumerate(names, 1)]

    def _name(self, context: GameContext, player: int) -> str:
        return str(context.answers.get(f"name-{player}") or self._unnamed(player))

    def _unnamed(self, player: int) -> str:
        return self.words.say("Player {number}", number=player)

    def _playing(self, context: GameContext) -> list[str]:
        """The names in the latest game, or those that are set up if it has none."""
        memory = self.memory(context)
        players = max(*memory.race.dice, *memory.race.furthest_behind, 2)
        return memory.names or [self._name(context, player) for player in range(1, players + 1)]

    def _ask_names(self, context: GameContext, player: int = 1) -> None:
        """Asks each player's name in turn."""

        def keep(name: str) -> None:
            context.keep_answer(f"name-{player}", name)
            if player < int(self.chosen(context, "players")):
                self._ask_names(context, player + 1)

        context.ask(Name(self.words.say("Who is player {number}?", number=player)), self._name(context, player), keep)

    def _add_player(self, context: GameContext) -> None:
        players = int(self.chosen(context, "players"))
        context.keep_answer("players", players + 1 if players < MAX_PLAYERS else 2)

    def _throw_label(self, context: GameContext) -> str:
        return self._turn_of(self._playing(context)[self.memory(context).race.next_player - 1])

    def _turn_of(self, name: str) -> str:
        """A button's label. It leaves out a name that has a word too long for a button."""
        fits = all(len(word) <= LONGEST_ON_A_BUTTON for word in name.split())
        return self.words.say("{name}: throw", name=name) if fits else self.words.say("Throw")

    def _throw(self, context: GameContext) -> str:
        memory = self.memory(context)
        memory.race = race = memory.race.throw(lambda: context.chance.between("dice", 1, SIDES))
        if not race.winner:
            context.animate(THROW_SECONDS)
            return TURNS
        memory.tally, names = memory.tally.after(race), self._playing(context)
        result = Settlement(
            stake=0,
            net=0,
            variant=f"{len(names)} players",
            expected_net=0.0,
            variance=0.0,
            facts={"winner": race.winner},
            figures={"players": names, "winner": race.winner, "buyers": memory.tally.buyers(race)},
        )
        context.settle(self.id, result)
        context.animate(LAST_THROW_SECONDS)
        return RESULT


def _progress(race: Race, names: Sequence[str], words: Words) -> tuple[str, str]:
    """Says what the latest throw did, and whose turn it is."""
    dice, thrower = race.dice[race.thrower], names[race.thrower - 1]
    if race.finishers:
        tied = words.listed([names[player - 1] for player in race.finishers])
        standing = words.say("{names} tie, and play off with two dice.", names=tied)
    elif dice.finished:
        standing = words.say("{name} is done, unless someone ties.", name=thrower)
    else:
        standing = words.say("{name} has {held} of {size}.", name=thrower, held=dice.held, size=dice.size)
    return standing, words.say("{name} throws next.", name=names[race.next_player - 1])


def _who_buys(buyers: Sequence[str], words: Words) -> str:
    if len(buyers) == 1:
        return words.say("{name} buys the round.", name=buyers[0])
    return words.say("{names} split the round.", names=words.listed(buyers))
