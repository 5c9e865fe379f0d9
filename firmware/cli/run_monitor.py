"""The real cabinet's screen and loudspeaker."""

import pygame

from firmware.controller.view import View
from firmware.ui.display import open_cabinet_display
from firmware.ui.screen import Screen
from firmware.ui.sound import Speaker


class FullScreen:
    def __init__(self, size: tuple[int, int]) -> None:
        self._glass = open_cabinet_display(size)
        self._screen, self._speaker = Screen(size), Speaker()
        self.closed = False

    def show(self, view: View, now: float) -> float:
        """Returns when to call again, unless the view changes first."""
        kinds = {event.type for event in pygame.event.get()}
        self.closed |= pygame.QUIT in kinds
        changed = self._screen.draw(view, now)
        self._glass.blits([(self._screen.surface, area, area) for area in changed], False)
        if pygame.WINDOWEXPOSED in kinds:
            pygame.display.flip()
        elif changed:
            pygame.display.update(changed)
        self._speaker.play(view, now)
        return self._screen.next_frame(now)

    def close(self) -> None:
        self._speaker.close()
        pygame.display.quit()
