"""The set-up, on a virtual cabinet that is wired unlike anything in its settings."""

from dataclasses import replace

import pytest

from firmware.controller.settings import load_config
from firmware.errors import MoesError, UsageError
from firmware.money.folder import Folder
from firmware.runtime import launch
from firmware.runtime.setup.session import Setup, is_new
from firmware.runtime.setup.store import CabinetSettings
from firmware.runtime.systemd import Systemd
from hal.drivers import pi
from hal.drivers.clock import start_task
from sim.cabinet import VirtualCabinet
from sim.cctalk.acceptor import COIN_SETS
from sim.pins import VirtualPin
from tests.support.pi import Bench, VirtualTime, pretend_to_be_a_pi, write_system_file
from tests.support.visitor import run_moes

ODD_PINS = ("pins.buttons=[26,21,4,2,18]", "pins.lever=5", "pins.key=22", "pins.door=16", "pins.lamps=none")
ODD_DEVICES = (
    "hopper.address=7",
    "acceptor.address=12",
    "cctalk.checksum=crc16",
    "leds.rotate=180",
    "leds.mirror=true",
)
ENCODER = (
    *("controls.driver=usb", 'controls.buttons=["joy3","joy1","x","leftctrl"]', "controls.lever=none"),
    *("controls.key=joy9", "controls.coin=code 704", "acceptor.driver=usb", "hopper.driver=claim", "leds.driver=none"),
)


class Builder:
    """Someone at a cabinet that is `wired` so, who knows it only by its screen. Actions yield seconds to wait."""

    closed = False

    def __init__(self, folder, *wired, has_pins=True):
        self.truth = load_config(None, wired)
        self.cabinet = VirtualCabinet(self.truth)
        self.wires = self.cabinet.wires if has_pins else replace(self.cabinet.wires, pins=None)
        (folder / "config.toml").touch()
        self.settings = CabinetSettings(folder / "config.toml", (), folder / "books")
        self.view, self.screens = None, []

    def show(self, view, _now):
        self.view = view

    def close(self):
        pass

    def open_monitor(self, config):
        self.screens.append(config.screen.rotate)
        return self

    def run(self, actions, asked_for=False):
        done, clock = [], VirtualTime(self.cabinet.clock)

        def person():
            yield 1
            yield from actions
            done.append(True)

        start_task(self.cabinet.clock, person())
        Setup(self.settings, self.wires, clock, self.open_monitor).run(asked_for=asked_for)
        self.cabinet.clock.advance(1)
        assert done
        return self.settings.read()

    def tap(self, contact, when):
        for _ in range(100):
            if when in self.view.page.title:
                contact.tap()
                yield 0.4
                return
            yield 0.5
        pytest.fail(f"never asked {when!r}, only {self.view.page}")

    def choose(self, label, when):
        while when not in self.view.page.title or not any(self.view.keys):
            yield 0.5
        if label not in [key and key.label for key in self.view.keys]:
            yield from self.tap(self.cabinet.buttons[-1], when)
        yield from self.tap(self.cabinet.buttons[[key and key.label for key in self.view.keys].index(label)], when)

    def press_buttons(self):
        for number, button in enumerate(self.cabinet.buttons, 1):
            yield from self.tap(button, f"Press button {number}")
        if len(self.cabinet.buttons) < 6:
            yield from self.choose("No more", "Press button")


@pytest.fixture(autouse=True)
def a_pi_with_spi_and_less_patience(monkeypatch, tmp_path):
    monkeypatch.setattr("firmware.runtime.setup.interview.PATIENCE_SECONDS", 15)
    monkeypatch.setattr("hal.drivers.host.DEV", tmp_path)
    monkeypatch.setattr("hal.drivers.host.ROOT", tmp_path)
    (tmp_path / "spidev0.0").touch()


def upright(cabinet):
    """Reads the first reel: a 1 has its flag on the left, and its foot below."""
    rows = ["".join(".#"[lit] for lit in row) for row in cabinet.leds.lit(0)]
    rows = [row for row in rows if "#" in row]
    return len(rows) > 5 and rows[-1].count("#") > 3 and rows[1].index("#") < rows[0].index("#")


def test_it_learns_odd_pins_devices_coins_and_leds_and_drives_no_pin(tmp_path, monkeypatch):
    builder = Builder(tmp_path, *ODD_PINS, *ODD_DEVICES)
    cabinet, touched = builder.cabinet, []
    cabinet.acceptor.coin_ids = COIN_SETS["euros"][-3:]
    monkeypatch.setattr(VirtualPin, "output_with_state", lambda *_: pytest.fail("a pin was driven"))
    for pin in (17, 27, 14, 10):
        monkeypatch.setattr(cabinet.header.pin(pin), "input_with_pull", touched.append)

    def actions():
        yield from builder.tap(cabinet.lever, "Press any button")
        yield from builder.press_buttons()
        yield from builder.tap(cabinet.buttons[2], "Pull the lever")
        assert builder.view.notice == "That one is taken: button 3."
        yield from builder.tap(cabinet.lever, "Pull the lever")
        yield from builder.tap(cabinet.key, "Turn the attendant's key")
        for is_open in (True, False):
            cabinet.set_door(is_open=is_open)
            yield 0.5
        for label in ("Turn", "Upright"):
            yield from builder.choose(label, "Screen")
        for label in ("MAX7219", "3", "Turn", "Turn"):
            yield from builder.choose(label, "LED reels")
            assert not upright(cabinet)
        yield from builder.choose("Mirror", "LED reels")
        assert upright(cabinet)
        yield from builder.choose("Upright", "LED reels")
        for coin, label in (("EU050A", "Refuse it"), ("EU100A", "$1.00"), ("EU200A", "$2.00")):
            yield from builder.choose(label, coin)
        yield from builder.choose("Save", "Is this your cabinet?")

    learned = builder.run(actions())
    assert learned == load_config(
        None, [*ODD_PINS, *ODD_DEVICES, "screen.rotate=90", "acceptor.channel_values={1=0, 2=1, 3=2}"]
    )
    assert (touched, builder.screens) == ([], [0, 90])
    assert not is_new(builder.settings)


def test_a_laptop_with_an_encoder_becomes_a_cabinet(tmp_path):
    write_system_file("sys/class/drm/card0-eDP-1/modes", "1920x1200\n1280x720\n")
    builder = Builder(tmp_path, *ENCODER, has_pins=False)
    cabinet = builder.cabinet

    def actions():
        yield from builder.press_buttons()
        yield from builder.choose("No lever", "Pull the lever")
        yield from builder.tap(cabinet.key, "key")
        yield from builder.choose("No switch", "door")
        yield from builder.choose("Upright", "Screen")
        yield from builder.choose("Coin switch", "Which acceptor?")
        yield from builder.tap(cabinet.coin_line, "Insert a coin")
        yield from builder.choose("Claims", "Which hopper?")
        yield from builder.choose("Save", "Is this your cabinet?")

    learned = builder.run(actions(), asked_for=True)
    found = ("controls.device=DragonRise Inc. Generic USB Joystick", "screen.size=[1214,759]")
    assert learned == load_config(None, [*ENCODER, *found])


def test_ws2812_panels_stay_dark_while_the_core_clock_is_not_fixed(tmp_path):
    builder = Builder(tmp_path, "leds.driver=ws2812")
    builder.settings.file.write_text('[leds]\ndriver = "ws2812"')
    builder.cabinet.header.spi_speed = 0.4
    builder.run(())
    assert not any(builder.cabinet.leds.levels)


def test_a_hopper_on_pins_is_taken_only_once_its_outputs_are_confirmed(tmp_path):
    bare = ("pins.buttons=[5,6,12,13]", *(f"pins.{each}=none" for each in ("lever", "key", "door", "lamps")))
    wired = (*bare, "leds.driver=none", "acceptor.driver=none", "hopper.driver=motor")
    builder = Builder(tmp_path, *wired)

    def actions():
        yield from builder.press_buttons()
        for label in ("No lever", "No key", "No switch", "No", "Upright", "None", "None"):
            yield from builder.choose(label, "")
        for answer in ("No", "Yes"):
            yield from builder.choose("Motor", "Which hopper?")
            assert ("Hopper's motor", "GPIO 17") in builder.view.page.table.rows
            yield from builder.choose(answer, "Is it wired so?")
        yield from builder.choose("Save", "Is this your cabinet?")

    assert builder.run(actions(), asked_for=True) == load_config(None, wired)


@pytest.mark.parametrize("asked_for", [False, True])
def test_left_alone_it_ends_and_changes_nothing(tmp_path, asked_for):
    builder = Builder(tmp_path)
    assert builder.run(builder.press_buttons() if asked_for else (), asked_for) == load_config()
    assert builder.cabinet.clock.now() < 25
    assert is_new(builder.settings)


def test_on_a_pi_it_lets_go_of_every_pin_so_that_the_cabinet_can_start(tmp_path, monkeypatch):
    builder = Builder(tmp_path, "acceptor.driver=none", "hopper.driver=none")
    pretend_to_be_a_pi(monkeypatch, tmp_path, builder.cabinet).busy = {26}
    with pi.open_unknown_wires(builder.truth) as wires:
        builder.wires = replace(builder.wires, pins=wires.pins)
        builder.run(builder.tap(builder.cabinet.buttons[1], "Press any button"))
    assert builder.view.page.title == "Press button 1"
    bench = Bench(tmp_path / "books", "acceptor.driver=none", "hopper.driver=none")
    bench.cabinet = builder.cabinet
    bench.run(bench.clear_tilt(), pins=pi.open_wires(builder.truth).pins)
    assert bench.view.mood == "attract"


def test_a_start_waits_while_another_console_is_in_front(monkeypatch):
    in_front, naps = iter([True, True, False]), []
    monkeypatch.setattr(launch, "another_console_in_front", lambda: next(in_front))
    monkeypatch.setattr(launch.time, "sleep", naps.append)
    launch._take_console(Systemd(), load_config(None, ["screen.enabled=false"]))
    assert not naps
    launch._take_console(Systemd(), load_config())
    assert len(naps) == 2


def test_it_is_offered_only_until_the_attendant_has_put_the_cabinet_to_work(tmp_path):
    bench, settings = Bench(tmp_path), CabinetSettings(None, (), tmp_path)
    bench.run()
    assert is_new(settings)
    bench.run(bench.clear_tilt())
    assert not is_new(settings)
    Folder(tmp_path).books.unlink()
    assert not is_new(settings)


def test_the_service_menu_ends_the_cabinet_to_start_it(tmp_path):
    bench = Bench(tmp_path)

    def attendant():
        yield from bench.clear_tilt()
        bench.cabinet.key.tap()
        yield 0.3
        while "setup" not in bench.view.options:
            yield from bench.press("more")
        for option in ("setup", "start"):
            yield from bench.press(option)
        yield 1000

    bench.run(attendant())
    assert bench.real.wants_setup


def test_a_later_edit_of_the_file_wins_for_that_key_alone(tmp_path):
    file = tmp_path / "config.toml"
    file.touch()
    settings = CabinetSettings(file, (), tmp_path)
    settings.save({"pins.lever": "26", "pins.key": "18", "pins.door": "2"})
    file.write_text("[pins]\nlever = 14")
    assert (settings.read().pins.lever, settings.read().pins.key, [*settings.learned()]) == (14, 18, ["pins.key"])
    file.write_text("[pins]\nlever = 18")
    with pytest.raises(UsageError, match=r"no longer fits the file.*GPIO 18 is already used.*--forget"):
        settings.read()


@pytest.mark.parametrize("text", ["", "[1]", '{"money.cash": {"value": "true", "instead_of": false}}'])
def test_a_damaged_result_is_named_with_its_cure(tmp_path, text):
    (tmp_path / "setup.json").write_text(text)
    with pytest.raises(MoesError, match=r"setup\.json.*moes setup --forget"):
        CabinetSettings(None, (), tmp_path).read()


def test_the_tools_go_by_what_was_learned_and_the_command_asks_or_forgets(tmp_path):
    settings = CabinetSettings(None, (), tmp_path)
    settings.save({"hopper.driver": '"motor"'})
    assert "Hopper's motor" in run_moes("wiring", "--data", tmp_path).stdout
    run_moes("setup", "--data", tmp_path)
    assert [settings.store.take_request() for _ in range(2)] == [True, False]
    run_moes("setup", "--forget", "--data", tmp_path)
    assert settings.read() == load_config()
