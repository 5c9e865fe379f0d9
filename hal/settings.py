"""The settings that all the drivers of a part share. Each driver declares the rest, and config.toml explains them."""

from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta, Struct

Amount = Annotated[int, Meta(ge=0, le=100_000_000, extra={"dollars": True})]  # dollars in the file, cents here

Pin = Annotated[int, Meta(ge=0, le=27)]
OptionalPin = Pin | Literal["none"]
ButtonPins = Annotated[tuple[Pin, ...], Meta(min_length=4, max_length=6)]
KeyName = Annotated[str, Meta(pattern="^[a-z0-9 ]{1,12}$", description='the name of a key, such as "space" or "joy1"')]
Milliseconds = Annotated[float, Meta(ge=1, le=5000)]
Address = Annotated[int, Meta(ge=2, le=255)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """One [section] of the settings, or one driver's part of it."""

    @classmethod
    def within(cls, section: "Section") -> Self:
        """Picks this class's keys out of a whole section."""
        return cls(**{key: getattr(section, key) for key in cls.__struct_fields__})


class PinSettings(Section, frozen=True):
    """Where the switches and lamps are wired, and how a press is told from noise."""

    lever: OptionalPin
    buttons: ButtonPins
    lamps: ButtonPins | Literal["none"]
    door: OptionalPin
    key: OptionalPin
    press_ms: Annotated[float, Meta(ge=1, le=100)]
    release_ms: Annotated[float, Meta(ge=5, le=200)]


class ControlSettings(Section, frozen=True):
    """Whether the switches are on pins or on a USB encoder, and if so on which of its keys."""

    driver: Literal["gpio", "usb"]
    device: Annotated[str, Meta(min_length=1, max_length=255)]
    lever: KeyName
    buttons: Annotated[tuple[KeyName, ...], Meta(min_length=4, max_length=6)]
    door: KeyName
    key: KeyName
    coin: KeyName
    lamps: bool


class Panel(NamedTuple):
    """Which controls a cabinet has, however they are connected."""

    buttons: int
    lever: bool
    key: bool
    door: bool
    lamps: bool


class LedSettings(Section, frozen=True):
    """The LED reels."""

    driver: str
    spi_device: Literal[0, 1]
    modules: Annotated[int, Meta(ge=3, le=16)]
    rotate: Literal[0, 90, 180, 270]
    mirror: bool
    reverse: bool
    brightness: Annotated[int, Meta(ge=0, le=15)]


class CctalkSettings(Section, frozen=True):
    """The bus that the ccTalk devices share."""

    port: Annotated[str, Meta(min_length=1, max_length=255)]
    checksum: Literal["simple", "crc16"]
    echo: bool | Literal["auto"]
    # Any longer, and a silent hopper would starve the acceptor's one-second watchdog.
    reply_ms: Annotated[float, Meta(ge=30, le=400)]


class AcceptorSettings(Section, frozen=True):
    """The coin acceptor."""

    driver: str
    channel_values: dict[Annotated[int, Meta(ge=1, le=50)], Amount]


class HopperSettings(Section, frozen=True):
    """The hopper or dispenser."""

    driver: str
    attempts: Annotated[int, Meta(ge=2, le=10)]
    low_coins: Annotated[int, Meta(ge=0, le=100_000)]
    settle_ms: Annotated[float, Meta(ge=200, le=5000)]


class SimSettings(Section, frozen=True):
    """Which makers' devices the simulator imitates."""

    hopper_model: Literal["sch2", "sch3", "flow", "alberici", "nri", "cube"]
    acceptor_model: Literal["sr5", "sr3", "x6"]
    acceptor_coins: Literal["tokens", "euros"]
    hopper_coins: Annotated[int, Meta(ge=0, le=10_000_000)]


class HardwareSettings(Section, frozen=True):
    """The sections that say what is fitted, and how it is wired."""

    controls: ControlSettings
    pins: PinSettings
    leds: LedSettings
    cctalk: CctalkSettings
    acceptor: AcceptorSettings
    hopper: HopperSettings
    sim: SimSettings

    @property
    def switches(self) -> PinSettings | ControlSettings:
        """The section that says where the switches are."""
        return self.pins if self.controls.driver == "gpio" else self.controls

    @property
    def lamp_pins(self) -> tuple[int, ...]:
        """One for each button, or none at all."""
        unlit = self.switches.lamps is False
        return () if unlit or self.pins.lamps == "none" else self.pins.lamps[: len(self.switches.buttons)]

    @property
    def panel(self) -> Panel:
        switches = self.switches
        lever, key, door = (each != "none" for each in (switches.lever, switches.key, switches.door))
        return Panel(len(switches.buttons), lever, key, door, bool(self.lamp_pins))
