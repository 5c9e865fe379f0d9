"""The types and ranges of the settings. Their defaults and meanings are in config.toml."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, cast

from msgspec import Meta, defstruct

from hal.drivers import registry
from hal.interfaces import Ability
from hal.settings import HardwareSettings
from hal.settings import Section as Section

MAX_NAME, MAX_BAR_NAME = 16, 100
SECRET = {"secret": True}
"""As a type's `Meta(extra=SECRET)`, this keeps the value out of every message, record, page and exported file."""

LANGUAGES = ("en", *sorted(file.stem for file in Path(__file__).parents[1].glob("words/languages/*.po")))
"""English, and each language that has a file of translations."""

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]
KeyPath = tuple[str, ...]  # a dotted key, in its parts
Stake = Annotated[int, Meta(ge=1, le=1_000_000, extra={"dollars": True})]
WholeStake = Annotated[int, Meta(ge=100, le=1_000_000, multiple_of=100, extra={"dollars": True})]
Gift = Annotated[int, Meta(ge=0, le=100_000_000, multiple_of=100, extra={"dollars": True})]
Coins = Annotated[int, Meta(ge=0, le=1_000_000)]
FilePath = Annotated[str, Meta(max_length=1000)]
AlertAddress = Annotated[
    str, Meta(pattern=r"^\w+://\S{1,1000}$", description='an address such as "ntfy://ntfy.sh/TOPIC"', extra=SECRET)
]


class MoneySettings(Section, frozen=True):
    """What a coin is worth, and what a visit may win."""

    cash: bool
    bankk: Annotated[tuple[Gift, ...], Meta(min_length=2, max_length=2)]
    coin_value: Stake
    prize_cap: Coins | Literal["none"]
    gift_pool: Coins | Literal["none"]
    gift_per_hour: Coins
    top_prize: Annotated[int, Meta(ge=1, le=1_000_000)] | Literal["none"]
    handpay_above: Coins

    @property
    def has_bankk(self) -> bool:
        return self.bankk[1] > 0


class VisitSettings(Section, frozen=True):
    """How a visit begins, is paced and times out."""

    first_game: str
    idle_seconds: Annotated[int, Meta(ge=5, le=86_400)]
    warning_seconds: Annotated[int, Meta(ge=1, le=600)]
    reminder_minutes: Annotated[int, Meta(ge=0, le=600)]
    round_seconds: Annotated[float, Meta(ge=0, le=10)]


class ScreenSettings(Section, frozen=True):
    """The screen, if there is one, and how it is mounted."""

    enabled: bool
    size: tuple[Annotated[int, Meta(ge=320, le=3840)], Annotated[int, Meta(ge=320, le=3840)]]
    rotate: Literal[0, 90, 180, 270]

    @property
    def picture_size(self) -> tuple[int, int]:
        """As the visitor sees it."""
        return (self.size[1], self.size[0]) if self.rotate in (90, 270) else self.size


class SoundSettings(Section, frozen=True):
    """The loudspeaker."""

    volume: Annotated[int, Meta(ge=0, le=10)]
    device: Annotated[str, Meta(max_length=200)]


class BooksSettings(Section, frozen=True):
    """The backups, and the room that the books need."""

    backups: Annotated[int, Meta(ge=1, le=1000)]
    backup_hours: Annotated[float, Meta(ge=0.1, le=1000)]
    backup_folder: FilePath
    min_free_mb: Annotated[int, Meta(ge=1, le=1_000_000_000)]


class BarSettings(Section, frozen=True):
    """The bar's own name, money and words."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_BAR_NAME)]
    language: Language
    currency: Annotated[
        str, Meta(pattern=r"^[^\d\s.,+-]{1,4}$", description='a sign such as "€"', examples=["$", "€", "£", "¥", "kr"])
    ]
    logo: FilePath
    lines: Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=200)], ...], Meta(max_length=5)]


class Days(Section, frozen=True):
    """Some days of the week."""

    monday: bool
    tuesday: bool
    wednesday: bool
    thursday: bool
    friday: bool
    saturday: bool
    sunday: bool


class HappyHourSettings(Section, frozen=True):
    """A named set of changes, and when it starts by itself."""

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    start_hour: Annotated[int, Meta(ge=0, le=23)]
    start_minute: Annotated[int, Meta(ge=0, le=59)]
    minutes: Annotated[int, Meta(ge=1, le=1440)]
    days: Days
    changes: Annotated[tuple[Annotated[str, Meta(max_length=1000)], ...], Meta(max_length=20)]


class ServiceSettings(Section, frozen=True):
    """What the attendant may do."""

    test_needs_door: bool


class PhoneSettings(Section, frozen=True):
    """The owner's page."""

    enabled: bool
    port: Annotated[int, Meta(ge=1024, le=65_535)]
    certificate: FilePath
    key: FilePath


class AlertSettings(Section, frozen=True):
    """Where alerts are sent."""

    urls: Annotated[tuple[AlertAddress, ...], Meta(max_length=10, extra=SECRET)]

    def __repr__(self) -> str:
        return f"AlertSettings({len(self.urls)} hidden)"


class Config(HardwareSettings, frozen=True):
    """The cabinet's settings. `config_type` adds a section for each game."""

    money: MoneySettings
    visit: VisitSettings
    screen: ScreenSettings
    sound: SoundSettings
    books: BooksSettings
    bar: BarSettings
    happy_hour: HappyHourSettings
    service: ServiceSettings
    phone: PhoneSettings
    alerts: AlertSettings

    @property
    def abilities(self) -> Ability:
        return registry.abilities(self)


class GameSettings(Section, frozen=True):
    """A game's section of the settings. Its flow declares the keys."""

    key: ClassVar[str]

    enabled: bool

    @classmethod
    def of(cls, config: Config) -> Self:
        return cast(Self, getattr(config, cls.key))

    @classmethod
    def completed(cls, raw: Mapping[str, Any], shipped: Mapping[str, Any]) -> Mapping[str, Any]:
        """The section as read, with whatever its named parts inherit filled in."""
        return raw

    @classmethod
    def not_inherited(cls, given: Mapping[str, Any]) -> Iterable[KeyPath]:
        """The keys within this section that a file which says `given` does not take from the layers below it."""
        return ()

    def check(self, config: Config) -> None:
        """Raises SettingError for keys that are fine alone and wrong together."""


@cache
def config_type(*games: type[GameSettings]) -> type[Config]:
    """Returns the type of the settings with every driver's keys, and a section for each of these games."""
    sections = registry.section_types() | {game.key: game for game in games}
    return cast(type[Config], defstruct("Config", sections.items(), bases=(Config,), frozen=True))


def game_sections(kind: type[Config]) -> list[type[GameSettings]]:
    return [] if kind is Config else [each for each in kind.__annotations__.values() if issubclass(each, GameSettings)]
