"""A win on the LED reels: sparks round the result, then the amount counting up."""

from itertools import cycle

from firmware.ui.led_font import banner, window
from firmware.ui.led_glyphs import BLANK, NARROW_DIGITS, ROWS, WIDTH, spell, tinted
from firmware.ui.moments import Cheer, Win
from firmware.words import Words

_RESULT_SECONDS = 1.0
_STEP_SECONDS = 0.2  # two changes make a flash, so this is under three a second
_CORNERS = (0, ROWS - 1, ROWS * ROWS - 1, ROWS * (ROWS - 1))
_RAINBOW = "roygcbp"


def celebrated(result: bytes, win: Win, words: Words) -> bytes:
    """Returns what to show in place of a result's three glyphs."""
    step = int(win.seconds / _STEP_SECONDS)
    if win.level is Cheer.SMALL or not win.cents or win.seconds < _RESULT_SECONDS:
        return _with_sparks(result, step)
    if win.seconds >= win.timing.ends - _RESULT_SECONDS:
        return result
    if win.level is Cheer.JACKPOT:
        rows, left = banner(words.say("Jackpot!")), int((win.seconds - _RESULT_SECONDS) * WIDTH) - WIDTH // 2
        if left < len(rows[0]):
            return _in_rainbow(window(rows, max(0, left)), step)
    figures = _figures(win._replace(seconds=step * _STEP_SECONDS).counted // 100)
    return tinted(figures, "y") if win.level is Cheer.BIG else _in_rainbow(figures, step)


def _with_sparks(picture: bytes, step: int) -> bytes:
    sparkling = bytearray(picture)
    for module in range(0, len(picture), len(BLANK)):
        sparkling[module + _CORNERS[step % len(_CORNERS)]] = ord("w")
    return bytes(sparkling)


def _figures(amount: int) -> bytes:
    """Returns an amount in three wide digits, or up to six narrow ones."""
    if amount < 1000:
        return spell(*str(amount)).rjust(3 * len(BLANK), b".")
    digits = [NARROW_DIGITS[digit] for digit in str(min(amount, 999_999))]
    return window([".".join(row).encode().center(WIDTH, b".") for row in zip(*digits, strict=True)], 0)


def _in_rainbow(picture: bytes, step: int) -> bytes:
    """Gives each row a colour. The colours roll downwards."""
    shift = -step % len(_RAINBOW)
    colours = (_RAINBOW[shift:] + _RAINBOW)[:ROWS]
    rows = (picture[start : start + ROWS] for start in range(0, len(picture), ROWS))
    return b"".join(map(tinted, rows, cycle(colours)))
