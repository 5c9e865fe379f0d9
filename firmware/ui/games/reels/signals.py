"""The reel machines on the LEDs and the loudspeaker."""

from functools import lru_cache

from firmware.controller.flows.reels.scene import ReelMachine
from firmware.ui.led_font import banner
from firmware.ui.led_glyphs import BLANK, GLYPHS, ROWS, read_glyphs
from firmware.ui.reel_motion import EFFECTS, Reel, reel_sounds, reels_on_leds
from firmware.ui.signals import Signals

# Each differs from the others in shape too, for LEDs of one colour.
_GLYPHS = (
    GLYPHS
    | read_glyphs(
        "bar bar1 bar2 bar3 diamond pizza pickle peanut",
        """
        ........ ........ ........ pppppppp ........ oooooooo ......g. .....oo.
        ........ ........ bbbbbbbb pppppppp .cccccc. oooooooo .....ggg ....oyyo
        ........ ........ bbbbbbbb ........ cwwccccc .y.yyry. .....g.g ....oyyo
        wwwwwwww wwwwwwww ........ pppppppp cccccccc .yryy.y. ....gggg ...oyoo.
        wwwwwwww wwwwwwww ........ pppppppp .cccccc. ..yyyy.. ...gg.g. .ooyo...
        ........ ........ bbbbbbbb ........ ..cccc.. ..y.ry.. .gggggg. oyyo....
        ........ ........ bbbbbbbb pppppppp ...cc... ...yy... gg.ggg.. oyyo....
        ........ ........ ........ pppppppp ........ ...yy... .gggg... .oo.....
        """,
    )
    | read_glyphs(
        "moon rocket planet comet",
        """
        ..ccc... ...rr... ........ ....r..r
        .ccc..y. ..rrrr.. ..oooo.c ...o..o.
        ccc..yyy ..wwww.. .oooo.c. ..o..o..
        ccc...y. ..w..w.. .oo.cc.. .yyyo..r
        ccc..... ..wwww.. ..cc.oo. ywwyy.o.
        cccc...c .rwwwwr. .c.oooo. ywyyyo..
        .cccccc. rr....rr c.oooo.. yyyyy...
        ..cccc.. ...yy... ........ .yyy....
        """,
    )
    | {"blank": BLANK}
)


def reels_of(scene: ReelMachine) -> list[Reel]:
    times = scene.stop_times or (0.0,) * len(scene.stops)
    return list(map(Reel, scene.glass.strips, scene.previous, scene.stops, times))


@lru_cache(maxsize=64)
def _glyph(name: str) -> bytes:
    """Returns a symbol's picture, or else its first and last letters, which is where such names differ."""
    if name in _GLYPHS:
        return _GLYPHS[name]
    return b"".join(row[:ROWS].center(ROWS, b".") for row in banner(name[0] + name[1:][-1:]))


def _leds(scene: ReelMachine, seconds: float) -> bytes:
    return reels_on_leds(reels_of(scene), seconds, _glyph)


SIGNALS = Signals(ReelMachine, _leds, lambda scene: reel_sounds(reels_of(scene)), EFFECTS)
