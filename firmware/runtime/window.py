"""The simulated cabinet in a window: the firmware's screen and sound, set in the simulator's cabinet."""

import firmware.ui.lean_pygame  # noqa: F401

# isort: split
import dataclasses
import math
import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from firmware.controller.view import Bar, Mood
from firmware.errors import UsageError
from firmware.money.guard import refuse_to_overwrite_books
from firmware.runtime import actions
from firmware.runtime.simulated import SimulatedCabinet
from firmware.ui import display
from firmware.ui.leds import LED_STEP
from firmware.ui.screen import paint, palette
from firmware.ui.screen.art import signs, tokens
from firmware.ui.screen.canvas import FRAME
from firmware.ui.screen.screen import Screen
from firmware.ui.screen.shaping import render
from firmware.ui.screen.typefaces import PLAIN, SCRIPT
from firmware.ui.speaker import Speaker
from sim.window.brush import Materials
from sim.window.controls import Controls
from sim.window.front import Front
from sim.window.plan import Size, window_for

OPENED = "The cabinet is open in its window. Close that, or press Ctrl-C, to switch it off."
_CURE = "Run it on a desktop, or play in this terminal with 'moes console'."
_LONGEST_NAP = 0.25
_LONGEST_STEP = 0.5  # a laptop that has slept does not replay the night
_DESKTOP_SHARE = 0.88
# After a key or a click: how long the firmware may take to accept the press, and the lever to swing back.
_ANSWER_SECONDS, _GESTURE_SECONDS = 0.01, 0.5
_ANSWER_STEP = 0.001
_PRESSES = (pygame.KEYDOWN, pygame.KEYUP, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_WAKING = (*_PRESSES, pygame.QUIT, pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)

_MATERIALS = Materials(
    plate=paint.plate.__wrapped__,  # the cabinet's large plates are painted once, so not worth keeping
    glow=paint.glow,
    text=lambda unit, words, size, colour: render(words, PLAIN, int(size * unit), colour),
    sign=signs.house_sign.__wrapped__,
    coin=tokens.coin,
    brass=palette.BRASS,
    iron=palette.IRON,
    glass=palette.GLASS,
    leather=palette.LEATHER,
    lamp=palette.LAMP,
    ruby=palette.RUBY,
)


class Picture:
    """The whole cabinet on one surface."""

    def __init__(self, surface: Surface, simulation: SimulatedCabinet, controls: Controls) -> None:
        self.surface, self._simulation = surface, simulation
        screen = simulation.config.screen
        materials, name = _MATERIALS, simulation.config.bar.name
        if name != Bar().name:
            materials = dataclasses.replace(
                materials, sign=lambda unit: render(name, SCRIPT, int(170 * unit), palette.PINK)
            )
        self.front = Front(surface, simulation.cabinet, controls, materials, screen.picture_size, screen.enabled)
        self._screen = Screen(self.front.glass.size) if screen.enabled else None
        self._no_screen, self._prepared = Surface((0, 0)), False

    def draw(self, *, settled: bool = False) -> list[Rect]:
        self._simulation.show_leds()
        if self._screen is None:
            return self.front.draw(self._no_screen, [])
        changed = self._screen.draw(self._simulation.view, self._simulation.now, settled=settled)
        if not self._prepared:
            self._prepared = True
            self._screen.prepare(self._simulation.controller.visit.menu.previews())
        return self.front.draw(self._screen.surface, changed)

    def next_frame(self) -> float:
        return self._screen.next_frame(self._simulation.now) if self._screen else math.inf


class Window:
    """The desktop's window on the simulated cabinet."""

    def __init__(self, simulation: SimulatedCabinet) -> None:
        display.start_video(_CURE)
        self._simulation = simulation
        self.controls = controls_for(simulation)
        pygame.display.set_icon(tokens.coin(1, 0))
        size = _fitting_the_desktop(window_for(simulation.config.screen.picture_size))
        self._picture = Picture(display.set_mode(size, pygame.RESIZABLE, _CURE), simulation, self.controls)
        self._speaker = Speaker(simulation.config.sound.device)
        self._touched_at = -math.inf

    def frame(self, seconds: float) -> None:
        """Takes what has been pressed, lets that much time pass, and shows the result."""
        events = pygame.event.get()
        for event in events:
            self._handle(event)
        kinds = {event.type for event in events}
        if pygame.WINDOWSIZECHANGED in kinds:
            self._picture = Picture(pygame.display.get_surface(), self._simulation, self.controls)
        self._simulation.run_for(seconds)
        changed = self._picture.draw()
        if pygame.WINDOWEXPOSED in kinds:
            pygame.display.flip()
        elif changed:
            pygame.display.update(changed)
        view = self._simulation.view
        self._speaker.play(replace(view, volume=0) if self.controls.muted else view, self._simulation.now)

    @property
    def nap(self) -> float:
        """The seconds until the next frame is due, unless an event comes first."""
        simulation = self._simulation
        since = simulation.now - self._touched_at
        if since < _ANSWER_SECONDS:
            return _ANSWER_STEP
        if (
            since < _GESTURE_SECONDS
            or simulation.view.motion
            or not simulation.loop.at_rest
            or simulation.cabinet.busy_until > simulation.now
        ):
            return FRAME
        due = min(self._picture.next_frame(), simulation.loop.wake_at) - simulation.now
        return min(max(due, _ANSWER_STEP), LED_STEP if simulation.leds.moving else _LONGEST_NAP)

    @property
    def poll(self) -> float:
        """How often to look for events. `pygame.event.wait` looks every millisecond, which costs 1.5% of a core."""
        return 0.008 if self._simulation.view.mood is Mood.ATTRACT else 0.002

    def close(self) -> None:
        self._speaker.close()
        pygame.display.quit()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type in _PRESSES:
            self._touched_at = self._simulation.now
        if event.type == pygame.QUIT:  # SDL turns SIGTERM into this too
            self.controls.quit = True
        elif event.type == pygame.KEYDOWN and not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI):
            self.controls.key_down(event.key, event.scancode)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.controls.click(self._picture.front.plan, event.pos)
        elif event.type == pygame.KEYUP:
            self.controls.key_up(event.key, event.scancode)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.controls.let_go()


def controls_for(simulation: SimulatedCabinet) -> Controls:
    return Controls(simulation, lambda: actions.attend(simulation))


def play_in_window(simulation: SimulatedCabinet) -> None:
    """Runs until the window is closed, with virtual time following the wall clock."""
    with suppress(KeyboardInterrupt), closing(Window(simulation)) as window, _ctrl_c_quits(window.controls):
        window.frame(0)
        print(OPENED, flush=True)
        last = time.monotonic()
        while not window.controls.quit:
            now = time.monotonic()
            simulation.run_for(min(now - last, _LONGEST_STEP))
            window.frame(0)
            last, due, poll = now, now + window.nap, window.poll
            while (left := due - time.monotonic()) > 0 and not (pygame.event.peek(_WAKING) or window.controls.quit):
                time.sleep(min(left, poll))


@contextmanager
def _ctrl_c_quits(controls: Controls) -> Iterator[None]:
    """Makes Ctrl-C quit between frames. A KeyboardInterrupt could land in a commit, or be swallowed by a callback."""
    before = signal.signal(signal.SIGINT, lambda *_: setattr(controls, "quit", True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def save_shot(simulation: SimulatedCabinet, path: Path) -> None:
    """Saves a picture of the window. Needs no display."""
    refuse_to_overwrite_books(path)
    picture = Picture(
        Surface(window_for(simulation.config.screen.picture_size), 0, 32), simulation, controls_for(simulation)
    )
    picture.draw(settled=True)
    try:
        with path.open("wb") as file:
            pygame.image.save(picture.surface, file, "shot.png")
    except OSError as error:
        raise UsageError(f"Cannot save {path}: {error.strerror}. Name a file in a folder you may write to.") from None


def _fitting_the_desktop(wanted: Size) -> Size:
    if pygame.display.get_driver() == "dummy":
        return wanted
    desktop = pygame.display.get_desktop_sizes()[0]
    share = min(1.0, *(_DESKTOP_SHARE * room / side for room, side in zip(desktop, wanted, strict=True)))
    return round(wanted[0] * share), round(wanted[1] * share)
