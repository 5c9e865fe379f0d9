"""The set-up's questions about the acceptor and the hopper."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from firmware.controller.view import Page, Table
from firmware.runtime.setup.answers import Answers
from firmware.runtime.setup.controls import Controls
from firmware.runtime.setup.interview import Interview, Option
from firmware.text import printable
from firmware.words import phrase
from hal.drivers import registry
from hal.drivers.cctalk import discovery
from hal.drivers.cctalk.coin_list import CoinList
from hal.drivers.cctalk.probe import Probe
from hal.drivers.driver import Driver, Wires
from hal.settings import CctalkSettings


class Part(NamedTuple):
    """A coin device: its section of the settings, its kind on the bus, and the phrases that name it."""

    section: str
    kind: discovery.Kind
    name: str
    looking: str
    silent: str
    which: str


ACCEPTOR = Part(
    "acceptor",
    discovery.ACCEPTOR,
    phrase("Acceptor"),
    phrase("Looking for a ccTalk acceptor."),
    phrase("No ccTalk acceptor answers."),
    phrase("Which acceptor?"),
)
HOPPER = Part(
    "hopper",
    discovery.HOPPER,
    phrase("Hopper"),
    phrase("Looking for a ccTalk hopper."),
    phrase("No ccTalk hopper answers."),
    phrase("Which hopper?"),
)
_DRIVER_NAMES = {
    "pulse": phrase("Pulse"),
    "usb": phrase("Coin switch"),
    "motor": phrase("Motor"),
    "solenoid": phrase("Solenoid"),
    "servo": phrase("Servo"),
    "claim": phrase("Claims"),
    "none": phrase("None"),
}


class CoinDevices:
    """Searches the ccTalk bus for each device, and asks what is fitted where nothing answers."""

    def __init__(
        self, talk: Interview, answers: Answers, controls: Controls, wires: Wires, now: Callable[[], float]
    ) -> None:
        self._talk, self._answers, self._controls, self._wires, self._now = talk, answers, controls, wires, now
        self._words = talk.words

    def ask(self) -> None:
        acceptor = self._find(ACCEPTOR)
        if isinstance(acceptor, discovery.Found):
            self._price_coins(acceptor.coins or CoinList({}))
        elif acceptor.keys():
            self._learn_coin_switch()
        self._find(HOPPER)

    def _find(self, part: Part) -> discovery.Found | Driver[object]:
        """Looks on the bus until the device answers, or the builder names another kind."""
        words = self._words
        while True:
            self._talk.tell(Page(words.say("Coin devices"), (words.say(part.looking),)))
            trouble = words.say(part.silent)
            try:
                self._wires.open_port().close()
                if found := discovery.find(part.kind, self._probe, self._answers.before.cctalk):
                    self._note_found(part, found)
                    return found
            except OSError as error:
                trouble = words.say("There is no ccTalk bus: {reason}.", reason=error)
            if driver := self._choose_driver(part, trouble):
                return driver

    def _probe(self, link: CctalkSettings) -> Probe:
        return Probe(link, self._wires.open_port, self._now, self._talk.pause)

    def _note_found(self, part: Part, found: discovery.Found) -> None:
        answers, name = self._answers, printable(f"{found.identity.maker} {found.identity.product}")[:40]
        answers.summary[part.name] = self._words.say("{name}, address {address}", name=name, address=found.address)
        answers.set(f"{part.section}.driver", "cctalk")
        answers.set(f"{part.section}.address", found.address)
        answers.set("cctalk.checksum", found.link.checksum)
        answers.set("cctalk.echo", found.link.echo)

    def _choose_driver(self, part: Part, trouble: str) -> Driver[object] | None:
        """Returns None to look again. Outputs cannot be learned, so the builder must confirm their pins."""
        words, answers = self._words, self._answers
        drivers = {name: kind(part.section, answers.before) for name, kind in registry.SECTIONS[part.section].items()}
        options = [Option(name, _DRIVER_NAMES.get(name, name)) for name in drivers if self._could_be(drivers[name])]
        while True:
            page = Page(words.say(part.which), (trouble,))
            name = self._talk.choose(page, *options, Option("again", phrase("Look again")))
            if name not in drivers:
                return None
            wiring = Table(tuple((use.part, f"GPIO {use.gpio}") for use in drivers[name].pins()))
            page = Page(words.say("Is it wired so?"), table=wiring)
            if not wiring.rows or self._talk.agree(page, phrase("No"), phrase("Yes")):
                answers.summary[part.name] = words.say(_DRIVER_NAMES.get(name, name))
                answers.set(f"{part.section}.driver", name)
                return drivers[name]
            trouble = words.say("Wire it so, or name its pins in config.toml, and set up again.")

    def _could_be(self, driver: Driver[object]) -> bool:
        """Whether this computer and its controls could have such a device, off the bus."""
        lacks_pins = driver.pins() and not self._wires.pins
        lacks_encoder = driver.keys() and not self._controls.on_usb
        return not (driver.bus_device() or lacks_pins or lacks_encoder)

    def _learn_coin_switch(self) -> None:
        words = self._words
        press = self._controls.learn(words.say("the coin switch"), words.say("Insert a coin"), phrase("No coins"))
        if press:
            self._answers.set("controls.coin", press.place)
        else:
            self._answers.set("acceptor.driver", "none")
        self._answers.summary[ACCEPTOR.name] = self._controls.named(press)

    def _price_coins(self, coins: CoinList) -> None:
        """Only coins that differ need a value each."""
        listed = printable(" ".join(dict.fromkeys(coins.ids.values())))[:60]
        self._answers.summary[phrase("Coins")] = listed or self._words.say("it does not say")
        if coins.mixed:
            values = {str(channel): Decimal(self._price(name)).scaleb(-2) for channel, name in coins.ids.items()}
            self._answers.set("acceptor.channel_values", values)

    def _price(self, coin: str) -> int:
        """Asks for a coin's worth in cents. An id such as EU200A suggests its own."""
        words = self._words
        face = int(coin[2:5]) if coin[2:5].isdecimal() and not coin.startswith("TK") else 0
        amounts = dict.fromkeys(filter(None, (face, self._answers.before.money.coin_value)))
        options = (Option(str(cents), words.money(cents)) for cents in amounts)
        page = Page(words.say("Coin {name}", name=printable(coin)), (words.say("What is it worth in play?"),))
        return int(self._talk.choose(page, Option("0", phrase("Refuse it")), *options))
