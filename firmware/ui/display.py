"""Opens the real display, or says why it cannot."""

import os
from contextlib import suppress

import pygame
from pygame import Rect, Surface

from firmware.errors import MoesError
from firmware.ui.desktop import has_desktop

_CABINET_CURE = (
    "Connect the screen and switch it on, stop any desktop or splash program that holds it, and run "
    "'sudo apt install libdrm2 libgbm1 libegl1 libgles2 libgl1-mesa-dri'. On a Pi without a desktop, "
    "pygame-ce must be installed in place of pygame."
)


def start_video(cure: str) -> None:
    """Starts SDL's video. Left to itself, SDL would settle for a driver that shows nothing."""
    try:
        pygame.display.init()
    except pygame.error as error:
        raise MoesError(f"Cannot open the display: {error}. {cure}") from None
    driver = pygame.display.get_driver()
    if driver == "offscreen" or (driver == "dummy" and os.environ.get("SDL_VIDEODRIVER") != "dummy"):
        pygame.display.quit()
        raise MoesError(f"There is no display: SDL offers only its '{driver}' driver. {cure}")


def set_mode(size: tuple[int, int], flags: int, cure: str) -> Surface:
    pygame.display.set_caption("Moe's")
    if flags & pygame.SCALED:
        # Without vsync, a Pi's console flips pages at any moment, and has been known to draw garbage.
        with suppress(pygame.error):
            return pygame.display.set_mode(size, flags, vsync=1)
    try:
        return pygame.display.set_mode(size, flags)
    except pygame.error as error:
        pygame.display.quit()
        raise MoesError(f"Cannot open the display at {size[0]}x{size[1]}: {error}. {cure}") from None


def open_cabinet_display(size: tuple[int, int]) -> Surface:
    """The whole screen, as a surface of `size` whatever the monitor's own mode."""
    if not has_desktop() and not os.environ.get("SDL_VIDEODRIVER"):
        os.environ["SDL_VIDEODRIVER"] = "kmsdrm"
    # pygame would scale by nearest neighbour, which breaks small letters up.
    os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
    start_video(_CABINET_CURE)
    flags = 0 if pygame.display.get_driver() == "dummy" else pygame.FULLSCREEN | pygame.SCALED
    surface = set_mode(size, flags, _CABINET_CURE)
    pygame.mouse.set_visible(False)
    return surface


def copy_turned(picture: Surface, areas: list[Rect], display: Surface, degrees: int) -> list[Rect]:
    """Copies those areas of the picture, turned clockwise. Returns where they went."""
    if not degrees:
        return display.blits([(picture, area, area) for area in areas]) or []
    width, height = picture.get_size()
    copied = []
    for area in filter(None, (each.clip(picture.get_rect()) for each in areas)):
        right, low = width - area.right, height - area.bottom
        corner = {90: (low, area.left), 180: (right, low), 270: (area.top, right)}[degrees]
        copied.append(display.blit(pygame.transform.rotate(picture.subsurface(area), -degrees), corner))
    return copied
