"""What can be wrong with an owner's machine. Each refusal names the key, the mistake and the cure."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import pairwise

from firmware.games.reels import odds
from firmware.games.reels.machine import ANY, MAX_SYMBOLS, REELS, Machine, Pay


class MachineError(ValueError):
    """A mistake in one of a machine's keys."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key, self.problem = key, problem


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
        raise MachineError("version", f"this machine has no {machine.version} version. It has: {has}.")
    for number, reel in enumerate(machine.stops, 1):
        if not reel:
            raise MachineError("reels", f"reel {number} has no stops. Give it some, such as {{ blank = 10, bar = 3 }}.")
        if len(reel) > MAX_SYMBOLS:
            raise MachineError("reels", f"reel {number} has {len(reel)} symbols. Keep at most {MAX_SYMBOLS}.")
        if ANY in reel:
            raise MachineError("reels", f"in a line, '{ANY}' means any symbol. Give this symbol another name.")


def _check_names(machine: Machine) -> None:
    symbols = machine.symbols
    for name, members in machine.groups.items():
        if name in (ANY, *symbols):
            raise MachineError("groups", f"'{name}' already means something in a line. Give the group another name.")
        _check_known(f"groups.{name}", members, symbols, "the group")
    if machine.wild:
        _check_known("wild", [machine.wild.symbol], symbols, "the wild")
    for version, reels in machine.versions.items():
        written = [symbol for reel in machine.reels for symbol in reel]
        _check_known(f"versions.{version}", (symbol for reel in reels for symbol in reel), written, "the version")


def _check_known(key: str, words: Iterable[str], known: list[str], whose: str) -> None:
    for word in words:
        if word not in known:
            nearest = get_close_matches(word, known, n=1)
            cure = f"Did you mean {nearest[0]}?" if nearest else f"The choices are: {', '.join(known)}."
            raise MachineError(key, f"{whose} names '{word}', an unknown symbol that is on no reel. {cure}")


def _check_pay(machine: Machine, pay: Pay) -> None:
    if len(pay.words) != REELS:
        raise MachineError("pays", f"the line '{pay.line}' needs {REELS} words, one for each reel.")
    _check_known("pays", pay.words, [*machine.symbols, *machine.groups, ANY], f"the line '{pay.line}'")
    if len(pay.coins) != machine.max_bet:
        problem = f"'{pay.line}' lists {len(pay.coins)} in coins, and '{machine.pays[0].line}' {machine.max_bet}."
        raise MachineError("pays", f"{problem} Give every pay one amount for each size of bet.")
    if not any(pay.coins):
        raise MachineError("pays", f"'{pay.line}' pays nothing at any bet. Give it coins, or take it out.")


def _check_jackpot(machine: Machine) -> None:
    jackpot, row = machine.jackpot, machine.jackpot_row
    if not jackpot:
        return
    if row is None:
        raise MachineError("jackpot.line", f"no pay has the line '{jackpot.line}'. Copy one from pays.")
    if jackpot.ceiling < jackpot.start:
        raise MachineError("jackpot.ceiling", f"it is less than the start, {jackpot.start}. Change one of them.")
    wins = (machine.best(each, machine.max_bet, False) for each in machine.ways_to_match if row in dict(each))
    listed = max((win.coins for win in wins if win), default=0)
    if jackpot.start < max(listed, 1):
        problem = f"'{jackpot.line}' pays {listed} without the jackpot. Start at {max(listed, 1)} or more."
        raise MachineError("jackpot.start", problem)


def _check_every_pay_occurs(machine: Machine) -> None:
    paid = {win.row for bet in machine.bets for win in odds.ways(machine, bet)}
    for row, pay in enumerate(machine.pays):
        if row in paid:
            continue
        matches = next((each for each in machine.ways_to_match if row in dict(each)), ())
        win = machine.best(matches, pay.coins.index(max(pay.coins)) + 1, True)
        why = f"'{machine.pays[win.row].line}' is paid instead" if win else "the reels cannot show it"
        raise MachineError("pays", f"'{pay.line}' cannot occur: {why}. Change it, or take it out.")


def _check_return(machine: Machine) -> None:
    for bet in machine.bets:
        if (percent := odds.most_returned(machine, bet)) >= 100:
            counting = ", counting the jackpot at its most" if machine.jackpot else ""
            raise MachineError(
                "pays",
                f"the machine returns {float(percent):.2f}% at a bet of {bet}{counting}, and must return under 100%. "
                "Pay less or add blanks; or set enabled = false, and let `moes lab par --machine` work out weights.",
            )


def _check_order_of_versions(machine: Machine) -> None:
    versions = [machine.as_version(version) for version in machine.offered_versions]
    returns = {each.version: float(odds.return_percent(each, machine.max_bet)) for each in versions if all(each.stops)}
    for tighter, looser in pairwise(returns):
        if returns[tighter] > returns[looser]:
            raise MachineError(
                "versions",
                f"{tighter} returns {returns[tighter]:.2f}%, which is more than {looser}'s {returns[looser]:.2f}%. "
                "Take the versions out; or set enabled = false, and let `moes lab par --machine` work out all four.",
            )
