"""The card for behind the bar: the weekly jobs and the likeliest stops, in the cabinet's own words."""

from collections.abc import Iterator
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from firmware.cabinet.tilts import HOPPER_SHORT, Tilt
from firmware.config.schema import Config
from firmware.text import printable
from firmware.words import Words, tilts
from firmware.words.words import phrase
from hal.events import Fault
from hal.interfaces import Ability

STOPS = 5
_COINS, _SYSTEM = phrase("Coins"), phrase("System")


class Job(NamedTuple):
    """Something to do each week, and the buttons that lead to it."""

    what: str
    buttons: tuple[str, ...] = ()


class Stop(NamedTuple):
    """A tilt, as the card explains it."""

    code: str
    trouble: str
    cure: str


def card_page(config: Config) -> str:
    """Returns one printable web page, for this cabinet's parts and in its language."""
    words = Words(config.bar.language, config.bar.currency)
    if config.panel.key:
        opening = words.say("Turn the key to open the service menu.")
    else:
        opening = words.say("Hold button 1 for three seconds, and enter the PIN, to open the service menu.")
    jobs = [Job(words.say(job.what), tuple(map(words.say, job.buttons))) for job in _jobs(config.abilities)]
    stops = [
        Stop(Tilt.HANDPAY if code == HOPPER_SHORT else code, tilts.trouble(code, words), tilts.cure(code, words))
        for code in list(_likely_stops(config))[:STOPS]
    ]
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    return templates.get_template("card.html").render(
        language=words.language,
        name=printable(config.bar.name),
        opening=opening,
        more=words.say("If a button is not there, press {button}.", button=words.say("More")),
        jobs_title=words.say("Every week"),
        jobs=jobs,
        stops_title=words.say("When it stops"),
        stops_advice=words.say(
            "The visitor's money is safe. Do what the cabinet says, and then choose {button} in the service menu.",
            button=words.say("Clear and resume"),
        ),
        stops=stops,
    )


def _jobs(abilities: Ability) -> Iterator[Job]:
    yield Job(phrase("Read the first page of the menu, and do what it lists."))
    if Ability.TAKES_COINS in abilities:
        yield Job(phrase("Empty the cash box, count it, and enter the amount."), (_COINS, phrase("Empty the cash box")))
    if Ability.PAYS_COINS in abilities:
        yield Job(phrase("Fill the hopper with counted coins."), (_COINS, phrase("Refill the hopper")))
    if Ability.ISSUES_CLAIMS in abilities:
        yield Job(phrase("Record each claim that you have paid."), (_COINS, phrase("Hand pay")))
    yield Job(phrase("Copy the books, and take the stick home."), (phrase("USB stick"), phrase("Copy to the stick")))
    yield Job(phrase("Check the date and the time."), (_SYSTEM, phrase("Set the clock")))
    yield Job(phrase("Before you ever pull the plug, switch off."), (_SYSTEM, phrase("Switch off")))


def _likely_stops(config: Config) -> Iterator[str]:
    """Yields the tilts that these parts can have, the likeliest first. The order is a judgement, not a count."""
    abilities = config.abilities
    if Ability.COUNTS_FOR_ITSELF in abilities:
        yield from (Fault.HOPPER_EMPTY, Fault.HOPPER_JAM)
    elif Ability.SEES_COINS_LEAVE in abilities:
        yield from (Fault.HOPPER_STALLED, Fault.HOPPER_BLOCKED)
    elif Ability.PAYS_COINS in abilities:
        yield Fault.HOPPER_EMPTY
    if config.panel.door:
        yield Fault.DOOR_OPEN
    if Ability.TAKES_COINS in abilities:
        yield Fault.COIN_LINE_STUCK if Ability.HAS_COIN_LINE in abilities else Fault.ACCEPTOR_JAM
    if Ability.PAYS_COINS in abilities:
        yield HOPPER_SHORT
        yield Fault.HOPPER_LINK if Ability.COUNTS_FOR_ITSELF in abilities else Fault.HOPPER_COUNT
    elif Ability.ISSUES_CLAIMS not in abilities:
        yield Tilt.HANDPAY
    if Ability.HAS_USB_CONTROLS in abilities:
        yield Fault.CONTROLS_LINK
    yield from (Tilt.BOOKS_DAMAGED, Tilt.RESTORED, Tilt.NEW_BOOKS, Tilt.WRITE_FAILED, Tilt.DISK_FULL)
