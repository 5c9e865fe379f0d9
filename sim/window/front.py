"""The cabinet's front, repainted part by part as the virtual hardware changes."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect, Surface

from hal.drivers.registry import abilities
from hal.interfaces import Ability
from sim.cabinet import VirtualCabinet
from sim.contact import Contact
from sim.window import parts, plan
from sim.window.brush import Brush, Materials
from sim.window.controls import Controls
from sim.window.plan import Design, Plan, Size

_PULL_SECONDS, _RETURN_SECONDS = 0.12, 0.3
_PRESS_SECONDS = 0.12
_MOST_KEPT = 100

_Part = tuple[Rect, object, Callable[[], None]]  # where it is, its state, and how to paint it


class Front:
    """The picture of the cabinet, with the parts that it has."""

    def __init__(
        self,
        surface: Surface,
        cabinet: VirtualCabinet,
        controls: Controls,
        materials: Materials,
        screen: Size,
        has_screen: bool,
    ) -> None:
        self._cabinet, self._controls = cabinet, controls
        self.plan = Plan(Design(screen, has_screen), surface.get_size())
        self.glass = Rect((0, 0), screen).fit(self.plan.pixels(self.plan.design.bay))
        """Where the cabinet's own screen goes. Draw it at this size."""
        self._brush = Brush(surface, self.plan, materials)
        self._panel, self._abilities = cabinet.settings.panel, abilities(cabinet.settings)
        parts.body(self._brush, self._panel, self._abilities)
        self._bay = self.plan.pixels(self.plan.design.bay).clip(surface.get_rect())
        self._bare_bay = surface.subsurface(self._bay).copy() if self._bay and not has_screen else None
        self._bare: dict[Size, Surface] = {}
        self._painted: dict[Size, object] = {}
        self._kept: dict[object, Surface] = {}
        self._touched: dict[Contact, float] = {}
        self._covered = False

    def draw(self, screen: Surface, changed: list[Rect]) -> list[Rect]:
        """Takes the areas of the screen that changed, and returns those of the window."""
        surface, first = self._brush.surface, not self._painted
        areas = self._show_screen(screen, [screen.get_rect()] if first else changed)
        for box, state, paint in self._parts():
            if box.topleft not in self._painted or self._painted[box.topleft] != state:
                area = self.plan.pixels(box).clip(surface.get_rect())
                if box.topleft not in self._bare:
                    self._bare[box.topleft] = surface.subsurface(area).copy() if area else Surface((0, 0))
                self._paint(area, (box.topleft, repr(state)), self._bare[box.topleft], paint)
                self._painted[box.topleft] = state
                areas.append(area)
        return [surface.get_rect()] if first else areas

    def _paint(self, area: Rect, name: object, bare: Surface, paint: Callable[[], None]) -> None:
        """Paints one part. Most go back and forth between a few looks, so the latest are kept."""
        surface = self._brush.surface
        kept = self._kept.pop(name, None)
        surface.blit(kept or bare, area)
        if kept is None and area:
            surface.set_clip(area)
            paint()
            surface.set_clip(None)
            kept = surface.subsurface(area).copy()
        self._kept[name] = kept or bare
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]

    def _show_screen(self, screen: Surface, changed: list[Rect]) -> list[Rect]:
        surface = self._brush.surface
        if self._covered == self._controls.overlay:
            shown = [] if self._covered else changed
            return [surface.blit(screen, area.move(self.glass.topleft), area) for area in shown]
        self._covered = self._controls.overlay
        surface.fill((0, 0, 0), self._bay)
        surface.blit(screen, self.glass)
        if self._bare_bay:
            surface.blit(self._bare_bay, self._bay)
            self._painted |= {box.topleft: None for box in self.plan.design.leds}
        if self._covered:
            parts.overlay(self._brush, [(each.key, each.does, each.step) for each in self._controls.faults])
        return [self._bay]

    def _parts(self) -> Iterator[_Part]:
        cabinet, brush, design = self._cabinet, self._brush, self.plan.design
        takes_coins = Ability.TAKES_COINS in self._abilities

        def part(box: Rect, painter: Callable[..., None], *state: object) -> _Part:
            return box, state, partial(painter, brush, *state)

        if Ability.SHOWS_REELS in self._abilities and (design.has_screen or not self._covered):
            for place, box in enumerate(design.leds):
                yield part(box, parts.led_module, box, cabinet.leds.colours(place))
        buttons = zip(design.buttons(self._panel.buttons), cabinet.buttons, cabinet.lamps, strict=True)
        for number, (box, contact, lit) in enumerate(buttons, 1):
            yield part(box, parts.button, box, number, lit, self._since(contact) < _PRESS_SECONDS or contact.held)
        if self._panel.lever:
            yield part(design.lever, parts.lever, self._lever_step())
        if takes_coins:
            yield part(plan.SLOT, parts.coin_slot, cabinet.coins_taken, cabinet.coins_returned)
        if self._panel.key:
            yield part(plan.KEY, parts.key_switch, cabinet.key.active or self._since(cabinet.key) < _RETURN_SECONDS)
        if self._panel.door:
            yield part(plan.DOOR, parts.door, cabinet.door_open)
        if Ability.PAYS_COINS in self._abilities:
            yield part(design.tray, parts.tray, cabinet.bowl.tray)
        yield part(design.legend, parts.legend, self._panel, takes_coins, self._controls.message)

    def _since(self, contact: Contact) -> float:
        """Seconds since the contact was first seen closed on this press."""
        now = self._cabinet.clock.now()
        since = now - self._touched.get(contact, -1.0)
        if contact.active and since > _PULL_SECONDS:
            self._touched[contact] = now
            return 0.0
        return since

    def _lever_step(self) -> int:
        since = self._since(self._cabinet.lever)
        pulled = min(since / _PULL_SECONDS, 1 - (since - _PULL_SECONDS) / _RETURN_SECONDS)
        return round(parts.LEVER_STEPS * max(0.0, pulled))
