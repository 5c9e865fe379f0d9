"""Blackjack's settings, and the table that a player picks from them."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, cast

from msgspec import Meta
from msgspec.structs import replace

from firmware.config.checks import check_order
from firmware.config.schema import Config, GameSettings, WholeStake
from firmware.config.values import SettingError
from firmware.controller.flows.blackjack import wording
from firmware.controller.game import Advisor, Setting
from firmware.controller.questions import Choice
from firmware.games.blackjack.advice import Lab
from firmware.games.blackjack.rules import Rules
from firmware.text import quoted, suggest
from firmware.words import Words

MAX_VARIANTS = 20

VariantName = Annotated[
    str, Meta(pattern=r"^[\w-]{1,20}$", description="a name of up to 20 letters, digits and hyphens")
]


class BlackjackSettings(GameSettings, frozen=True):
    """The [blackjack] section of the settings."""

    key: ClassVar[str] = "blackjack"

    variant: str
    min_bet: WholeStake
    max_bet: WholeStake
    variants: Annotated[dict[VariantName, Rules], Meta(max_length=MAX_VARIANTS)]

    @classmethod
    def completed(cls, raw: Mapping[str, Any], shipped: Mapping[str, Any]) -> Mapping[str, Any]:
        """Each variant inherits from the shipped `classic`, so that editing one variant never changes another."""
        variants, classic = raw.get("variants"), shipped["variants"]["classic"]
        if not isinstance(variants, dict):
            return raw
        filled = {name: classic | rules if isinstance(rules, dict) else rules for name, rules in variants.items()}
        return {**raw, "variants": filled}

    def check(self, config: Config) -> None:
        check_order(self.key, self, "min_bet", "max_bet")
        if self.variant not in self.variants:
            cure = suggest(self.variant, self.variants)
            raise SettingError(
                "blackjack.variant", "there is no variant {name}. {cure}", name=quoted(self.variant), cure=cure
            )
        if self.enabled and not dealt_variants(config):
            raise SettingError("blackjack.enabled", "every variant is switched off. Enable one, or set this to false.")


def dealt_variants(config: Config, coin_play: bool = False) -> dict[str, Rules]:
    """The enabled variants as the cabinet deals them. Coin play shuffles every round, so a count is worth nothing."""
    return {
        name: replace(rules, cut_card=0) if coin_play or config.money.cash else rules
        for name, rules in BlackjackSettings.of(config).variants.items()
        if rules.enabled
    }


def lab_of(advisor: Advisor) -> Lab:
    return cast(Lab, advisor)


def variant_setting(config: Config, variants: Mapping[str, Rules], advisor: Advisor, words: Words) -> Setting:
    """Asks which of the `variants` to play, and shows the rules and the edge of each."""
    preferred = BlackjackSettings.of(config).variant
    choice = Choice(
        words.say("Table"),
        tuple(variants),
        lambda name: (wording.house_edge(variants[name], lab_of(advisor), words),),
        lambda name: wording.describe(variants[name], words),
        translated=True,
    )
    default = preferred if preferred in variants else next(iter(variants), preferred)
    return Setting("variant", words.say("Table"), choice, default)
