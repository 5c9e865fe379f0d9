"""Video poker on the LEDs and the loudspeaker."""

from collections.abc import Iterator

from firmware.controller.flows.poker.scene import TURN_SECONDS, PokerCard, PokerHand
from firmware.games.blackjack import cards
from firmware.ui.games.blackjack.signals import SIGNALS as BLACKJACK
from firmware.ui.led_font import window
from firmware.ui.led_glyphs import ROWS, read_art, tinted
from firmware.ui.signals import Signals

# Five of these, with a column between each two, fill the three reels.
_FACES = read_art(
    "A 2 3 4 5 6 7 8 9 10 J Q K back",
    """
    .##. ###. ###. #..# #### .##. #### .##. .##. #.## ...# .##. #..# #.#.
    #..# ...# ...# #..# #... #... ...# #..# #..# #.## ...# #..# #.#. .#.#
    #..# ...# .##. #..# ###. ###. ..#. .##. #..# #.## ...# #..# ##.. #.#.
    #### .##. ...# #### ...# #..# .#.. #..# .### #.## ...# #..# ##.. .#.#
    #..# #... ...# ...# ...# #..# .#.. #..# ...# #.## #..# #.#. #.#. #.#.
    #..# #### ###. ...# ###. .##. .#.. .##. .##. #.## .##. .#.# #..# .#.#
    """,
)
_SUIT_COLOURS = "wrbg"  # those of a four-colour deck: spades, hearts, diamonds and clubs


def _picture(laid: PokerCard, seconds: float) -> list[bytes]:
    """The rows of one card: its rank in the colour of its suit, over a bar if it is held."""
    if laid.card is None or (laid.turns is not None and seconds < laid.turns + TURN_SECONDS / 2):
        face, colour = _FACES["back"], "#"
    else:
        face, colour = _FACES[cards.RANKS[cards.rank(laid.card) - 1]], _SUIT_COLOURS[cards.suit(laid.card)]
    return [*(tinted(row.encode(), colour) for row in face), b"....", b"yyyy" if laid.held else b"...."]


def _leds(hand: PokerHand, seconds: float) -> bytes:
    pictures = [_picture(laid, seconds) for laid in hand.cards]
    return window([b".".join(picture[row] for picture in pictures) for row in range(ROWS)], 0)


def _sounds(hand: PokerHand) -> Iterator[tuple[float, str]]:
    return ((laid.turns, "card turned") for laid in hand.cards if laid.turns is not None)


SIGNALS = Signals(PokerHand, _leds, _sounds, BLACKJACK.effects)
