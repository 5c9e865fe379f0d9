"""The soak's judge. It shares no code with the cabinet's money: it reads the stored rows with SQL, holds them to its
own statement of the rule, watches every view, and counts coins at the virtual devices."""

import json
from collections import Counter
from copy import copy

from hal.interfaces import Ability
from tests.support.money_rule import Pool, Stay, limit, promise, slots_net
from tests.support.probe import Probe

NOT_BY_THE_HOPPER = ("by_hand", "unclaimed", "elsewhere")


class Judge:
    def __init__(self, moes):
        self.simulation, self.cabinet = moes.simulation, moes.cabinet
        self.probe = Probe(moes.simulation, moes.folder)
        self.abilities = self.simulation.config.abilities
        self._hopper_keeps_no_count = Ability.COUNTS_FOR_ITSELF not in self.abilities
        self.totals = Counter()  # for the report
        self.count = Counter()  # of what the books have said so far
        self.stay, self.pool = Stay(), Pool()
        self.commits, self.state = None, {}
        self.read_to = Counter()  # the last row read of each table
        self.payouts = {}  # the last row of each, by number
        self.doubtful = set()
        self.shown = Counter()  # meters
        self.offered = 0  # the coins that the screen last said Leave pays
        self.drawn = Counter()  # the cards and throws shown in the open round
        self.last_round = None
        self.may_lose = self.power_cuts = 0
        self.unread, self.starts = 0, self.simulation.starts  # stray coins that only the hopper knows of yet
        self.read_books()
        self.start_counting()
        self.simulation.on_view = self.see

    def close(self):
        self.probe.close()

    # The screen

    def see(self, view):
        if self.probe.writes_fail:
            return
        self.read_books()
        if self.simulation.power_cuts != self.power_cuts:
            # Only a coin that was inside the acceptor, and not yet on the screen, may go with the power.
            self.power_cuts = self.simulation.power_cuts
            self.may_lose = self.cabinet.coins_taken - self.count["coins in"]
        for meter, broken in (("coins_in", "a displayed credit was lost"), ("rounds", "a round was undone")):
            behind_the_view = self.probe.meter_behind_the_view(meter)
            promise(behind_the_view >= self.shown[meter], broken)
            self.shown[meter] = behind_the_view
        if any(self.meter(name) != figure for name, figure in self.shown.items()):
            return  # shown before it was committed, which the next cut will prove
        if self.stay.staked:
            self.drawn |= drawn_in_scene(view.page.scene)
        if view.mood in ("visit", "attract"):
            self._see_the_round(view)
            if not view.motion:
                self._see_the_money(view.balances)

    def _see_the_round(self, view):
        stay, scene = self.stay, view.page.scene
        in_a_round = "." in view.state and not view.state.endswith(".setup")
        promise(in_a_round or not stay.staked, "a round with a stake on it has vanished")
        if view.outcome and self.last_round and view.outcome.stake:
            promise(view.outcome.net == self.last_round["net"], "the screen showed another result than the books")
            promise(view.outcome.adds_nothing or not self.count["adds nothing"], "a useless win was celebrated")
        if view.state == "goodbye" and hasattr(scene, "dealer"):
            hand, dealer = scene.hands[-1], scene.dealer
            had_no_turn = (len(dealer.cards), dealer.total) == (2, 21)
            promise(had_no_turn or len(hand.cards) > 2 or hand.total > 11, "Leave stood on eleven or less")
        if stay.is_free:
            promise(not getattr(scene, "jackpot", None), "free play was shown a jackpot")

    def _see_the_money(self, shown):
        stay = self.stay
        promise(shown.mode == "free" or not stay.is_free, "free play was shown as coin play")
        balance = stay.play_money if shown.mode == "free" else stay.credit
        promise(shown.game == balance - stay.staked, "the screen's balance is not the visitor's")
        self.offered = 0 if stay.staked else shown.leave_coins
        if stay.terms and not (stay.staked or stay.is_free):
            promise(shown.leave_coins == stay.credit // stay.terms.money.coin_value, "credit was not offered in full")

    # The books

    def read_books(self):
        if self.probe.commits == self.commits:
            return
        self.commits, self.state = self.probe.commits, self.probe.stored_state()
        self._follow_the_visits()
        self._follow_the_payouts()

    def note_terms(self):
        """Call it before the settings change. A visit that has moved no money yet is the cabinet's to know of."""
        self.read_books()
        if self.probe.in_visit:
            self._terms()

    def _terms(self):
        self.stay.terms = self.stay.terms or self.probe.latest_settings
        return self.stay.terms

    def _new_rows(self, table):
        rows = self.probe.query(f"SELECT * FROM {table} WHERE seq > ? ORDER BY seq", self.read_to[table])
        if rows:
            self.read_to[table] = rows[-1]["seq"]
        return rows

    def _new_steps(self):
        query = "SELECT * FROM steps WHERE (visit, step) > (?, ?) ORDER BY visit, step"
        steps = self.probe.query(query, self.read_to["visit"], self.read_to["step"])
        if steps:
            self.read_to["visit"], self.read_to["step"] = steps[-1]["visit"], steps[-1]["step"]
        return steps

    def _follow_the_visits(self):
        stay, entries = self.stay, self._new_rows("entries")
        coin_waits = stay.is_free and stay.credit and not (stay.staked or stay.in_tournament)
        moved = Counter()
        for entry in entries:
            moved[entry["movement"]] += entry["cents"]
        stay.staked += moved["stake"]
        steps = self._new_steps()
        for step in steps:
            self._terms()
            self._take_step(step)
        stay = self.stay
        promise(stay.staked >= 0, "a round was recorded that had not been staked")
        promise(not (coin_waits and moved["stake"] and stay.is_free and stay.credit), "a coin did not end free play")
        coins = sum(step["cents"] for step in steps if step["kind"] == "coin")
        promise(coins == moved["coin_in"], "a coin is missing from its visit")

    def _take_step(self, step):
        stay, cents = self.stay, step["cents"]
        value = stay.terms.money.coin_value
        match step["kind"]:
            case "coin":
                promise(cents == value, "a coin's value changed mid-visit")
                stay.credit += cents
                self.count["coins in"] += 1
            case "credit" | "credit_undone":
                stay.give_credit(cents)
                self.totals["credits undone"] += cents < 0
                self.offered = 0
            case "transfer":
                stay.transfer(cents, bool(self.state["tournaments"].get("entrant")))
                self.totals["turns in tournaments"] += stay.in_tournament
            case "round":
                self._end_round(step["round"])
            case "prize":
                promise((stay.play_money + cents) % value == 0, "play money became credit")
                self._end_free_play((stay.play_money + cents) // value)
                self.totals["free plays ended by a coin"] += 1
            case "leave":
                (visit,) = self.probe.query("SELECT coins_due FROM visits WHERE number = ?", step["visit"])
                self._leave(visit["coins_due"])
            case unknown:
                promise(False, f"a step '{unknown}' changed the balance")

    def _end_round(self, number):
        (played,) = self.probe.query("SELECT * FROM rounds WHERE number = ?", number)
        stay, game, wagered, net = self.stay, played["game"], played["wagered"], played["net"]
        facts, money = json.loads(played["facts"]), stay.terms.money
        self.read_to["rounds"] += 1
        self.totals.update(("rounds", f"rounds of {game}"))
        promise(number == self.read_to["rounds"], "a round is missing, or is there twice")
        promise(self.drawn <= drawn_in_record(facts), "dice or cards were redrawn")
        if game == "slots":
            # Cash that waits on the meter may go on to the owner's latest prizes.
            tables = [stay.terms.slots, *([self.probe.latest_settings.slots] if money.cash else [])]
            promise(net in [slots_net(each, facts["reels"], not stay.is_free) for each in tables], "a wrong prize")
        if wagered:
            promise(played["mode"] == ("free" if stay.is_free else "coins"), "a round was booked as the other play")
            self.totals["jackpots"] += bool(facts.get("jackpot"))
            if stay.is_free:
                promise(not facts.get("jackpot"), "free play won a jackpot")
            else:
                self._check_coin_round(played, money)
        at_the_cap = stay.play_money - stay.transferred >= limit(money.prize_cap) * money.coin_value
        self.count["adds nothing"] = stay.is_free and not stay.in_tournament and at_the_cap and net > 0
        stay.end_round(wagered, net)
        self.last_round, self.drawn, self.offered = played, Counter(), 0

    def _check_coin_round(self, played, money):
        self.totals["rounds of coin play"] += 1
        promise(played["net"] <= limit(money.top_prize) * money.coin_value, "a win passed the top prize")
        promise(money.cash or played["net"] % money.coin_value == 0, "part of a token was won or lost")
        promise((played["expected_net"] or 0) <= 0, "coin play offered odds that favour the visitor")

    def _end_free_play(self, prize):
        stay = self.stay
        self.pool.refill(self.simulation.now, self.simulation.starts, stay.terms.money.gift_per_hour)
        is_short = prize * stay.terms.money.coin_value < stay.play_money - stay.transferred
        stay.end_free_play(prize, self.pool)
        promise(stay.credit // stay.terms.money.coin_value >= self.offered, "less was paid than the screen offered")
        self.totals.update({"prize coins": prize, "prizes at their limit": is_short})

    def _leave(self, coins):
        stay = self.stay
        money = stay.terms.money
        promise(not stay.staked, "a visit ended with a stake on the table")
        promise(coins >= stay.credit // money.coin_value, "a visitor's credit was not paid in full")
        self._end_free_play(coins - stay.credit // money.coin_value)
        self.count["due"] += coins
        self.totals["visits"] += 1
        self.stay, self.offered = Stay(credit=stay.credit % money.coin_value if money.cash else 0), 0

    def _follow_the_payouts(self):
        count, notes = self.count, self._new_rows("log")
        by_the_attendant = any(note["kind"] == "service" for note in notes)
        for row in self._new_rows("payouts"):
            before = self.payouts.get(row["number"], Counter())
            self.payouts[row["number"]] = row
            otherwise = sum(row[column] - before[column] for column in NOT_BY_THE_HOPPER)
            corrected = row["corrected"] - before["corrected"]
            released = before["method"] == "held" != row["method"]
            promise(by_the_attendant or not released, "a held debt was released by itself")
            promise(by_the_attendant or not (otherwise or corrected), "a debt was settled by nobody")
            count.update({"not by the hopper": otherwise, "corrected": corrected, "slack": abs(corrected)})
            self.totals["corrections"] += by_the_attendant and bool(corrected)
            self.totals["hand pays"] += row["by_hand"] > before["by_hand"]
            self.totals["hand pays undone"] += row["by_hand"] < before["by_hand"]
            self.totals["held debts released"] += released
        for note in notes:
            self._read_note(note)
        doubtful = {each["number"] for each in self.open_payouts if each.get("doubtful")}
        promise(by_the_attendant or self.doubtful <= doubtful, "a doubt lapsed that nobody had settled")
        self.doubtful = doubtful

    def _read_note(self, note):
        self.totals["tilts"] += note["kind"] == "tilt"
        if note["kind"] != "doubt":
            return
        reason = json.loads(note["facts"])["reason"]
        if reason == "events_lost":
            self.count["pushed out"] += note["coins"]
        elif reason == "paid_while_silent" or (note["code"] == "hopper" and self._hopper_keeps_no_count):
            # A hopper that counts for itself leaves no excuse, unless the attendant paid without asking it.
            self.count["slack"] += note["coins"]

    # Restores

    def remember(self):
        """What a backup taken now holds."""
        self.note_terms()
        return copy(self.stay), self.owed("hopper", "hand", "claim", "held"), copy(self.pool)

    def debts(self):
        """What a restore over readable books must carry over."""
        self.note_terms()
        payouts = [(each.get("claim"), each.get("method"), each.get("owed_cents")) for each in self.open_payouts]
        jackpots = {name: cents for name, cents in self.state["jackpots"].items() if cents}
        return [each for each in payouts if each[-1]], jackpots

    def after_a_readable_restore(self, debts):
        """The money goes on as if nothing had happened, so the judge forgives nothing."""
        self._skip_to_the_end()
        promise(self.debts() == debts, "a restore changed a debt or a jackpot")

    def after_a_blind_restore(self, backup):
        """The books were damaged, so every debt of the backup must be held, and the pool must be empty."""
        stay, owed, pool = backup
        self._skip_to_the_end()
        self.stay, self.offered, self.drawn = Stay(), 0, Counter()
        least = most = owed
        if stay.terms or stay.credit:
            stay.terms = stay.terms or self.probe.latest_settings
            own, change = divmod(stay.credit, stay.terms.money.coin_value)
            least, most = owed + own + stay.prizes(pool)[0], owed + own + stay.prizes(Pool())[1]
            self.stay.credit = change if stay.terms.money.cash else 0
        promise(not self.owed("hopper", "hand", "claim"), "a restore pays by itself")
        promise(least <= self.owed("held") <= most, "a restore forgot a debt, or made one up")
        sizes = [each.money.gift_pool for each in (self.simulation.config, stay.terms or self.simulation.config)]
        self.pool = Pool(min(sizes), max(sizes), self.simulation.now, self.simulation.starts)
        # Coins that only the lost books, or the acceptor, knew of.
        self.count["coins in"] += self.cabinet.coins_taken - self.count["coins in"]
        self.may_lose = self.count["pushed out"] = 0
        self.start_counting()

    def _skip_to_the_end(self):
        self.commits, self.state = self.probe.commits, self.probe.stored_state()
        self.read_to, self.shown, self.last_round = Counter(), Counter(), None
        self._new_steps()
        self._new_rows("entries")
        self._new_rows("log")
        self.payouts = {row["number"]: row for row in self._new_rows("payouts")}
        self.read_to["rounds"] = self.meter("rounds")
        self.doubtful = {each["number"] for each in self.open_payouts if each.get("doubtful")}

    # The coins

    @property
    def open_payouts(self):
        return self.state["accounts"]["payouts"]

    def meter(self, name):
        return self.state["meters"]["lifetime"].get(name, 0)

    def owed(self, *methods):
        owing = (each for each in self.open_payouts if each.get("method", "hopper") in methods)
        return sum(each.get("owed_cents", 0) // each["coin_value"] for each in owing)

    @property
    def owed_now(self):
        return self.owed("hopper", "hand")

    @property
    def is_paying(self):
        return bool(self.owed_now or self.state["ticket"])

    @property
    def uncounted(self):
        """Coins in the tray beyond those that the books say are."""
        counted = self.meter("coins_out") - self.meter("coins_short") + self.meter("test_coins_out")
        return self.cabinet.bowl.tray - counted

    def _excess(self):
        """Coins handed out beyond what the judge found due. Debts that wait for the attendant count as handed out."""
        given = self.cabinet.bowl.tray - self.meter("test_coins_out") + self.count["not by the hopper"]
        return given + self.owed("claim", "held") - self.count["due"]

    def start_counting(self):
        """The next payout is judged from here."""
        self.excess, self.unasked, self.slack = self._excess(), self.cabinet.bowl.unasked, self.count["slack"]
        self.miscount = self.uncounted + self.count["corrected"]

    def check_at_rest(self):
        if self.probe.writes_fail:
            return
        self.read_books()
        count = self.count
        promise(count["coins in"] <= self.cabinet.coins_taken, "a coin was credited twice")
        excess, slack = self._excess() - self.excess, count["slack"] - self.slack
        unasked = self.cabinet.bowl.unasked - self.unasked
        promise(excess <= unasked + slack, "a coin was paid twice")
        if self.is_paying or "hopper-link" in self.state["tilts"]:
            return
        promise(excess >= -slack, "a coin was never paid")
        miscount = self.uncounted + count["corrected"] - self.miscount
        promise(-self.unread - slack - unasked <= miscount <= slack + unasked, "a miscount was not flagged")
        if Ability.COUNTS_FOR_ITSELF in self.abilities:
            # A silent hopper tells of its strays later, unless a restart comes first.
            carried = self.unread * (self.starts == self.simulation.starts)
            self.unread, self.starts = max(0, carried + min(miscount, unasked)), self.simulation.starts
        self.totals["coins miscounted, flagged"] += abs(miscount)
        self.start_counting()

    def check_at_the_end(self):
        promise(not self.stay.staked, "a stake never ended in a round")
        lost = self.cabinet.coins_taken - self.count["coins in"]
        if Ability.HAS_COIN_LINE in self.abilities:
            # Nothing listens to the line while the firmware is down, so a crash can lose a pulse too.
            self.may_lose += self.simulation.starts - 1
        promise(lost <= self.may_lose + self.count["pushed out"], "a coin vanished without a power cut")
        self.totals["coins in flight, lost unshown"] = lost


def drawn_in_scene(scene):
    if hasattr(scene, "dealer"):
        return Counter(laid.card for hand in (scene.dealer, *scene.hands) for laid in hand.cards if laid.card)
    if hasattr(scene, "made"):
        return Counter(each.card for each in scene.cards if each.card)
    if getattr(scene, "thrown", None):
        return Counter([(scene.throws, "".join(map(str, scene.thrown)))])
    return Counter()


def drawn_in_record(facts):
    cards = facts.get("dealt") or facts.get("dealer", [])
    cards += [card for hand in facts.get("hands", ()) for card in hand["cards"]]
    return Counter(cards) + Counter(enumerate(facts.get("throws", ()), 1))
