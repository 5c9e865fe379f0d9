"""Live tests of every switch, lamp, LED and coin device. None of them moves a game meter."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import ChangeSettings, PayTestCoins
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.scenes import LedTest, Payout
from firmware.controller.service.clerk import Clerk
from firmware.controller.states import COIN_TEST, FIRST_DAY, HOPPER_TEST, SERVICE, SWITCH_TEST, Signal
from firmware.controller.view import Page, Table
from firmware.words import phrase
from hal.events import CoinLineEdge, Fault
from hal.interfaces import Ability

TESTS, LAMP_TEST, LED_TEST = "service.tests", "service.lamp-test", "service.led-test"
SWITCH_TEST_SECONDS = 10
LAMP_SECONDS = 0.7
LONG_MS = 10_000
LED_PATTERNS = (
    ("order", phrase("The reels should read 1 2 3, upright. If not, change rotate, mirror or reverse under [leds].")),
    ("all", phrase("Every LED should be lit.")),
    ("none", phrase("Every LED should be dark.")),
)


class PartTestScreens:
    """The list of tests, and a screen for each."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet) -> None:
        self._dialogue, self._clerk, self._abilities = dialogue, clerk, cabinet.config.abilities
        self._intake, self._payouts, self._tilts = cabinet.intake, cabinet.payouts, cabinet.tilts
        self._buttons = range(1, dialogue.panel.buttons + 1)
        self._presses: Counter[int | str] = Counter()
        self._came_from = TESTS

    # fmt: off
    def screens(self) -> Screens:
        pages = {
            TESTS: self._tests_page, SWITCH_TEST: self._switch_page, LAMP_TEST: self._lamp_page,
            LED_TEST: self._led_page, COIN_TEST: self._coin_page, HOPPER_TEST: self._hopper_page,
        }
        return Screens(pages, (
            Row((SERVICE,), "tests", button=4, label=phrase("Tests"), targets=(TESTS,)),
            Row((TESTS,), "switches", button=1, label=phrase("Switches"), action=self._presses.clear,
                targets=(SWITCH_TEST,)),
            Row((TESTS,), "lamps", button=2, label=phrase("Lamps"), targets=(LAMP_TEST,), refusal=self._refuse_lamps),
            Row((TESTS,), "leds", button=3, label=phrase("LED reels"), targets=(LED_TEST,),
                refusal=partial(self._refuse_if_absent, "leds", Ability.SHOWS_REELS)),
            Row((TESTS,), "acceptor", button=4, label=phrase("Coin acceptor"), targets=(COIN_TEST,),
                refusal=partial(self._refuse_if_absent, "acceptor", Ability.TAKES_COINS)),
            Row((TESTS,), "hopper", button=5, label=phrase("Hopper"), targets=(HOPPER_TEST,),
                action=partial(self._come_from, TESTS),
                refusal=partial(self._refuse_if_absent, "hopper", Ability.PAYS_COINS)),
            back_row((TESTS,), SERVICE),
            *(Row((SWITCH_TEST,), f"button-{n}", button=n, label=phrase("Press me"), action=partial(self._count, n))
              for n in self._buttons),
            Row((SWITCH_TEST,), "lever", lever=True, label=phrase("Pull me"), action=partial(self._count, "lever"),
                offered=lambda: self._dialogue.panel.lever),
            Row((SWITCH_TEST,), "key", on=Signal.KEY, action=partial(self._count, "key"), targets=(SWITCH_TEST,)),
            Row((SWITCH_TEST,), "time passes", after=SWITCH_TEST_SECONDS, targets=(TESTS,)),
            *(Row((LAMP_TEST,), "back", button=n, label=partial(self._lamp_label, n), targets=(TESTS,),
                  refusal=partial(self._refuse_dark_lamp, n)) for n in self._buttons),
            Row((LAMP_TEST,), "next lamp", after=LAMP_SECONDS, action=self._dialogue.turn_page),
            Row((LED_TEST,), "next", button=1, label=phrase("Next pattern"), action=self._dialogue.turn_page),
            Row((COIN_TEST,), "learn", button=1, label=phrase("Use this width"), action=self._learn_width,
                offered=lambda: self._intake.measured),
            *(Row((HOPPER_TEST,), f"pay-{coins}", button=n, label=partial(self._pay_label, coins),
                  action=partial(self._clerk.give, PayTestCoins(coins), then=lambda: None),
                  refusal=partial(self._clerk.refusal, PayTestCoins(coins))) for n, coins in ((1, 1), (2, 10))),
            back_row((LED_TEST, COIN_TEST), TESTS),
            Row((HOPPER_TEST,), "back", button=6, label=phrase("Back"), action=lambda: self._came_from,
                targets=(TESTS, FIRST_DAY)),
        ))

    def hopper_test_row(self, screen: str, offered: Callable[[], bool]) -> Row:
        """Returns a way into the hopper's test from another screen, to which Back then leads."""
        return Row((screen,), "test", button=ANY_FREE, label=phrase("Test the hopper"), offered=offered,
                   action=partial(self._come_from, screen), targets=(HOPPER_TEST,))
    # fmt: on

    def _come_from(self, screen: str) -> None:
        self._came_from = screen

    def _tests_page(self) -> Page:
        words = self._dialogue.words
        lines = words.say("Tests never move the game meters."), words.say("Coins that you test with are counted apart.")
        return Page(words.say("Tests"), lines)

    def _refuse_if_absent(self, section: str, ability: Ability) -> str:
        if ability in self._abilities:
            return ""
        return self._dialogue.words.say("None is fitted: see {section}.driver in the settings.", section=section)

    def _count(self, switch: int | str) -> None:
        self._presses[switch] += 1

    def _switch_page(self) -> Page:
        words, panel, presses = self._dialogue.words, self._dialogue.panel, self._presses
        absent = words.say("not wired")
        door = words.say("open") if Fault.DOOR_OPEN in self._tilts.conditions else words.say("shut")
        rows = (
            (words.say("Buttons 1 to {last}", last=panel.buttons), "  ".join(str(presses[n]) for n in self._buttons)),
            (words.say("Lever"), str(presses["lever"]) if panel.lever else absent),
            (words.say("Key"), str(presses["key"]) if panel.key else absent),
            (words.say("Door"), door if panel.door else absent),
        )
        how = words.say(
            "Each press should count once. To leave, touch nothing for {seconds} seconds.", seconds=SWITCH_TEST_SECONDS
        )
        return Page(words.say("Switch test"), (how,), Table(rows))

    def _refuse_lamps(self) -> str:
        return "" if self._dialogue.panel.lamps else self._dialogue.words.say("The buttons have no lamps.")

    def _lamp_label(self, number: int) -> str:
        return self._dialogue.words.say("Lamp {number}", number=number)

    def _refuse_dark_lamp(self, number: int) -> str:
        is_lit = number == self._dialogue.current(self._buttons)
        return "" if is_lit else self._dialogue.words.say("Press the lit button to leave.")

    def _lamp_page(self) -> Page:
        words = self._dialogue.words
        lit = words.say("Only button {number} should be lit.", number=self._dialogue.current(self._buttons))
        return Page(words.say("Lamp test"), (lit, words.say("Press the lit button to leave.")))

    def _led_page(self) -> Page:
        words = self._dialogue.words
        pattern, expected = self._dialogue.current(LED_PATTERNS)
        lines = [words.say(expected)]
        if pattern == "order" and Ability.SHOWS_COLOUR in self._abilities:
            lines.append(
                words.say("They should be red, green and blue, and whole. If not, change colour_order or serpentine.")
            )
        return Page(words.say("LED test"), tuple(lines), scene=LedTest(pattern))

    def _coin_page(self) -> Page:
        words, intake = self._dialogue.words, self._intake
        lines = [words.say("Insert coins: they are not credited. Accepted so far: {count}.", count=intake.test_coins)]
        if Ability.HAS_COIN_LINE in self._abilities:
            if Fault.COIN_LINE_STUCK in self._tilts.conditions:
                lines.append(words.say("The line rests active: its polarity is probably reversed."))
            elif not intake.edges:
                lines.append(words.say("No edge yet. If a coin brings none, the line is dead."))
            elif widths := intake.measured:
                shortest, longest = words.number(widths.shortest_ms, 1), words.number(widths.longest_ms, 1)
                lines.append(words.say("Pulses last {shortest} to {longest} ms.", shortest=shortest, longest=longest))
            levels = [self._level_before(edge) for edge in intake.edges]
            lines += [", ".join(levels[first : first + 2]) for first in range(0, len(levels), 2)]
        return Page(words.say("Coin test"), tuple(lines))

    def _level_before(self, edge: CoinLineEdge) -> str:
        """An edge ends the level before it, and that level's length is what shows a wrong pulse width."""
        words = self._dialogue.words
        length = words.say("long") if edge.after_ms >= LONG_MS else f"{edge.after_ms:.1f} ms"
        return words.say("idle {length}", length=length) if edge.active else words.say("ACTIVE {length}", length=length)

    def _learn_width(self) -> None:
        widths = self._intake.measured
        assert widths
        changes = {"acceptor.min_pulse_ms": str(widths.min_pulse_ms), "acceptor.max_pulse_ms": str(widths.max_pulse_ms)}
        self._clerk.give(
            ChangeSettings(changes), then=lambda: self._dialogue.notify(self._dialogue.words.say("Saved."))
        )

    def _pay_label(self, coins: int) -> str:
        return self._dialogue.words.plural("Pay {n} coin", "Pay {n} coins", coins)

    def _hopper_page(self) -> Page:
        words = self._dialogue.words
        if tilts := [code for code in self._tilts.codes if code.startswith("hopper")]:
            lines = [words.say("Hopper tilts: {codes}.", codes=", ".join(tilts))]
        else:
            lines = [words.say("Count the tray. Coins that you put back are a refill.")]
        if Ability.SEES_COINS_LEAVE not in self._abilities:
            lines.append(words.say("With no exit sensor, this counts strokes."))
        scene = Payout(self._payouts.test_paid, self._payouts.test_owed)
        return Page(words.say("Hopper test"), tuple(lines), scene=scene)
