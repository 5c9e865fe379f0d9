"""The bar's own name, picture and currency, and the signs that only some cabinets show."""

import pygame
import pytest

from firmware.controller.scenes import Marquee
from firmware.controller.view import Bar, Key, Session
from firmware.ui.screen.layout import Layout
from firmware.ui.screen.screen import Screen
from firmware.words import Words
from tests.firmware.ui.views import view, written

pytestmark = pytest.mark.screen

SHAPES = pytest.mark.parametrize("size", [(480, 320), (480, 800)])
MAGENTA = (250, 0, 250)


def drawn(shown, size=(800, 480)):
    screen = Screen(size)
    screen.draw(shown, 0, settled=True)
    return screen


def has_logo(screen):
    return pygame.mask.from_threshold(screen.surface, MAGENTA, (6, 6, 6)).count() > 2000


@SHAPES
@pytest.mark.parametrize("name", ["W" * 100, "Zum Löwen " * 10, "<b>{0}%s</b>\u202e\x1b[2J", "Ω"])
def test_any_name_stays_in_the_sign(size, name):
    sign = drawn(view(Marquee(), bar=Bar(name)), size).writings[0]
    assert sign.fitted.lines[0][0] == name[0]
    assert all(sign.box.contains(line) for line in sign.lines)


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_the_logo_is_shown_over_the_name(tmp_path, kind):
    logo = pygame.Surface((30, 20))
    logo.fill(MAGENTA)
    pygame.image.save(logo, tmp_path / f"logo.{kind}")
    screen = drawn(view(Marquee(), bar=Bar("Zoe", str(tmp_path / f"logo.{kind}"))))
    assert has_logo(screen)
    assert "Zoe" in written(screen)


@pytest.mark.parametrize("content", [None, b"<svg/>", b"\x89PNG" + bytes(40)])
def test_a_logo_that_cannot_be_shown_leaves_the_name_and_says_why(tmp_path, caplog, content):
    if content:
        (tmp_path / "logo").write_bytes(content)
    assert "Zoe" in written(drawn(view(Marquee(), bar=Bar("Zoe", str(tmp_path / "logo")))))
    assert ("PNG or JPEG" if content else "no such file") in caplog.text


def test_a_new_currency_sign_reaches_what_was_drawn_before():
    shown = view(session=Session(12, 500))
    assert "Net +$5.00" in written(drawn(shown))
    assert "Net +€5.00" in written(drawn(view(session=Session(12, 500), words=Words(currency="€"))))


@SHAPES
def test_the_visit_is_on_the_screen(size):
    assert {"Here 12 min", "Net -$5.00"} <= set(written(drawn(view(session=Session(12, -500)), size)))


@SHAPES
def test_a_low_hopper_lights_a_sign_without_a_word(size):
    full, low = drawn(view(Marquee()), size), drawn(view(Marquee(), warnings=("hopper-low",)), size)
    corner = [side * Layout(size).unit for side in Layout(size).warning]
    green = [pygame.transform.average_color(screen.surface, corner)[1] for screen in (full, low)]
    assert green[1] > green[0] + 40
    assert written(low) == written(full)


@pytest.mark.parametrize("size", [(480, 320), (320, 480), (1024, 768), (1080, 1920)])
@pytest.mark.parametrize("count", [4, 5, 6])
def test_each_label_is_on_the_bottom_edge_over_its_button(size, count):
    keys = tuple(Key("", f"Key{at}", lit=True) for at in range(count))
    screen = drawn(view(keys=keys), size)
    for at, key in enumerate(keys):
        box = screen.writings[written(screen).index(key.label)].box
        assert box.centerx == pytest.approx(size[0] * (at + 0.5) / count, abs=size[0] / 50)
        assert box.bottom > 0.98 * size[1]
