"""The set-up's questions about the switches and the lamps."""

from firmware.config.parsing import defaults
from firmware.controller.view import BUTTONS, Page
from firmware.runtime.setup.answers import Answers
from firmware.runtime.setup.interview import FEWEST_BUTTONS, Interview
from firmware.runtime.setup.listener import Press
from firmware.words import phrase

# By key: the switch's name, the request, and the label for having none.
_OTHER_SWITCHES = {
    "lever": (phrase("the lever"), phrase("Pull the lever"), phrase("No lever")),
    "key": (phrase("the key"), phrase("Turn the attendant's key"), phrase("No key")),
    "door": (phrase("the door"), phrase("Open the door, then shut it"), phrase("No switch")),
}


class Controls:
    """Learns each switch by having it worked."""

    def __init__(self, talk: Interview, answers: Answers, has_pins: bool) -> None:
        self._talk, self._answers, self._has_pins, self._words = talk, answers, has_pins, talk.words
        self._taken: dict[Press, str] = {}

    @property
    def on_usb(self) -> bool:
        return bool(self._talk.buttons[0].device)

    def ask(self) -> None:
        answers, words, buttons = self._answers, self._words, self._learn_buttons()
        section = "controls" if self.on_usb else "pins"
        answers.set("controls.driver", "usb" if self.on_usb else "gpio")
        answers.set(f"{section}.buttons", [press.place for press in buttons])
        answers.summary[phrase("Buttons")] = ", ".join(
            [self.named(buttons[0]), *(str(each.place) for each in buttons[1:])]
        )
        found = []
        for key, (name, request, skip) in _OTHER_SWITCHES.items():
            press = self.learn(words.say(name), words.say(request), skip)
            answers.set(f"{section}.{key}", press.place if press else "none")
            found.append(self.named(press))
        answers.summary[phrase("Lever, key, door")] = ", ".join(found)
        self._ask_about_lamps()

    def learn(self, name: str, request: str, skip: str = "") -> Press | None:
        """Asks for one more switch. With `skip` as its label, button 1 says that there is none."""
        words = self._words
        advice = (
            words.say("If there is none, press button 1.") if skip else words.say("The buttons count from the left.")
        )
        if press := self._talk.learn(Page(request, (advice,)), self._refusal, skip):
            self._taken[press] = name
        if press and press.device:
            # Naming the device keeps any other keyboard from turning the key.
            devices = {each.device for each in self._taken}
            self._answers.set("controls.device", devices.pop() if len(devices) == 1 else "auto")
        return press

    def named(self, press: Press | None) -> str:
        if press is None:
            return self._words.say("none")
        return self._words.say("key {name}", name=press.place) if press.device else f"GPIO {press.place}"

    def _learn_buttons(self) -> list[Press]:
        buttons = self._talk.buttons = []
        for number in range(1, BUTTONS + 1):
            name = self._words.say("button {number}", number=number)
            request = self._words.say("Press button {number}", number=number)
            if not (press := self.learn(name, request, phrase("No more") if number > FEWEST_BUTTONS else "")):
                break
            buttons.append(press)
        return buttons

    def _refusal(self, press: Press) -> str:
        if press in self._taken:
            return self._words.say("That one is taken: {switch}.", switch=self._taken[press])
        if self._taken and bool(press.device) != self.on_usb:
            return self._words.say("Every switch must be on the pins, or every switch on USB.")
        return ""

    def _ask_about_lamps(self) -> None:
        known, count, words = self._answers.before.pins.lamps, len(self._talk.buttons), self._words
        pins = list(known if known != "none" and len(known) >= count else defaults()["pins"]["lamps"])[:count]
        are_free = self._has_pins and not any(Press(pin) in self._taken for pin in pins)
        question = words.say("Do the buttons have lamps, driven from GPIO {pins}?", pins=", ".join(map(str, pins)))
        lit = are_free and self._talk.agree(Page(words.say("Lamps"), (question,)), phrase("No"), phrase("Yes"))
        if lit or not self.on_usb:
            self._answers.set("pins.lamps", pins if lit else "none")
        if self.on_usb:
            self._answers.set("controls.lamps", lit)
