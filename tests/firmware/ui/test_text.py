"""Names in any script, and text that should not be there at all."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.controller.scenes import Dial
from firmware.controller.view import Key, Page, Table
from firmware.ui.screen.lettering import fit
from firmware.ui.screen.screen import Screen
from firmware.ui.screen.shaping import render
from firmware.ui.screen.typefaces import PLAIN, SCRIPT, source
from tests.firmware.ui.views import pixels, view

pytestmark = pytest.mark.screen


def ink(text):
    return pygame.mask.from_surface(render(text, PLAIN, 60))


def needs_a_font_for(text):
    if not all(source(character, PLAIN)[0] for character in text):
        pytest.skip(f"this system has no font for {text}")


@pytest.mark.parametrize("name", ["Zoë Łukasz Nguyễn", "Ζωή Παπαδοπούλου", "Жанна Ґудзь", "®×−–…±·"])
def test_latin_greek_and_cyrillic_need_no_system_font(name):
    assert {source(character, face)[0] for character in name for face in (PLAIN, SCRIPT)} <= {PLAIN, SCRIPT}


@pytest.mark.parametrize("pair", ["山田", "김민", "שר", "कम", "สม"])
def test_other_scripts_come_from_the_system_fonts(pair):
    needs_a_font_for(pair)
    assert len({pixels(render(text, PLAIN, 40)) for text in (*pair, "?")}) == 3


def test_a_character_that_no_font_has_shows_as_a_question_mark():
    assert ink("\U000dfff0").count() == ink("?").count()


def test_hebrew_runs_from_right_to_left():
    needs_a_font_for("לי")
    line = ink("לי")  # the tall letter comes first
    tallest = min(line.get_bounding_rects(), key=lambda box: box.top)
    assert tallest == max(line.get_bounding_rects(), key=lambda box: box.left)


def test_arabic_letters_join():
    needs_a_font_for("محمد")
    assert len(ink("محمد").connected_components()) == 1


def test_control_characters_leave_no_mark():
    assert pixels(render("É\0\x1b\ud800\u200b\nB", PLAIN, 40)) == pixels(render("ÉB", PLAIN, 40))


def test_text_that_cannot_fit_is_cut_short_and_says_so():
    fitted = fit("word " * 100, (200, 50), 32, PLAIN)
    assert (fitted.whole, len(fitted.lines), fitted.lines[-1][-1]) == (False, 2, "…")


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters() | st.sampled_from("\0\ud800\u200b\u200d\u0301\u202e\ufeff مש"), max_size=16))
def test_any_text_anywhere_stays_in_its_box(text):
    screen, key = Screen((800, 480)), Key("key", text, lit=True)
    pages = (
        Page(text, (text, text), scene=Dial(text, text[:1])),
        Page(text, (text,), Table(((text, text),), (text,))),
    )
    for page in pages:
        screen.draw(view(page=page, notice=text, keys=(key,) * 6, lever=key), 0)
        assert all(writing.box.contains(line) for writing in screen.writings for line in writing.lines)


def test_a_vowel_mark_stays_on_its_letter_in_a_reversed_word():
    needs_a_font_for("לִי")
    parts = ink("לִי").get_bounding_rects()
    dot, tall = max(parts, key=lambda box: box.top), min(parts, key=lambda box: box.top)
    assert tall.left <= dot.centerx <= tall.right
