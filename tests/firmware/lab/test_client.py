import os
import select
import subprocess
import sys
from contextlib import closing
from threading import Event
from threading import enumerate as all_threads

import pytest
from msgspec.structs import replace

from firmware.controller.settings import load_config
from firmware.errors import MoesError
from firmware.lab import cache, client
from firmware.lab.client import LabClient
from firmware.lab.kernel import machine_code
from firmware.lab.night import forecast
from firmware.lab.offers import house_of
from firmware.lab.solution import Solution, cache_key, stored_solution
from firmware.lab.solved import solution_for
from firmware.money.forecast import Habits
from tests.firmware.lab.support import CLASSIC, rules_with

QUICK = rules_with("decks=1 split_to_hands=1")


@pytest.fixture
def lab():
    clients = []
    yield lambda *arguments, **options: clients.append(LabClient(*arguments, **options)) or clients[-1]
    for each in clients:
        each.close()


def wait_until(lab, condition):
    with lab._changed:
        assert lab._changed.wait_for(condition, timeout=120)


def worker_that_runs(monkeypatch, code):
    monkeypatch.setattr(client, "WORKER_COMMAND", (sys.executable, "-c", code))


def test_an_answer_arrives_later_and_is_then_cached(lab, tmp_path):
    first = lab(tmp_path)
    assert (first.solved(QUICK), first.busy, first.version) == (None, True, 0)
    wait_until(first, lambda: not first.busy)
    assert (first.solved(QUICK), first.version) == (solution_for(QUICK), 1)
    second = lab(tmp_path, blocking=True)
    assert second.solved(rules_with("decks=1 split_to_hands=1 cut_card=0")) == first.solved(QUICK)
    assert second._worker is None


def test_a_blocking_trial_repeats_with_its_seed(lab):
    blocking, trials = lab(blocking=True), []
    for seed in (1, 1, 2):
        blocking.start_trial(QUICK, ["basic", "dealer"], seed)
        trials.append(blocking.trial())
    assert trials[0] == trials[1] != trials[2]
    basic, dealer = trials[0].tallies
    assert (basic.strategy, basic.rounds, trials[0].running) == ("basic", 100_000, False)
    assert basic.house_edge_percent + 3 < dealer.house_edge_percent
    blocking.start_trial(QUICK, ["lucky"], 1)
    assert "no strategy 'lucky'" in blocking.trial().error


def test_a_watched_trial_grows_and_can_be_replaced_and_stopped(lab):
    watching = lab()
    watching.start_trial(CLASSIC, ["random"], 1)
    watching.start_trial(CLASSIC, ["dealer"], 1)
    wait_until(watching, lambda: watching.version >= 2)
    assert watching.trial().running
    watching.stop_trial()
    (tally,) = watching.trial().tallies
    assert (tally.strategy, tally.rounds > 20, watching.busy) == ("dealer", True, False)


def test_a_worker_that_dies_is_not_restarted_for_the_same_question(lab, tmp_path, monkeypatch):
    starts = tmp_path / "starts"
    worker_that_runs(monkeypatch, f"open({str(starts)!r}, 'a').write('x'); raise SystemExit(3)")
    cabinet = lab(tmp_path)
    cabinet.solved(QUICK)
    wait_until(cabinet, lambda: not cabinet.busy)
    assert (cabinet.solved(QUICK), cabinet.busy, starts.read_text()) == (None, False, "x")
    cabinet.start_trial(QUICK, ["basic"], 1)
    wait_until(cabinet, lambda: not cabinet.busy)
    assert "stopped" in cabinet.trial().error


@pytest.mark.parametrize("command", [("/no/such/python",), (sys.executable, "-c", "print('noise'); input(); input()")])
def test_a_blocking_client_says_why_it_has_no_answer(lab, tmp_path, monkeypatch, command):
    monkeypatch.setattr(client, "WORKER_COMMAND", command)
    with pytest.raises(MoesError, match="worker"):
        lab(tmp_path, blocking=True).solved(QUICK)


def test_a_worker_that_hangs_holds_nothing_up(lab, tmp_path, monkeypatch):
    worker_that_runs(monkeypatch, "import signal; signal.pause()")
    cabinet = lab(tmp_path)
    for seed in range(1000):  # more than a pipe holds
        cabinet.start_trial(QUICK, ["basic"], seed)
    assert cabinet.solved(QUICK) is None
    cabinet.close()
    assert not cabinet.busy


CABINET = """
import os, sys
from firmware.controller.settings import load_config
from firmware.lab.client import LabClient

lab = LabClient(blocking=True)
lab.start_trial(load_config().blackjack.variants["classic"], ["basic"], 1)
lab.trial()
lab.solved(load_config().blackjack.variants["classic"])
print(lab._worker.pid, "numpy" in sys.modules or "numba" in sys.modules, flush=True)
input()
"""


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="needs Linux")
def test_the_worker_is_niced_and_dies_with_a_cabinet_that_stays_light(tmp_path):
    environment = os.environ | {"NOTIFY_SOCKET": str(tmp_path / "notify")}
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", CABINET], stdin=pipe, stdout=pipe, env=environment) as cabinet:
        worker, is_heavy = cabinet.stdout.readline().split()
        ended = os.pidfd_open(int(worker))
        assert is_heavy == b"False"
        assert os.getpriority(os.PRIO_PROCESS, int(worker)) == 19
        cabinet.kill()
        assert select.select([ended], [], [], 60)[0]
        os.close(ended)


def test_the_worker_cannot_speak_to_systemd(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    worker_that_runs(monkeypatch, f"import os; open({str(tmp_path / 'seen')!r}, 'w').write(' '.join(os.environ))")
    with pytest.raises(MoesError):
        lab(tmp_path, blocking=True).solved(QUICK)
    seen = (tmp_path / "seen").read_text().split()
    assert "MOES_CACHE_DIR" in seen
    assert "NOTIFY_SOCKET" not in seen


@pytest.mark.parametrize("damage", [lambda raw: raw[:200], lambda raw: raw.replace(b'percent":0', b'percent":9')])
def test_a_damaged_solution_is_not_trusted(tmp_path, damage):
    cache.store(tmp_path, cache_key(QUICK, Solution), solution_for(QUICK))
    assert stored_solution(QUICK, tmp_path) == solution_for(QUICK)
    (file,) = (tmp_path / "solved").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert stored_solution(QUICK, tmp_path) is None


def test_an_unwritable_cache_is_harmless(lab, tmp_path):
    (tmp_path / "file").touch()
    assert lab(tmp_path / "file" / "cache", blocking=True).solved(QUICK) == solution_for(QUICK)


def test_where_the_cache_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("CACHE_DIRECTORY", f"{tmp_path / 'service'}{os.pathsep}{tmp_path / 'other'}")
    monkeypatch.setenv("MOES_CACHE_DIR", str(tmp_path / "chosen"))
    assert cache.cache_folder() == tmp_path / "chosen"
    monkeypatch.delenv("MOES_CACHE_DIR")
    assert cache.cache_folder() == tmp_path / "service"
    monkeypatch.delenv("CACHE_DIRECTORY")
    assert "moes" in cache.cache_folder().parts


TRIAL = """
import sys
from firmware.controller.settings import load_config
from firmware.lab.messages import StartTrial
from firmware.lab.trial import play_trial

trials = play_trial(StartTrial(1, load_config().blackjack.variants["classic"], ("dealer", "random"), 1, watched=True))
rounds = [trial.tallies[0].rounds for _, trial in zip(range(34), trials)]
print(rounds[-1] - rounds[-2] > 1000, "numba" in sys.modules)
"""


def test_the_cabinets_trial_never_loads_numba_and_does_without_machine_code_that_is_damaged(tmp_path, monkeypatch):
    cache.store(tmp_path, machine_code._key(), machine_code._stored() or machine_code._compile())
    monkeypatch.setenv("MOES_CACHE_DIR", str(tmp_path))
    assert subprocess.check_output([sys.executable, "-c", TRIAL], text=True).split() == ["True", "False"]
    (code,) = (tmp_path / "solved").iterdir()
    code.write_bytes(code.read_bytes()[:1000])
    assert subprocess.check_output([sys.executable, "-c", TRIAL], text=True).split() == ["False", "False"]


def test_a_late_answer_to_an_earlier_trial_is_not_shown(lab, tmp_path, monkeypatch):
    answers = """
import json
old, new = (json.loads(input()) for _ in range(2))
print(json.dumps({"type": "TrialAnswer", "number": old["number"], "trial": {"error": "stale"}}))
print(json.dumps({"type": "TrialAnswer", "number": new["number"], "trial": {"error": "fresh"}}), flush=True)
input()
"""
    worker_that_runs(monkeypatch, answers)
    cabinet = lab(tmp_path)
    cabinet.start_trial(QUICK, ["basic"], 1)
    cabinet.start_trial(QUICK, ["dealer"], 1)
    wait_until(cabinet, lambda: cabinet.trial().error == "fresh")
    assert cabinet.version == 1


def test_a_forecast_comes_from_the_worker_which_ends_when_it_is_idle(lab, monkeypatch):
    monkeypatch.setattr(client, "IDLE_SECONDS", 0.01)
    cabinet, config, habits = (
        lab(),
        load_config(None, ["money.prize_cap=7", "blackjack.enabled=false"]),
        Habits(hours=2),
    )
    workers = []
    monkeypatch.setattr(
        cabinet, "_listen", lambda *ends, listen=cabinet._listen: (workers.append(ends[0]), listen(*ends))
    )
    for hopper in (100, 101):
        asked = replace(habits, hopper=hopper)
        assert cabinet.forecast(config, asked) is None
        wait_until(cabinet, lambda: not cabinet.busy)
        assert cabinet.forecast(config, asked) == forecast(house_of(config), asked, 2000)
        workers[-1].wait(timeout=120)
    assert len(workers) == 2


def test_a_figure_is_worked_out_once_beside_the_caller():
    asked, go_on = [], Event()

    def double(number):
        asked.append(number)
        go_on.wait()
        return 2 * number

    with closing(LabClient()) as lab:
        assert [lab.work_out(double, 21) for _ in range(2)] == [None, None]
        threads = [each for each in all_threads() if each.name == "lab-figure"]
        go_on.set()
        for thread in threads:
            thread.join()
        assert (lab.work_out(double, 21), asked, lab.version) == (42, [21], 1)
