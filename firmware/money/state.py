"""The parts of the saved state that the books themselves read. The rest is the cabinet's."""

import msgspec
from msgspec import Struct, field

from firmware.money.cashier import Accounts
from firmware.money.ledger import Meters

USUAL_COIN_VALUE = 100


class Money(Struct):
    """The money's part of the saved state."""

    meters: Meters = field(default_factory=Meters)
    accounts: Accounts = field(default_factory=Accounts)
    cash: bool = False
    origins: dict[str, int] = field(default_factory=dict)


def money_of(state: bytes) -> Money:
    return msgspec.json.decode(state, type=Money)


def with_origins(state: bytes, origins: dict[str, int]) -> bytes:
    return msgspec.json.encode(msgspec.json.decode(state) | {"origins": origins})


class _MoneyTerms(Struct):
    """The money's settings, as the visit in progress has them."""

    coin_value: int | None = None


class _Terms(Struct):
    """The settings that the visit in progress has."""

    money: _MoneyTerms = field(default_factory=_MoneyTerms)


class _WithTerms(Struct):
    """The saved state, for its terms alone."""

    terms: _Terms = field(default_factory=_Terms)


def coin_value_of(state: bytes) -> int | None:
    """The cents that a coin is worth, if the state holds any settings."""
    return msgspec.json.decode(state, type=_WithTerms).terms.money.coin_value
