"""The installer, in a Debian root that boots with its own systemd. It runs on request, as root, and needs the network:

    sudo apt install debootstrap systemd-container
    sudo .venv/bin/python -m pytest -x tests/systemd/in_debian.py

The tests are the steps of one cabinet's life, in order. DEBIAN_ROOT may name a root to copy, in place of debootstrap.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.visitor import ROOT
from tests.systemd.debian import STOCK_BOOT_SETTINGS, Debian, wait_until

RELEASE = "ec0d9ce"
INSTALL = "bash /new/systemd/install.sh"
SETTINGS = '[leds]\ndriver = "none"\n[acceptor]\ndriver = "pulse"\n[hopper]\ndriver = "motor"\n'
VISIT = """
import sys
from pathlib import Path
from tests.support.pi import MOTOR, Bench

def visit():
    if bench.view.state == "tilt":
        yield from bench.clear_tilt()
    yield from bench.insert(int(sys.argv[2]))
    yield from bench.press("leave")
    yield 60

bench = Bench(Path(sys.argv[1]), *MOTOR)
bench.run(visit())
"""


@pytest.fixture(scope="module")
def debian(tmp_path_factory):
    debian = Debian(tmp_path_factory.mktemp("debian") / "root")
    try:
        (debian.folder / "old").mkdir()
        release = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", debian.folder / "old"], input=release, check=True)
        shutil.copytree(ROOT, debian.folder / "new", ignore=shutil.ignore_patterns(".*", "__pycache__"))
        yield debian
    finally:
        debian.power_off()
        shutil.rmtree(debian.folder)


def insert_coins(debian, version, coins):
    """That version plays on virtual parts, with the service's books."""
    debian.run("systemctl stop moes")
    books = debian.folder / "var/lib/moes"
    subprocess.run([sys.executable, "-c", VISIT, books, str(coins)], cwd=debian.folder / version, check=True)
    debian.run("chown -R moes: /var/lib/moes && systemctl start moes")


def running(debian):
    """The installed version's folder, its books' format and the cents taken, once its service plays."""
    wait_until(lambda: "Running" in debian.run("systemctl show moes -p StatusText").stdout, 300)
    debian.run("systemctl is-active moes")
    assert json.loads(debian.run("runuser -u moes -- moes report --json --data /var/lib/moes").stdout)
    with closing(sqlite3.connect(f"file:{debian.folder}/var/lib/moes/books.sqlite?mode=ro", uri=True)) as books:
        (form,) = books.execute("PRAGMA user_version").fetchone()
        (cents,) = books.execute("SELECT sum(cents) FROM entries WHERE movement = 'coin_in'").fetchone()
    debian.run("test -e /opt/moes/current/complete")
    return (
        "new" if (debian.run("test -e /opt/moes/current/systemd", check=False).returncode == 0) else "old",
        form,
        cents,
    )


def sabotage(debian, module, line):
    """Spoils the new version where it is built, and returns the command that mends it."""
    (systemd,) = debian.folder.glob("opt/moes/????????????/systemd")
    (file,) = systemd.parent.glob(f"lib/*/site-packages/firmware/{module}.py")
    with file.open("a") as source:
        source.write(f"{line}\n")
    return f"sed -i '$d' /{file.relative_to(debian.folder)}"


def test_the_release_is_installed_and_takes_coins(debian):
    debian.write("etc/moes/config.toml", SETTINGS)
    debian.run("bash /old/systemd/install.sh")
    insert_coins(debian, "old", 3)
    assert running(debian) == ("old", 2, 300)


def test_an_upgrade_keeps_the_books_and_the_version_before(debian):
    assert "is on Ctrl+Alt+F1" in debian.run(INSTALL).stdout
    assert running(debian) == ("new", 3, 300)
    debian.run("systemctl is-active moes-phone")
    debian.run("runuser -u moes-phone -- test -w /run/moes/phone.sock -a ! -r /var/lib/moes/books.sqlite")
    debian.run("moes wiring --plans /tmp/plans.html")
    findings = json.loads(debian.run("moes doctor --json 2>/dev/null", check=False).stdout)["findings"]
    assert {each["state"] for each in findings if each["check"] in ("Service", "Log", "Books")} == {"ok"}
    debian.run("test -x /opt/moes/previous/bin/moes -a ! -e /opt/moes/on-trial")


def test_a_rollback_before_any_play_brings_back_the_program_its_units_and_its_books(debian):
    assert "The version before is back" in debian.run(f"{INSTALL} --rollback").stdout
    assert running(debian) == ("old", 2, 300)
    debian.run("cmp /old/systemd/moes.service /etc/systemd/system/moes.service")
    debian.run("test -z \"$(find /etc/systemd -name 'moes-trial*' -o -name 'moes-phone*')\"")
    assert "nothing to go back to" in debian.run(f"{INSTALL} --rollback", check=False).stdout


def test_a_version_that_spoils_the_books_is_taken_back_with_them(debian):
    insert_coins(debian, "old", 1)
    spoil = "def audit(books): books.folder.books.write_bytes(b'spoilt'); raise SystemExit(1)"
    mend = sabotage(debian, "money/audit", spoil)
    done = debian.run(INSTALL, check=False)
    assert (done.returncode, "could not open the books. The version before is back" in done.stdout) == (1, True)
    assert running(debian) == ("old", 2, 400)
    debian.run(mend)


def test_a_version_that_cannot_start_is_taken_back(debian):
    mend = sabotage(debian, "runtime/launch", "raise SystemExit(1)")
    done = debian.run(INSTALL, check=False)
    assert (done.returncode, "did not start. The version before is back" in done.stdout) == (1, True)
    assert running(debian) == ("old", 2, 400)
    debian.run(mend)


def test_so_is_one_that_needs_a_reboot_first(debian):
    mend = sabotage(debian, "runtime/launch", "raise SystemExit(1)")
    debian.write("boot/firmware/config.txt", STOCK_BOOT_SETTINGS)
    assert "sudo reboot" in debian.run(INSTALL).stdout
    debian.power_off()
    debian.boot()
    wait_until((debian.folder / "etc/motd.d/moes").exists)
    assert "The version before is back" in debian.run("cat /etc/motd.d/moes").stdout
    assert running(debian) == ("old", 2, 400)
    assert "Failed to start" in debian.run("journalctl -u moes").stdout
    debian.run(mend)


def test_a_rollback_never_drops_play_that_came_after(debian):
    debian.run(INSTALL)
    insert_coins(debian, "new", 2)
    done = debian.run(f"{INSTALL} --rollback", check=False)
    assert (done.returncode, "Somebody has played since the upgrade" in done.stdout) == (1, True)
    assert running(debian) == ("new", 3, 600)


def test_a_version_that_can_read_the_books_is_gone_back_to_with_that_play(debian):
    first = debian.run("readlink /opt/moes/current").stdout
    debian.write("new/firmware/later.py", "")
    debian.run(INSTALL)
    insert_coins(debian, "new", 1)
    assert "keep all that has been played since" in debian.run(f"{INSTALL} --rollback").stdout
    assert (debian.run("readlink /opt/moes/current").stdout, running(debian)) == (first, ("new", 3, 700))


def test_the_cabinet_switches_the_computer_off_through_its_helper_and_the_log_lasts(debian):
    ask = "import socket; s = socket.socket(1); s.connect('/run/moes-helper.socket'); s.send(b'poweroff\\n'); s.recv(9)"
    debian.run(f'runuser -u moes -- python3 -c "{ask}"', check=False)
    assert debian.wait_for_power_off() == 0
    debian.boot()
    assert "Stopped moes.service" in debian.run("journalctl --boot=-1 -u moes").stdout
    assert running(debian) == ("new", 3, 700)


def test_removal_leaves_the_books_the_settings_and_the_motors_guard(debian):
    debian.run(f"{INSTALL} --remove")
    assert not debian.run("find /etc/systemd /etc/udev /usr/local /opt -name '*moes*' ! -name '*.d'").stdout
    debian.run("test -s /var/lib/moes/books.sqlite -a -s /etc/moes/config.toml")
    debian.run("grep -x gpio=17=op,dl /boot/firmware/config.txt")


def test_a_first_install_from_a_recipe_writes_the_boot_settings_once(debian):
    debian.run("rm -r /var/lib/moes /etc/moes")
    debian.write("boot/firmware/config.txt", STOCK_BOOT_SETTINGS)
    assert "Start it with: sudo reboot" in debian.run(f"{INSTALL} --preset bare").stdout
    boot = debian.run("cat /boot/firmware/config.txt").stdout
    ours = boot.removeprefix(STOCK_BOOT_SETTINGS).splitlines()
    assert ours.index("[all]") < ours.index("dtparam=spi=on") < ours.index("core_freq_fixed=1")
    assert "sudo reboot" in debian.run(INSTALL).stdout
    assert debian.run("cat /boot/firmware/config.txt").stdout == boot
