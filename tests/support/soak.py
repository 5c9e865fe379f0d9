"""Random visitors, a meddling attendant, faults and power cuts, under the eye of an independent judge.

To soak a new part, add its settings to CABINETS. Every game is played as it is first set up; ROUNDS has other ways.
"""

import random
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from firmware.errors import MoesError
from tests.support.judge import Judge
from tests.support.labs import SureLab
from tests.support.money_rule import BrokenPromiseError, promise
from tests.support.probe import GAME_IDS, remembering_the_settings
from tests.support.visitor import CASH, Visitor

CABINETS = {
    "cctalk": [
        (f"sim.hopper_model={hopper}", f"sim.acceptor_model={acceptor}", f"cctalk.checksum={checksum}", echo)
        for hopper in ("sch2", "sch3", "flow", "alberici")
        for acceptor in ("sr5", "sr3", "x6")
        for checksum in ("simple", "crc16")
        for echo in ("cctalk.echo=true", "cctalk.echo=false")
    ],
    "motor": [
        ("hopper.driver=motor", f"sim.hopper_model={model}", f"acceptor.driver={acceptor}")
        for model in ("nri", "cube")
        for acceptor in ("pulse", "cctalk")
    ],
    "dispenser": [
        (f"hopper.driver={driver}", "acceptor.driver=pulse", *sensor)
        for driver, pin in (("solenoid", "sensor_pin"), ("servo", "servo_sensor_pin"))
        for sensor in ((), (f"hopper.{pin}=none",))
    ],
    "no hopper": [(f"hopper.driver={driver}", "acceptor.driver=pulse") for driver in ("claim", "claim", "none")],
}
# A pool this small and quick is emptied and refilled within one cabinet's life.
TOKENS = ("money.gift_pool=40", "money.gift_per_hour=120", "money.prize_cap=25")
MODES = (TOKENS, (*TOKENS, "money.top_prize=none"), (*CASH, "money.handpay_above=8", "money.top_prize=none"))
IN_THE_MENU = ("slots.triple=12", "slots.coin_triple=10", "money.gift_pool=10", "money.prize_cap=5")
CHANGES = ("money.coin_value=2", "money.coin_value=0.5", "money.top_prize=20", *IN_THE_MENU)
STORMS = (0, 0, 2, 5, 20, 40)  # how many more failures may follow one
BANKK = "choose check", "choose transfer", "enter 10"
ROUNDS = (
    *((f"game {game}", "pull") for game in GAME_IDS),
    ("game slots spins=3", "pull"),
    ("game slots", "rig reels 1 1 1", "pull"),
    ("game slots", "rig reels 1 1 1", "pull"),
    ("game blackjack", "rig cards 5 10 6 7", "pull"),
    ("game blackjack", "rig cards 8 6 8 K", "pull", "coin 6", "choose split"),
    ("game blackjack", "rig cards K A 6 K", "pull", "coin 3", "choose insure"),
    ("game tenzi dice=2 stake=5", "pull"),
    ("game reels machine=moon coins=3", "pull", "pull"),
)
JACKPOT = ("game reels machine=moon coins=3", "rig line moon moon moon", "pull")


class Trial:
    """One cabinet, the steps played on it, and its judge."""

    def __init__(self, moes, judge, settings, seed):
        self.moes, self.judge, self.probe, self.steps = moes, judge, judge.probe, []
        self.simulation, self.cabinet = moes.simulation, moes.cabinet
        self.settings = self._file = settings
        self.command = f"moes script - --seed {seed} " + " ".join(f"--set '{each}'" for each in settings)
        self._copy, self._backup = moes.folder.parent / "copy.sqlite", None
        self._empty_tray()

    def play(self, *steps):
        """Stops at a step that cannot be done, as after a cut has closed its menu. Says whether all were."""
        for step in steps:
            self.steps.append(step)
            try:
                self.moes(step)
            except MoesError as error:
                if "The books" in str(error):
                    raise
                self.steps[-1] = f"# not done: {step}"
                self.simulation.rest()
                return False
            if step == "pull":
                self.simulation.chance.draws.clear()  # what was rigged for a refused round
            self._look()
        return True

    def _look(self):
        self.judge.check_at_rest()
        if not (self.judge.is_paying or self.judge.state["tilts"] or self.judge.doubtful):
            self._empty_tray()

    def _empty_tray(self):
        self._tray, self._uncounted, self._shaken = self.cabinet.bowl.tray, self.judge.uncounted, False
        self._before = self._happenings()

    def _happenings(self):
        payouts = sum(row["visit"] > 0 for row in self.judge.payouts.values())
        meddling = [self.judge.totals[each] for each in ("corrections", "restores", "hopper tests", "undos")]
        return payouts, meddling

    def shake_a_coin_out(self):
        self.steps.append("# a coin is shaken out of the hopper")
        hopper, self._shaken = self.cabinet.hopper, True
        if hasattr(hopper, "spill"):
            hopper.spill()
        elif hopper and hopper.sensor and self.cabinet.bowl.eject(asked=False):
            hopper.sensor.play([30])
        self.play("wait 2")

    def open_the_menu(self):
        return (self.simulation.view.mood != "service" or self.play("key")) and self.play("key")

    def open_coins_page(self):
        """After a tilt, the key opens a page that has its options."""
        return self.open_the_menu() and (self.probe.offers("resume") or self.play("choose coins"))

    def count_the_tray(self, error=0):
        """Where the tray holds one payout, or only strays, an honest count must leave the books right."""
        judge = self.judge
        if not (self.open_coins_page() and self.probe.offers("correct")):
            return
        (payouts, meddling), starts = self._happenings(), self.simulation.starts
        is_plain = (payouts - self._before[0], self._shaken) in ((1, False), (0, True)) and meddling == self._before[1]
        if not self.play("choose correct") or not self.simulation.view.question:
            return
        if error or not is_plain or len(judge.doubtful) != 1:
            counted = int(self.simulation.view.page.scene.value.replace(",", ""))
            self._enter(max(0, counted + error))
            return
        tray = self.cabinet.bowl.tray
        is_entered = self._enter(tray - self._tray) and not (judge.doubtful or self.probe.writes_fail)
        if is_entered and (starts, tray) == (self.simulation.starts, self.cabinet.bowl.tray):
            promise(judge.uncounted == self._uncounted, "an honest count of the tray left the books wrong")
            judge.totals["counts checked against the tray"] += 1

    def _enter(self, number):
        """Says yes if asked whether the number is meant."""
        entered = self.play(f"enter {number}")
        is_asked = "ok" in self.simulation.view.options and not self.simulation.view.question
        return entered and (not is_asked or self.play("choose ok"))

    def test_the_hopper(self):
        self.judge.totals["hopper tests"] += 1
        if self.open_the_menu() and (not self.probe.offers("resume") or self.play("choose service")):
            self.play("door open", "choose tests", "choose hopper", "press 1")

    def settle_a_debt(self, *presses):
        """Button 1 goes to the next debt, 3 cancels a claim or releases a held debt, and 5 says that it is paid."""
        if self.open_coins_page() and self.play("choose handpay"):
            self.play(*(f"press {button}" for button in presses))

    def start_a_tournament(self, game_presses):
        games = ["choose game"] * game_presses
        if self.open_the_menu():
            self.play("choose tournament", "choose rounds", "enter 3", *games, "choose start", "key")

    def end_the_tournament(self):
        if self.judge.state["tournaments"].get("running") and self.open_the_menu():
            self.play("choose tournament", "choose end", "choose ok", "key")

    def undo(self):
        self.judge.totals["undos"] += self.play("undo")

    def back_up(self):
        if not self.probe.writes_fail:
            self.steps.append("# a backup is taken")
            self.probe.back_up(self._copy, self._file)
            self._backup = self.judge.remember()

    def restore(self, damaged=False):
        if not self._backup or self.probe.writes_fail:
            return
        self.steps.append(f"# the backup is restored over {'damaged' if damaged else 'readable'} books")
        debts = self.judge.debts()
        self.probe.restore(self._copy, self._file, damaged)
        if damaged:
            self.judge.after_a_blind_restore(self._backup)
            self._backup = None
        else:
            self.judge.after_a_readable_restore(debts)
        self.judge.totals.update(("restores", f"restores over {'damaged' if damaged else 'readable'} books"))
        self.play("wait 2")

    def restart_with(self, *changes):
        if self.probe.writes_fail:
            return
        self.steps.append(f"# the next start has {' '.join(changes)}")
        self.judge.note_terms()
        self._file = (*self.settings, *changes)
        self.probe.use_at_the_next_start(self._file)
        self.judge.totals["changes of settings"] += 1
        self.play("cut")

    def change_in_the_menu(self, change):
        self.judge.note_terms()
        self.judge.totals["changes of settings"] += self.play(f"setting {change.replace('=', ' ')}")

    def recover(self):
        """From any state the attendant can get back to play, through whatever failures are still planned."""
        for _ in range(30):
            self.play("attend")
            if "hopper-empty" in self.judge.state["tilts"]:
                self.play("refill 1000")
            view = self.simulation.view
            if view.mood in ("visit", "attract") and not self.judge.is_paying:
                return
        promise(False, "the attendant could not get back to play")

    def finish(self):
        """Leaves, and then shows that the next visitor can play."""
        rounds = None
        if self._file != self.settings:
            self.restart_with()  # some changes leave few stakes on offer
        for _ in range(30):
            self.recover()
            self.end_the_tournament()
            view = self.simulation.view
            if view.question:
                self.play("press 6")
            elif view.state != "goodbye" or self.probe.in_visit:
                self.play("choose leave")
            elif rounds is not None and self.judge.totals["rounds"] > rounds:
                self.judge.check_at_the_end()
                self.back_up()  # for its audit
                return
            else:
                rounds = self.judge.totals["rounds"]
                self.play("coin 10", "game slots", "pull", "game reels", "pull")
        promise(False, "the next visitor could not play")


@contextmanager
def trial(settings, seed, judge_type=Judge):
    # Memory-backed where there is such a folder: the cuts are simulated, so syncing would only cost time.
    scratch = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with (
        remembering_the_settings(),
        tempfile.TemporaryDirectory(dir=scratch) as folder,
        Visitor.arrive(Path(folder, "books"), settings, seed, SureLab()) as moes,
        closing(judge_type(moes)) as judge,
    ):
        running = Trial(moes, judge, settings, seed)
        try:
            yield running
        except Exception as error:
            script = "\n".join((*running.steps, "show"))
            raise BrokenPromiseError(f"{error}. The steps:\n{running.command} <<'END'\n{script}\nEND") from error


def random_outage(rng):
    moment = rng.choice(("before commit", "after commit", "after exchange", "after ms"))
    count = rng.randint(1, {"after exchange": 60, "after ms": 3000}.get(moment, 5))
    return f"{rng.choice(('cut', 'cut', 'crash'))} {moment} {count}"


class Storms:
    """Follows some failures with more, aimed at the first moments after each restart, while the cabinet recovers."""

    def __init__(self, rng, run):
        self._rng, self._run = rng, run
        self._starts, self.left = run.simulation.starts, 0
        run.simulation.on_view = self._see

    def _see(self, view):
        run, rng = self._run, self._rng
        run.judge.see(view)
        if self._starts != run.simulation.starts and self.left:
            self.left -= 1
            moment = rng.choice((*("after ms",) * 4, "before commit", "after commit"))
            count = rng.randint(1, rng.choice((50, 400, 1200)) if moment == "after ms" else 2)
            step = f"{'crash' if rng.random() < 0.1 else 'cut'} {moment} {count}"
            run.steps.append(f"# on restarting: {step}")
            run.moes(step)
        self._starts = run.simulation.starts


def random_fault(rng, cabinet):
    coins = rng.randint(0, 6)
    faults = [f"fault stall {rng.choice((100, 500, 1500))}", "fault write 3"]
    if cabinet.hopper:
        faults += [f"fault {kind} {coins}" for kind in ("jam", "empty", "reset", "cut")]
        faults += [f"fault overrun {rng.randint(1, 5)}"]
    if cabinet.wire.devices:
        faults += [f"fault drop {command}" for command in (167, 167, 167, 166, 168, 229, 160, 164, 231, 242)]
        faults += [f"fault ignore {rng.choice((167, 168, 228, 229))}", f"fault unplug {rng.choice((0.3, 2, 6))}"]
    return rng.choice(faults)


def meddle(rng, run):
    """Something that the attendant or the owner may do at any moment, whoever is playing."""
    deeds = {
        lambda: run.count_the_tray(): 6,
        lambda: run.count_the_tray(error=rng.choice((-2, -1, 1, run.judge.owed_now or 3))): 3,
        lambda: run.settle_a_debt(*rng.choice(((5,), (5,), (1, 5), (3,), (3, 5)))): 3,
        lambda: run.settle_a_debt(rng.choice((3, 5))) or run.undo(): 1,
        lambda: run.play(f"refill {rng.choice((5, 100))}"): 1,
        lambda: run.shake_a_coin_out() or (rng.random() < 0.5 and run.count_the_tray()): 2,
        lambda: run.cabinet.insert_coin(forced=True) and run.play("wait 1", "press 4"): 1,
        lambda: run.back_up() or run.recover() or run.restore(damaged=rng.random() < 0.5): 1,
        lambda: run.restart_with(*rng.sample(CHANGES, rng.randint(0, 2))): 2,
        lambda: run.change_in_the_menu(rng.choice(IN_THE_MENU)): 1,
        lambda: run.play(f"credit {rng.randint(1, 6)}"): 1,
        lambda: run.count_the_tray(error=-1) or run.play("cut"): 2,
        run.test_the_hopper: 1,
        run.back_up: 2,
        lambda: run.restore(damaged=rng.random() < 0.5): 2,
        lambda: run.play(f"credit {rng.randint(1, 6)}", *rng.choice(((), ("pull",)))) and run.undo(): 1,
        run.undo: 3,
        lambda: run.start_a_tournament(rng.randrange(4)): 0.5,
        run.recover: 1,
    }
    rng.choices(list(deeds), list(deeds.values()))[0]()


def random_action(rng, run):
    view = run.simulation.view
    if view.mood == "service":
        return ("key",)
    if view.mood == "tilt":
        return (rng.choice(("attend", "attend", "attend", "coin", "wait 3", "press 4")),)
    if "sign-in" in view.options:
        if rng.random() < 0.15:
            run.end_the_tournament()
        return "choose sign-in", f"enter {rng.choice('ABCDE')}"
    if view.question:
        return (f"press {rng.choice((2, 5, 5))}",)
    if view.balances.game < 500 and not run.judge.stay.staked and rng.random() < 0.6:
        if "check" in view.options and rng.random() < 0.6:
            return "choose check", "choose transfer", f"enter {rng.choice((5, 10, 20))}"
        return (f"coin {rng.choice((1, 1, 2, 5, 6, 9))}",)
    if rng.random() < 0.2:
        return JACKPOT if rng.random() < 0.01 else rng.choice(ROUNDS)
    lit = [f"press {number}" for number, key in enumerate(view.keys, 1) if key and key.lit]
    rare = [rng.choice(("door open", "door open", "wait 141"))] if rng.random() < 0.2 else []
    return (rng.choice((*lit, *["pull"] * 6, "coin", *["press 4"] * 3, "wait 1", *rare)),)


def soak_one(kind, seed, actions=100):
    """One cabinet's life, which the kind and the seed decide wholly. Returns what happened."""
    rng = random.Random(seed)
    with trial((*rng.choice(CABINETS[kind]), *rng.choice(MODES), "leds.driver=none"), seed) as run:
        run.play(*rng.choice(((), ("refill 30",), ("refill 1000",), ("refill 1000",))))
        storms = Storms(rng, run)
        for _ in range(actions):
            if rng.random() < 0.5:
                storms.left = rng.choice(STORMS)
                run.play(random_outage(rng))
            if rng.random() < 0.15:
                run.play(random_fault(rng, run.cabinet))
            is_delicate = run.judge.doubtful or run.judge.owed_now or run.judge.stay.staked
            if rng.random() < (0.4 if is_delicate else 0.12):
                meddle(rng, run)
            run.play(*random_action(rng, run))
        storms.left = 0
        run.play("wait 4")
        run.finish()
        simulation, bowl = run.simulation, run.cabinet.bowl
        counted = {
            "cabinets": 1,
            "power cuts": simulation.power_cuts,
            "crashes": simulation.starts - 1 - simulation.power_cuts - run.judge.totals["restores"],
            "coins in": run.cabinet.coins_taken,
            "coins out": bowl.tray,
            "coins out unasked": bowl.unasked,
        }
        return Counter(counted) + run.judge.totals


def cut_at_every(moment, failure, settings, judge_type=Judge):
    """Plays one visit again and again, failing at its first such moment, then its second, and so on."""
    visit = ("coin 5", "rig reels 1 1 2", "pull", "press 4")
    for count in range(1, 10_000):
        with trial((*settings, *CASH), count, judge_type) as run:
            run.play(*visit[:3] if moment == "after exchange" else (), f"{failure} {moment} {count}")
            run.play(*visit[3:] if moment == "after exchange" else visit)
            if run.simulation.outages.pending:
                return count - 1
            run.recover()
            run.play("press 4")
            run.recover()
            run.judge.check_at_the_end()
    raise AssertionError("the visit never ended")
