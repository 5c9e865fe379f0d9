"""How each part of the cabinet looks."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface
from pygame.transform import smoothscale

from hal.interfaces import Ability
from hal.settings import Panel
from sim.window import plan
from sim.window.brush import Brush, Colour, Materials, around

BACKGROUND = (14, 9, 13)
LEVER_STEPS = 8
_BLACK = ((0, 0, 0),)
_CREAM, _TAN, _INK = (255, 243, 216), (214, 184, 138), (38, 18, 16)
_WALNUT = ((92, 46, 24), (58, 27, 15), (66, 31, 16), (36, 16, 10))
_STEEL = ((240, 240, 246), (150, 150, 162), (214, 214, 222), (96, 96, 110))
_KEYCAP = ((250, 246, 236), (206, 198, 184))
# What the builder of a cabinet without a screen prints over its buttons.
_PRINTED_LABELS = (("Check Bankk®", "balance"), ("Transfer", "funds"), ("Play",), ("Leave", "(cash out)"))
_HEAP = [(column * 34 - 51 + row % 2 * 17, row * 11) for row in range(7) for column in range(4 - row % 2)]


def body(brush: Brush, fitted: Panel, abilities: Ability) -> None:
    """Everything that never moves."""
    stock, design = brush.materials, brush.plan.design
    brush.surface.fill(BACKGROUND)
    brush.plate(design.body, _WALNUT, edge=4, radius=30)
    brush.plate(design.crown, stock.leather, radius=20)
    sign = stock.sign(brush.plan.unit)
    scale = min(0.4, (480 if design.upright else 600) * brush.plan.unit / sign.get_width())
    brush.put(
        smoothscale(sign, [round(side * scale) for side in sign.get_size()]),
        (design.crown.left + (260 if design.upright else 330), design.crown.centery),
    )
    if design.has_screen and not design.upright:
        brush.text("SLOTS · DICE · CARDS", (design.crown.right - 234, design.crown.centery), 32, _CREAM)
    brush.plate(design.bay.inflate(24, 20), _BLACK if design.has_screen else stock.leather, edge=5, radius=16)
    if Ability.SHOWS_REELS in abilities:
        brush.plate(design.leds[0].union(design.leds[-1]).inflate(24, 14), _BLACK, radius=10)
    if not design.has_screen:
        for button, label in zip(design.buttons(fitted.buttons), _PRINTED_LABELS, strict=False):
            card = around((button.centerx, design.bay.bottom - 60), button.width - 4, 84)
            brush.plate(card, _KEYCAP, radius=8)
            for line, words in enumerate(label):
                brush.text(words, (card.centerx, card.centery + 32 * line - 16 * (len(label) - 1)), 26, _INK)
    brush.plate(design.deck, stock.glass, stock.iron, radius=16)
    takes_coins, pays_coins = Ability.TAKES_COINS in abilities, Ability.PAYS_COINS in abilities
    for panel, is_fitted in (
        (plan.SLOT, takes_coins),
        (plan.KEY, fitted.key),
        (plan.DOOR, fitted.door),
        (design.tray, pays_coins),
    ):
        if is_fitted:
            brush.plate(panel, stock.glass, radius=16)


def _keycap(brush: Brush, name: str, centre: tuple[int, int]) -> Rect:
    cap = around(centre, 18 + 12 * len(name), 30)
    brush.plate(cap, _KEYCAP, ((120, 110, 100),), edge=2, radius=6)
    brush.text(name, centre, 22, _INK)
    return cap


def _label(brush: Brush, panel: Rect, words: str, key: str) -> None:
    brush.text_from(words, (panel.left + 16, panel.top + 28), 24, _TAN)
    _keycap(brush, key, (panel.right - 30, panel.top + 28))


def led_module(brush: Brush, box: Rect, rows: Sequence[Sequence[Colour]]) -> None:
    area = brush.plan.pixels(box)
    pitch = area.width / len(rows)
    leds = {colour: _led(brush.materials, pitch / 14, colour) for colour in set().union(*rows)}
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            inset = (pitch - leds[colour].get_width()) / 2
            brush.surface.blit(leds[colour], (area.x + x * pitch + inset, area.y + y * pitch + inset))


@lru_cache(maxsize=256)
def _led(materials: Materials, unit: float, colour: Colour) -> Surface:
    if not any(colour):
        return materials.plate(unit, (10, 10), ((44, 26, 26),), ((36, 22, 22),), 1, 5)
    core = tuple(min(255, level + max(colour) // 3) for level in colour)
    return materials.plate(unit, (13, 13), (core, colour), (colour,), 2.5, 7)


def button(brush: Brush, box: Rect, number: int, lit: bool, pressed: bool) -> None:
    stock = brush.materials
    bezel = box.inflate(-56 * box.width // 180, -10)
    if lit:
        brush.glow(bezel.inflate(0, -8), (255, 130, 24), 20)
    brush.plate(bezel, _BLACK, _STEEL, radius=26)
    cap = bezel.inflate(*((-18, -16) if pressed else (-10, -10)))
    brush.plate(cap, stock.lamp if lit else stock.leather[1:], stock.brass if lit else stock.iron, 2, 21)
    brush.text(str(number), cap.center, 32, _INK if lit else _TAN)


def lever(brush: Brush, step: int) -> None:
    """Paints the lever from the front: the ball swings down past the pivot, and grows as it comes nearer."""
    box, stock = brush.plan.design.lever, brush.materials
    pulled = step / LEVER_STEPS
    pivot = (box.left + 66, box.top + 400)
    ball = (pivot[0], round(pivot[1] - 340 + 490 * pulled))
    radius = round(40 + 44 * pulled * (1 - pulled) + 4 * pulled)
    brush.plate(Rect(box.left, pivot[1] - 80, 26, 160), stock.brass, stock.iron, 2, 6)
    brush.plate(Rect(box.left + 22, pivot[1] - 46, 72, 92), _STEEL, stock.iron, 2, 18)
    rod = Rect(pivot[0] - 9, min(pivot[1], ball[1]) - 9, 18, abs(pivot[1] - ball[1]) + 18)
    brush.plate(rod, ((244, 244, 250),), ((124, 124, 138),), 5, 9)
    brush.disc(ball, radius, stock.ruby, ((110, 6, 22),), 2)
    shine = ((255, 255, 255, 200), (255, 255, 255, 0))
    brush.plate(around((ball[0] - 8, ball[1] - radius // 2), 34, 22), shine, ((255, 255, 255, 0),), 1, 11)
    _keycap(brush, "Space", (pivot[0], box.bottom - 20))


def coin_slot(brush: Brush, taken: int, returned: int) -> None:
    box, stock = plan.SLOT, brush.materials
    _label(brush, box, "COIN IN", "C")
    brush.disc((box.centerx, box.top + 112), 56, stock.brass, stock.iron)
    brush.plate(around((box.centerx, box.top + 112), 20, 78), _BLACK, stock.iron, 3, 8)
    counts = f"{taken:,} in" + (f", {returned:,} back" if returned else "")
    brush.text(counts, (box.centerx, box.bottom - 30), 24, _CREAM)


def key_switch(brush: Brush, turned: bool) -> None:
    box = plan.KEY
    _label(brush, box, "KEY", "K")
    centre = (box.centerx, box.top + 80)
    brush.disc(centre, 34, _STEEL, edge=5)
    brush.plate(around(centre, *((44, 12) if turned else (12, 44))), _BLACK, brush.materials.iron, 2, 4)


def door(brush: Brush, is_open: bool) -> None:
    box, stock = plan.DOOR, brush.materials
    _label(brush, box, "DOOR OPEN" if is_open else "DOOR", "D")
    hatch = Rect(box.left + 18, box.top + 54, box.width - 36, box.height - 70)
    if is_open:
        brush.plate(hatch, _BLACK, stock.ruby, radius=8)
        brush.plate(Rect(hatch.left - 6, hatch.top - 4, 26, hatch.height + 8), _WALNUT, radius=6)
        return
    brush.plate(hatch, _WALNUT, radius=8)
    for slat in range(4):
        brush.plate(Rect(hatch.left + 18, hatch.top + 22 + 21 * slat, 88, 11), _BLACK, stock.iron, 2, 5)
    brush.disc((hatch.right - 26, hatch.centery), 12, stock.brass, stock.iron, 2)


def tray(brush: Brush, coins: int) -> None:
    box, stock = brush.plan.design.tray, brush.materials
    brush.text_from("TRAY", (box.left + 16, box.top + 28), 24, _TAN)
    brush.text(f"{coins:,}", (box.right - 60, box.top + 28), 32, _CREAM)
    brush.plate(Rect(box.left + 12, box.top + 54, box.width - 24, 150), _BLACK, stock.iron, radius=20)
    for at, (x, y) in enumerate(_HEAP[:coins]):
        brush.put(stock.coin(brush.plan.unit * 0.9, 3 - at % 2), (box.centerx + x, box.bottom - 60 - y))
    brush.plate(Rect(box.left + 8, box.bottom - 50, box.width - 16, 40), stock.brass, stock.iron, 2, 14)


def legend(brush: Brush, fitted: Panel, takes_coins: bool, message: str) -> None:
    """The keys, or for a while what the last of them did."""
    box = brush.plan.design.legend
    if message:
        brush.text(message, box.center, 26, _CREAM)
        return
    left, gap = (box.left + 20, 20) if brush.plan.design.upright else (box.left + 190, 44)
    for key, does in (
        (f"1-{fitted.buttons}", "buttons"),
        *[("Space", "lever")] * fitted.lever,
        *[("C", "coin")] * takes_coins,
        *[("K", "key")] * fitted.key,
        *[("D", "door")] * fitted.door,
        ("M", "mute"),
        ("F1", "faults to try"),
        ("Esc", "quit"),
    ):
        cap = _keycap(brush, key, (left + 9 + 6 * len(key), box.centery))
        left = brush.text_from(does, (cap.right + 10, cap.centery), 24, _TAN) + gap


def overlay(brush: Brush, entries: Sequence[tuple[str, str, str]]) -> None:
    """Over the screen: each key, what it does, and the script step that does the same."""
    box, upright = brush.plan.design.bay, brush.plan.design.upright
    brush.plate(box, brush.materials.glass, edge=5, radius=20)
    brush.text("Faults to try, and their script steps (F1 closes)", (box.centerx, box.top + 44), 32, _CREAM)
    for row, (key, does, step) in enumerate(entries):
        line = box.top + 102 + (72 if upright else 39) * row
        _keycap(brush, key, (box.left + 56, line))
        brush.text_from(does, (box.left + 92, line), 26, _CREAM)
        brush.text_from(step, (box.left + 92, line + 30) if upright else (box.right - 350, line), 26, _TAN)
