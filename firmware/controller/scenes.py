"""The pictures that a page can hold. Each also says itself in words, for the console and for scripts."""

from msgspec import Struct

from firmware.controller.advisor import Tally
from firmware.games.blackjack import cards
from firmware.text import plural, short_dollars

PICTURES = ("mug", "cherry", "horseshoe", "seven", "bell", "pretzel", "olive", "star")


class Scene(Struct, frozen=True):
    def words(self) -> tuple[str, ...]:
        """The scene at rest."""
        return ()


class Marquee(Scene, frozen=True):
    """The bar's sign."""


class Reels(Scene, frozen=True):
    faces: tuple[int, ...]  # from 1 to `symbols`
    previous: tuple[int, ...]  # where the reels stood before this spin
    symbols: int
    style: str  # "digits", "letters" or "pictures"
    stops: tuple[float, ...] = ()  # when each reel comes to rest

    def words(self) -> tuple[str, ...]:
        return (" ".join(f"[ {face_name(face, self.style)} ]" for face in self.faces),)


def face_name(face: int, style: str) -> str:
    return {"digits": str(face), "letters": chr(ord("a") + face - 1), "pictures": PICTURES[face - 1]}[style]


class Throw(Scene, frozen=True):
    """Dice in `thrown` that show the target tumble, land, and then slide aside to join those held before."""

    size: int
    throws: int
    target: int | None
    held_before: int
    thrown: tuple[int, ...]  # empty before the first throw
    lands: float = 0.0

    @property
    def held(self) -> int:
        return self.held_before + self.thrown.count(self.target)

    def words(self) -> tuple[str, ...]:
        if not self.thrown:
            return ()
        held = " ".join([f"[{self.target}]"] * self.held) or "none"
        return f"Throw {self.throws}: {' '.join(f'[{face}]' for face in self.thrown)}", f"Held: {held}"


class LaidCard(Struct, frozen=True):
    card: int | None  # None while it lies face down
    dealt: float | None = None  # when it starts to leave the shoe; None if it was on the table already
    turned: float | None = None  # when it starts to turn face up, if it lay face down until then


class LaidHand(Struct, frozen=True):
    cards: tuple[LaidCard, ...]
    caption: str = ""  # "Soft 18", "Bust", "Wins $10": shown only at rest
    bet: int = 0
    active: bool = False

    @property
    def total(self) -> int:
        return cards.total(laid.card for laid in self.cards if laid.card is not None)

    def words(self) -> str:
        faces = " ".join("??" if laid.card is None else cards.name(laid.card) for laid in self.cards)
        return f"{faces}  ({self.caption})" if self.caption else faces


class CardTable(Scene, frozen=True):
    dealer: LaidHand
    hands: tuple[LaidHand, ...]

    def words(self) -> tuple[str, ...]:
        several = len(self.hands) > 1
        yours = (
            f"{f'Hand {number}' if several else 'You'}: {hand.words()}  bet {short_dollars(hand.bet)}"
            + ("  <- to play" if several and hand.active else "")
            for number, hand in enumerate(self.hands, 1)
        )
        return f"Dealer: {self.dealer.words()}", *yours


class Dial(Scene, frozen=True):
    """An answer being dialled with the buttons."""

    value: str
    next_letter: str = ""  # for a name: what Add would append

    def words(self) -> tuple[str, ...]:
        return (f"> {self.value}{f'[{self.next_letter}]' if self.next_letter else ''}",)


class Payout(Scene, frozen=True):
    """`paid` rises as the hopper counts each coin out."""

    paid: int
    owed: int

    def words(self) -> tuple[str, ...]:
        return (f"{plural(self.paid, 'coin')} paid" + (f", {self.owed:,} to come." if self.owed else "."),)


class Tallies(Scene, frozen=True):
    """Up to four strategies at one table."""

    tallies: tuple[Tally, ...]

    def words(self) -> tuple[str, ...]:
        return tuple(
            f"{each.strategy}: wins {each.win_percent:.1f}%, loses {each.loss_percent:.1f}%, pushes "
            f"{each.push_percent:.1f}%, house edge {each.house_edge_percent:.2f}%"
            for each in self.tallies
        )


class LedTest(Scene, frozen=True):
    """The screen shows what the LED reels should."""

    pattern: str  # "all" (every LED), "none", or "order" (1 2 3, upright)
