"""Finds the sound cards, and opens SDL's mixer on the first that works."""

import os
import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pygame

from firmware.errors import UsageError
from firmware.text import quoted
from firmware.ui.synth import RATE

ALSA = Path("/proc/asound")
# With no choice made. A Pi's own default is its headphone socket, which is seldom the one that has a speaker.
_FAVOURED_DRIVERS = {"USB-Audio": 0, "vc4-hdmi": 1}


class Card(NamedTuple):
    """Somewhere that sound can go."""

    name: str
    alsa_device: str = ""  # on the real cabinet; elsewhere SDL opens a card by its name
    is_playing: bool = False


def cards_for(part: str) -> list[Card]:
    """The cards to try, best first. `part` is a part of the wanted one's name, or nothing for any."""
    if os.environ.get("SDL_AUDIODRIVER") == "alsa":
        cards = _alsa_cards()
    elif part:
        cards = _desktop_cards()
    else:
        return [Card("")]  # the desktop's own choice
    matching = [card for card in cards if part.casefold() in card.name.casefold()]
    if part and not matching:
        found = f"The cards are: {'; '.join(card.name for card in cards)}" if cards else "None was found"
        raise UsageError(f'sound.device: no sound card has {quoted(part)} in its name. {found}. Plug it in, or set "".')
    return matching


def open_mixer(cards: Sequence[Card]) -> Card:
    """Returns the card that it opened, or raises OSError with each one's reason."""
    reasons = []
    for card in cards:
        name = card.name or None
        if card.alsa_device:
            # By its name SDL would open the raw device, and a Pi's HDMI takes no plain samples there.
            os.environ["AUDIODEV"], name = card.alsa_device, None
        try:
            pygame.mixer.init(RATE, -16, 1, 512, name, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            reasons.append(f"{card.name or 'the default card'}: {error}")
        else:
            return card
    raise OSError("; ".join(reasons) or "there is no sound card")


def _alsa_cards() -> list[Card]:
    """Every output, under the name that SDL gives it."""
    listed = re.findall(r"(?m)^ ?(\d+) \[(\S+) *\]: (\S+) - (.*)$", _read("cards"))
    cards = []
    for number, card_id, _, name in sorted(listed, key=lambda card: _FAVOURED_DRIVERS.get(card[2], 2)):
        for device, output in re.findall(rf"(?m)^0?{number}-0?(\d+): .*? : (.*?) : playback", _read("pcm")):
            address = f"sysdefault:CARD={card_id}" if device == "0" else f"plughw:CARD={card_id},DEV={device}"
            is_playing = "RUNNING" in _read(f"card{number}/pcm{device}p/sub0/status")
            cards.append(Card(f"{name}, {output}", address, is_playing))
    return cards


def _desktop_cards() -> list[Card]:
    # Listing the cards must not need the mixer open: the default card may be the one that fails.
    sdl, audio = import_module("pygame._sdl2.sdl2"), import_module("pygame._sdl2.audio")
    try:
        sdl.init_subsystem(sdl.INIT_AUDIO)
        names: list[str] = audio.get_audio_device_names(False)
    except (pygame.error, sdl.error):
        names = []
    pygame.mixer.quit()  # or it would take itself to be open already
    return [Card(name) for name in names]


def _read(name: str) -> str:
    try:
        return (ALSA / name).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
