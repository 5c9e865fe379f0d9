"""The set-up's questions about the screen and the LED reels."""

from firmware.config.changes import entry_at
from firmware.config.values import SettingError
from firmware.controller.scenes import LedTest
from firmware.controller.view import Page
from firmware.runtime.setup.answers import Answers
from firmware.runtime.setup.interview import Interview, Option
from firmware.runtime.setup.outputs import Outputs
from firmware.ui.screen_size import size_for, suits
from firmware.words import phrase
from firmware.words.settings import problem
from hal.drivers import host, registry

# Each id is the key of [leds] that the option changes.
_LED_TURNS = (
    Option("rotate", phrase("Turn")),
    Option("mirror", phrase("Mirror")),
    Option("reverse", phrase("Swap ends")),
    Option("serpentine", phrase("Zigzag")),
)


def ask_about_screen(talk: Interview, answers: Answers, outputs: Outputs) -> None:
    words, before = talk.words, answers.before.screen
    if not outputs.has_screen:
        page = Page(words.say("No screen was found"))
        answers.set("screen.enabled", talk.agree(page, phrase("It has none"), phrase("It is off")))
        return
    if (pixels := host.screen_size()) and not suits(before.size, pixels):
        answers.set("screen.size", list(size_for(pixels)))
        outputs.open_screen(answers.tried("screen."))
    page = Page(words.say("Screen"), (words.say("Is this the right way up?"),))
    while not talk.agree(page, phrase("Turn"), phrase("Upright")):
        answers.set("screen.rotate", _turned(answers.tried("screen.").screen.rotate))
        outputs.open_screen(answers.tried("screen."))


def ask_about_leds(talk: Interview, answers: Answers, outputs: Outputs, has_pins: bool) -> None:
    words, driver = talk.words, "none"
    title = words.say("LED reels")
    if has_pins:
        kinds = (Option(name, name.upper()) for name in registry.LEDS if name != "none")
        page = Page(title, (words.say("Which kind is on the SPI pins?"),))
        driver = talk.choose(page, Option("none", phrase("None")), *kinds)
    answers.set("leds.driver", driver)
    if driver != "none":
        counts = (Option(str(count), str(count)) for count in sorted({3, 4, answers.before.leds.modules}))
        page = Page(title, (words.say("How many 8x8 squares are there?"),))
        answers.set("leds.modules", int(talk.choose(page, *counts)))
        trouble = _turn_leds(talk, answers, outputs, driver)
        if trouble and not talk.agree(Page(title, (trouble,)), phrase("Do without"), phrase("Keep them")):
            answers.set("leds.driver", driver := "none")
    answers.summary[phrase("LED reels")] = words.say("none") if driver == "none" else driver


def _turn_leds(talk: Interview, answers: Answers, outputs: Outputs, driver: str) -> str:
    """Changes the picture until it reads right. Returns why the LEDs cannot be lit, if they cannot."""
    words = talk.words
    page = Page(words.say("LED reels"), (words.say("Make them read 1 2 3, upright."),), scene=LedTest("order"))
    turns = [turn for turn in _LED_TURNS if turn.id in registry.LEDS[driver].declares.__struct_fields__]
    while True:
        try:
            config = answers.tried("leds.")
        except SettingError as error:
            return problem(words, error.key, error.sentence)
        if trouble := outputs.open_reels(config):
            return trouble
        if (key := talk.choose(page, *turns, Option("done", phrase("Upright")))) == "done":
            return ""
        value = entry_at(config, f"leds.{key}").value
        answers.set(f"leds.{key}", not value if isinstance(value, bool) else _turned(value))


def _turned(degrees: int) -> int:
    return (degrees + 90) % 360
