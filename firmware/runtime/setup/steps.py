"""The set-up's questions, in the order that they are asked."""

import json
from collections.abc import Callable

from firmware.config.parsing import defaults
from firmware.config.schema import Config
from firmware.controller.scenes import LedTest
from firmware.controller.view import Page, Table
from firmware.errors import UsageError
from firmware.runtime.setup.dialogue import Dialogue
from firmware.runtime.setup.listener import Press
from firmware.runtime.setup.outputs import Outputs
from firmware.runtime.setup.store import CabinetSettings
from firmware.text import dollars, printable
from firmware.ui.screen_size import size_for, suits
from hal.drivers import host, registry
from hal.drivers.cctalk import discovery
from hal.drivers.cctalk.coin_list import CoinList
from hal.drivers.cctalk.probe import Probe
from hal.drivers.driver import Driver, Wires
from hal.settings import CctalkSettings

_OTHER_SWITCHES = {
    "lever": ("Pull the lever", "No lever"),
    "key": ("Turn the attendant's key", "No key"),
    "door": ("Open the door, then shut it", "No switch"),
}
_LED_TURNS = {"Turn": "rotate", "Mirror": "mirror", "Swap ends": "reverse", "Zigzag": "serpentine"}
_DRIVER_WORDS = {"usb": "Coin switch", "claim": "Claims"}


class Steps:
    """One pass through the questions. `changes` holds the answers as settings, and nothing is saved here."""

    def __init__(
        self, settings: CabinetSettings, wires: Wires, talk: Dialogue, outputs: Outputs, now: Callable[[], float]
    ) -> None:
        self._settings, self._wires, self._talk, self._outputs, self._now = settings, wires, talk, outputs, now
        self._before = settings.read()
        self._switches: dict[Press, str] = {}
        self._found: dict[str, str] = {}
        self.changes: dict[str, str] = {}

    def ask_all(self) -> bool:
        """Whether the builder wants the answers kept. If not, they are to be asked again."""
        self._learn_controls()
        self._turn_screen()
        self._turn_leds()
        self._find_acceptor()
        self._search("hopper", discovery.HOPPER)
        try:
            self._settings.read(self.changes)
        except UsageError as error:
            self._talk.choose("That cannot work", [str(error).partition(": ")[2]], "Start again")
            return False
        table = Table(tuple(self._found.items()))
        return self._talk.choose("Is this your cabinet?", [], "Start again", "", "", "Save", table=table) == "Save"

    def _set(self, key: str, value: object) -> None:
        self.changes[key] = json.dumps(value, ensure_ascii=False)

    def _with_only(self, section: str) -> Config:
        """The answers of one section. All of them together may not be a working cabinet yet."""
        return self._settings.read({key: value for key, value in self.changes.items() if key.startswith(section)})

    def _learn(self, name: str, ask: str, skip: str = "") -> Press | None:
        def refusal(press: Press) -> str:
            if press in self._switches:
                return f"That one is taken: {self._switches[press]}."
            if self._switches and bool(press.device) != bool(self._talk.buttons[0].device):
                return "Every switch must be on the pins, or every switch on USB."
            return ""

        lines = ("If there is none, press button 1.",) if skip else ("The buttons count from the left.",)
        if press := self._talk.learn(Page(ask, lines), refusal, skip):
            self._switches[press] = name
        return press

    def _learn_controls(self) -> None:
        buttons = self._talk.buttons = []
        for number in range(1, 7):
            if not (press := self._learn(f"button {number}", f"Press button {number}", "No more" * (number > 4))):
                break
            buttons.append(press)
        section = "controls" if buttons[0].device else "pins"
        self._set("controls.driver", "usb" if buttons[0].device else "gpio")
        self._set(f"{section}.buttons", [press.place for press in buttons])
        self._found["Buttons"] = ", ".join([str(buttons[0]), *(str(press.place) for press in buttons[1:])])
        others = {name: self._learn(name, *words) for name, words in _OTHER_SWITCHES.items()}
        for name, press in others.items():
            self._set(f"{section}.{name}", press.place if press else "none")
        self._found["Lever, key, door"] = ", ".join(str(press or "none") for press in others.values())
        if buttons[0].device:
            self._name_the_device()
        self._ask_about_lamps(on_usb=bool(buttons[0].device))

    def _name_the_device(self) -> None:
        """So that no other keyboard can turn the key."""
        devices = {press.device for press in self._switches if press.device}
        self._set("controls.device", devices.pop() if len(devices) == 1 else "auto")

    def _ask_about_lamps(self, on_usb: bool) -> None:
        known, count = self._before.pins.lamps, len(self._talk.buttons)
        pins = list(known if known != "none" and len(known) >= count else defaults()["pins"]["lamps"])[:count]
        lit = bool(self._wires.pins) and not any(Press(pin) in self._switches for pin in pins)
        question = f"Do the buttons have lamps, driven from GPIO {', '.join(map(str, pins))}?"
        lit = lit and self._talk.choose("Lamps", [question], "No", "", "", "Yes") == "Yes"
        if lit or not on_usb:
            self._set("pins.lamps", pins if lit else "none")
        if on_usb:
            self._set("controls.lamps", lit)

    def _turn_screen(self) -> None:
        if not self._outputs.has_screen:
            answer = self._talk.choose("No screen was found", [], "It has none", "", "", "It is off")
            self._set("screen.enabled", answer == "It is off")
            return
        if (pixels := host.screen_size()) and not suits(self._before.screen.size, pixels):
            self._set("screen.size", size_for(pixels))
            self._outputs.open_screen(self._with_only("screen."))
        rotate: int = self._before.screen.rotate
        while self._talk.choose("Screen", ["Is this the right way up?"], "Turn", "", "", "Upright") == "Turn":
            self._set("screen.rotate", rotate := (rotate + 90) % 360)
            self._outputs.open_screen(self._with_only("screen."))

    def _turn_leds(self) -> None:
        kinds, driver = [name.upper() for name in registry.LEDS if name != "none"], "none"
        if self._wires.pins:
            driver = self._talk.choose("LED reels", ["Which kind is on the SPI pins?"], "None", *kinds).lower()
        self._set("leds.driver", driver)
        self._found["LED reels"] = driver
        if driver == "none":
            return
        counts = map(str, sorted({3, 4, self._before.leds.modules}))
        self._set("leds.modules", int(self._talk.choose("LED reels", ["How many 8x8 squares are there?"], *counts)))
        while not (trouble := self._open_reels()):
            leds, reads = self._with_only("leds.").leds, registry.LEDS[driver].declares.__struct_fields__
            turns = {label: key for label, key in _LED_TURNS.items() if key in reads}
            lines = ["Make them read 1 2 3, upright."]
            if not (key := turns.get(self._talk.choose("LED reels", lines, *turns, "Upright", scene=LedTest("order")))):
                return
            self._set(f"leds.{key}", (leds.rotate + 90) % 360 if key == "rotate" else not getattr(leds, key))
        if self._talk.choose("LED reels", [trouble], "Do without", "", "", "Keep them") == "Do without":
            self._set("leds.driver", "none")
            self._found["LED reels"] = "none"

    def _open_reels(self) -> str:
        try:
            return self._outputs.open_reels(self._with_only("leds."))
        except UsageError as error:
            return str(error).partition(": ")[2]

    def _find_acceptor(self) -> None:
        if found := self._search("acceptor", discovery.ACCEPTOR):
            self._price_coins(found.coins or CoinList({}))
        elif self._driver("acceptor", self._found["Acceptor"]).keys():
            press = self._learn("coin switch", "Insert a coin", "No coins")
            self._set(*(("controls.coin", press.place) if press else ("acceptor.driver", "none")))
            self._found["Acceptor"] = str(press or "none")
            self._name_the_device()

    def _search(self, section: str, kind: discovery.Kind) -> discovery.Found | None:
        """Looks on the ccTalk bus, until the device answers or the builder names another kind."""
        while True:
            self._talk.tell(Page("Coin devices", (f"Looking for a ccTalk {section}.",)))
            try:
                self._wires.open_port().close()
                if found := discovery.find(kind, self._probe, self._before.cctalk):
                    break
                trouble = f"No ccTalk {section} answers."
            except OSError as error:
                trouble = f"There is no ccTalk {section}: {error}."
            if self._choose_driver(section, trouble):
                return None
        name = printable(f"{found.identity.maker} {found.identity.product}")[:40]
        self._found[section.title()] = f"{name}, address {found.address}"
        self._set(f"{section}.driver", "cctalk")
        self._set(f"{section}.address", found.address)
        self._set("cctalk.checksum", found.link.checksum)
        self._set("cctalk.echo", found.link.echo)
        return found

    def _choose_driver(self, section: str, trouble: str) -> bool:
        """Outputs cannot be learned, so the builder must say that they are where the settings have them."""
        names = {
            _DRIVER_WORDS.get(name, name.title()): name
            for name in registry.SECTIONS[section]
            if not (driver := self._driver(section, name)).bus_device()
            and (self._wires.pins or not driver.pins())
            and (self._talk.buttons[0].device or not driver.keys())
        }
        if not (name := names.get(self._talk.choose(f"Which {section}?", [trouble], *names, "Look again"))):
            return False
        wiring = Table(tuple((use.part, f"GPIO {use.gpio}") for use in self._driver(section, name).pins()))
        if wiring.rows and self._talk.choose("Is it wired so?", [], "No", "", "", "Yes", table=wiring) == "No":
            return self._choose_driver(section, "Wire it so, or name its pins in config.toml, and set up again.")
        self._found[section.title()] = name
        self._set(f"{section}.driver", name)
        return True

    def _driver(self, section: str, name: str) -> Driver[object]:
        return registry.SECTIONS[section][name](section, self._before)

    def _probe(self, link: CctalkSettings) -> Probe:
        return Probe(link, self._wires.open_port, self._now, self._talk.pause)

    def _price_coins(self, coins: CoinList) -> None:
        """Only coins that differ need a value each. An id such as EU200A suggests its own."""
        self._found["Coins"] = printable(" ".join(dict.fromkeys(coins.ids.values())))[:60] or "it does not say"
        values = {}
        for channel, name in coins.ids.items() if coins.mixed else ():
            face = [int(name[2:5])] if name[2:5].isdecimal() and not name.startswith("TK") else []
            worth = {dollars(cents): cents for cents in (*face, self._before.money.coin_value) if cents}
            answer = self._talk.choose(f"Coin {printable(name)}", ["What is it worth in play?"], "Refuse it", *worth)
            values[channel] = worth.get(answer, 0)
        if values:
            prices = (f"{channel} = {cents // 100}.{cents % 100:02}" for channel, cents in values.items())
            self.changes["acceptor.channel_values"] = f"{{ {', '.join(prices)} }}"
