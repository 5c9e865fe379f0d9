"""The QR code that pairs the owner's phone."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from firmware.controller.scenes import PairingCode
from firmware.ui.screen import board
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.sheet import Sheet

_QUIET_MODULES = 4  # the light border that a reader needs


def draw(canvas: Canvas, pairing: PairingCode) -> None:
    canvas.scenery(_page, pairing, canvas.lines)
    canvas.lines = ()


def _page(sheet: Sheet, pairing: PairingCode, lines: tuple[str, ...]) -> None:
    room = sheet.layout.board.inflate(0, -8)
    if sheet.layout.upright:
        side = min(room.width, room.height * 3 // 5)
        code = Rect(room.centerx - side // 2, room.top, side, side)
        beside = Rect(room.left, code.bottom + 12, room.width, room.height - side - 12)
    else:
        code = Rect(room.topleft, (room.height, room.height))
        beside = Rect(code.right + 12, room.top, room.width - code.width - 12, room.height)
    sheet.put(_qr_code(pairing.modules, int(code.width * sheet.unit)), code.center)
    board.draw(sheet, beside, (*lines, *pairing.describe(sheet.words)))


@lru_cache(maxsize=1)
def _qr_code(modules: tuple[bytes, ...], pixels: int) -> Surface:
    """The code with its border. Each module is a whole number of pixels, so that its edges stay sharp."""
    side = len(modules) + 2 * _QUIET_MODULES
    code = Surface((side, side), 0, 32)
    code.fill("white")
    for y, row in enumerate(modules, _QUIET_MODULES):
        for x, dark in enumerate(row, _QUIET_MODULES):
            if dark:
                code.set_at((x, y), "black")
    return pygame.transform.scale_by(code, max(1, pixels // side))
