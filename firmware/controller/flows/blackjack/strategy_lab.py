"""The Strategy lab screen: two strategies play at one table, in the lab's own process."""

from msgspec import Struct

from firmware.controller.flows.blackjack.settings import BlackjackSettings, dealt_variants, lab_of, variant_setting
from firmware.controller.game import Game, GameContext, Setting
from firmware.controller.questions import Choice
from firmware.controller.scenes import Scene
from firmware.controller.view import Page
from firmware.games.blackjack.advice import Tally
from firmware.words import Words, phrase

SEATS = {"first": "basic", "second": "dealer"}  # each with its strategy by default


class Tallies(Scene, frozen=True):
    """Up to four strategies at one table."""

    tallies: tuple[Tally, ...]

    def describe(self, words: Words) -> tuple[str, ...]:
        return tuple(
            words.say(
                "{strategy}: wins {wins}, loses {losses}, pushes {pushes}, house edge {edge}",
                strategy=words.say(each.strategy),
                wins=words.percent(each.win_percent, 1),
                losses=words.percent(each.loss_percent, 1),
                pushes=words.percent(each.push_percent, 1),
                edge=words.percent(each.house_edge_percent),
            )
            for each in self.tallies
        )


class StrategyLab(Game[Struct]):
    """A free show, in which the lab plays two strategies against the dealer."""

    id = "lab"
    title = phrase("Strategy lab")
    summary = phrase("Strategies compete. Free.")
    memory_type = Struct
    section = BlackjackSettings
    takes_over_play = False

    _variant_on_trial = ""

    @property
    def smallest_stake(self) -> None:
        return None

    def settings(self, context: GameContext) -> tuple[Setting, ...]:
        words = self.words
        settings = [variant_setting(self.config, dealt_variants(self.config), context.advisor, words)]
        for number, (seat, default) in enumerate(SEATS.items(), 1):
            title = words.say("Seat {number}'s strategy", number=number)
            choice = Choice(title, lab_of(context.advisor).strategies, translated=True)
            settings.append(Setting(seat, words.say("Seat {number}", number=number), choice, default))
        return tuple(settings)

    def cost(self, context: GameContext) -> int:
        return 0

    def start(self, context: GameContext) -> str:
        self._variant_on_trial = str(self.chosen(context, "variant"))
        strategies = [str(self.chosen(context, seat)) for seat in SEATS]
        rules = dealt_variants(self.config)[self._variant_on_trial]
        lab_of(context.advisor).start_trial(rules, strategies, context.chance.between("seed", 0, 2**31))
        return self.setup_state

    def farewell(self, context: GameContext) -> tuple[str, ...]:
        if self._variant_on_trial:
            lab_of(context.advisor).stop_trial()
        self._variant_on_trial = ""
        return ()

    def setup_page(self, context: GameContext) -> Page:
        return self.page(context) if self._variant_on_trial else self.rules_page(context)

    def page(self, context: GameContext) -> Page:
        words, trial = self.words, lab_of(context.advisor).trial()
        title = f"{words.say(self.title)}: {words.say(self._variant_on_trial)}"
        if trial.error:
            return Page(title, (words.say("The lab could not finish. Play to try again."),))
        if not trial.tallies:
            return Page(title, (words.say("Shuffling up. The first trial takes a while to start."),))
        rounds = trial.tallies[0].rounds
        if trial.running:
            line = words.plural("{n} round and counting.", "{n} rounds and counting.", rounds)
        else:
            line = words.plural("{n} round played.", "{n} rounds played.", rounds)
        return Page(title, (line,), scene=Tallies(trial.tallies))

    def rules_page(self, context: GameContext) -> Page:
        words = self.words
        lines = (
            words.say("Pick a blackjack table and a strategy for each seat."),
            words.say("Play, and watch the percentages settle."),
            words.say("The lower the house edge, the better the strategy."),
        )
        return Page(words.say(self.title), lines)
