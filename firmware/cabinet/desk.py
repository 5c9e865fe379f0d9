"""The desk, where every command arrives, from whichever panel."""

from functools import partial

from firmware.cabinet import commands, fairness
from firmware.cabinet.activity import Happening
from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.checks import needs_key, phone_may_do, phone_may_propose, refusal_of
from firmware.cabinet.commands import Command
from firmware.cabinet.entries import MOST_UNDOABLE
from firmware.cabinet.orders import Answer, Done, Giver, Order, Proposed, Refusal, Why
from firmware.cabinet.proposals import Proposals
from firmware.cabinet.tilts import Tilt
from firmware.cabinet.tournament import Tournament
from firmware.money.records import Ending, PayoutRecord

REMEMBERED_ORDERS = 50


class Desk:
    """Checks each order, and then carries it out, keeps it as a proposal, or refuses it."""

    def __init__(self, cabinet: Cabinet) -> None:
        self._cabinet = cabinet
        self.proposals = Proposals(cabinet)

    def refusal(self, command: Command) -> Refusal | None:
        """Returns why the command would be refused, even with the key. It changes nothing."""
        if isinstance(command, commands.AcceptProposal):
            proposal = self.proposals.find(command.order)
            return self.refusal(proposal.command) if proposal else Refusal(Why.STALE_PROPOSAL)
        return refusal_of(command, self._cabinet)

    def give(self, order: Order) -> Answer:
        """Acts on an order. The loop commits what it did before anyone sees the answer."""
        cabinet, command = self._cabinet, order.command
        if order.id in cabinet.saved.done_orders:
            return Done()
        if refusal := self.refusal(command):
            return refusal
        if order.giver is Giver.PHONE:
            return self._take_from_phone(order)
        if order.giver is Giver.ATTENDANT and self._lacks_key(command):
            return Refusal(Why.NEEDS_KEY)
        return self._do(order)

    def _lacks_key(self, command: Command) -> bool:
        lock = self._cabinet.lock
        is_first_pin = isinstance(command, commands.ChoosePin) and not lock.has_pin
        return needs_key(command, self._cabinet) and not is_first_pin and not lock.is_fresh(self._cabinet.now)

    def _take_from_phone(self, order: Order) -> Answer:
        saved = self._cabinet.saved
        if not phone_may_propose(order.command):
            return Refusal(Why.NOT_FROM_A_PHONE)
        if isinstance(order.command, commands.AskToPair | commands.RevokePhone):  # they make no entry
            return self._do(order)
        # Otherwise a stolen phone could push its own entries out of Undo's reach.
        if phone_may_do(order.command, self._cabinet) and saved.phone_entries < MOST_UNDOABLE:
            saved.phone_entries += 1
            return self._do(order)
        return Proposed() if self.proposals.add(order) else Refusal(Why.TOO_MANY_PROPOSALS)

    def _do(self, order: Order) -> Done:
        cabinet, saved, notes = self._cabinet, self._cabinet.saved, self._cabinet.ledger.journal.notes
        notes_before, entry_before = len(notes), cabinet.entries.latest_number
        self._carry_out(order.command, order.giver)
        entry = cabinet.entries.latest_number
        done = Done(tuple(notes[notes_before:]), entry if entry > entry_before else 0)
        if order.id:
            saved.done_orders = [*saved.done_orders, order.id][-REMEMBERED_ORDERS:]
        if order.giver is Giver.PHONE and done.notes:
            cabinet.ledger.note("audit", "phone-order", name=order.name, command=type(order.command).__name__)
        cabinet.settle()
        return done

    def _carry_out(self, command: Command, giver: Giver) -> None:
        cabinet, entries, host = self._cabinet, self._cabinet.entries, self._cabinet.host
        note = cabinet.ledger.note
        match command:
            case commands.Refill(coins):
                entries.refill(coins)
                self._pay_what_waited(giver)
            case commands.CountHopper(coins):
                entries.count_hopper(coins)
                self._pay_what_waited(giver)
            case commands.TakeOut(coins):
                entries.take_out(coins)
            case commands.Collect(counted):
                entries.collect(counted)
            case commands.GiveCredit(coins):
                entries.give_credit(coins)
                cabinet.happenings.append(Happening.CREDIT_ADDED)
            case commands.CountTray(number, coins):
                entries.count_tray(self._payout(number), coins)
            case commands.HandPay(number):
                entries.hand_pay(self._payout(number))
            case commands.HandPayVisit():
                payout = cabinet.end_visit(Ending.ATTENDANT)
                assert payout
                entries.hand_pay(payout)
                cabinet.happenings.append(Happening.SENT_AWAY)
            case commands.CancelClaim(number):
                entries.cancel_claim(self._payout(number))
            case commands.ReleaseDebt(number):
                entries.release_debt(self._payout(number))
            case commands.Undo(number):
                entry = entries.numbered(number)
                assert entry
                entries.undo(entry)
            case commands.ChangeSettings(changes, source):
                cabinet.house_rules.change(changes, source)
                cabinet.house_rules.keep_time(host.local_time())
            case commands.MarkFirstDay(step):
                cabinet.saved.owner.first_day = step
            case commands.SwitchHappyHour(on):
                cabinet.house_rules.switch_happy_hour(on, host.local_time())
            case commands.StartTournament(game, stack, rounds, minutes):
                time = host.local_time()
                cabinet.tournaments.start(Tournament(game, stack, rounds, minutes, f"{time:%Y-%m-%d}" if time else ""))
            case commands.EndTournament():
                cabinet.tournaments.stop()
            case commands.ClearTilts():
                for payout in cabinet.debts.covered_again:
                    cabinet.debts.send_to_hopper(payout)
                cabinet.tilts.clear_all()
            case commands.PayTestCoins(coins):
                cabinet.payouts.pay_test_coins(coins)
            case commands.StartPeriod():
                cabinet.ledger.meters.start_period()
                note("service", "period")
            case commands.RemoveName(name):
                cabinet.saved.forget_name(name)
                note("service", "name-removed")
            case commands.EmptyBoards(period):
                cabinet.saved.scores.boards.turn_over(period)
                note("service", "boards", period=period.value)
            case commands.ChoosePin(digits):
                cabinet.lock.set_pin(digits)
                cabinet.lock.use(cabinet.now)
                note("service", "new-pin")
                cabinet.tilts.change_condition(Tilt.NO_PIN, present=False)
            case commands.AcceptProgram():
                cabinet.saved.owner.program_changed = False
                note("audit", "program-accepted", digest=host.program.digest)
            case commands.RunSelfTest():
                fairness.run_self_test(cabinet.chance, cabinet.ledger)
            case commands.SetClock(time):
                before = host.local_time()
                note("audit", "clock-set", before_time=before and before.isoformat(), after_time=time.isoformat())
                cabinet.start_job(partial(host.set_clock, time))
            case commands.SwitchOff(restart):
                note("audit", "restart" if restart else "power")
                cabinet.start_job(partial(host.power, restart))
            case commands.StartSetup():
                note("service", "setup")
            case commands.Export():
                note("audit", "export")
                cabinet.start_job(partial(host.export, cabinet.house_rules.usual))
            case commands.Restore():
                note("audit", "restore")
                cabinet.start_job(host.restore)
            case commands.InvitePhone():
                cabinet.phones.invite(cabinet.now)
            case commands.AskToPair(_, digest, device):
                cabinet.phones.hear(device, digest, cabinet.now)
            case commands.AcceptPhone():
                cabinet.phones.accept()
            case commands.EndPairing():
                cabinet.phones.end_pairing()
            case commands.RevokePhone(number):
                cabinet.phones.revoke(number)
            case commands.AcceptProposal(order_id):
                proposal = self.proposals.remove(order_id)
                assert proposal
                self._do(proposal)
            case commands.RejectProposal(order_id):
                self.proposals.remove(order_id)
            case _:
                raise NotImplementedError(f"the desk does not know {type(command).__name__}")

    def _pay_what_waited(self, giver: Giver) -> None:
        """A phone's word that the hopper is full moves no coin. The key at the cabinet then resumes."""
        if giver is Giver.ATTENDANT:
            self._cabinet.entries.hand_back_to_hopper()

    def _payout(self, number: int) -> PayoutRecord:
        payout = self._cabinet.payouts.book.numbered(number)
        assert payout
        return payout
