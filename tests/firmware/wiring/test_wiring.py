import html
import json
import re

import pytest
from gpiozero.pins.pi import PiBoardInfo

from firmware.controller.settings import load_config
from firmware.owner.wiring.diagram import draw_diagram
from firmware.owner.wiring.plans import plans_page
from firmware.owner.wiring.table import HEADER, bus_devices, wires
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


def plans(*settings):
    """Each section's text, by its heading."""
    page = plans_page(load_config(None, settings))
    parts = re.split(r"<h2>(.*?)</h2>", page)[1:]
    return {html.unescape(title): body for title, body in zip(parts[::2], parts[1::2], strict=True)}


def labels_beside(svg, text):
    """The labels of a drawing on the same wire as that one, from the left. A pin's number sits just above its wire."""
    found = re.findall(r'<text x="([-\d.]+)" y="([-\d.]+)"[^>]*><tspan[^>]*>([^<]*)', svg)
    labels = sorted((float(x), float(y), html.unescape(label)) for x, y, label in found)
    (level,) = (y for _, y, label in labels if label == text)
    return [label for _, y, label in labels if -12 < y - level < 4]


def test_each_signal_is_drawn_through_the_pins_that_the_data_sheets_pair():
    drawn = plans("pins.lamps=[26,21,22,23,24,25]")
    assert labels_beside(drawn["Lamps"], "1B") == ["GPIO 26 (header pin 37)", "1", "1B", "1C", "18", "Lamp 1"]
    assert labels_beside(drawn["Lamps"], "6B") == ["GPIO 25 (header pin 22)", "6", "6B", "6C", "13", "Lamp 6"]
    assert labels_beside(drawn["Lamps"], "COM") == ["Pi ground and 12 V minus", "9", "GND", "COM", "10"]
    assert labels_beside(drawn["LED reels"], "3A") == ["GPIO 8 (header pin 24)", "9", "3A", "3Y", "8", "LED reels' CS"]


@pytest.mark.parametrize(
    ("settings", "circuits"),
    [
        ((), {"Lamps", "LED reels", "ccTalk plugs"}),
        (
            (*MOTOR, "leds.driver=none", "pins.lamps=none"),
            {"Acceptor's coin line", "Acceptor's enable", "Hopper's motor", "Hopper's exit sensor"},
        ),
        (
            ("hopper.driver=servo", "hopper.servo_sensor_pin=none", "acceptor.driver=none", "leds.driver=ws2812"),
            {"Lamps", "LED reels", "Dispenser's servo"},
        ),
    ],
)
def test_the_plans_hold_the_fitted_parts_and_list_what_they_draw(settings, circuits):
    drawn = plans(*settings)
    assert set(drawn) - {"Parts", "The Pi's header", "First power-on"} == circuits
    assert ("timer" in drawn["First power-on"]) == ("Hopper's motor" in circuits)
    listed = dict(map(reversed, re.findall(r"<td>(\d+)</td><td>([^<]*?)(?: resistor| optocoupler)<", drawn["Parts"])))
    for part in ("PC817", "10 kΩ", "1 kΩ", "330 Ω"):
        assert int(listed.get(part, 0)) == sum(drawn[name].count(f">{part}</tspan>") for name in circuits)


def test_the_checklist_knows_of_the_first_day_and_of_the_door_that_a_test_payout_needs():
    steps = plans()["First power-on"]
    assert steps.index("Later") < steps.index("Clear and resume") < steps.index("door open") < steps.index("First day")
    assert "door" not in plans("pins.door=none")["First power-on"]


def test_plans_are_a_web_page_in_which_the_bars_name_stays_text(tmp_path):
    assert run_moes("wiring", "--set", "bar.name=<b>&", "--plans", tmp_path / "plans.html").returncode == 0
    assert "<h1>Plans for &lt;b&gt;&amp;</h1>" in (tmp_path / "plans.html").read_text(encoding="utf-8")
    assert ".html" in run_moes("wiring", "--plans", tmp_path / "plans.pdf").stderr
