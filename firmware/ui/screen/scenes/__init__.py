"""A drawing for each kind of scene. A scene that has none is shown in its own words."""

from collections.abc import Callable
from typing import Any

from firmware.controller.scenes import CardTable, Dial, LedTest, Marquee, Payout, Reels, Scene, Tallies, Throw
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.scenes import card_table, dial, led_test, marquee, payout, reels, tallies, throw

DRAWINGS: dict[type[Scene], Callable[[Canvas, Any], None]] = {
    Marquee: marquee.draw,
    Reels: reels.draw,
    Throw: throw.draw,
    CardTable: card_table.draw,
    Dial: dial.draw,
    Payout: payout.draw,
    Tallies: tallies.draw,
    LedTest: led_test.draw,
}
