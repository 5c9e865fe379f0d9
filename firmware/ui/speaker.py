"""Plays the soundtrack through SDL's mixer, where there is one."""

import logging
from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from importlib import import_module

import pygame

from firmware.controller.view import View
from firmware.errors import UsageError
from firmware.text import quoted
from firmware.ui.registry import declared
from firmware.ui.soundtrack import Soundtrack
from firmware.ui.synth import EFFECTS, RATE, samples

log = logging.getLogger(__name__)

FULL_VOLUME = 10
_CHANNELS = 40
_samples = cache(samples)


def _card_named(part: str) -> str:
    # Listing the cards must not need the mixer open: the default card may be the one that fails.
    sdl, audio = import_module("pygame._sdl2.sdl2"), import_module("pygame._sdl2.audio")
    try:
        sdl.init_subsystem(sdl.INIT_AUDIO)
        cards: list[str] = audio.get_audio_device_names(False)
    except (pygame.error, sdl.error):
        cards = []
    pygame.mixer.quit()  # or it would take itself to be open already
    if matching := [card for card in cards if part.casefold() in card.casefold()]:
        return matching[0]
    found = f"The cards are: {', '.join(cards)}" if cards else "None was found"
    raise UsageError(f'sound.device: no sound card has {quoted(part)} in its name. {found}. Plug it in, or set "".')


class Speaker:
    """The cabinet's loudspeaker. `device` is part of a sound card's name, or nothing for the system's choice."""

    def __init__(self, device: str = "") -> None:
        self._card = _card_named(device) if device else None
        self._soundtrack = Soundtrack()
        self._effects = ChainMap(EFFECTS, *(game.effects for game in declared("signals").values()))
        self._open = False
        self._warming = self._warm_up()

    def play(self, view: View, now: float) -> None:
        """Call once a frame."""
        effects = self._soundtrack.due(view, now)
        if view.volume == 0:
            if self._open:
                pygame.mixer.stop()
            return
        next(self._warming, None)
        if self._open:
            for delay, note in (timed for effect in effects for timed in self._effects[effect]):
                # Leading silence keeps a tune in time, whatever the frame rate.
                sound = pygame.mixer.Sound(buffer=bytes(2 * int(delay * RATE)) + _samples(note))
                sound.set_volume((view.volume / FULL_VOLUME) ** 2)
                sound.play()

    def close(self) -> None:
        self._warming = iter(())
        if self._open:
            self._open = False
            pygame.mixer.quit()

    def _warm_up(self) -> Iterator[None]:
        """A little work for each frame, and none for the first."""
        yield
        try:
            pygame.mixer.init(RATE, -16, 1, 512, self._card, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            log.info("Running without sound: %s", error)
            return
        pygame.mixer.set_num_channels(_CHANNELS)
        self._open = True
        for note in dict.fromkeys(note for effect in self._effects.values() for _, note in effect):
            yield
            _samples(note)
