from itertools import product

import pytest
from msgspec.structs import replace

from firmware.controller.settings import load_config
from hal.drivers import host, pi, ws2812
from hal.drivers.registry import connect
from hal.interfaces import HardwareError
from sim.cabinet import VirtualCabinet
from tests.support.pi import MOTOR, Bench, pretend_to_be_a_pi, write_system_file

FULL = ("leds.brightness=15", "leds.max_milliamps=20000")
WHITE = b"\xff" * 576
PRIMARIES = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 0)]
LOPSIDED = [PRIMARIES[pixel * pixel // 7 % 5] for pixel in range(192)]


def show(frame, *settings, built_with=None):
    config = load_config(None, ("leds.driver=ws2812", *settings))
    cabinet = VirtualCabinet(config if built_with is None else load_config(None, ("leds.driver=ws2812", *built_with)))
    connect(config, cabinet.wires, cabinet.clock, lambda _: None).reels.show(frame)
    cabinet.clock.advance(0)
    return cabinet


def seen(cabinet):
    return [colour for module in range(3) for row in cabinet.leds.colours(module) for colour in row]


def frame_of(pixels):
    return bytes(level for pixel in pixels for level in pixel)


@pytest.mark.parametrize(("rotate", "mirror", "reverse", "serpentine"), list(product((0, 90, 180, 270), *[(1, 0)] * 3)))
def test_every_mounting_shows_the_picture_upright_and_in_its_colours(rotate, mirror, reverse, serpentine):
    flags = {"mirror": mirror, "reverse": reverse, "serpentine": serpentine}
    settings = [f"leds.{name}={str(bool(on)).lower()}" for name, on in flags.items()]
    assert seen(show(frame_of(LOPSIDED), *FULL, "leds.modules=4", f"leds.rotate={rotate}", *settings)) == LOPSIDED


@pytest.mark.parametrize(("order", "first"), [("grb", b"\0\xff\0"), ("rgb", b"\xff\0\0"), ("gbr", b"\0\0\xff")])
def test_the_led_nearest_the_input_takes_the_first_three_bytes(order, first):
    cabinet = show(b"\xff" + bytes(575), *FULL, "leds.reverse=true", f"leds.colour_order={order}")
    assert cabinet.leds.levels == first + bytes(573)


def test_settings_that_do_not_match_the_panels_show():
    assert seen(show(frame_of(LOPSIDED), *FULL, built_with=["leds.serpentine=true"])) != LOPSIDED


@pytest.mark.parametrize(("limit", "modules"), [(300, 3), (1000, 3), (1000, 5), (5000, 3)])
def test_no_picture_draws_more_than_the_limit(limit, modules):
    leds = show(WHITE, "leds.brightness=15", f"leds.max_milliamps={limit}", f"leds.modules={modules}").leds
    assert limit - 50 < leds.milliamps <= limit


def test_a_picture_within_the_limit_is_not_dimmed():
    assert max(show(b"\xff" * 30 + bytes(546), "leds.brightness=15").leds.levels) == 255


@pytest.mark.parametrize(("hertz", "works"), [(3_289_000, True), (2_080_000, False), (5_300_000, False)])
def test_the_panels_read_the_rate_that_a_pi_rounds_to_but_not_a_core_clock_that_drifts(monkeypatch, hertz, works):
    monkeypatch.setattr(ws2812, "SPI_HERTZ", hertz)
    assert (seen(show(frame_of(LOPSIDED), *FULL)) == LOPSIDED) == works


def test_on_an_idle_pi_4_even_a_dark_picture_is_full_white():
    cabinet = show(bytes(576))
    cabinet.header.spi_speed = 0.4
    cabinet.clock.advance(1)
    assert cabinet.leds.milliamps > 11_000


@pytest.mark.parametrize(
    ("name", "text"),
    [(host.BOOT_SETTINGS, "dtparam=spi=on"), (host.BOOT_SETTINGS, "[pi5]\ncore_freq_fixed=1"), (host.REBOOT_MARK, "")],
)
def test_so_they_are_refused_until_the_pi_has_started_with_a_fixed_clock(monkeypatch, tmp_path, name, text):
    config = load_config(None, (*MOTOR, "leds.driver=ws2812"))
    pretend_to_be_a_pi(monkeypatch, tmp_path, VirtualCabinet(config))
    write_system_file(name, text)
    with pytest.raises(HardwareError, match=r"core_freq_fixed=1.*full white.*reboot"):
        pi.open_wires(config)


def test_the_longest_chain_fits_one_transfer_and_recovers_from_noise():
    cabinet = show(frame_of(LOPSIDED), *FULL, f"leds.modules={ws2812.MOST_MODULES}")
    cabinet.leds.power_cycle()
    cabinet.clock.advance(1)
    assert seen(cabinet) == LOPSIDED
    assert len(cabinet.leds.levels) * 4 + 2 * len(ws2812.LATCH) <= 4096


def test_the_real_cabinet_lights_them_and_leaves_them_dark(monkeypatch, tmp_path):
    bench = Bench(tmp_path / "books", *MOTOR, "leds.driver=ws2812")
    pretend_to_be_a_pi(monkeypatch, tmp_path / "dev", bench.cabinet)

    def look():
        yield 0.2
        assert any(bench.cabinet.leds.levels)

    bench.run(look(), pins=pi.open_wires(bench.config).pins)
    assert not any(bench.cabinet.leds.levels)


@pytest.mark.parametrize("driver", ["max7219", "ws2812"])
def test_brightness_and_orientation_can_change_while_running(driver):
    config = load_config(None, [f"leds.driver={driver}", "leds.brightness=1"])
    cabinet = VirtualCabinet(config)
    reels = connect(config, cabinet.wires, cabinet.clock, lambda _: None).reels
    reels.show(b"\xff" + bytes(575))
    cabinet.clock.advance(0)
    dim = cabinet.leds.colours(0)[0][0]
    reels.adjust(replace(config.leds, brightness=9, rotate=90))
    cabinet.clock.advance(0)
    assert cabinet.leds.colours(0)[0][7] > dim > cabinet.leds.colours(0)[0][0]
