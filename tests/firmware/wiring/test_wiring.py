import json

import pytest
from gpiozero.pins.pi import PiBoardInfo

from firmware.controller.settings import load_config
from firmware.owner.wiring.diagram import draw_diagram
from firmware.owner.wiring.plan import HEADER, bus_devices, wires
from hal.drivers.registry import boot_lines
from tests.support.pi import MOTOR, PI_5
from tests.support.visitor import run_moes


def test_the_header_matches_gpiozeros():
    names = {"Ground": "GND", "3.3 V": "3V3", "5 V": "5V"}
    header = PiBoardInfo.from_revision(PI_5).headers["J8"].pins
    assert [names.get(pin, f"GPIO{pin}") for pin in HEADER] == [header[number].name for number in range(1, 41)]


def test_every_pin_in_use_is_in_the_table_and_the_diagram():
    config = load_config(None, (*MOTOR, "leds.spi_device=1"))
    table = wires(config)
    assert sorted(wire.gpio for wire in table) == sorted({*range(2, 28)} - {8, 9, 14, 15})
    picture = draw_diagram(table, bus_devices(config), ".svg").decode()
    assert all(f"<!-- {wire.part} -->" in picture for wire in table)
    assert "ccTalk" not in picture


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ((), ["dtparam=spi=on", "core_freq_fixed=1", "gpio=17=op,dl"]),
        (("pins.lever=17", "leds.driver=none"), []),
        ((*MOTOR, "hopper.motor_pin=9", "leds.driver=none"), ["gpio=9=op,dl", "gpio=27=op,dl"]),
    ],
)
def test_boot_settings_hold_the_motor_low_and_never_drive_a_switch(settings, lines):
    assert list(boot_lines(load_config(None, settings))) == ["dtparam=strict_gpiod", *lines]


def test_the_command_follows_the_settings(tmp_path):
    done = run_moes("wiring", "--set", "pins.lever=26", "--json", "--diagram", tmp_path / "w.png")
    lever = json.loads(done.stdout)["pins"][0]
    assert (lever["part"], lever["gpio"], lever["header_pin"]) == ("Lever", 26, 37)
    assert (tmp_path / "w.png").read_bytes().startswith(b"\x89PNG")
    assert run_moes("wiring", "--diagram", tmp_path / "w.doc").returncode == 2
