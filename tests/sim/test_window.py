"""The simulator's window, on SDL's dummy driver."""

import re
from contextlib import closing

import pygame
import pytest

from firmware.errors import MoesError, UsageError
from firmware.runtime.window import Picture, Window, controls_for, play_in_window, save_shot
from sim.cabinet import HOPPER_FAULTS
from sim.window import plan
from tests.firmware.ui.views import brightness, pixels

pytestmark = pytest.mark.screen
DESIGN = plan.Design((1280, 720))
BUTTONS = DESIGN.buttons(6)


@pytest.fixture(autouse=True)
def dummy_drivers(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def window(moes):
    with closing(Window(moes.simulation)) as window:
        window.frame(0)
        yield window


def send(window, kind, **details):
    pygame.event.post(pygame.event.Event(kind, **details))
    for _ in range(6):
        window.frame(0.1)


def press(window, *names, mod=0, scancode=0):
    for name in names:
        details = {"key": pygame.key.key_code(name), "mod": mod, "scancode": scancode}
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, **details))
        send(window, pygame.KEYUP, **details)


def click(window, box):
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=box.center))
    send(window, pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=box.center)


def test_a_whole_visit_by_keyboard(moes, window):
    moes("rig bankk 500; rig reels 2 2 2 3 3 3")
    press(window, "1", "2", "5", "space")
    moes("wait 0")
    press(window, "return")
    moes("wait 0")
    assert (moes.bankk, moes.game, moes.rounds) == (48_000, 8000, 2)
    press(window, "c", "4")
    assert moes("wait 0").tray == 51


def test_every_part_answers_the_mouse(moes, window):
    for box in (BUTTONS[0], BUTTONS[1].move(0, -70), BUTTONS[4], DESIGN.lever, plan.SLOT):
        click(window, box)
    assert moes("wait 0").rounds == 1
    assert moes.cabinet.coins_taken == 1
    click(window, plan.DOOR)
    assert moes.tilt == "door-open"
    click(window, plan.KEY)
    assert "Attendant" in moes.text


@pytest.mark.parametrize("up", [pygame.KEYUP, pygame.WINDOWFOCUSLOST])
def test_a_button_stays_down_for_as_long_as_its_key(moes, window, up):
    send(window, pygame.KEYDOWN, key=pygame.K_3, mod=0, scancode=0)
    press(window, "2")
    assert [each.active for each in moes.cabinet.buttons[1:3]] == [False, True]
    send(window, up, key=pygame.K_3, scancode=0)
    assert not moes.cabinet.buttons[2].active


def test_parts_that_are_not_fitted_are_not_drawn_and_have_no_key(cabinet):
    moes = cabinet("pins.lever=none", "pins.door=none")
    with closing(Window(moes.simulation)) as window:
        press(window, "d")
        assert not moes.cabinet.door_open
        assert brightness(pygame.display.get_surface(), DESIGN.lever) < 20


def test_the_top_row_works_on_a_keyboard_without_unshifted_digits(moes, window):
    press(window, "&", scancode=pygame.KSCAN_1)
    assert moes.bankk > 0


def test_the_desktops_shortcuts_are_left_alone(moes, window):
    press(window, "c", mod=pygame.KMOD_LCTRL)
    assert moes.game == 0


def test_every_kind_of_fault_has_a_key_and_its_step_is_real(cabinet):
    moes = cabinet("acceptor.driver=pulse")
    faults = controls_for(moes.simulation).faults
    kinds = {re.sub(r" \d.*", "", each.step) for each in faults}
    steps = {f"fault {kind}" for kind in (*HOPPER_FAULTS, "drop", "ignore", "unplug", "stall")}
    assert kinds == {"edges lever", "edges coin", "cut", "attend", *steps}
    assert len({each.key for each in faults} - set("CKDMH")) == len(faults)
    moes(";".join(each.step for each in faults))


def test_a_jam_a_power_cut_and_the_attendant_by_their_keys(moes, window):
    moes.win_30()
    press(window, "j", "4")
    assert (moes("wait 0").tilt, moes.tray) == ("hopper-jam", 3)
    press(window, "x", "a")
    assert (moes("wait 0").tilt, moes.tray, len(moes.logged("start"))) == (None, 30, 2)


def test_a_key_that_cannot_work_says_why(window):
    press(window, "t")
    assert "acceptor.driver=pulse" in window.controls.message


def test_escape_closes_the_overlay_first_and_restores_the_screen(moes, window):
    moes("choose help")
    window.frame(0.1)
    glass = pygame.display.get_surface().subsurface(DESIGN.bay)
    before = pixels(glass.copy())
    press(window, "f1")
    assert pixels(glass.copy()) != before
    press(window, "escape")
    assert (pixels(glass.copy()) == before, window.controls.quit) == (True, False)
    press(window, "escape")
    assert window.controls.quit


def test_mute_stops_the_sound(window):
    press(window, "m", "3")
    assert not pygame.mixer.get_busy()


def test_the_lamps_and_leds_are_those_on_the_wires(moes, tmp_path):
    moes("key; choose tests; choose leds")
    save_shot(moes.simulation, tmp_path / "order.png")
    shot = pygame.image.load(tmp_path / "order.png")
    assert [brightness(shot, box) > 90 for box in BUTTONS] == [True, False, False, False, False, True]
    for place, box in enumerate(DESIGN.leds):
        dots = [[shot.get_at((box.x + 14 * x + 7, box.y + 14 * y + 7)).r > 200 for x in range(8)] for y in range(8)]
        assert dots == moes.cabinet.leds.lit(place)
        assert any(map(any, dots))


@pytest.mark.parametrize("size", [(1, 1), (320, 900), (900, 560), (2560, 1080)])
def test_it_draws_in_a_window_of_any_size(moes, size):
    surface = pygame.Surface(size)
    picture = Picture(surface, moes.simulation, controls_for(moes.simulation))
    assert picture.draw() == [surface.get_rect()]
    assert picture.front.glass.width / picture.front.glass.height == pytest.approx(16 / 9, rel=0.01)


def test_a_shot_that_cannot_be_saved_says_why(moes, tmp_path):
    with pytest.raises(UsageError, match=r"Cannot save .*No such file"):
        save_shot(moes.simulation, tmp_path / "absent" / "shot.png")


def test_the_offscreen_driver_is_refused(moes, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    with pytest.raises(MoesError, match=r"(no display|offscreen not available).*moes console"):
        play_in_window(moes.simulation)


def test_an_upright_screen_gets_a_tall_cabinet_whose_parts_can_be_clicked(cabinet):
    moes, design = cabinet("screen.rotate=90"), plan.Design((720, 1280))
    with closing(Window(moes.simulation)) as window:
        assert pygame.display.get_surface().get_size() == design.whole.size == (1120, 1590)
        for box in (*[plan.SLOT] * 5, design.lever):
            click(window, box)
        moes("wait 5")
        assert moes.rounds == 1
        click(window, design.buttons(6)[3])
        assert moes.game == 0


def test_without_a_screen_the_leds_fill_its_place_and_return_after_the_overlay(cabinet):
    moes = cabinet("screen.enabled=false", "leds.driver=ws2812")("key; choose tests; choose leds")
    boxes = plan.Design((1280, 720), has_screen=False).leds

    def strongest_colours():
        averages = [pygame.transform.average_color(pygame.display.get_surface(), box)[:3] for box in boxes]
        return [each.index(max(each)) for each in averages]

    with closing(Window(moes.simulation)) as window:
        window.frame(0.1)
        assert strongest_colours() == [0, 1, 2]
        press(window, "f1")
        assert strongest_colours() != [0, 1, 2]
        press(window, "f1")
        assert strongest_colours() == [0, 1, 2]


def test_parts_that_are_not_fitted_are_not_shown(cabinet, tmp_path):
    def bare_wood(*settings):
        save_shot(cabinet(*settings).simulation, tmp_path / "shot.png")
        shot = pygame.image.load(tmp_path / "shot.png")
        rows = (
            [shot.get_at((x, box.centery + 7)) for x in range(box.left, box.right)]
            for box in (plan.SLOT, DESIGN.tray, DESIGN.leds[0])
        )
        return [len(set(map(tuple, row))) == 1 for row in rows]

    assert bare_wood() == [False] * 3
    assert bare_wood("acceptor.driver=none", "hopper.driver=claim", "leds.driver=none") == [True] * 3


def test_the_crown_has_the_bars_own_name(cabinet, tmp_path):
    def crown(name):
        save_shot(cabinet(f"bar.name={name}").simulation, tmp_path / "shot.png")
        return pygame.image.tobytes(pygame.image.load(tmp_path / "shot.png").subsurface(30, 20, 650, 134), "RGB")

    assert crown("The Anchor") != crown("The Swan")
