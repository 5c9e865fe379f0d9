"""The files that the installer copies. The installer itself changes a whole system, so no test runs it."""

import configparser
import re
import shutil
import subprocess
import sys

import pytest

from firmware.cli.options import SERVICE_BOOKS
from firmware.config.load import SEARCH_PATH
from firmware.runtime.real import LAST_COUNT_SECONDS
from tests.support.visitor import ROOT, run_moes

FOLDER = ROOT / "systemd"
INSTALLER = (FOLDER / "install.sh").read_text(encoding="utf-8")


def settings(name):
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read(FOLDER / name)
    return parser


SERVICE = settings("moes.service")["Service"]


def test_the_service_is_given_time_to_count_the_last_coins():
    assert int(SERVICE["TimeoutStopSec"]) > LAST_COUNT_SECONDS


@pytest.mark.parametrize(("key", "command"), [("ExecStart", "run"), ("ExecStopPost", "stop-outputs")])
def test_its_commands_exist_and_use_the_places_that_the_tools_do(key, command):
    arguments = SERVICE[key].split()[1:]
    assert arguments == [command, "--config", SEARCH_PATH[-1].as_posix(), "--data", SERVICE_BOOKS.as_posix()]
    assert run_moes(*arguments, "--help").returncode == 0


def test_the_installer_knows_every_file_and_group():
    assert set(re.findall(r"\[([\w@.-]+)\]=/", INSTALLER)) == {each.name for each in FOLDER.iterdir()} - {"install.sh"}
    assert f"DEVICE_GROUPS=({SERVICE['SupplementaryGroups']})" in INSTALLER


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_the_installer_passes_shellcheck():
    subprocess.run(["shellcheck", FOLDER / "install.sh"], check=True)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "moes.service"
    unit.write_text((FOLDER / unit.name).read_text().replace("/opt/moes/current/bin/moes", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert unit.name not in done.stderr
