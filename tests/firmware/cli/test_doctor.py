import json
import os

import pytest

from firmware.controller.settings import load_config
from firmware.money.backups import BackupStore, back_up
from firmware.money.folder import Folder
from firmware.owner.doctor import books, devices, system
from hal.drivers.cctalk.discovery import ACCEPTOR, find
from hal.drivers.cctalk.hopper_verdict import Flags
from hal.drivers.cctalk.probe import Probe
from hal.drivers.registry import boot_lines
from sim.cabinet import VirtualCabinet
from tests.support.pi import MOTOR, pretend_to_be_a_pi
from tests.support.platforms import posix_only
from tests.support.sound_cards import plug_in
from tests.support.visitor import run_moes

DEFAULTS = load_config()


def problems(findings):
    return {each.check: each.text for each in findings if each.state == "problem"}


def greet(cabinet, config=DEFAULTS):
    clock = cabinet.clock
    clock.advance(1)
    return list(devices.coin_devices(config, lambda link: Probe(link, cabinet.wire.open, clock.now, clock.advance)))


def test_coin_devices_are_only_asked_questions():
    cabinet, commands = VirtualCabinet(DEFAULTS), set()
    cabinet.wire.on_request = lambda request: commands.add(request[3])
    assert [each.text for each in greet(cabinet)] == [
        "SIM SR5 answers at address 2.",
        "SIM SCH2-NOENCRYPT answers at address 3.",
    ]
    assert commands == {163, 184, 213, 244, 245, 246}


@pytest.mark.parametrize(
    ("built_with", "cure"),
    [
        ("hopper.address=7", "hopper.address = 7"),
        ("cctalk.checksum=crc16", 'cctalk.checksum = "crc16"'),
        ("hopper.driver=none", "Check its power"),
    ],
)
def test_a_silent_hopper_is_looked_for(built_with, cure):
    assert cure in problems(greet(VirtualCabinet(load_config(None, [built_with]))))["Hopper"]


def test_swapped_addresses_are_noticed():
    swapped = load_config(None, ["hopper.address=2", "acceptor.address=3"])
    assert "belongs to a 'Payout'" in problems(greet(VirtualCabinet(DEFAULTS), swapped))["Acceptor"]


@pytest.mark.parametrize(
    ("flag", "words"), [(Flags.ENCRYPTED, "encryption"), (Flags.PIN_SET, "PIN"), (Flags.OVERCURRENT, "jammed")]
)
def test_the_hoppers_own_flags_are_explained(flag, words):
    cabinet = VirtualCabinet(load_config(None, ["sim.hopper_model=sch3"]))
    cabinet.hopper.flags = int(flag)
    assert words in problems(greet(cabinet))["Hopper"]


def test_coins_that_have_no_value_yet_are_listed():
    cabinet = VirtualCabinet(DEFAULTS)
    cabinet.acceptor.coin_ids = ["EU050A", "EU100A"]
    acceptor = greet(cabinet, load_config(None, ["acceptor.channel_values={2=1}"]))[0]
    assert (acceptor.state, "refused: 1 (EU050A). Set" in acceptor.text) == ("warning", True)


def test_set_up_can_find_an_acceptor_and_its_coins():
    cabinet = VirtualCabinet(load_config(None, ["acceptor.address=12", "cctalk.checksum=crc16"]))
    clock, cabinet.acceptor.coin_ids = cabinet.clock, ["EU050A", "......", "EU100A"]
    found = find(ACCEPTOR, lambda link: Probe(link, cabinet.wire.open, clock.now, clock.advance), DEFAULTS.cctalk)
    assert (found.address, found.link.checksum, found.coins.ids) == (12, "crc16", {1: "EU050A", 3: "EU100A"})


def test_stuck_inputs_are_named_with_their_header_pins(monkeypatch, tmp_path):
    config = load_config(None, MOTOR)
    cabinet = VirtualCabinet(config)
    pretend_to_be_a_pi(monkeypatch, tmp_path, cabinet)
    assert {each.state for each in devices.examine(config, in_use=False)} == {"ok"}
    cabinet.buttons[1].set(True)
    cabinet.coin_line.set(True)
    text = problems(devices.examine(config, in_use=False))["Pins"]
    assert "Button 2 is active at rest (GPIO 6, header pin 31)" in text
    assert "active_low" in text
    assert cabinet.bowl.tray == 0


@posix_only
def test_a_running_cabinet_is_left_alone(moes, monkeypatch, tmp_path):
    assert books.are_held(Folder(tmp_path / "books"))
    (tmp_path / "adapter").touch()
    config = load_config(None, [f"cctalk.port='{tmp_path / 'adapter'}'"])
    lgpio = pretend_to_be_a_pi(monkeypatch, tmp_path / "dev", moes.cabinet)
    lgpio.busy = set(range(28))
    states = {each.check: each.state for each in devices.examine(config, in_use=True)}
    assert states == {
        "GPIO": "ok",
        "Pins": "skipped",
        "LED reels": "ok",
        "ccTalk adapter": "ok",
        "Coin devices": "skipped",
    }
    moes.simulation.close()
    assert not books.are_held(Folder(tmp_path / "books"))


@pytest.fixture
def root(tmp_path, monkeypatch):
    """The files of a Pi on which all is well."""
    if os.name != "posix":
        pytest.skip("needs symbolic links")
    files = {
        "boot/firmware/config.txt": "\r\n".join(["[cm5]", "[all]", *boot_lines(DEFAULTS)]),
        "sys/class/drm/card1-HDMI-A-1/status": "connected\n",
        "sys/class/drm/card1-HDMI-A-2/status": "disconnected\n",
        "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n",
        "sys/class/drm/card1-HDMI-A-1/modes": "1920x1080\n",
        "var/log/journal/1234/system.journal": "",
        "etc/systemd/system/moes.service": "",
        "etc/systemd/system/multi-user.target.wants/other.service": "",
        "proc/cmdline": "console=tty1",
        "run/moes/anything": "",
        **{f"usr/lib/aarch64-linux-gnu/lib{name}": "" for name in ("drm.so.2", "gbm.so.1", "EGL.so.1", "GLESv2.so.2")},
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "etc/systemd/system/multi-user.target.wants/moes.service").symlink_to("../moes.service")
    monkeypatch.setattr("hal.drivers.host.ROOT", tmp_path)
    plug_in(monkeypatch, tmp_path, "hdmi", "")
    (tmp_path / "card1/pcm0p/sub0").mkdir(parents=True)
    (tmp_path / "card1/pcm0p/sub0/status").write_text("state: RUNNING")
    assert {each.state for each in system.examine(DEFAULTS)} == {"ok"}
    return tmp_path


@pytest.mark.parametrize(
    ("name", "text", "check", "words"),
    [
        ("boot/firmware/config.txt", "dtparam=spi=on\n#dtparam=strict_gpiod\ngpio=17=op,dl", "Boot settings", "strict"),
        (
            "boot/firmware/config.txt",
            "dtparam=spi=on\ndtparam=strict_gpiod\n[cm4]\ngpio=17=op,dl",
            "Boot settings",
            "17",
        ),
        ("sys/class/drm/card1-HDMI-A-1/status", "disconnected\n", "Screen", "Plug it in"),
        ("run/moes-reboot-needed", "", "Boot settings", "sudo reboot"),
        ("proc/cmdline", "overlayroot=tmpfs console=tty1", "Card", "throws the books away"),
        ("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n", "Power", "too low"),
        ("usr/lib/aarch64-linux-gnu/libEGL.so.1", None, "Screen", "apt install libegl1"),
        ("etc/systemd/system/multi-user.target.wants/moes.service", None, "Service", "systemctl enable"),
    ],
)
def test_each_flaw_of_the_system_gets_its_cure(root, name, text, check, words):
    if text is None:
        (root / name).unlink()
    else:
        (root / name).write_text(text)
    found = problems(system.examine(DEFAULTS))
    assert list(found) == [check]
    assert words in found[check]


@pytest.mark.parametrize(
    ("name", "text", "check", "words"),
    [
        ("card1/pcm0p/sub0/status", "closed", "Sound", "will be silent: vc4-hdmi-0"),
        ("sys/class/drm/card1-HDMI-A-1/modes", "800x480\n", "Screen", "It has 800x480 pixels"),
        ("etc/systemd/system/moes.service", "[Service]\nPrivateNetwork=yes\n", "Service", "keyboard"),
        ("var/log/journal/1234/system.journal", None, "Log", "lost at each reboot"),
    ],
)
def test_what_only_spoils_the_fun_is_a_warning(root, name, text, check, words):
    if text is None:
        (root / name).unlink()
    else:
        (root / name).write_text(text)
    (found,) = (each for each in system.examine(DEFAULTS) if each.state != "ok")
    assert (found.check, found.state, words in found.text) == (check, "warning", True)


def test_the_books_the_disk_and_the_newest_backup_are_checked(moes, tmp_path):
    folder = Folder(tmp_path / "books")
    backup = back_up(BackupStore(folder, DEFAULTS.books), pytest.fail)
    assert problems(books.examine(folder, DEFAULTS.books)) == {}
    moes.simulation.close()
    for path in (folder.books, backup):
        path.write_bytes(b"")
    found = problems(books.examine(folder, load_config(None, ["books.min_free_mb=1000000000"]).books))
    assert "moes restore" in found["Books"]
    assert "coins are blocked" in found["Disk"]
    assert "emptied" in found["Backups"]


def test_without_the_hardware_it_says_what_is_missing_and_makes_nothing(tmp_path):
    done = run_moes("doctor", "--json", "--data", tmp_path / "books", "--set", f"cctalk.port='{tmp_path / 'gone'}'")
    found = {each["check"]: each for each in json.loads(done.stdout)["findings"]}
    assert done.returncode == 1
    assert "Plug it in" in found["ccTalk adapter"]["text"]
    assert not (tmp_path / "books").exists()
