"""The owner's first day: one question a page, each of which can be skipped, and the whole left and resumed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import ChangeSettings, Export, FirstDayStep, MarkFirstDay
from firmware.cabinet.effects import budget_changes, free_play_budget
from firmware.cabinet.tilts import Tilt
from firmware.config.changes import Changes, toml_item
from firmware.config.schema import LANGUAGES, MAX_BAR_NAME
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens
from firmware.controller.questions import Choice, Name, Number
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.effects import ChangeDialogue
from firmware.controller.states import ATTEND, FIRST_DAY, SERVICE, Signal
from firmware.controller.view import Page, Table
from firmware.words import phrase
from firmware.words import settings as setting_words
from hal.interfaces import Ability

Step = FirstDayStep
TOP_PRIZES = (100, 200, 500, 1000, 2000, 4000)
LARGEST_BUDGET = 100_000
SOURCE = "first-day"


class Helpers(NamedTuple):
    """What the other parts of the service menu lend to the first day."""

    ask_clock: Callable[[], None]
    ask_count: Callable[[], None]
    export: Callable[[], None]
    hopper_test_row: Callable[[str, Callable[[], bool]], Row]
    phone_row: Callable[[str, Callable[[], bool]], Row]


class FirstDayScreens:
    """Leads a new owner through what a cabinet needs before its first night."""

    def __init__(
        self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, changes: ChangeDialogue, helpers: Helpers
    ) -> None:
        self._dialogue, self._clerk, self._cabinet = dialogue, clerk, cabinet
        self._changes, self._helpers, self._rules = changes, helpers, cabinet.house_rules
        self._has_opened = False

    # fmt: off
    def screens(self) -> Screens:
        here, helpers = (FIRST_DAY,), self._helpers
        actions = (
            (Step.NAME, phrase("Change"), self._ask_name),
            (Step.CLOCK, phrase("Set the clock"), helpers.ask_clock),
            (Step.HOPPER, phrase("Count the hopper"), helpers.ask_count),
            (Step.TOP_PRIZE, phrase("Change"), self._ask_top_prize),
            (Step.FREE_PLAY, phrase("Change"), self._ask_budget),
        )
        return Screens({FIRST_DAY: self._page}, (
            Row((SERVICE,), "first-day", button=ANY_FREE, label=phrase("First day"), action=self._open, targets=here),
            Row((ATTEND,), "new cabinet", on=Signal.CHANGED, offered=self._is_due, action=self._open, targets=here),
            *(Row(here, code, button=ANY_FREE, label=partial(setting_words.language_name, code),
                  action=partial(self._choose_language, code), offered=self._at(Step.LANGUAGE))
              for code in LANGUAGES),
            *(Row(here, step.value, button=ANY_FREE, label=label, action=action, offered=self._at(step))
              for step, label, action in actions),
            helpers.hopper_test_row(FIRST_DAY, self._at(Step.PAYOUT)),
            Row(here, "export", button=ANY_FREE, label=phrase("Copy to the stick"), action=helpers.export,
                offered=self._at(Step.BACKUPS), refusal=partial(self._clerk.refusal, Export())),
            helpers.phone_row(FIRST_DAY, self._at(Step.BACKUPS)),
            Row(here, "previous", button=2, label=phrase("Previous"), action=partial(self._move, -1),
                offered=lambda: self._step not in (Step.LANGUAGE, Step.BACKUPS)),
            Row(here, "next", button=3, label=phrase("Next"), action=partial(self._move, 1),
                offered=lambda: self._step not in (Step.LANGUAGE, Step.BACKUPS)),
            Row(here, "finish", button=ANY_FREE, label=phrase("Finish"), action=self._finish,
                offered=self._at(Step.BACKUPS), targets=(SERVICE, ATTEND)),
            Row(here, "look for a stick", after=1.0, offered=self._awaits_stick),
            Row(here, "exit", button=6, label=phrase("Later"), action=self._way_out, targets=(SERVICE, ATTEND)),
        ))
    # fmt: on

    @property
    def _steps(self) -> list[Step]:
        """The steps that apply to this cabinet."""
        config, left_out = self._rules.usual, {Step.DONE}
        if Ability.PAYS_COINS not in config.abilities:
            left_out |= {Step.HOPPER, Step.PAYOUT}
        if Ability.TAKES_COINS not in config.abilities:
            left_out.add(Step.TOP_PRIZE)
        if not config.money.has_bankk:
            left_out.add(Step.FREE_PLAY)
        return [step for step in Step if step not in left_out]

    @property
    def _step(self) -> Step:
        reached = self._cabinet.saved.owner.first_day
        return reached if reached in self._steps else Step.LANGUAGE

    def _at(self, step: Step) -> Callable[[], bool]:
        return lambda: self._step is step

    def _awaits_stick(self) -> bool:
        return self._step is Step.BACKUPS and not self._cabinet.host.has_stick()

    def _is_due(self) -> bool:
        """Only a real cabinet has this tilt, and the first day opens by itself only once in each run."""
        is_new = Tilt.NEW_BOOKS in self._cabinet.tilts.codes and self._cabinet.saved.owner.first_day is not Step.DONE
        return is_new and not self._has_opened

    def _open(self) -> None:
        self._has_opened = True
        self._go_to(self._step)

    def _go_to(self, step: Step) -> None:
        self._clerk.give(MarkFirstDay(step))
        self._dialogue.navigation.button_page = 0

    def _move(self, places: int) -> None:
        self._go_to(self._steps[self._steps.index(self._step) + places])

    def _finish(self) -> str:
        self._go_to(Step.DONE)
        return self._way_out()

    def _way_out(self) -> str:
        return ATTEND if self._cabinet.tilts.codes else SERVICE

    def _page(self) -> Page:
        words, step, table = self._dialogue.words, self._step, None
        title, *lines = self._text(step)
        if step is Step.TOP_PRIZE:
            table = self._coin_games({})
        number, total = self._steps.index(step) + 1, len(self._steps)
        heading = words.say("{number} of {total}: {title}", number=number, total=total, title=title)
        return Page(heading, tuple(lines), table)

    def _text(self, step: Step) -> Iterator[str]:
        """Yields a step's title, and then its lines."""
        words, cabinet, usual = self._dialogue.words, self._cabinet, self._rules.usual
        match step:
            case Step.LANGUAGE:
                yield words.say("Language")
                yield words.say("Welcome. A few questions make this cabinet yours.")
                yield words.say("You can stop at any time, and go on under First day in the service menu.")
                yield words.say("German and Spanish are machine-translated.")
            case Step.NAME:
                yield words.say("The bar's name")
                yield words.say("The sign says: {name}", name=usual.bar.name)
            case Step.CLOCK:
                yield words.say("The clock")
                yield words.say("The clock says: {time}", time=words.time(cabinet.host.local_time()))
                yield words.say("It dates the books, and starts each night and happy hour.")
            case Step.HOPPER:
                meters = cabinet.ledger.meters
                yield words.say("Coins in the hopper")
                if meters.has_hopper_level:
                    yield words.say("The hopper holds {coins}.", coins=words.coins(meters.hopper_level))
                else:
                    yield words.say("Fill the hopper, and say how many coins it holds.")
                if night := self._rules.forecast({}):
                    yield setting_words.hopper_needed(words, night.hopper_needed_coins)
            case Step.TOP_PRIZE:
                yield words.say("The largest prize")
                yield self._top_prize_line(usual.money.top_prize)
                yield from self._night({})
            case Step.FREE_PLAY:
                yield words.say("The budget for free play")
                yield words.say("Visitors play free, and you pay their prizes in coins.")
                yield setting_words.effect(words, free_play_budget(usual.money))
                if night := self._rules.forecast({}):
                    yield words.say(
                        "Expect it to cost {coins} a night.", coins=words.coins(round(night.free_play_coins))
                    )
            case Step.PAYOUT:
                yield words.say("A test payout")
                yield words.say("Have the hopper pay some coins, count them, and put them back.")
            case _:
                yield words.say("Backups")
                yield words.say("The books are on one memory card, and cards fail.")
                yield words.say("Copy them to a USB stick or a phone, now and every week.")

    def _top_prize_line(self, coins: int | str) -> str:
        words = self._dialogue.words
        if isinstance(coins, str):
            return words.say("Coin play offers every stake, whatever it could win.")
        return words.say("No stake is offered that could win more than {coins}.", coins=words.coins(coins))

    def _night(self, changes: Changes) -> tuple[str, ...]:
        night = self._rules.forecast(changes)
        return (setting_words.bad_night(self._dialogue.words, night),) if night else ()

    def _coin_games(self, changes: Changes) -> Table | None:
        night = self._rules.forecast(changes)
        rows = setting_words.coin_games(self._dialogue.words, self._rules.usual, night) if night else ()
        return Table(rows, tiles=True) if rows else None

    def _set(self, key: str, value: object, then: Callable[[], None] = lambda: None) -> None:
        self._clerk.give(ChangeSettings({key: toml_item(value).as_string()}, SOURCE), then)

    def _choose_language(self, code: str) -> None:
        self._set("bar.language", code, then=partial(self._move, 1))

    def _ask_name(self) -> None:
        question = Name(self._dialogue.words.say("The bar's name"), MAX_BAR_NAME)
        self._dialogue.ask(question, self._rules.usual.bar.name, partial(self._set, "bar.name"))

    def _ask_top_prize(self) -> None:
        words, present = self._dialogue.words, self._rules.usual.money.top_prize
        limits: dict[str, int | str] = {
            words.coins(coins): coins for coins in sorted({*TOP_PRIZES, present} - {"none"}) if isinstance(coins, int)
        }
        limits[words.say("No limit")] = "none"

        def changes(label: str) -> Changes:
            return {"money.top_prize": toml_item(limits[label]).as_string()}

        question = Choice(
            words.say("The largest prize"),
            tuple(limits),
            lambda label: self._night(changes(label)),
            lambda label: self._coin_games(changes(label)),
        )
        start = next(label for label, limit in limits.items() if limit == present)
        self._dialogue.ask(question, start, lambda label: self._set("money.top_prize", limits[label]))

    def _ask_budget(self) -> None:
        words, present = self._dialogue.words, free_play_budget(self._rules.usual.money).coins
        title = words.say("The most coins for free play in a night?")
        question = Number(title, 10, LARGEST_BUDGET, (10, 100, 1), zero=words.say("No prizes"))

        def confirm(coins: int) -> None:
            if coins != present:
                self._changes.confirm(words.say("Change it?"), budget_changes(coins), SOURCE)

        self._dialogue.ask(question, min(present or 0, LARGEST_BUDGET), confirm)
