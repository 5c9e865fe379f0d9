"""What the drivers declare, and what is made of it."""

import os

import pytest

from firmware.config.parsing import default_text, defaults
from firmware.controller.settings import load_config
from firmware.errors import UsageError
from firmware.owner.doctor import devices
from firmware.owner.wiring.table import wires
from firmware.runtime.stop_hook import make_harmless
from hal.drivers import pwm, registry
from hal.interfaces import Ability, HardwareError
from sim import twins
from tests.support.platforms import posix_only
from tests.support.visitor import run_moes

SERVO = ("hopper.driver=servo", "acceptor.driver=none")


@pytest.mark.parametrize(
    ("section", "twin"), [("acceptor", twins.ACCEPTORS), ("hopper", twins.HOPPERS), ("leds", twins.LEDS)]
)
def test_every_choice_of_driver_is_registered_and_has_a_twin(section, twin):
    assert set(registry.SECTIONS[section]) == set(twin)


def test_every_setting_of_a_part_is_read_by_some_driver():
    config = load_config()
    drivers = [kind(section, config) for section, kinds in registry.SECTIONS.items() for kind in kinds.values()]
    sections = {name: keys for name, keys in defaults().items() if name in (*registry.SECTIONS, "pins", "cctalk")}
    assert {key for driver in drivers for key in driver.reads} == {
        f"{name}.{key}" for name, keys in sections.items() for key in keys
    }


@pytest.mark.parametrize(
    ("settings", "has", "lacks"),
    [
        ((), "TAKES_COINS BLOCKS_COINS PAYS_COINS COUNTS_FOR_ITSELF SHOWS_REELS", "HAS_COIN_LINE SHOWS_COLOUR"),
        (("acceptor.driver=pulse", "acceptor.accept_pin=none"), "TAKES_COINS HAS_COIN_LINE", "BLOCKS_COINS"),
        (("hopper.driver=claim",), "ISSUES_CLAIMS", "PAYS_COINS"),
        (("hopper.driver=solenoid", "hopper.sensor_pin=none"), "PAYS_COINS", "SEES_COINS_LEAVE COUNTS_FOR_ITSELF"),
    ],
)
def test_abilities_follow_the_parts(settings, has, lacks):
    names = {ability.name for ability in Ability if ability in load_config(None, settings).abilities}
    assert (set(has.split()) - names, set(lacks.split()) & names) == (set(), set())


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        (("hopper.driver=motor", "hopper.sensor_pin=none"), "Give it a pin"),
        (("hopper.driver=solenoid", "hopper.motor_pin=14"), "burn out the solenoid. Use 17"),
        ((*SERVO, "hopper.servo_pin=26"), "Use 12, 13, 18 or 19"),
        ((*SERVO, "hopper.servo_pin=12"), "already used by the Dispenser's servo"),
        ((*SERVO, "hopper.servo_push_us=1000"), "further from servo_rest_us"),
        ((*SERVO, "hopper.min_pulse_ms=600"), "more than hopper.blocked_ms"),
        (("acceptor.driver=pulse", "acceptor.max_pulse_ms=600"), "more than acceptor.stuck_ms"),
        (("pins.lamps=[20, 21, 22, 23]",), "6 buttons and 4 lamps"),
        (("leds.driver=ws2812", "leds.modules=6"), "at most 5"),
        (("leds.driver=ws2812", "leds.max_milliamps=200"), "Allow at least 292"),
        (("acceptor.channel_values={17=1}",), "Use 1 to 16"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_its_cure(settings, cure):
    with pytest.raises(UsageError, match=cure):
        load_config(None, settings)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (("acceptor.pulses_per_coin=5",), "acceptor.pulses_per_coin"),
        (("leds.driver=ws2812", "leds.spi_hz=100000"), "leds.spi_hz"),
        ((*SERVO, "hopper.sensor_pin=none"), "hopper.sensor_pin: it has no effect, since hopper.driver is servo."),
        ((*SERVO, "hopper.servo_sensor_pin=none", "hopper.blocked_ms=900"), "hopper.blocked_ms"),
        ((*SERVO, "cctalk.checksum=crc16"), "cctalk.checksum"),
        (("acceptor.driver=pulse", "acceptor.channel_values={2=0.50,4=2.00}"), "4 pulses"),
    ],
)
def test_a_setting_that_is_ignored_or_risky_gets_a_word(caplog, settings, words):
    load_config(None, settings)
    assert [words in message for message in caplog.messages] == [True]


def test_a_file_that_lists_every_default_gets_none(caplog, tmp_path):
    (tmp_path / "config.toml").write_text(default_text(), encoding="utf-8")
    load_config(tmp_path / "config.toml", ("hopper.driver=motor", "hopper.empty_seconds=5", "leds.driver=none"))
    assert caplog.messages == []


def test_the_word_reaches_the_terminal_and_the_cabinet_plays():
    done = run_moes("script", "-", "--set", "hopper.empty_seconds=5", "--set", "sim.hopper_model=nri", stdin="coin")
    assert (done.returncode, "hopper.empty_seconds" in done.stderr, "sim.hopper_model" in done.stderr) == (0, 1, 1)


@pytest.mark.parametrize(
    ("settings", "pins", "lines"),
    [
        (SERVO, {"Dispenser's servo": 18, "Dispenser's exit sensor": 17}, {"dtoverlay=pwm,pin=18,func=2"}),
        (("hopper.driver=solenoid", "hopper.motor_pin=26"), {"Dispenser's solenoid": 26}, {"gpio=26=op,dl"}),
        (("leds.driver=ws2812",), {"LED reels' DIN": 10}, {"dtparam=spi=on", "core_freq_fixed=1"}),
    ],
)
def test_the_new_parts_are_in_the_pin_table_and_the_boot_lines(settings, pins, lines):
    config = load_config(None, settings)
    assert pins.items() <= {wire.part: wire.gpio for wire in wires(config)}.items()
    assert lines <= registry.boot_lines(config).keys()
    inputs = {f"gpio={pin.gpio}=op,dl" for pin in registry.pins_in_use(config) if pin.mode != "output"}
    assert not inputs & registry.boot_lines(config).keys()


@pytest.fixture
def sysfs(tmp_path, monkeypatch):
    if os.name != "posix":
        pytest.skip("needs symbolic links")

    def add_chip(number, device, channel=None):
        chip = tmp_path / f"pwmchip{number}"
        (tmp_path / device).mkdir()
        chip.mkdir()
        (chip / "device").symlink_to(tmp_path / device)
        (chip / "export").touch()
        if channel is not None:
            (chip / f"pwm{channel}").mkdir()
            (chip / f"pwm{channel}/enable").write_text("1\n")
        return chip

    monkeypatch.setattr(pwm, "CLASS", tmp_path)
    return add_chip


@posix_only
@pytest.mark.parametrize(
    ("device", "gpio", "channel"), [("fe20c000.pwm", 18, 0), ("3f20c000.pwm", 13, 1), ("1f00098000.pwm", 18, 2)]
)
def test_the_servos_channel_is_found_by_its_controller_and_never_the_fans(sysfs, device, gpio, channel):
    sysfs(0, "1f0009c000.pwm")
    chip = sysfs(2, device, channel)
    pwm.open_pwm(gpio)("period", 20_000_000)
    assert (chip / f"pwm{channel}/period").read_text() == "20000000"


@posix_only
def test_a_channel_is_exported_and_one_that_never_appears_names_the_cure(sysfs, monkeypatch):
    monkeypatch.setattr(pwm, "_UDEV_SECONDS", 0)
    chip = sysfs(0, "1f00098000.pwm")
    with pytest.raises(HardwareError, match=r"install\.sh"):
        pwm.open_pwm(19)("period", 1)
    assert (chip / "export").read_text() == "3"


@posix_only
def test_the_doctor_and_the_stop_hook_know_the_servo(sysfs, tmp_path):
    config = load_config(None, SERVO)
    found = {each.check: each for each in devices.examine(config, in_use=True)}["Dispenser"]
    assert (found.state, "dtoverlay=pwm,pin=18,func=2" in found.text) == ("problem", True)
    make_harmless(lambda: config, tmp_path)
    chip = sysfs(0, "fe20c000.pwm", 0)
    make_harmless(lambda: config, tmp_path)
    assert (chip / "pwm0/duty_cycle").read_text() == "0"
