"""The Strategy lab screen: two strategies play at one table, in the lab's own process."""

from msgspec import Struct

from firmware.controller.context import Context
from firmware.controller.flows.blackjack import variant_setting
from firmware.controller.game import Game, Setting
from firmware.controller.questions import Choice
from firmware.controller.scenes import Tallies
from firmware.controller.view import Page
from firmware.text import plural

SEATS = {"first": ("Seat 1", "basic"), "second": ("Seat 2", "dealer")}


class Nothing(Struct):
    pass


class StrategyLab(Game[Nothing]):
    id = "lab"
    title = "Strategy lab"
    summary = "Watch blackjack strategies compete. Free."
    memory_type = Nothing
    takes_over_play = False

    _variant_on_trial = ""

    @property
    def enabled(self) -> bool:
        return self.config.blackjack.enabled

    @property
    def smallest_stake(self) -> None:
        return None

    def settings(self, context: Context) -> tuple[Setting, ...]:
        seats = (
            Setting(seat, label, Choice(f"{label}'s strategy", context.advisor.strategies), default)
            for seat, (label, default) in SEATS.items()
        )
        return variant_setting(context), *seats

    def cost(self, context: Context) -> int:
        return 0

    def start(self, context: Context) -> str:
        self._variant_on_trial = str(self.chosen(context, "variant"))
        strategies = [str(self.chosen(context, seat)) for seat in SEATS]
        rules = self.config.blackjack_tables()[self._variant_on_trial]
        context.advisor.start_trial(rules, strategies, context.chance.between("seed", 0, 2**31))
        return self.setup_state

    def farewell(self, context: Context) -> tuple[str, ...]:
        if self._variant_on_trial:
            context.advisor.stop_trial()
        self._variant_on_trial = ""
        return ()

    def setup_page(self, context: Context) -> Page:
        return self.page(context) if self._variant_on_trial else self.rules_page(context)

    def page(self, context: Context) -> Page:
        trial, title = context.advisor.trial(), f"{self.title}: {self._variant_on_trial}"
        if trial.error:
            return Page(title, ("The lab could not finish. Pull the lever to try again.",))
        if not trial.tallies:
            return Page(title, ("Shuffling up. The first trial takes a while to start.",))
        rounds = plural(trial.tallies[0].rounds, "round")
        return Page(
            title,
            (f"{rounds}{' and counting' if trial.running else ' played'}.",),
            scene=Tallies(trial.tallies),
        )

    def rules_page(self, context: Context) -> Page:
        lines = (
            "Pick a blackjack table and a strategy for each seat.",
            "Pull the lever, and watch the percentages settle.",
            "The lower the house edge, the better the strategy.",
        )
        return Page(self.title, lines)
