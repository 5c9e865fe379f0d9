"""What the cabinet says of the owner's page, and of what a phone proposes."""

import re
from collections.abc import Iterator

from msgspec.structs import asdict

from firmware.cabinet import commands
from firmware.cabinet.commands import Command
from firmware.cabinet.effects import form_of
from firmware.cabinet.saved import Saved
from firmware.config.changes import entry_at, holds_secret, text_of
from firmware.config.parsing import parse_value
from firmware.config.schema import Config
from firmware.text import printable
from firmware.words import settings
from firmware.words.log import entry_line
from firmware.words.words import Words, phrase

_TROUBLES = {
    "no-network": phrase("The cabinet is on no network. Connect it to the bar's Wi-Fi or router."),
    "port": phrase("The page's port is in use by another program. Choose another."),
    "certificate": phrase("The page cannot read phone.certificate or phone.key."),
    "": phrase("The page has not started yet."),
}
# Some services put a token or a topic where the host would be, so only what is plainly a host is shown.
_SERVICE = re.compile(r"(\w+)://(?:[^/?#]*@)?((?:[a-z0-9-]+\.)+(?:[a-z]{2,6}|\d{1,3})(?=[:/]))?")


def page_trouble(code: str, words: Words) -> str:
    """Says why the page is not being served."""
    return words.say(_TROUBLES.get(code, _TROUBLES[""]))


def proposal_lines(command: Command, saved: Saved, config: Config, words: Words) -> Iterator[str]:
    """Says all that a proposal would do. Nothing is cut short, since a thief could hide behind the cut."""
    match command:
        case commands.ChangeSettings(changes):
            yield from (_change(key, text, config, words) for key, text in changes.items())
        case commands.SwitchHappyHour(on=True):
            yield words.say("Start the happy hour now: {changes}.", changes=", ".join(config.happy_hour.changes))
        case commands.SwitchHappyHour():
            yield words.say("End the happy hour now.")
        case commands.HandPay(number):
            owed = sum(each.owed for each in saved.accounts.payouts if each.number == number)
            yield words.say("Record that you have paid {coins} by hand.", coins=words.coins(owed))
        case commands.Refill(coins):
            yield words.say("Record a refill of {coins}.", coins=words.coins(coins))
        case commands.Collect(counted):
            yield words.say("Record a collection of {amount}.", amount=words.money(counted))
        case commands.Undo(number):
            for entry in saved.entries.entries:
                if entry.number == number:
                    yield words.say("Undo this entry: {entry}", entry=entry_line(entry, words, with_claim=False))
        case _:
            yield printable(f"{type(command).__name__} {asdict(command)}")


def _change(key: str, text: str, config: Config, words: Words) -> str:
    if holds_secret(config, key):
        services = ["/".join(filter(None, found.groups())) for found in map(_SERVICE.match, _addresses(text)) if found]
        return words.say("Send alerts to: {services}.", services=", ".join(services) or words.say("none"))
    if key == "bar.logo":
        return words.say("Show a new logo.") if parse_value(text) else words.say("Show no logo.")
    form = form_of(entry_at(config, key))
    before, after = (settings.value(words, each, form) or words.say("none") for each in (text_of(config, key), text))
    return words.say("{key}: from {before} to {after}.", key=printable(key), before=before, after=after)


def _addresses(text: str) -> list[str]:
    written = parse_value(text)
    return [str(each).strip() for each in (written if isinstance(written, list) else [written])]
