"""Live tests of every switch, lamp, LED and coin device. None of them moves a game meter."""

from functools import partial

from firmware.controller import view
from firmware.controller.context import Bench, Context
from firmware.controller.machine import Table, Transition, turn_leaf
from firmware.controller.scenes import LedTest, Payout
from firmware.controller.states import COIN_TEST, HOPPER_TEST, SERVICE, SWITCH_TEST
from firmware.controller.view import BUTTONS, Page
from firmware.text import plural
from hal.events import Fault

TESTS, LAMP_TEST, LED_TEST = "service.tests", "service.lamp-test", "service.led-test"
SWITCH_TEST_SECONDS = 10.0
LAMP_SECONDS = 0.7
LED_PATTERNS = {
    "order": "The reels should read 1 2 3, upright. If not, change rotate, mirror or reverse under [leds].",
    "all": "Every LED should be lit.",
    "none": "Every LED should be dark.",
}
_TESTS_PAGE = Page("Tests", ("Tests never move the game meters.", "Coins that you test with are counted apart."))


def _clear_bench(context: Context) -> None:
    context.bench = Bench()


def _count_press(name: str, context: Context) -> None:
    context.bench.presses[name] += 1


def _switch_page(context: Context) -> Page:
    presses = context.bench.presses
    door = "open" if Fault.DOOR_OPEN in context.conditions else "shut"
    rows = (
        ("Buttons 1 to 6", "  ".join(str(presses[f"Button {number}"]) for number in range(1, BUTTONS + 1))),
        ("Lever", str(presses["Lever"])),
        ("Key", str(presses["Key"])),
        ("Door", "not wired" if context.config.pins.door == "none" else door),
    )
    lines = (f"Each press should count once. To leave, touch nothing for {SWITCH_TEST_SECONDS:.0f} seconds.",)
    return Page("Switch test", lines, view.Table(rows))


def _lit_lamp(context: Context) -> int:
    return context.leaf % BUTTONS + 1


def _refuse_dark_lamp(number: int, context: Context) -> str:
    return "" if number == _lit_lamp(context) else "Press the lit button to leave."


def _lamp_page(context: Context) -> Page:
    return Page("Lamp test", (f"Only button {_lit_lamp(context)} should be lit.", "Press the lit button to leave."))


def _led_page(context: Context) -> Page:
    pattern, expected = list(LED_PATTERNS.items())[context.leaf % len(LED_PATTERNS)]
    return Page("LED test", (expected,), scene=LedTest(pattern))


def _coin_page(context: Context) -> Page:
    bench = context.bench
    lines = [f"Insert coins: they are not credited. Accepted so far: {bench.coins_in}."]
    if context.config.acceptor.driver != "pulse":
        return Page("Coin test", tuple(lines))
    if Fault.COIN_LINE_STUCK in context.conditions:
        lines.append("The line rests active: its polarity is probably reversed.")
    elif not bench.edges:
        lines.append("No edge yet. If a coin brings none, the line is dead.")
    # An edge ends the level before it, and that level's length is what shows a wrong pulse width.
    levels = [
        f"{'idle' if edge.active else 'ACTIVE'} {'long' if edge.after_ms > 9999 else f'{edge.after_ms:.1f} ms'}"
        for edge in bench.edges
    ]
    return Page("Coin test", (*lines, *(", ".join(levels[at : at + 2]) for at in range(0, len(levels), 2))))


def _hopper_page(context: Context) -> Page:
    tilts = [code for code in context.saved.tilts if code.startswith("hopper")]
    line = f"Hopper tilts: {', '.join(tilts)}." if tilts else "Count the tray. Coins that you put back are a refill."
    return Page("Hopper test", (line,), scene=Payout(context.bench.coins_paid, context.bench.coins_to_pay))


def _test_pay(coins: int, context: Context) -> None:
    context.bench.coins_to_pay = coins
    context.saved.payment.fruitless = 0
    context.ledger.note("service", "hopper-test", f"The attendant asked for {plural(coins, 'test coin')}.", coins)


def _refuse_test_pay(context: Context) -> str:
    return "Wait until the hopper has stopped." if context.saved.ticket or context.bench.coins_to_pay else ""


def _refuse_if_absent(section: str, context: Context) -> str:
    absent = getattr(context.config, section).driver == "none"
    return f'None is fitted: {section}.driver is "none" in the settings.' if absent else ""


_NUMBERS = range(1, BUTTONS + 1)

# fmt: off
TABLE = Table(
    {
        TESTS: lambda _: _TESTS_PAGE, SWITCH_TEST: _switch_page, LAMP_TEST: _lamp_page, LED_TEST: _led_page,
        COIN_TEST: _coin_page, HOPPER_TEST: _hopper_page,
    },
    (
        Transition((TESTS,), "switches", (SWITCH_TEST,), _clear_bench, "Switches", 1),
        Transition((TESTS,), "lamps", (LAMP_TEST,), label="Lamps", button=2),
        Transition((TESTS,), "leds", (LED_TEST,), label="LED reels", button=3,
                   refusal=partial(_refuse_if_absent, "leds")),
        Transition((TESTS,), "acceptor", (COIN_TEST,), _clear_bench, "Coin acceptor", 4,
                   refusal=partial(_refuse_if_absent, "acceptor")),
        Transition((TESTS,), "hopper", (HOPPER_TEST,), _clear_bench, "Hopper", 5,
                   refusal=partial(_refuse_if_absent, "hopper")),
        Transition((TESTS,), "back", (SERVICE,), label="Back", button=6),
        *(Transition((SWITCH_TEST,), f"button-{n}", (), partial(_count_press, f"Button {n}"), "Press me", n)
          for n in _NUMBERS),
        Transition((SWITCH_TEST,), "lever", (), partial(_count_press, "Lever"), "Pull me", lever=True),
        Transition((SWITCH_TEST,), "time passes", (TESTS,), after=SWITCH_TEST_SECONDS),
        *(Transition((LAMP_TEST,), "back", (TESTS,), label=f"Lamp {n}", button=n,
                     refusal=partial(_refuse_dark_lamp, n)) for n in _NUMBERS),
        Transition((LAMP_TEST,), "next lamp", (), turn_leaf, after=LAMP_SECONDS),
        Transition((LED_TEST,), "next", (), turn_leaf, "Next pattern", 1),
        Transition((HOPPER_TEST,), "pay-1", (), partial(_test_pay, 1), "Pay 1 coin", 1, refusal=_refuse_test_pay),
        Transition((HOPPER_TEST,), "pay-10", (), partial(_test_pay, 10), "Pay 10 coins", 2,
                   refusal=_refuse_test_pay),
        Transition((LED_TEST, COIN_TEST, HOPPER_TEST), "back", (TESTS,), _clear_bench, "Back", 6),
    ),
)
# fmt: on
