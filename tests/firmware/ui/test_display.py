import os
import sys

import pygame
import pytest

from firmware.errors import MoesError
from firmware.ui.desktop import has_desktop
from firmware.ui.display import open_cabinet_display

pytestmark = pytest.mark.screen


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "SDL_VIDEODRIVER"):
        monkeypatch.setenv(name, "")  # so that whatever the test sets is undone
        monkeypatch.delenv(name)
    yield
    pygame.display.quit()


@pytest.mark.parametrize(
    ("platform", "variable", "expected"),
    [
        ("linux", "", False),
        ("linux", "DISPLAY", True),
        ("linux", "WAYLAND_DISPLAY", True),
        ("darwin", "", True),
        ("win32", "", True),
        ("darwin", "SSH_CONNECTION", False),
    ],
)
def test_has_desktop(monkeypatch, platform, variable, expected):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        if variable:
            patch.setenv(variable, "x")
        assert has_desktop() is expected


def test_an_explicit_dummy_driver_is_honoured(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert open_cabinet_display((800, 480)).get_size() == (800, 480)


def test_the_offscreen_driver_is_refused(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    with pytest.raises(MoesError, match=r"offscreen.*apt install libdrm2"):
        open_cabinet_display((800, 480))


def test_without_a_desktop_it_asks_for_the_console_driver(monkeypatch):
    def unavailable():
        raise pygame.error(f"{os.environ['SDL_VIDEODRIVER']} not available")

    monkeypatch.setattr("firmware.ui.display.has_desktop", lambda: False)
    monkeypatch.setattr(pygame.display, "init", unavailable)
    with pytest.raises(MoesError, match=r"kmsdrm not available.*Connect the screen.*pygame-ce"):
        open_cabinet_display((800, 480))


def test_a_failing_mode_names_the_packages(monkeypatch):
    def fail(*_):
        raise pygame.error("EGL not initialized")

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "set_mode", fail)
    with pytest.raises(MoesError, match=r"EGL not initialized.*libegl1 libgles2 libgl1-mesa-dri"):
        open_cabinet_display((800, 480))
