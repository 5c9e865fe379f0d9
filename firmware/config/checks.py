"""Settings that are fine alone and wrong together."""

from itertools import pairwise

from firmware.config.schema import Config, game_sections
from firmware.config.values import SettingError
from firmware.text import quoted, suggest
from hal.drivers.registry import conflicts
from hal.interfaces import Ability


def check(config: Config) -> None:
    _check_order(config)
    _check_screen(config)
    for conflict in conflicts(config):
        raise SettingError(
            conflict.setting, conflict.problem, **{name: str(fact) for name, fact in conflict.facts.items()}
        )
    if config.money.cash and config.money.has_bankk:
        raise SettingError("money.bankk", "with cash = true the Bankk must be off. Set bankk = [0, 0].")
    games = [section.of(config) for section in game_sections(type(config))]
    if not any(game.enabled for game in games):
        raise SettingError(f"{games[0].key}.enabled", "every game is switched off. Enable at least one.")
    if (first := config.visit.first_game) not in (keys := [game.key for game in games]):
        raise SettingError(
            "visit.first_game", "there is no game {name}. {cure}", name=quoted(first), cure=suggest(first, keys)
        )
    if bool(config.phone.certificate) != bool(config.phone.key):
        raise SettingError("phone.certificate", "HTTPS needs both a certificate and its key. Set phone.key too.")
    for game in games:
        game.check(config)


def _check_screen(config: Config) -> None:
    if max(config.screen.size) < 480:
        raise SettingError("screen.size", "the smallest screen is 480x320, wide or upright.")
    if not config.screen.enabled and Ability.SHOWS_REELS not in config.abilities:
        raise SettingError("screen.enabled", "with no screen, the LED reels must do the talking. Set leds.driver.")


def _check_order(config: Config) -> None:
    if config.money.bankk[0] > config.money.bankk[1]:
        raise SettingError("money.bankk", "the range runs backwards. Put the smaller amount first.")


def check_order(section: str, settings: object, *keys: str) -> None:
    for smaller, larger in pairwise(keys):
        if getattr(settings, smaller) > getattr(settings, larger):
            raise SettingError(
                f"{section}.{smaller}", "it is more than {other}. Change one of them.", other=f"{section}.{larger}"
            )
