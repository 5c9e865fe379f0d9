"""Plays the score through SDL's mixer, where there is one."""

import logging
from collections.abc import Iterator
from functools import cache

import pygame

from firmware.controller.view import View
from firmware.ui.sound.score import Score
from firmware.ui.sound.synth import EFFECTS, RATE, samples

log = logging.getLogger(__name__)

FULL_VOLUME = 10
_CHANNELS = 40
_samples = cache(samples)


class Speaker:
    def __init__(self) -> None:
        self._score = Score()
        self._open = False
        self._chores = self._warm_up()

    def play(self, view: View, now: float) -> None:
        """Call once a frame."""
        effects = self._score.due(view, now)
        if view.volume == 0:
            if self._open:
                pygame.mixer.stop()
            return
        next(self._chores, None)
        if self._open:
            for delay, note in (timed for effect in effects for timed in EFFECTS[effect]):
                # Leading silence keeps a tune in time, whatever the frame rate.
                sound = pygame.mixer.Sound(buffer=bytes(2 * int(delay * RATE)) + _samples(note))
                sound.set_volume((view.volume / FULL_VOLUME) ** 2)
                sound.play()

    def close(self) -> None:
        self._chores = iter(())
        if self._open:
            self._open = False
            pygame.mixer.quit()

    def _warm_up(self) -> Iterator[None]:
        """A little work for each frame, and none for the first."""
        yield
        try:
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            log.info("Running without sound: %s", error)
            return
        pygame.mixer.set_num_channels(_CHANNELS)
        self._open = True
        for note in dict.fromkeys(note for effect in EFFECTS.values() for _, note in effect):
            yield
            _samples(note)
