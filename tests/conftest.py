import gc
import os
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

import firmware.lab  # noqa: F401  It limits NumPy's threads, which it can only do before NumPy loads.
from tests.support.visitor import NoLab, Visitor


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped, as CI does on Linux.")
    parser.addoption("--list-skips", type=Path, help="Write the skipped tests to a file, for `pytest @FILE`.")


def pytest_collection_finish():
    """Spares the garbage collector from walking every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter, config):
    if listing := config.getoption("--list-skips"):
        skipped = terminalreporter.stats.get("skipped", [])
        listing.write_text("".join(f"{report.nodeid}\n" for report in skipped), encoding="utf-8")


def pytest_sessionfinish(session):
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and terminal and terminal.stats.get("skipped"):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """No test reads or writes the developer's own books or caches. Parallel workers share their solutions."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOES_CACHE_DIR", str(shared / "solutions"))
        patch.setenv("XDG_DATA_HOME", str(base / "data"))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(base / "data"))
        # Otherwise each command that a test runs would compile all the source again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(autouse=True)
def quiet_hour(monkeypatch):
    """A simulated cabinet starts at the real time, which might be in a happy hour or at the end of a night."""
    noon = datetime(2025, 3, 5, 12).timestamp()
    monkeypatch.setattr("firmware.runtime.host.time", SimpleNamespace(time=lambda: noon))


@pytest.fixture
def cabinet(tmp_path):
    """Switches on a simulated cabinet, given `section.key=value` settings. Doing so again reopens its books."""
    with ExitStack() as running:

        def switch_on(*settings, seed=1, advisor=None, **options):
            running.close()
            return running.enter_context(
                Visitor.arrive(tmp_path / "books", settings, seed, advisor or NoLab(), **options)
            )

        yield switch_on


@pytest.fixture
def moes(cabinet):
    return cabinet()
