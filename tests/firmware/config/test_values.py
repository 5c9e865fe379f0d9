from decimal import Decimal
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from firmware.config.values import SettingError, convert

Small = Annotated[int, Meta(ge=1, le=9)]
Amount = Annotated[int, Meta(ge=0, le=1000, extra={"dollars": True})]
Share = Annotated[str, Meta(pattern=r"^(auto|\d\d%)$", description='"auto", or a share such as "75%"')]


class Pay(Struct, frozen=True):
    line: str
    coins: Annotated[tuple[Small, ...], Meta(min_length=1, max_length=3)]
    any_order: bool = False

    def __post_init__(self):
        if list(self.coins) != sorted(self.coins):
            raise ValueError("a higher bet pays less")


class Machine(Struct, frozen=True):
    pays: tuple[Pay, ...] = ()
    reels: tuple[dict[str, Small], ...] = ()
    named: Annotated[dict[Small, Pay], Meta(max_length=2)] = {}
    best: Pay | None = None
    lamps: Annotated[tuple[Small, ...], Meta(min_length=2, max_length=3)] | Literal["none"] = "none"
    cap: Amount | Literal["none"] = 0
    cut: Small | Share = 1
    size: tuple[Small, bool] = (1, True)
    rate: float = 1.0


@pytest.mark.parametrize(
    ("key", "written", "read"),
    [
        ("pays", [{"line": "a", "coins": ["1", Decimal("2.0")]}] * 40, (Pay("a", (1, 2)),) * 40),
        ("reels", [{"bar": 2}, {}], ({"bar": 2}, {})),
        ("named", {"3": {"line": "a", "coins": [1], "any_order": "Yes"}}, {3: Pay("a", (1,), True)}),
        ("best", {"line": " a ", "coins": [1]}, Pay("a", (1,))),
        ("best", None, None),
        ("lamps", [1, 2], (1, 2)),
        ("lamps", "None", "none"),
        ("cap", "$2.50", 250),
        ("cap", "none", "none"),
        ("cut", "7", 7),
        ("cut", "75%", "75%"),
        ("cut", "Auto", "auto"),
        ("size", [2, "off"], (2, False)),
        ("rate", "95%", 95.0),
    ],
)
def test_every_shape_of_setting_is_read(key, written, read):
    assert convert({key: written}, Machine) == Machine(**{key: read})


@pytest.mark.parametrize(
    ("key", "written", "message"),
    [
        ("pays", [{"line": "a"}], "pays[1].coins: this setting is missing. Give it 1 to 3 values in square"),
        (
            "pays",
            [{"line": "a", "coins": [1, 0]}],
            "pays[1].coins[2]: '0' will not do. Use a whole number from 1 to 9.",
        ),
        ("pays", [{"line": "a", "coins": [2, 1]}], "pays[1]: a higher bet pays less."),
        ("pays", [{"lime": "a"}], "pays[1].lime: there is no such setting. Did you mean line?"),
        ("reels", [{}, {"bar": 1.5}], "reels[2].bar: '1.5' will not do."),
        ("reels", [{"bar": 1, "bar ": 2}], "reels[1]: two entries have the same name"),
        ("named", {n: {"line": "a", "coins": [1]} for n in "123"}, "named: it has 3. Use at most 2 entries"),
        (
            "lamps",
            [1],
            "lamps: it has 1. Use 2 to 3 values in square brackets, with commas between them, or",
        ),
        ("lamps", 3, "lamps: '3' will not do. Use 2 to 3 values"),
        ("cap", 11, "cap: '11' will not do. Use an amount from $0.00 to $10.00, or \"none\"."),
        ("cap", [1], "cap: that will not do."),
        ("cap", {}, "cap: that will not do."),
        ("cut", "7%", "cut: '7%' will not do. Use a whole number from 1 to 9, or \"auto\", or a share such as"),
        ("size", [1], "size: that will not do. Use 2 values in square brackets"),
        ("rate", "inf", "rate: 'inf' will not do. Use a number."),
        ("rate", "nan", "rate: 'nan' will not do."),
        ("best", {"line": "a\x1b[2J", "coins": [1]}, "best.line: 'a[2J' will not do. Use plain text."),
    ],
)
def test_a_refusal_names_the_part_and_the_cure(key, written, message):
    with pytest.raises(SettingError) as refusal:
        convert({key: written}, Machine)
    assert str(refusal.value).startswith(message)
