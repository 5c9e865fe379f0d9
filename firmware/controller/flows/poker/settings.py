"""The [poker] section of the settings."""

from typing import ClassVar

from firmware.config.schema import Config, GameSettings
from firmware.config.values import SettingError
from firmware.games.poker.hands import Hand, Paytable


class PokerSettings(GameSettings, frozen=True):
    """The owner's paytable."""

    key: ClassVar[str] = "poker"

    pays: Paytable

    def check(self, config: Config) -> None:
        for hand in (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH):
            if self.pays.pay(hand, bet=1) < self.pays.straight:
                raise SettingError(
                    f"poker.pays.{hand}",
                    "it must pay at least {coins}, as a straight does.",
                    coins=str(self.pays.straight),
                )
