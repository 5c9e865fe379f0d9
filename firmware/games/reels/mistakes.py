"""What can be wrong with an owner's machine. Each refusal names the key, the mistake and the cure."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import pairwise

from firmware.errors import RuleError
from firmware.games.reels import odds
from firmware.games.reels.machine import ANY, MAX_SYMBOLS, REELS, Machine, Pay


def check(machine: Machine) -> None:
    """A machine that is switched off may return anything, so that the lab can work out weights for a draft."""
    _check_reels(machine)
    _check_names(machine)
    for pay in machine.pays:
        _check_pay(machine, pay)
    _check_jackpot(machine)
    _check_every_pay_occurs(machine)
    if machine.enabled:
        _check_return(machine)
        _check_order_of_versions(machine)


def _check_reels(machine: Machine) -> None:
    if machine.version not in machine.offered_versions:
        has = ", ".join(machine.offered_versions)
        raise RuleError(
            "version", "this machine has no {version} version. It has: {has}.", version=machine.version, has=has
        )
    for number, reel in enumerate(machine.stops, 1):
        if not reel:
            raise RuleError(
                "reels",
                "reel {reel} has no stops. Give it some, such as {example}.",
                reel=number,
                example="{ blank = 10, bar = 3 }",
            )
        if len(reel) > MAX_SYMBOLS:
            raise RuleError(
                "reels",
                "reel {reel} has {count} symbols. Keep at most {most}.",
                reel=number,
                count=len(reel),
                most=MAX_SYMBOLS,
            )
        if ANY in reel:
            raise RuleError("reels", "in a line, 'any' means any symbol. Give this symbol another name.")


def _check_names(machine: Machine) -> None:
    symbols = machine.symbols
    for name, members in machine.groups.items():
        if name in (ANY, *symbols):
            raise RuleError(
                "groups", "'{name}' already means something in a line. Give the group another name.", name=name
            )
        _check_known(f"groups.{name}", members, symbols)
    if machine.wild:
        _check_known("wild", [machine.wild.symbol], symbols)
    for version, reels in machine.versions.items():
        written = [symbol for reel in machine.reels for symbol in reel]
        _check_known(f"versions.{version}", dict.fromkeys(symbol for reel in reels for symbol in reel), written)


def _check_known(key: str, words: Iterable[str], known: list[str]) -> None:
    written = list(words)
    for word in written:
        if word not in known:
            choices = get_close_matches(word, known, n=1) or known
            raise RuleError(
                key,
                "'{written}' names '{word}', an unknown symbol that is on no reel. Did you mean {choices}?",
                written=" ".join(written),
                word=word,
                choices=" / ".join(choices),
            )


def _check_pay(machine: Machine, pay: Pay) -> None:
    if len(pay.words) != REELS:
        raise RuleError("pays", "the line '{line}' needs 3 words, one for each reel.", line=pay.line)
    _check_known("pays", pay.words, [*machine.symbols, *machine.groups, ANY])
    if len(pay.coins) != machine.max_bet:
        raise RuleError(
            "pays",
            "'{line}' lists {count} in coins, and '{first}' {bets}. Give every pay one amount for each size of bet.",
            line=pay.line,
            count=len(pay.coins),
            first=machine.pays[0].line,
            bets=machine.max_bet,
        )
    if not any(pay.coins):
        raise RuleError("pays", "'{line}' pays nothing at any bet. Give it coins, or take it out.", line=pay.line)


def _check_jackpot(machine: Machine) -> None:
    jackpot, row = machine.jackpot, machine.jackpot_row
    if not jackpot:
        return
    if row is None:
        raise RuleError("jackpot.line", "no pay has the line '{line}'. Copy one from pays.", line=jackpot.line)
    if jackpot.ceiling < jackpot.start:
        raise RuleError(
            "jackpot.ceiling", "it is less than the start, {start}. Change one of them.", start=jackpot.start
        )
    wins = (machine.best(each, machine.max_bet, False) for each in machine.ways_to_match if row in dict(each))
    listed = max((win.coins for win in wins if win), default=0)
    if jackpot.start < max(listed, 1):
        raise RuleError(
            "jackpot.start",
            "'{line}' pays {coins} without the jackpot. Start at {least} or more.",
            line=jackpot.line,
            coins=listed,
            least=max(listed, 1),
        )


def _check_every_pay_occurs(machine: Machine) -> None:
    paid = {win.row for bet in machine.bets for win in odds.ways(machine, bet)}
    for row, pay in enumerate(machine.pays):
        if row in paid:
            continue
        matches = next((each for each in machine.ways_to_match if row in dict(each)), ())
        win = machine.best(matches, pay.coins.index(max(pay.coins)) + 1, True)
        if win:
            raise RuleError(
                "pays",
                "'{line}' cannot occur: '{other}' is paid instead. Change it, or take it out.",
                line=pay.line,
                other=machine.pays[win.row].line,
            )
        raise RuleError(
            "pays", "'{line}' cannot occur: the reels cannot show it. Change it, or take it out.", line=pay.line
        )


def _check_return(machine: Machine) -> None:
    for bet in machine.bets:
        if (percent := odds.most_returned(machine, bet)) >= 100:
            raise RuleError(
                "pays",
                "the machine returns {percent}% at a bet of {bet}, with any jackpot at its most, and must return under "
                "100%. Pay less or add blanks; or set enabled = false, and let `moes lab par --machine` find weights.",
                percent=f"{float(percent):.2f}",
                bet=bet,
            )


def _check_order_of_versions(machine: Machine) -> None:
    versions = [machine.as_version(version) for version in machine.offered_versions]
    returns = {each.version: float(odds.return_percent(each, machine.max_bet)) for each in versions if all(each.stops)}
    for tighter, looser in pairwise(returns):
        if returns[tighter] > returns[looser]:
            raise RuleError(
                "versions",
                "{tighter} returns {more}%, which is more than {looser}'s {less}%. "
                "Take the versions out; or set enabled = false, and let `moes lab par --machine` work out all four.",
                tighter=tighter,
                more=f"{returns[tighter]:.2f}",
                looser=looser,
                less=f"{returns[looser]:.2f}",
            )
