"""The one place where a command is checked: who may give it, and whether it can be done now."""

from firmware.cabinet import commands
from firmware.cabinet.activity import Activity
from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import Command
from firmware.cabinet.lock import is_good_pin
from firmware.cabinet.orders import Refusal, Why
from firmware.cabinet.saved import EntryKind
from firmware.cabinet.tilts import Tilt
from firmware.config.schema import Config, game_sections
from firmware.money.records import Method
from hal.events import Fault
from hal.interfaces import Ability

_STOCKTAKING = (commands.Refill, commands.TakeOut, commands.CountHopper, commands.Collect)
_HARMLESS = (
    commands.MarkFirstDay,
    commands.StartPeriod,
    commands.RemoveName,
    commands.EmptyBoards,
    commands.RunSelfTest,
    commands.SwitchOff,
    commands.RejectProposal,
    commands.EndPairing,
    commands.RevokePhone,
)
_HARMLESS_SETTINGS = ("sound.", "leds.", "bar.language", "bar.name")
_ONLY_AT_THE_CABINET = (
    commands.ChoosePin,
    commands.MarkFirstDay,
    commands.PayTestCoins,
    commands.Export,
    commands.Restore,
    commands.StartSetup,
    commands.InvitePhone,
    commands.AcceptPhone,
    commands.EndPairing,
    commands.AcceptProposal,
    commands.RejectProposal,
)


def needs_key(command: Command, cabinet: Cabinet) -> bool:
    """Says whether the key must have been used in the last minute. A new command does, until it is listed here."""
    if isinstance(command, commands.ChangeSettings):
        return not all(key.startswith(_HARMLESS_SETTINGS) for key in command.changes)
    if isinstance(command, commands.ClearTilts):
        return cabinet.payouts.owed > 0
    return not isinstance(command, _STOCKTAKING + _HARMLESS)


def phone_may_propose(command: Command) -> bool:
    return not isinstance(command, _ONLY_AT_THE_CABINET)


def phone_may_do(command: Command, cabinet: Cabinet) -> bool:
    """Says whether a stolen phone could gain no coin by it: it moves none, and it can be undone."""
    match command:
        case commands.HandPay(number):
            payout = cabinet.payouts.book.numbered(number)
            return payout is not None and payout.method is Method.CLAIM
        case commands.Undo(number):
            entry = cabinet.entries.numbered(number)
            return entry is not None and entry.kind is not EntryKind.CREDIT and not entry.payouts_after
    return isinstance(command, _STOCKTAKING)


def refusal_of(command: Command, cabinet: Cabinet) -> Refusal | None:
    """Returns why the command cannot be done as things stand, whoever gives it."""
    match command:
        case commands.Refill(coins) | commands.TakeOut(coins):
            return _refuse_outside(coins, 1, commands.MOST_COINS)
        case commands.CountHopper(coins):
            return _refuse_outside(coins, 0, commands.MOST_COINS)
        case commands.Collect(counted):
            return _refuse_outside(counted, 0, commands.MOST_CENTS)
        case commands.GiveCredit(coins):
            return _refuse_outside(coins, 1, commands.MOST_CREDIT)
        case commands.CountTray(number, coins):
            return _refuse_outside(coins, 0, commands.MOST_COINS) or _refuse_tray_count(number, cabinet)
        case commands.HandPay(number):
            payout = cabinet.payouts.book.numbered(number)
            return _refuse_until_counted(cabinet) if payout and payout.owed else Refusal(Why.NOTHING_OWED)
        case commands.HandPayVisit():
            return _refuse_paying_visit(cabinet)
        case commands.CancelClaim(number):
            return _refuse_unless_owing(number, Method.CLAIM, cabinet)
        case commands.ReleaseDebt(number):
            return _refuse_unless_owing(number, Method.HELD, cabinet)
        case commands.Undo(number):
            return _refuse_undo(number, cabinet)
        case commands.ChangeSettings(changes):
            return _refuse_changes(changes, cabinet)
        case commands.SwitchHappyHour(on=True):
            has_changes = cabinet.house_rules.usual.happy_hour.changes
            return _refuse_changes({}, cabinet) if has_changes else Refusal(Why.NO_HAPPY_HOUR)
        case commands.StartTournament():
            return _refuse_tournament(command, cabinet)
        case commands.EndTournament():
            return None if cabinet.saved.tournaments.running else Refusal(Why.NO_TOURNAMENT)
        case commands.ClearTilts():
            return _refuse_clearing(cabinet)
        case commands.PayTestCoins(coins):
            return _refuse_outside(coins, 1, commands.MOST_TEST_COINS) or _refuse_test_coins(cabinet)
        case commands.ChoosePin(digits):
            return None if is_good_pin(digits) else Refusal(Why.WEAK_PIN)
        case commands.SetClock(time):
            return _refuse_outside(time.year, commands.YEARS[0], commands.YEARS[-1])
        case commands.SwitchOff() | commands.StartSetup() | commands.Restore():
            return Refusal(Why.HOPPER_RUNNING) if cabinet.saved.ticket else None
        case commands.InvitePhone():
            server = cabinet.phones.server
            return None if server.address else Refusal(Why.NO_PAGE, {"trouble": server.trouble})
        case commands.AskToPair(secret):
            return None if cabinet.phones.is_invited(secret, cabinet.now) else Refusal(Why.NOT_INVITED)
        case commands.AcceptPhone():
            pairing = cabinet.phones.pairing(cabinet.now)
            return None if pairing and pairing.asker else Refusal(Why.NOT_INVITED)
        case commands.RevokePhone(number):
            return None if cabinet.phones.numbered(number) else Refusal(Why.NO_SUCH_PHONE)
        case commands.Export():
            return None if cabinet.host.has_stick() else Refusal(Why.NO_STICK)
    return None


def tournament_games(config: Config) -> list[str]:
    """Returns the ids of the games at which a tournament can be held."""
    return [game.key for game in game_sections(type(config)) if game.of(config).enabled]


def _refuse_tournament(plan: commands.StartTournament, cabinet: Cabinet) -> Refusal | None:
    if cabinet.saved.tournaments.running:
        return Refusal(Why.TOURNAMENT_ON)
    if plan.game not in tournament_games(cabinet.house_rules.standing):
        return Refusal(Why.NO_SUCH_GAME)
    terms = (
        (plan.stack, commands.TOURNAMENT_STACKS),
        (plan.rounds, commands.TOURNAMENT_ROUNDS),
        (plan.minutes, commands.TOURNAMENT_MINUTES),
    )
    return next(filter(None, (_refuse_outside(value, allowed[0], allowed[-1]) for value, allowed in terms)), None)


def _refuse_outside(number: int, low: int, high: int) -> Refusal | None:
    return None if low <= number <= high else Refusal(Why.OUT_OF_RANGE, {"low": low, "high": high})


def _refuse_unless_owing(number: int, method: Method, cabinet: Cabinet) -> Refusal | None:
    is_owing = any(each.number == number for each in cabinet.payouts.book.owing(method))
    return None if is_owing else Refusal(Why.NOTHING_OWED)


def _refuse_until_counted(cabinet: Cabinet) -> Refusal | None:
    """A hopper that is stopping will report more coins. One that is silent may never."""
    is_stopping = cabinet.saved.ticket and Fault.HOPPER_LINK not in cabinet.tilts.codes
    return Refusal(Why.HOPPER_RUNNING) if is_stopping else None


def _refuse_tray_count(number: int, cabinet: Cabinet) -> Refusal | None:
    if not any(each.number == number for each in cabinet.payouts.doubtful):
        return Refusal(Why.NOT_IN_DOUBT)
    return _refuse_until_counted(cabinet)


def _refuse_paying_visit(cabinet: Cabinet) -> Refusal | None:
    if cabinet.cashier.purse.staked:
        return Refusal(Why.ROUND_OPEN)
    return _refuse_until_counted(cabinet) if cabinet.cashier.coins_due else Refusal(Why.NOTHING_OWED)


def _refuse_undo(number: int, cabinet: Cabinet) -> Refusal | None:
    entry = cabinet.entries.numbered(number)
    if entry is None:
        return Refusal(Why.NO_SUCH_ENTRY)
    if entry.payouts_after and cabinet.saved.ticket:
        return Refusal(Why.HOPPER_RUNNING)
    return cabinet.entries.refuse_undo(entry)


def _refuse_changes(changes: dict[str, str], cabinet: Cabinet) -> Refusal | None:
    lifts_door_rule = changes.get("service.test_needs_door", "true") != "true"
    if lifts_door_rule and _door_is_in_the_way(cabinet):
        return Refusal(Why.DOOR_SHUT)
    problem = cabinet.house_rules.problem(changes)
    return Refusal(Why.BAD_SETTING, {"key": problem.key, "sentence": problem.sentence}) if problem else None


def _refuse_clearing(cabinet: Cabinet) -> Refusal | None:
    for code in cabinet.tilts.codes:
        waits_for_attendant = code == Tilt.HANDPAY and cabinet.debts.need_a_person
        if code in cabinet.tilts.conditions or waits_for_attendant:
            return Refusal(Why.TILT_STANDS, {"code": cabinet.cause_of(code)})
    return None


def _refuse_test_coins(cabinet: Cabinet) -> Refusal | None:
    if Ability.PAYS_COINS not in cabinet.config.abilities or cabinet.activity is not Activity.HOPPER_TEST:
        return Refusal(Why.NO_HOPPER)
    if _door_is_in_the_way(cabinet):
        return Refusal(Why.DOOR_SHUT)
    return Refusal(Why.HOPPER_RUNNING) if cabinet.saved.ticket or cabinet.payouts.test_owed else None


def _door_is_in_the_way(cabinet: Cabinet) -> bool:
    """Whoever has the door open can reach the coins anyway."""
    config = cabinet.config
    return config.panel.door and config.service.test_needs_door and Fault.DOOR_OPEN not in cabinet.tilts.conditions
