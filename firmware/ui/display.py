"""Opens the real display, or says why it cannot."""

import os

import pygame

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


def set_mode(size: tuple[int, int], flags: int, cure: str) -> pygame.Surface:
    pygame.display.set_caption("Moe's")
    try:
        return pygame.display.set_mode(size, flags)
    except pygame.error as error:
        pygame.display.quit()
        raise MoesError(f"Cannot open the display at {size[0]}x{size[1]}: {error}. {cure}") from None


def open_cabinet_display(size: tuple[int, int]) -> pygame.Surface:
    """The whole screen, as a surface of `size` whatever the monitor's own mode."""
    if not has_desktop() and not os.environ.get("SDL_VIDEODRIVER"):
        os.environ["SDL_VIDEODRIVER"] = "kmsdrm"
    start_video(_CABINET_CURE)
    flags = 0 if pygame.display.get_driver() == "dummy" else pygame.FULLSCREEN | pygame.SCALED
    surface = set_mode(size, flags, _CABINET_CURE)
    pygame.mouse.set_visible(False)
    return surface
