"""Plays the soundtrack through SDL's mixer, where there is one."""

import logging
from collections import ChainMap
from collections.abc import Iterator
from functools import cache

import pygame

from firmware.controller.view import View
from firmware.ui.registry import declared
from firmware.ui.sound_cards import cards_for, open_mixer
from firmware.ui.soundtrack import Soundtrack
from firmware.ui.synth import EFFECTS, RATE, samples

log = logging.getLogger(__name__)

FULL_VOLUME = 10
_CHANNELS = 40
_samples = cache(samples)


class Speaker:
    """The cabinet's loudspeaker. `device` is part of a sound card's name, or nothing for the best."""

    def __init__(self, device: str = "") -> None:
        self._cards = cards_for(device)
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
            open_mixer(self._cards)
        except OSError as error:
            log.info("Running without sound: %s", error)
            return
        pygame.mixer.set_num_channels(_CHANNELS)
        self._open = True
        for note in dict.fromkeys(note for effect in self._effects.values() for _, note in effect):
            yield
            _samples(note)
