"""What a command would do, for whoever is asked to confirm it with the key."""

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

_WITHOUT_FIGURES: dict[type[Command], str] = {
    commands.HandPayVisit: phrase("End the visit, and record that you have paid it by hand."),
    commands.CancelClaim: phrase("Cancel a claim."),
    commands.ReleaseDebt: phrase("Let a held debt be paid."),
    commands.ClearTilts: phrase("Resume play, and let the hopper pay what is owed."),
    commands.ChoosePin: phrase("Change the PIN."),
    commands.AcceptProgram: phrase("Accept the changed program."),
    commands.StartSetup: phrase("Start the set-up."),
    commands.Export: phrase("Copy the books to the stick."),
    commands.Restore: phrase("Restore a backup."),
    commands.AcceptProposal: phrase("Accept the phone's proposal."),
    commands.EndTournament: phrase("End the tournament."),
    commands.InvitePhone: phrase("Pair a phone."),
    commands.AcceptPhone: phrase("Pair a phone."),
}
# Some services put a token or a topic where the host would be, so only what is plainly a host is shown.
_SERVICE = re.compile(r"(\w+)://(?:[^/?#]*@)?((?:[a-z0-9-]+\.)+(?:[a-z]{2,6}|\d{1,3})(?=[:/]))?")


def command_lines(command: Command, saved: Saved, config: Config, words: Words) -> Iterator[str]:
    """Says all that a command would do. Nothing is cut short, since a thief could hide behind the cut."""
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
        case commands.GiveCredit(coins):
            yield words.say("Give the visitor {coins} of credit.", coins=words.coins(coins))
        case commands.PayTestCoins(coins):
            yield words.say("Pay {coins} from the hopper, as a test.", coins=words.coins(coins))
        case commands.CountTray(_, coins):
            yield words.say("Record that the tray holds {coins}.", coins=words.coins(coins))
        case commands.StartTournament(game, stack, rounds, minutes):
            yield words.say(
                "Start a tournament at {game}. Stack: {stack}. Rounds: {rounds}. Minutes: {minutes}.",
                game=settings.label(words, game),
                stack=words.short_money(stack),
                rounds=rounds,
                minutes=minutes,
            )
        case commands.SetClock(time):
            yield words.say("Set the clock to {time}.", time=words.time(time))
        case _ if type(command) in _WITHOUT_FIGURES:
            yield words.say(_WITHOUT_FIGURES[type(command)])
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
    name = ", ".join(settings.label(words, part) for part in key.split("."))
    return words.say("{key}: from {before} to {after}.", key=printable(name), before=before, after=after)


def _addresses(text: str) -> list[str]:
    written = parse_value(text)
    return [str(each).strip() for each in (written if isinstance(written, list) else [written])]
