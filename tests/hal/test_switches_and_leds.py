import gc
import threading
from contextlib import closing
from itertools import product

import pytest

from firmware.controller.settings import load_config
from firmware.errors import UsageError
from hal.drivers.clock import DeviceThread
from hal.drivers.lines import Input
from hal.drivers.registry import connect, pins_in_use
from hal.events import ButtonPressed, ButtonReleased, Fault, FaultChanged, KeyTurned, LeverPulled
from sim.cabinet import VirtualCabinet

TOP_LEFT = b"\x80" + bytes(23)
LOPSIDED = bytes(range(3, 240, 10))


def wire_up(*settings):
    config = load_config(None, settings)
    cabinet, events = VirtualCabinet(config), []
    devices = connect(config, cabinet.wires, cabinet.clock, events.append)
    cabinet.clock.advance(0.1)
    events.clear()
    gc.collect()  # gpiozero holds edge handlers weakly, and so does the simulator
    return cabinet, devices, events


def in_colour(rows):
    return b"".join(bytes([0, 0, 255 * (row >> 7 - x & 1)]) for row in rows for x in range(8))


def seen(cabinet):
    return bytes(int("".join("01"[on] for on in line), 2) for module in range(3) for line in cabinet.leds.lit(module))


@pytest.mark.parametrize(
    ("edges", "pulls"),
    [
        ([20], 1),
        ([1, 1] * 10, 1),
        ([0.5, 0.5] * 20, 1),
        ([2, 3, 6, 4, 20, 5, 1, 8, 2], 1),
        ([5000], 1),
        ([20, 25, 20], 1),
        ([20, 60, 20], 2),
        ([2], 0),
        ([0.5, 9.5] * 200, 0),
    ],
)
@pytest.mark.parametrize("late", [0, 0.15])
def test_a_press_counts_once_however_it_chatters_and_noise_does_not(edges, pulls, late):
    cabinet, _devices, events = wire_up()
    cabinet.header.hold_edges(late)
    cabinet.lever.play(edges)
    cabinet.clock.advance(10)
    cabinet.header.hold_edges(late)
    cabinet.buttons[1].play(edges)
    cabinet.clock.advance(10)
    assert events == [LeverPulled()] * pulls + [ButtonPressed(2), ButtonReleased(2)] * pulls


def test_a_held_button_is_released_only_when_it_is_let_go():
    cabinet, _devices, events = wire_up()
    cabinet.buttons[0].hold()
    cabinet.clock.advance(5)
    assert events == [ButtonPressed(1)]
    cabinet.buttons[0].release()
    cabinet.clock.advance(0.05)
    assert events == [ButtonPressed(1), ButtonReleased(1)]


def test_four_buttons_take_the_first_four_lamps_and_free_the_other_pins():
    cabinet, devices, _ = wire_up("pins.buttons=[5,6,12,13]", "pins.key=25")
    devices.lamps.light((True, False, False, True))
    assert [pin for pin in range(28) if cabinet.header.pin(pin).output_high] == [20, 23]
    assert cabinet.settings.panel == (4, True, True, True, True)


@pytest.mark.parametrize(
    ("setting", "refusal"),
    [
        ("pins.lamps=[20,21,22,23]", "6 buttons and 4 lamps"),
        ("pins.buttons=[5,6,12]", "4 to 6"),
        ("pins.buttons=[5,6,12,13,16,19,26]", "4 to 6"),
    ],
)
def test_a_panel_that_cannot_work_is_refused(setting, refusal):
    with pytest.raises(UsageError, match=refusal):
        load_config(None, [setting])


def test_parts_that_are_none_claim_no_pin_and_make_no_event():
    cabinet, devices, events = wire_up(*(f"pins.{part}=none" for part in ("lever", "key", "lamps", "door")))
    devices.lamps.light((True,) * 6)
    cabinet.lever.tap()
    cabinet.key.tap()
    cabinet.set_door(is_open=True)
    cabinet.clock.advance(1)
    assert (events, cabinet.lamps) == ([], [False] * 6)
    assert [pin.gpio for pin in pins_in_use(cabinet.settings) if pin.role != "leds"] == [5, 6, 12, 13, 16, 19]
    assert cabinet.settings.panel == (6, False, False, False, False)


def test_each_switch_has_its_own_event_and_each_lamp_its_pin():
    cabinet, devices, events = wire_up()
    for contact in (*cabinet.buttons, cabinet.key):
        contact.tap()
        cabinet.clock.advance(0.2)
    cabinet.set_door(is_open=True)
    cabinet.clock.advance(0.2)
    buttons = [kind(number) for number in range(1, 7) for kind in (ButtonPressed, ButtonReleased)]
    assert events == [*buttons, KeyTurned(), FaultChanged(Fault.DOOR_OPEN, True)]
    devices.lamps.light((True, False, False, True, True, False))
    assert cabinet.lamps == [True, False, False, True, True, False]


def test_a_handler_that_raises_does_not_end_edge_delivery():
    cabinet, edges = VirtualCabinet(load_config()), []
    line = Input(cabinet.header, cabinet.clock, 4)
    line.listen(lambda active, _: (edges.append(active), 1 / 0))
    cabinet.lever.play([20])
    cabinet.clock.advance(1)
    assert edges == [True, False]


def test_a_driver_that_raises_ends_the_device_thread_so_that_the_watchdog_bites():
    ran = threading.Event()
    with closing(DeviceThread()) as clock:
        clock.call_later(0, ran.set)
        assert ran.wait(10)
        assert clock.alive
        clock.call_later(0, lambda: 1 / 0)
        clock._thread.join(10)
        assert not clock.alive


def test_the_top_left_pixel_of_four_modules_is_sent_as_the_board_expects():
    cabinet, devices, _ = wire_up("leds.modules=4")
    sent = []
    cabinet.header.spi_sinks[0] = lambda data, _: sent.append(data)
    devices.reels.show(in_colour(TOP_LEFT))
    cabinet.clock.advance(0)
    assert sent == [bytes.fromhex("01 80 01 00 01 00 01 00")]


@pytest.mark.parametrize(("rotate", "mirror", "reverse"), list(product((0, 90, 180, 270), *[("true", "false")] * 2)))
def test_every_orientation_shows_the_picture_upright(rotate, mirror, reverse):
    cabinet, devices, _ = wire_up(f"leds.rotate={rotate}", f"leds.mirror={mirror}", f"leds.reverse={reverse}")
    devices.reels.show(in_colour(LOPSIDED))
    cabinet.clock.advance(0)
    assert seen(cabinet) == LOPSIDED


def test_a_quarter_turn_is_clockwise():
    cabinet, devices, _ = wire_up("leds.rotate=90")
    devices.reels.show(in_colour(TOP_LEFT))
    cabinet.clock.advance(0)
    assert cabinet.leds.registers[0][1] == 0x01


@pytest.mark.parametrize(("register", "noise"), [(0x0C, 0), (0x0F, 1), (0x09, 0xFF), (0x0B, 2), (0x03, 0xAA)])
def test_a_module_upset_by_noise_recovers_within_a_second(register, noise):
    cabinet, devices, _ = wire_up()
    devices.reels.show(in_colour(LOPSIDED))
    cabinet.clock.advance(0)
    cabinet.leds.registers[1][register] = noise
    assert seen(cabinet) != LOPSIDED
    cabinet.clock.advance(1)
    assert seen(cabinet) == LOPSIDED
