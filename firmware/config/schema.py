"""The types and ranges of the settings. Their defaults and meanings are in config.toml."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from firmware.games.blackjack.rules import Rules
from firmware.games.slots import Paytable
from hal.settings import Amount, HardwareSettings, Section

MAX_NAME = 16
MAX_VARIANTS = 20

Stake = Annotated[int, Meta(ge=1, le=1_000_000, extra={"dollars": True})]
WholeStake = Annotated[int, Meta(ge=100, le=1_000_000, multiple_of=100, extra={"dollars": True})]
Gift = Annotated[int, Meta(ge=0, le=100_000_000, multiple_of=100, extra={"dollars": True})]
Coins = Annotated[int, Meta(ge=0, le=1_000_000)]
VariantName = Annotated[
    str, Meta(pattern=r"^[\w-]{1,20}$", description="a name of up to 20 letters, digits and hyphens")
]


class MoneySettings(Section, frozen=True):
    cash: bool
    bankk: Annotated[tuple[Gift, ...], Meta(min_length=2, max_length=2)]
    coin_value: Stake
    prize_cap: Coins
    handpay_above: Coins

    @property
    def has_bankk(self) -> bool:
        return self.bankk[1] > 0


class VisitSettings(Section, frozen=True):
    idle_seconds: Annotated[int, Meta(ge=5, le=86_400)]
    warning_seconds: Annotated[int, Meta(ge=1, le=600)]


class SlotsSettings(Section, frozen=True):
    enabled: bool
    stake: Stake
    triple: Amount
    pair: Amount
    symbols: Annotated[int, Meta(ge=3, le=8)]
    faces: Literal["digits", "letters", "pictures"]
    max_spins: Annotated[int, Meta(ge=1, le=1000)]

    @property
    def paytable(self) -> Paytable:
        return Paytable(self.stake, self.triple, self.pair, self.symbols)


class TenziSettings(Section, frozen=True):
    enabled: bool
    dice: Annotated[int, Meta(ge=2, le=10)]
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    return_percent: Annotated[float, Meta(ge=50, le=200)]
    min_stake: WholeStake
    max_stake: WholeStake
    best_scores: Annotated[int, Meta(ge=1, le=5)]


class BlackjackSettings(Section, frozen=True):
    enabled: bool
    variant: str
    min_bet: WholeStake
    max_bet: WholeStake
    variants: Annotated[dict[VariantName, Rules], Meta(max_length=MAX_VARIANTS)]


class ScreenSettings(Section, frozen=True):
    size: tuple[Annotated[int, Meta(ge=800, le=3840)], Annotated[int, Meta(ge=480, le=2160)]]


class SoundSettings(Section, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=10)]


class BooksSettings(Section, frozen=True):
    backups: Annotated[int, Meta(ge=1, le=1000)]
    backup_hours: Annotated[float, Meta(ge=0.1, le=1000)]
    backup_folder: Annotated[str, Meta(max_length=1000)]
    min_free_mb: Annotated[int, Meta(ge=1, le=1_000_000_000)]


class Config(HardwareSettings, frozen=True):
    money: MoneySettings
    visit: VisitSettings
    slots: SlotsSettings
    tenzi: TenziSettings
    blackjack: BlackjackSettings
    screen: ScreenSettings
    sound: SoundSettings
    books: BooksSettings

    def blackjack_tables(self) -> dict[str, Rules]:
        """The enabled variants as the cabinet deals them: for cash, a count must be worth nothing."""
        return {
            name: replace(rules, cut_card=0) if self.money.cash else rules
            for name, rules in self.blackjack.variants.items()
            if rules.enabled
        }
