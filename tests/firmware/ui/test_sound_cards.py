"""Choosing a card on the real cabinet, through SDL's own ALSA driver."""

from ctypes.util import find_library

import pygame
import pytest

from firmware.errors import UsageError
from firmware.ui.sound_cards import cards_for, open_mixer
from tests.support.sound_cards import plug_in

pytestmark = [pytest.mark.screen, pytest.mark.skipif(not find_library("asound"), reason="needs ALSA")]


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize(
    ("working", "setting", "plays_on"),
    [
        ("socket hdmi usb", "", "USB PnP Sound Device, USB Audio"),
        ("socket hdmi", "", "vc4-hdmi-0, MAI PCM i2s-hifi-0"),
        ("socket", "", "bcm2835 Headphones, bcm2835 Headphones"),
        ("socket hdmi usb", "HDMI", "vc4-hdmi-0, MAI PCM i2s-hifi-0"),
        ("socket hdmi usb", "headphones", "bcm2835 Headphones, bcm2835 Headphones"),
    ],
)
def test_it_plays_on_the_chosen_card_or_the_best_that_opens(monkeypatch, tmp_path, working, setting, plays_on):
    plug_in(monkeypatch, tmp_path, "socket hdmi usb", working)
    assert open_mixer(cards_for(setting)).name == plays_on
    assert pygame.mixer.get_init()


def test_a_chosen_card_that_is_missing_or_will_not_open_is_named(monkeypatch, tmp_path):
    plug_in(monkeypatch, tmp_path, "socket hdmi", "socket")
    with pytest.raises(UsageError, match=r"'USB'.*The cards are: vc4-hdmi-0.*; bcm2835"):
        cards_for("USB")
    with pytest.raises(OSError, match=r"vc4-hdmi-0.*Couldn't open"):
        open_mixer(cards_for("hdmi"))
