"""The real cabinet's screen and loudspeaker."""

import firmware.ui.lean_pygame  # noqa: F401

# isort: split
import math
import os
import time
from collections.abc import Iterable
from contextlib import closing

import pygame

from firmware.config.schema import ScreenSettings, SoundSettings
from firmware.controller.view import Page, View
from firmware.controller.views import locked_view
from firmware.ui.desktop import has_desktop
from firmware.ui.display import copy_turned, open_cabinet_display
from firmware.ui.screen.screen import Screen
from firmware.ui.speaker import Speaker
from firmware.words import Words
from hal.drivers import host

NOTICE_SECONDS = 15.0
_REPAINTS = 5  # on coming back from another console: SDL may lose the first frames as it rebuilds its surfaces
_ANY_SCREEN = ScreenSettings(enabled=True, size=(1280, 720), rotate=0)


class SoundOnly:
    """The loudspeaker of a cabinet that has no screen."""

    closed = False

    def __init__(self, sound: SoundSettings) -> None:
        self._speaker = Speaker(sound.device)

    def show(self, view: View, now: float) -> float:
        """Returns when to call again, unless the view changes first."""
        self._speaker.play(view, now)
        return math.inf

    def prepare(self, pages: Iterable[Page]) -> None:
        """After the first `show`: what may soon be shown."""

    def close(self) -> None:
        self._speaker.close()


class FullScreen(SoundOnly):
    """The screen, turned as it is mounted, and the loudspeaker."""

    def __init__(self, screen: ScreenSettings, sound: SoundSettings) -> None:
        super().__init__(sound)
        if not has_desktop():
            # SDL would choose desktop OpenGL, whose library OS Lite lacks, and draw black without a word.
            os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
        self._display, self._rotate = open_cabinet_display(screen.size), screen.rotate
        self._screen, self._repaints = Screen(screen.picture_size), 0

    def show(self, view: View, now: float) -> float:
        hidden = host.another_console_in_front()
        events = pygame.event.get()  # this is also when SDL gives the screen up, or takes it back
        kinds = {event.type for event in events}
        if not hidden:
            _obey_console_keys(events)
        self.closed |= pygame.QUIT in kinds
        changed = copy_turned(self._screen.surface, self._screen.draw(view, now), self._display, self._rotate)
        if hidden:
            self._repaints = _REPAINTS
        elif pygame.WINDOWEXPOSED in kinds or self._repaints:
            self._repaints = max(0, self._repaints - 1)
            pygame.display.flip()
        elif changed:
            pygame.display.update(changed)
        super().show(view, now)
        return self._screen.next_frame(now)

    def prepare(self, pages: Iterable[Page]) -> None:
        self._screen.prepare(pages)

    def close(self) -> None:
        super().close()
        pygame.display.quit()


def _obey_console_keys(events: Iterable[pygame.event.Event]) -> None:
    """SDL keeps every key from the kernel, so Ctrl+Alt+F2 is ours to carry out."""
    for event in events:
        is_chord = event.type == pygame.KEYDOWN and event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_ALT
        if is_chord and pygame.K_F1 <= event.key <= pygame.K_F6:
            host.switch_console(event.key - pygame.K_F1 + 1)


def post_notice(title: str, message: str, screen: ScreenSettings | None = None) -> None:
    """Shows a message for long enough to read it, before systemd tries again."""
    if screen and not screen.enabled:
        return
    view, until = locked_view(Page(title, (message,)), Words()), time.monotonic() + NOTICE_SECONDS
    with closing(FullScreen(screen or _ANY_SCREEN, SoundSettings(volume=0, device=""))) as monitor:
        while not monitor.closed:
            monitor.show(view, time.monotonic())
            if time.monotonic() >= until:
                return
            time.sleep(0.1)
