"""The parts of the saved state that the books themselves read. The rest is the cabinet's."""

import msgspec
from msgspec import Struct, field

USUAL_COIN_VALUE = 100


class _MoneyTerms(Struct):
    """The money's settings, as the visit in progress has them."""

    coin_value: int = USUAL_COIN_VALUE


class _Terms(Struct):
    """The settings that the visit in progress has."""

    money: _MoneyTerms = field(default_factory=_MoneyTerms)


class _WithTerms(Struct):
    """The saved state, for its terms alone."""

    terms: _Terms = field(default_factory=_Terms)


def coin_value_of(state: bytes) -> int:
    return msgspec.json.decode(state, type=_WithTerms).terms.money.coin_value
