"""The root helper, with every command that would change the system replaced by one that only takes a note."""

import os
import shutil
import subprocess

import pytest

from firmware.runtime import host
from tests.support.platforms import linux_only
from tests.support.visitor import ROOT

pytestmark = linux_only
FOLDER = ROOT / "systemd"
NOTED = ("date", "hwclock", "touch", "systemctl", "mkdir", "mount", "umount", "rmdir")


@pytest.fixture
def helper(tmp_path):
    """Only the stand-ins and grep are on its PATH."""
    if not (shutil.which("bash") and shutil.which("grep")):
        pytest.skip("needs bash and grep")
    notes = tmp_path / "notes"

    def run(*arguments, request="", **answers):
        notes.write_text("")
        bodies = {name: f'echo "{name} $*" >> {notes}' for name in NOTED} | {"mountpoint": "exit 1"} | answers
        for name, body in (bodies | {"grep": f'PATH="{os.environ["PATH"]}" exec grep "$@"'}).items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        command = ["/bin/bash", FOLDER / "moes-helper.sh", *arguments]
        done = subprocess.run(command, input=request, env={"PATH": tmp_path}, capture_output=True, text=True)
        return done.stdout, notes.read_text().splitlines()

    return run


def test_it_sets_the_clock_restarts_and_switches_off(helper):
    clock = ["date --set=@1800000000", "hwclock --systohc --utc --noadjfile", f"touch {host.CLOCK_MARKS[0]}"]
    assert helper("serve", request="clock 1800000000\n") == ("ok\n", clock)
    assert helper("serve", request="reboot\n") == ("ok\n", ["systemctl --no-block reboot"])
    assert helper("serve", request="poweroff\n") == ("ok\n", ["systemctl --no-block poweroff"])
    assert helper("serve", request="clock 1800000000\n", date="exit 1") == ("", [])


@pytest.mark.parametrize("line", ["", "rescue", "reboot now", "clock", "clock 18000000001", "mount sda1", "x" * 999])
def test_it_does_nothing_else(helper, line):
    assert helper("serve", request=f"{line}\n") == ("refused\n", [])


def test_a_stick_is_mounted_so_that_nothing_on_it_can_run(helper):
    _, (_, mount) = helper("mount", "stick", lsblk="echo")
    assert mount.endswith(f" stick {host.STICK}")
    assert {"noexec", "nosuid", "nodev", "dirsync", "uid=moes"} <= set(mount.split()[4].split(","))


@pytest.mark.parametrize("answers", [{"lsblk": "echo /"}, {"lsblk": "echo /boot/firmware"}, {"mountpoint": "exit 0"}])
def test_the_systems_own_disk_and_a_second_stick_are_left_alone(helper, answers):
    assert helper("mount", "stick", **{"lsblk": "echo"} | answers) == ("", [])


def test_only_the_stick_that_went_is_unmounted(helper):
    assert helper("unmount", "first", findmnt="echo first") == (
        "",
        [f"umount --lazy {host.STICK}", f"rmdir {host.STICK}"],
    )
    assert helper("unmount", "second", findmnt="echo first") == ("", [])


def test_the_units_listen_where_the_cabinet_asks():
    assert f"ListenStream={host.HELPER}\n" in (FOLDER / "moes-helper.socket").read_text()
    assert f"RuntimeDirectory={host.CLOCK_MARKS[0].parent.name}\n" in (FOLDER / "moes-helper@.service").read_text()


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_the_helper_passes_shellcheck():
    subprocess.run(["shellcheck", FOLDER / "moes-helper.sh"], check=True)
