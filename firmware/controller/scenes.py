"""The pictures that a page can hold. Each also describes itself in words, for the console, the LEDs and scripts."""

from msgspec import Struct

from firmware.words import Words


class Scene(Struct, frozen=True):
    """The facts of a picture, for `ui` to draw. A game's own scenes are in its flow."""

    def describe(self, words: Words) -> tuple[str, ...]:
        """Returns the scene at rest, as lines of text."""
        return ()


class Marquee(Scene, frozen=True):
    """The bar's sign."""


class Dial(Scene, frozen=True):
    """An answer being dialled with the buttons."""

    value: str
    next_letter: str = ""  # for a name: what Add would append

    @property
    def reading(self) -> str:
        return f"{self.value}[{self.next_letter}]" if self.next_letter else self.value

    def describe(self, words: Words) -> tuple[str, ...]:
        return (f"> {self.reading}",)


class Payout(Scene, frozen=True):
    """Coins falling into the tray. `paid` rises as the hopper counts each coin out."""

    paid: int
    owed: int

    def describe(self, words: Words) -> tuple[str, ...]:
        if not self.owed:
            return (words.plural("{n} coin paid.", "{n} coins paid.", self.paid),)
        owed = words.number(self.owed)
        return (
            words.plural("{n} coin paid, {owed} to come.", "{n} coins paid, {owed} to come.", self.paid, owed=owed),
        )


class Prize(Scene, frozen=True):
    """Coins that the bar pays by hand."""

    coins: int
    claim: str = ""  # the number to tell the bar, if there is one

    def describe(self, words: Words) -> tuple[str, ...]:
        return (words.plural("You get {n} coin.", "You get {n} coins.", self.coins),)


class PairingCode(Scene, frozen=True):
    """A QR code for the owner's phone, and the same link as something to type."""

    modules: tuple[bytes, ...]  # row by row, 1 for dark and 0 for light, without the quiet border
    address: str  # such as "192.168.1.20:8080"
    code: str  # short: capitals and digits

    def describe(self, words: Words) -> tuple[str, ...]:
        return (words.say("Open {address} and type {code}", address=self.address, code=self.code),)


class LedTest(Scene, frozen=True):
    """The screen shows what the LED reels should."""

    pattern: str  # "all" (every LED), "none", or "order" (1 2 3, upright)
