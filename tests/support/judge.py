"""The soak's judge. It shares no code with the cabinet's money: it reads the stored rows with SQL, works the money rule
out again from docs/coins.md, watches every view, and counts coins at the virtual devices."""

import json
import sqlite3
from collections import Counter, deque
from copy import deepcopy
from dataclasses import dataclass, field
from math import inf

from firmware.controller.flows.blackjack.table import CardTable
from hal.interfaces import Ability


class BrokenPromiseError(AssertionError):
    pass


def promise(kept, broken):
    if not kept:
        raise BrokenPromiseError(broken)


@dataclass
class Stay:
    """One visitor's money, in cents."""

    own: int = 0
    gift: int = 0
    borrowed: int = 0
    put_in: int = 0
    reel_wins: int = 0
    own_bet: int = 0
    gift_bet: int = 0
    opening: int = 0
    gift_insurance: int = 0
    opener: str = ""
    terms: object = None

    def bet(self, cents):
        self.opening = self.opening if self.opener else cents
        self.opener = self.opener or ("own" if self.gift < cents <= self.own else "gift")
        from_gift = min(cents, self.gift) if self.opener == "gift" else cents - min(cents, self.own)
        if self.opener == "own" and cents < self.opening:  # a double or a split costs the whole bet
            self.gift_insurance = from_gift
        if from_gift < cents:
            self.borrowed = min(self.borrowed, self.gift + self.gift_bet)
        self.gift, self.gift_bet = self.gift - from_gift, self.gift_bet + from_gift
        self.own, self.own_bet = self.own - (cents - from_gift), self.own_bet + cents - from_gift
        promise(self.own >= 0, "more was staked than the visitor had")

    def end_round(self, game, back, insurance_won=False):
        slots = self.terms.slots
        favours_player = game == "slots" and 4 * slots.triple + 36 * slots.pair >= 24 * slots.stake
        is_own = self.own_bet and not self.gift_bet and not favours_player
        mine = back if is_own else min(back - 3 * self.gift_insurance * insurance_won, self.own_bet)
        self.own, self.gift = self.own + mine, self.gift + back - mine
        self.reel_wins += back - self.own_bet if is_own and game == "reels" else 0
        self.reel_wins = max(0, self.reel_wins)
        self.own_bet, self.gift_bet, self.gift_insurance, self.opener = 0, 0, 0, ""

    def coins(self, pool):
        money = self.terms.money
        cents = self.own + min(max(0, self.gift - self.borrowed), pool * money.coin_value)
        return min(int(cents // money.coin_value), self.cap)

    @property
    def cap(self):
        money = self.terms.money
        if money.cash or money.prize_cap == "none":
            return inf
        return (self.put_in + self.reel_wins) // money.coin_value + money.prize_cap


@dataclass
class Past:
    """What the judge has made of the books so far. A restore takes it back to what it was at the backup."""

    stay: Stay = field(default_factory=Stay)
    seen: Counter = field(default_factory=Counter)  # the last row read of each table
    count: Counter = field(default_factory=Counter)
    results: dict = field(default_factory=dict)
    draws: dict = field(default_factory=dict)
    doubtful: set = field(default_factory=set)
    adds_nothing: bool = False


class Judge:
    def __init__(self, moes):
        self.simulation, self.cabinet = moes.simulation, moes.cabinet
        self.abilities = self.simulation.config.abilities
        self.past, self.totals = Past(), Counter()
        self.books, self.commits, self.state = None, None, {}
        self.shown = Counter()
        self.may_lose = self.power_cuts = self.gone_with_restores = 0
        self.spent, self.spent_at = 0.0, 0.0  # the least that the pool can be short of full
        self.most_spent = 0
        self.unread, self.starts = 0, self.simulation.starts  # stray coins that only the hopper knows of yet
        self.read_books()
        self.start_counting()
        self.simulation.on_view = self.see

    def close(self):
        if self.books:
            self.books.close()
        self.books = self.commits = None

    def remember(self):
        self.note_terms()
        return deepcopy(self.past)

    def go_back(self, past):
        """After a restore."""
        self.gone_with_restores += self.past.count["coins in"] - past.count["coins in"]
        self.past, self.shown = deepcopy(past), Counter()
        self.read_books()
        self.start_counting()
        # Whatever the backup still owed may have been paid since, and only the attendant can know.
        self.excess, self.slack = self.excess + self.owed_now, self.slack - self.owed_now

    def see(self, view):
        if self.simulation.loop.write_failing:
            return
        self.read_books()
        past, count = self.past, self.past.count
        if self.simulation.power_cuts != self.power_cuts:
            # Only a coin that was inside the acceptor, and not yet on the screen, may go with the power.
            self.power_cuts = self.simulation.power_cuts
            self.may_lose = self.cabinet.coins_taken - self.gone_with_restores - self.shown["coins_in"]
        # These are the figures behind the view, whether or not they have been committed.
        saved = self.simulation.context.saved
        for meter, broken in (("coins_in", "a displayed credit was lost"), ("rounds", "a round was undone")):
            promise(saved.meters.lifetime.get(meter, 0) >= self.shown[meter], broken)
            self.shown[meter] = saved.meters.lifetime.get(meter, 0)
        if self.shown["rounds"] != count["rounds"] or self.shown["coins_in"] != count["coins in"]:
            return
        in_a_round = view.state.startswith(("tenzi.throwing", "blackjack.")) and not view.state.endswith(".setup")
        if view.mood in ("visit", "attract"):
            promise(in_a_round or not past.stay.opener, "a round with a stake on it has vanished")
        if view.state == "result" and view.page.scene:
            # The page of Reels is also its set-up, so it follows the next machine and bet.
            result = saved.last.net, saved.last.game != "reels" and view.page.scene.describe(view.words)
            promise(past.results.setdefault(count["rounds"], result) == result, "a round was redrawn")
        elif in_a_round and past.stay.opener:  # a free game may be dropped
            game = saved.games[view.state.partition(".")[0]]
            drawn = list(game.throws if view.state.startswith("tenzi") else game.shoe.on_table)
            before = past.draws.get(count["rounds"], [])
            promise(drawn[: len(before)] == before, "dice or cards were redrawn")
            past.draws = {count["rounds"]: drawn}
        elif view.state == "goodbye" and isinstance(view.page.scene, CardTable):
            hand, dealer = view.page.scene.hands[-1], view.page.scene.dealer
            had_no_turn = (len(dealer.cards), dealer.total) == (2, 21)
            promise(had_no_turn or len(hand.cards) > 2 or hand.total > 11, "Leave stood on eleven or less")
        if view.outcome and past.adds_nothing:
            promise(view.outcome.adds_nothing, "a win that adds nothing was celebrated")

    def read_books(self):
        books = self.simulation.loop.books
        if books.commits == self.commits:
            return
        self.books = self.books or sqlite3.connect(books.folder.books, isolation_level=None)
        self.commits = books.commits
        self.state = json.loads(self.books.execute("SELECT body FROM state").fetchone()[0])
        self._follow_the_money()
        self._read_the_log()

    def note_terms(self):
        """Call it before the settings change. A visit that has moved no money yet is the cabinet's to know of."""
        self.read_books()
        if self.simulation.context.saved.in_visit:
            self.past.stay.terms = self.past.stay.terms or self.latest_settings

    def _new_rows(self, table, columns):
        query = f"SELECT seq, {columns} FROM {table} WHERE seq > ? ORDER BY seq"
        rows = self.books.execute(query, (self.past.seen[table],)).fetchall()
        self.past.seen[table] = rows[-1][0] if rows else self.past.seen[table]
        return [row[1:] for row in rows]

    def _follow_the_money(self):
        past = self.past
        query = """
            SELECT visit, step, kind, round, game, wagered, rounds.net, variant, detail, coins_due FROM steps
            LEFT JOIN rounds ON rounds.number = round LEFT JOIN visits ON visits.number = visit
            WHERE (visit, step) > (?, ?) ORDER BY visit, step
        """
        steps = deque(self.books.execute(query, (past.seen["visit"], past.seen["step"])))
        if steps:
            past.seen["visit"], past.seen["step"] = steps[-1][:2]
        for movement, cents in [*self._new_rows("entries", "movement, cents"), ("end", 0)]:
            self._take_steps_that_move_nothing_in(steps)
            stay = past.stay
            if movement in ("coin_in", "credit", "transfer", "stake", "win"):
                stay.terms = stay.terms or self.latest_settings
            if movement == "stake":
                stay.bet(cents)
            elif movement == "win":
                self._end_round(steps.popleft(), cents)
            elif movement == "transfer":
                promise(steps.popleft()[2] == "transfer", "a transfer is missing from its visit")
                stay.gift, stay.borrowed = stay.gift + cents, stay.borrowed + cents
            elif movement in ("coin_in", "credit"):
                promise(steps.popleft()[2] in ("coin", "credit"), "a coin is missing from its visit")
                promise(
                    movement == "credit" or cents == stay.terms.money.coin_value, "a coin's value changed mid-visit"
                )
                stay.own, stay.put_in = stay.own + cents, stay.put_in + cents
                past.count["coins in"] += movement == "coin_in"
            elif movement == "jackpot_won":
                self.totals["jackpots"] += 1
        promise(not steps, "a round was recorded that had not been staked")

    def _take_steps_that_move_nothing_in(self, steps):
        while steps:
            _, _, kind, _, _, wagered, net, _, _, coins_due = steps[0]
            stay = self.past.stay
            if kind == "leave":
                self._leave(coins_due)
            elif kind == "round" and wagered + net == 0 and wagered == stay.own_bet + stay.gift_bet:
                self._end_round(steps[0], 0)
            else:
                return
            steps.popleft()

    def _end_round(self, step, back):
        _, _, kind, number, game, wagered, net, variant, detail, _ = step
        past, stay = self.past, self.past.stay
        stay.terms = terms = stay.terms or self.latest_settings
        past.count["rounds"] += 1
        self.totals["rounds"] += 1
        promise((kind, number) == ("round", past.count["rounds"]), "a round is missing, or is there twice")
        promise(variant != "void", "a round with a stake on it has vanished")
        promise((wagered, wagered + net) == (stay.own_bet + stay.gift_bet, back), "a round differs from its stakes")
        if game == "slots":
            # Cash that waits on the meter may go on to the owner's latest prizes.
            tables = [terms.slots, *([self.latest_settings.slots] if terms.money.cash else [])]
            prizes = {net for each in tables for net in (each.triple, each.pair, -each.stake)}
            promise(net in prizes or (terms.money.cash and net <= 1500), "a prize changed mid-visit")
        push = deepcopy(stay)
        push.end_round(game, wagered)
        stay.end_round(game, back, detail.partition("\n")[0].endswith("(Blackjack)"))
        past.adds_nothing = net > 0 and push.coins(self._least_pool(terms)) == stay.cap

    def _leave(self, coins):
        stay, now = self.past.stay, self.simulation.now
        stay.terms = terms = stay.terms or self.latest_settings
        money = terms.money
        promise(not stay.opener, "a visit ended with a stake on the table")
        promise(coins >= stay.coins(pool=0), "a visitor's own coins did not come back")
        gifts = max(0, coins - stay.own // money.coin_value)
        self.spent = max(0.0, self.spent - (now - self.spent_at) * money.gift_per_hour / 3600)
        self.spent_at, least = now, self._least_pool(terms)
        if least != inf:
            promise(gifts <= max(0, money.gift_pool - self.spent) + 1e-6, "more was given than the pool held")
            self.spent, self.most_spent = self.spent + gifts, self.most_spent + gifts
        promise(stay.coins(least) <= coins <= stay.coins(inf), "Leave paid other than the rule says")
        self.past.count["due"] += coins
        self.past.stay = Stay(own=stay.own - coins * money.coin_value if money.cash else 0)
        self.totals.update({"visits": 1, "gift coins": gifts, "visits at the pool's limit": coins < stay.coins(inf)})

    def _least_pool(self, terms):
        money = terms.money
        return inf if money.cash or money.gift_pool == "none" else max(0, money.gift_pool - self.most_spent)

    def _read_the_log(self):
        count, settled = self.past.count, 0
        for kind, code, coins, text in self._new_rows("log", "kind, code, coins, text"):
            if kind == "doubt" and code == "hopper":
                count["doubted"] += coins
                # A hopper that counts for itself leaves no excuse, unless the attendant paid without asking it.
                count["slack"] += coins * (Ability.COUNTS_FOR_ITSELF not in self.abilities or "by hand" in text)
            elif kind == "doubt":
                count["pushed out"] += coins * ("pushed out" in text)
            elif kind == "service" and code == "correction":
                found, counted = (int(word.replace(",", "")) for word in text.split() if word[0].isdigit())
                count["corrected"] += found - counted
                count["slack"] += coins
            elif kind == "service" and code in ("handpay", "unclaimed"):
                count["not by the hopper"] += coins
            if kind == "service" and code in ("correction", "handpay"):
                settled += 1
                self.totals[f"{code}s"] += 1
            self.totals["tilts"] += kind == "tilt"
        doubtful = {each["number"] for each in self.payouts if each.get("doubtful")}
        promise(len(self.past.doubtful - doubtful) <= settled, "a doubt lapsed that nobody had settled")
        self.past.doubtful = doubtful

    @property
    def latest_settings(self):
        """The file, with the owner's changes from the menu."""
        return self.simulation.context.standing_config

    @property
    def payouts(self):
        return self.state["accounts"]["payouts"]

    def meter(self, name):
        return self.state["meters"]["lifetime"].get(name, 0)

    def _owed(self, *methods):
        owing = (each for each in self.payouts if each.get("method", "hopper") in methods)
        return sum(each.get("owed_cents", 0) // each["coin_value"] for each in owing)

    @property
    def owed_now(self):
        return self._owed("hopper", "hand")

    @property
    def is_paying(self):
        return bool(self.owed_now or self.state["ticket"])

    @property
    def uncounted(self):
        """Coins in the tray beyond those that the books say are."""
        counted = self.meter("coins_out") - self.meter("coins_short") + self.meter("test_coins_out")
        return self.cabinet.bowl.tray - counted

    def _excess(self):
        """Coins handed out beyond what the judge found due. The payouts' records play no part, but for claims."""
        given = self.cabinet.bowl.tray - self.meter("test_coins_out") + self.past.count["not by the hopper"]
        return given + self._owed("claim") - self.past.count["due"]

    def start_counting(self):
        """The next payout is judged from here."""
        self.excess, self.unasked, self.slack = self._excess(), self.cabinet.bowl.unasked, self.past.count["slack"]
        self.miscount, self.doubted = self.uncounted + self.past.count["corrected"], self.past.count["doubted"]

    def check_at_rest(self):
        if self.simulation.loop.write_failing:
            return
        self.read_books()
        count = self.past.count
        promise(count["coins in"] + self.gone_with_restores <= self.cabinet.coins_taken, "a coin was credited twice")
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
        count = self.past.count
        promise(not self.past.stay.opener, "a stake never ended in a round")
        lost = self.cabinet.coins_taken - self.gone_with_restores - count["coins in"]
        if Ability.HAS_COIN_LINE in self.abilities:
            # Nothing listens to the line while the firmware is down, so a crash can lose a pulse too.
            self.may_lose += self.simulation.starts - 1
        promise(lost <= self.may_lose + count["pushed out"], "a coin vanished without a power cut")
        self.totals["test coins"] = self.meter("test_coins_out")
        self.totals["coins in flight, lost unshown"] = lost
        nets = dict(self.books.execute("SELECT number, net FROM rounds"))
        promise(all(nets[number] == net for number, (net, _) in self.past.results.items()), "a result changed")
