"""The cabinet: its parts, the events of its coin devices, and the passing of time."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from firmware.cabinet.activity import Activity, Happenings
from firmware.cabinet.backup_watch import BackupWatch
from firmware.cabinet.chance import Chance
from firmware.cabinet.debts import Debts
from firmware.cabinet.effects import Odds
from firmware.cabinet.entries import Entries
from firmware.cabinet.host import Host
from firmware.cabinet.house_rules import HouseRules
from firmware.cabinet.intake import CoinIntake, notice_note
from firmware.cabinet.jobs import Job
from firmware.cabinet.lock import Lock
from firmware.cabinet.payouts import Payouts
from firmware.cabinet.phones import BackupTaken, PageServer, Phones
from firmware.cabinet.saved import Bar, Farewell, Saved, Visit
from firmware.cabinet.tilts import HOPPER_SHORT, BooksTrouble, Tilt, Tilts
from firmware.cabinet.timekeeper import Timekeeper
from firmware.cabinet.tournament import Tournaments
from firmware.config.schema import Config
from firmware.config.stack import Stack
from firmware.money.cashier import Cashier
from firmware.money.ledger import Ledger
from firmware.money.records import Ending, Method, Mode, PayoutRecord
from hal import events
from hal.interfaces import Ability


class Cabinet:
    """Holds the parts, each of which changes only its own data. Commands reach them through the `Desk`."""

    def __init__(self, settings: Stack, saved: Saved, odds: Odds, chance: Chance, host: Host, now: float) -> None:
        self.saved, self.chance, self.host, self.now = saved, chance, host, now
        self.ledger = ledger = Ledger(saved.meters)
        self.happenings = Happenings()
        self.house_rules = HouseRules(settings, saved.owner, ledger, odds)
        self.lock = Lock(saved.pin, now)
        self.tilts = Tilts(saved, ledger, self.happenings)
        self.cashier = cashier = Cashier(saved.accounts, ledger, self.config.money, now)
        self.intake = CoinIntake(self.config.acceptor, saved, ledger, cashier, self.happenings)
        self.payouts = Payouts(self.config, saved, ledger, cashier, self.tilts)
        self.debts = Debts(self.config.abilities, cashier, ledger.meters, chance)
        self.entries = Entries(saved.entries, ledger, cashier, self.payouts, self.debts)
        self.phones = Phones(saved.phones, ledger, host.wall_time)
        self.tournaments = Tournaments(saved.tournaments, cashier, ledger)
        self.cautions: set[str] = set()  # what the devices themselves warn of
        self.job: Job | None = None  # the latest
        self.activity, self._visitor_is_away = Activity.PLAY, False
        self._timekeeper = Timekeeper(
            self.house_rules, saved.scores.boards, self.tournaments, ledger, host.local_time, now
        )
        self.backup_watch = BackupWatch(saved.backups, host.backup_status, now)
        self._applied: Config | None = None

    @property
    def config(self) -> Config:
        """The settings in force."""
        return self.house_rules.config

    @property
    def wake_at(self) -> float:
        """When `tick` will next change something."""
        return min(self.cashier.wake_at, self._timekeeper.wake_at, self.backup_watch.wake_at)

    def tick(self, now: float) -> None:
        self.now = now
        self.cashier.tick(now)
        self._timekeeper.tick(now)
        self.backup_watch.tick(now)

    def set_activity(self, activity: Activity, visitor_is_away: bool) -> None:
        """Takes the panel's word for what the cabinet is being used for, and for whether anyone is playing."""
        self._visitor_is_away = visitor_is_away
        if activity is not self.activity:
            self.activity = activity
            self.intake.begin(activity)
            self.payouts.begin(activity)
            self.phones.end_pairing()

    def on_device_event(self, event: events.Event) -> None:
        match event:
            case events.FaultChanged(fault, present) | BooksTrouble(fault, present):
                self.tilts.change_condition(fault, present)
            case events.CautionChanged(caution, present=True):
                self.cautions.add(caution)
            case events.CautionChanged(caution, present=False):
                self.cautions.discard(caution)
            case events.Notice():
                self.ledger.journal.notes.append(notice_note(event))
            case events.Doubt(device="acceptor"):
                self.intake.on_doubt(event)
            case events.CoinsIn():
                self.intake.on_coins(event)
            case events.PulseTrain():
                self.intake.on_pulses(event)
            case events.CoinLineEdge() | events.PulsesMeasured():
                self.intake.on_test_reading(event)
            case events.Doubt(device="hopper"):
                self.payouts.on_doubt(event)
            case events.HopperReady():
                self.payouts.on_ready(event)
            case events.CoinsOut():
                self.payouts.on_coins(event, self.now)
            case events.StrayCoins():
                self.payouts.on_stray_coins(event, self.now)
            case PageServer():
                self.phones.server = event
            case BackupTaken():
                self.backup_watch.look(self.now)

    def settle(self) -> None:
        """Draws the consequences of whatever has changed: applies the settings, and sets about paying what is owed."""
        self.apply_settings()
        book = self.payouts.book
        if Ability.PAYS_COINS in self.config.abilities:
            self.payouts.order()
        else:
            for payout in book.owing(Method.HOPPER):
                self.debts.assign(payout)
        if book.owing(Method.HAND):
            self.tilts.add(Tilt.HANDPAY)
        else:
            self.tilts.clear(Tilt.HANDPAY, by="payment")

    def apply_settings(self) -> None:
        """Puts the latest settings in force. A visit in progress keeps the terms that it began with."""
        saved = self.saved
        kept = saved.terms if saved.in_visit else {}
        if kept and self._visitor_is_away:
            # Cash was left on the meter. Whoever comes next gets the latest games, but its coins keep their value.
            kept = {"money": kept["money"]}
        saved.terms = self.house_rules.apply(kept)
        if self.config is not self._applied:
            self._applied, bar = self.config, self.config.bar
            self.cashier.settings = self.config.money
            saved.owner.bar, saved.owner.currency = Bar(bar.name, bar.logo, bar.lines), bar.currency

    def begin_turn(self, name: str) -> None:
        """Opens the visit of an entrant in the tournament."""
        saved = self.saved
        saved.terms = self.tournaments.begin_turn(name, saved.terms)
        saved.scores.begin_visit(self.cashier.visit.number, name)
        saved.farewell, self._visitor_is_away = None, False
        self.apply_settings()

    def end_visit(
        self, ending: Ending, finished_round: bool = False, remarks: tuple[str, ...] = ()
    ) -> PayoutRecord | None:
        """Closes the visit, whose round must be over, and returns the payout of what it is due."""
        saved, cashier, payout = self.saved, self.cashier, None
        receipt = cashier.receipt()
        saved.farewell = Farewell(receipt, finished_round, remarks, was_turn=bool(saved.tournaments.entrant))
        self.tournaments.end_turn()
        if saved.in_visit or receipt.coins:
            won = cashier.visit.net - saved.visit.net_before if receipt.mode is Mode.COINS else 0
            self.ledger.note("leave", ending, coins=receipt.coins, visit=receipt.visit, balance_cents=receipt.balance)
            if payout := cashier.cash_out(ending, saved.ticket_payout):
                self.debts.assign(payout, coins_won=won // receipt.coin_value)
        saved.visit = Visit()
        self.settle()
        return payout

    def cause_of(self, tilt: str) -> str:
        """Returns the code under which a tilt is best explained."""
        return HOPPER_SHORT if tilt == Tilt.HANDPAY and self.debts.awaiting_refill else tilt

    def turn_key(self) -> None:
        self.ledger.note("audit", "key")
        self._admit_attendant()

    def try_pin(self, digits: str) -> bool:
        is_right = self.lock.try_pin(digits, self.now)
        if is_right:
            self.ledger.note("service", "pin")
            self._admit_attendant()
        else:
            self.ledger.note("service", "wrong-pin", tries=self.lock.wrong_tries)
        return is_right

    def start_job(self, work: Callable[[], Future[Any]]) -> None:
        """Asks for slow work, which the loop begins after the next commit."""
        self.job = Job(work)

    def _admit_attendant(self) -> None:
        self.lock.use(self.now)
        self.saved.phone_entries = 0
