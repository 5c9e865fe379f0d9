"""Random visitors, a meddling attendant, faults and power cuts, under the eye of an independent judge.

To soak a new part, add its settings to CABINETS. To soak a new game, add its steps to GAMES.
"""

import random
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from firmware.controller.restored import after_restore
from firmware.controller.settings import load_config
from firmware.errors import MoesError
from firmware.money.audit import audit, read_books
from firmware.money.backups import BackupStore
from firmware.money.copies import write_copy
from firmware.money.restore import restore
from firmware.runtime.actions import is_offered
from firmware.script.player import Player
from tests.support.judge import BrokenPromiseError, Judge, promise
from tests.support.labs import SureLab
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
MODES = (TOKENS, TOKENS, (*CASH, "money.handpay_above=8"))
CHANGES = ("money.coin_value=2", "money.coin_value=0.5", "slots.triple=12", "money.gift_pool=10", "money.prize_cap=5")
BANKK = "choose check", "choose transfer", "enter 5"
GAMES = (
    ("game slots spins=3", "pull"),
    ("game slots", "rig reels 1 1 1", "pull"),
    ("game blackjack", "pull"),
    ("game blackjack", "rig cards 5 10 6 7", "pull"),
    ("game tenzi dice=2 stake=5", "pull"),
    ("game reels machine=moon coins=3", "pull", "pull"),
    # Own money, insured by the Bankk's.
    (*BANKK, "coin 10", "game blackjack bet=10", "rig cards K A 6 K", "pull", "choose insure"),
)
JACKPOT = ("coin 3", "game reels machine=moon coins=3", "rig line moon moon moon", "pull")


class Trial:
    """One cabinet, the steps played on it, and its judge."""

    def __init__(self, moes, judge, settings, seed):
        self.moes, self.judge, self.settings, self.steps = moes, judge, settings, []
        self.simulation, self.cabinet = moes.simulation, moes.cabinet
        self.command = f"moes script - --seed {seed} " + " ".join(f"--set '{each}'" for each in settings)
        self._player, self._backup = Player(self.simulation, print, None), None
        self._empty_tray()

    def play(self, *steps):
        """Stops at a step that cannot be done, as after a cut has closed its menu. Says whether all were."""
        for step in steps:
            self.steps.append(step)
            try:
                self._player.play(step)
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
        if not (self.judge.is_paying or self.judge.state["tilts"] or self.judge.past.doubtful):
            self._empty_tray()

    def _empty_tray(self):
        self._tray, self._uncounted, self._shaken = self.cabinet.bowl.tray, self.judge.uncounted, False
        self._before = self._happenings()

    def _happenings(self):
        payouts = self.judge.books.execute("SELECT count(*) FROM visits WHERE coins_due").fetchone()[0]
        meddling = [self.judge.totals[each] for each in ("corrections", "restores", "hopper tests")]
        return payouts, meddling

    def shake_a_coin_out(self):
        self.steps.append("# a coin is shaken out of the hopper")
        hopper, self._shaken = self.cabinet.hopper, True
        if hasattr(hopper, "spill"):
            hopper.spill()
        elif hopper and hopper.sensor and self.cabinet.bowl.eject(asked=False):
            hopper.sensor.play([30])
        self.play("wait 2")

    def open_coins_page(self):
        if self.simulation.view.mood == "service" and not self.play("key"):
            return False
        return self.play("key") and (self.simulation.view.state == "service.attend" or self.play("choose coins"))

    def count_the_tray(self, error=0):
        """Where the tray holds one payout, or only strays, an honest count must leave the books right."""
        judge = self.judge
        if not (self.open_coins_page() and is_offered(self.simulation, "correct")):
            return
        (payouts, meddling), starts = self._happenings(), self.simulation.starts
        is_plain = (payouts - self._before[0], self._shaken) in ((1, False), (0, True)) and meddling == self._before[1]
        if not self.play("choose correct") or not self.simulation.view.question:
            return
        if error or not is_plain or len(judge.past.doubtful) != 1:
            self.play(f"enter {max(0, self.simulation.context.navigation.prompt.value + error)}")
            return
        tray, corrections = self.cabinet.bowl.tray, judge.totals["corrections"]
        self.play(f"enter {tray - self._tray}")
        if (starts, tray, corrections + 1) == (
            self.simulation.starts,
            self.cabinet.bowl.tray,
            judge.totals["corrections"],
        ):
            promise(judge.uncounted == self._uncounted, "an honest count of the tray left the books wrong")
            judge.totals["counts checked against the tray"] += 1

    def test_the_hopper(self):
        self.judge.totals["hopper tests"] += 1
        opened = self.play("key") and (self.simulation.view.state != "service.attend" or self.play("choose service"))
        if opened:
            self.play("choose tests", "choose hopper", "press 1")

    def back_up(self):
        if self.simulation.loop.write_failing:
            return
        self.steps.append("# a backup is taken")
        folder = self.simulation.loop.books.folder
        with read_books(folder) as books:
            audit(books)
            write_copy(books, folder.path / "copy")
        self._backup = folder.path / "copy", self.judge.remember()

    def restore(self):
        if not self._backup or self.simulation.loop.write_failing:
            return
        self.steps.append("# the backup is restored")
        (path, past), simulation = self._backup, self.simulation
        simulation.close()
        self.judge.close()
        amend = partial(after_restore, simulation.config.money)
        restore(BackupStore(simulation.loop.books.folder, simulation.config.books), path, None, amend)
        simulation.crash()
        self.judge.go_back(past)
        self.judge.totals["restores"] += 1
        self.play("wait 2")

    def restart_with(self, *changes):
        if self.simulation.loop.write_failing:
            return
        self.steps.append(f"# the next start has {' '.join(changes)}")
        self.judge.note_terms()
        self.simulation.config = load_config(None, (*self.settings, *changes))
        self.judge.totals["changes of settings"] += 1
        self.play("cut")

    def change_in_the_menu(self, change):
        self.judge.note_terms()
        self.judge.totals["changes of settings"] += self.play(f"setting {change.replace('=', ' ')}")

    def recover(self):
        """From any state the attendant can get back to play, through whatever failures are still planned."""
        for _ in range(30):
            self.play("attend")
            view = self.simulation.view
            if view.mood in ("visit", "attract") and not self.judge.is_paying:
                return
        promise(False, "the attendant could not get back to play")

    def finish(self):
        """Leaves, and then shows that the next visitor can play."""
        rounds = None
        for _ in range(30):
            self.recover()
            view = self.simulation.view
            if view.question:
                self.play("press 6")
            elif view.state != "goodbye" or self.simulation.context.saved.in_visit:
                self.play("choose leave")
            elif rounds is not None and self.judge.past.count["rounds"] > rounds:
                self.judge.check_at_the_end()
                with read_books(self.simulation.loop.books.folder) as books:
                    audit(books)
                return
            else:
                rounds = self.judge.past.count["rounds"]
                self.play("coin", "game reels", "pull")
        promise(False, "the next visitor could not play")


@contextmanager
def trial(settings, seed, judge_type=Judge):
    # Memory-backed where there is such a folder: the cuts are simulated, so syncing would only cost time.
    scratch = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with (
        tempfile.TemporaryDirectory(dir=scratch) as folder,
        Visitor.arrive(Path(folder), settings, seed, SureLab()) as moes,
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
        lambda: run.open_coins_page() and run.play("choose handpay", *rng.choice(((), ("press 1",))), "choose ok"): 2,
        lambda: run.shake_a_coin_out() or (rng.random() < 0.5 and run.count_the_tray()): 2,
        lambda: run.cabinet.insert_coin(forced=True) and run.play("wait 1", "press 4"): 1,
        lambda: run.back_up() or run.recover() or run.restore() or run.count_the_tray(error=run.judge.owed_now): 1,
        lambda: run.restart_with(*rng.sample(CHANGES, rng.randint(0, 2))): 2,
        lambda: run.change_in_the_menu(rng.choice(CHANGES[2:])): 1,
        lambda: run.play(f"credit {rng.randint(1, 6)}"): 1,
        lambda: run.count_the_tray(error=-1) or run.play("cut"): 2,
        run.test_the_hopper: 1,
        run.back_up: 2,
        run.restore: 1,
        run.recover: 1,
    }
    rng.choices(list(deeds), list(deeds.values()))[0]()


def random_action(rng, run):
    view = run.simulation.view
    if view.mood == "service":
        return ("key",)
    if view.mood == "tilt":
        return (rng.choice(("attend", "attend", "attend", "coin", "wait 3", "press 4")),)
    if view.question:
        return (f"press {rng.choice((2, 5, 5))}",)
    if view.balances.game < 500 and not run.judge.past.stay.opener and rng.random() < 0.6:
        if view.balances.has_bankk and rng.random() < 0.4:
            return "choose check", "choose transfer", f"enter {rng.choice((5, 10, 20))}"
        return (f"coin {rng.choice((1, 1, 2, 5, 6, 9))}",)
    if rng.random() < 0.2:
        return JACKPOT if rng.random() < 0.01 else rng.choice(GAMES)
    lit = [f"press {number}" for number, key in enumerate(view.keys, 1) if key and key.lit]
    rare = [rng.choice(("door open", "door open", "wait 141"))] if rng.random() < 0.2 else []
    return (rng.choice((*lit, *["pull"] * 6, "coin", *["press 4"] * 3, "wait 1", *rare)),)


def soak_one(kind, seed, actions=100):
    """One cabinet's life, which the kind and the seed decide wholly. Returns what happened."""
    rng = random.Random(seed)
    with trial((*rng.choice(CABINETS[kind]), *rng.choice(MODES), "leds.driver=none"), seed) as run:
        for _ in range(actions):
            if rng.random() < 0.5:
                run.play(random_outage(rng))
            if rng.random() < 0.15:
                run.play(random_fault(rng, run.cabinet))
            is_delicate = run.judge.past.doubtful or run.judge.owed_now or run.judge.past.stay.opener
            if rng.random() < (0.4 if is_delicate else 0.12):
                meddle(rng, run)
            run.play(*random_action(rng, run))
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


def soak(kind, seed, power_cuts, most_failures=1):
    """Runs cabinets of one kind, from that seed on, until this many power cuts have happened."""
    totals, failures = Counter(), []
    while totals["power cuts"] < power_cuts and len(failures) < most_failures:
        this = seed + totals["cabinets"] + len(failures)
        try:
            totals += soak_one(kind, this)
        except BrokenPromiseError as error:
            again = f"python -m tests.benchmarks.soak --kind '{kind}' --seed {this} --cuts 1"
            failures.append(f"{error}\nTo run it again: {again}")
    promise(not failures, "\n\n".join(failures))
    return totals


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
