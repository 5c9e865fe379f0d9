"""The files that the installer copies, judged by their own tools. in_debian.py runs the installer itself."""

import configparser
import re
import shutil
import subprocess
import sys

import pytest

from firmware.runtime.real import LAST_COUNT_SECONDS
from tests.support.visitor import ROOT, run_moes

FOLDER = ROOT / "systemd"
SERVICE = configparser.ConfigParser(interpolation=None, strict=False)
SERVICE.read(FOLDER / "moes.service")


def test_the_service_has_time_to_count_the_last_coins():
    assert int(SERVICE["Service"]["TimeoutStopSec"]) > LAST_COUNT_SECONDS


@pytest.mark.parametrize("key", ["ExecStart", "ExecStopPost"])
def test_the_services_commands_exist(key):
    assert run_moes(*SERVICE["Service"][key].split()[1:], "--help").returncode == 0


def test_the_installer_knows_every_file():
    installed = set(re.findall(r"\[([\w@.-]+)\]=/", (FOLDER / "system.sh").read_text(encoding="utf-8")))
    assert installed == {each.name for each in FOLDER.iterdir()} - {"install.sh", "system.sh", "upgrade.sh"}


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_the_installer_passes_shellcheck():
    subprocess.run(["shellcheck", "--external-sources", "--check-sourced", FOLDER / "install.sh"], check=True)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
@pytest.mark.parametrize("name", sorted(each.name for each in FOLDER.glob("*[!@].service")))
def test_systemd_accepts_the_unit(tmp_path, name):
    unit = tmp_path / name
    unit.write_text(re.sub(r"/opt/moes/current/bin/\w+", sys.executable, (FOLDER / name).read_text()))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert name not in done.stderr
