"""Brings a controller up from the stored state, unless the settings could cost the owner money."""

from collections.abc import Sequence
from typing import Any

import msgspec

from firmware.config.schema import Config
from firmware.controller.advisor import Advisor
from firmware.controller.chance import Chance
from firmware.controller.context import Context
from firmware.controller.controller import Controller
from firmware.controller.flows import GAMES
from firmware.controller.game import Game
from firmware.controller.saved import Saved, Visit
from firmware.errors import UsageError
from firmware.money.books import Books
from firmware.money.ledger import Ledger

GameTypes = Sequence[type[Game[Any]]]


def check_returns(config: Config, advisor: Advisor, game_types: GameTypes = GAMES) -> None:
    """For cash, every enabled game must be known to return under 100%. The advisor must be a patient one."""
    if not config.money.cash:
        return
    problems = []
    for game in (each(config) for each in game_types):
        if not game.enabled or game.smallest_stake is None:
            continue
        for name, percent in game.best_returns(advisor).items():
            if percent is None:
                problems.append(f"the return of {name} cannot be computed")
            elif percent >= 100:
                problems.append(f"{name} returns {f'{percent:.4f}'.rstrip('0').rstrip('.')}% with best play")
        if problems:
            raise UsageError(
                f"money.cash: {'; '.join(problems)}. For cash, every game must return under 100%. Lower its "
                f"prizes or set {game.id}.enabled = false. `moes init --cash` writes settings that pass."
            )


def start_controller(
    config: Config, books: Books, chance: Chance, advisor: Advisor, now: float, game_types: GameTypes = GAMES
) -> Controller:
    games = {each.id: each(config) for each in game_types}
    try:
        saved = msgspec.json.decode(books.state, type=Saved)
        context = Context(config, games, chance, advisor, books, saved, Ledger(saved.meters), now)
        for game in games.values():
            game.memory(context)
    except msgspec.DecodeError as error:
        raise books.folder.damaged(f"hold a state that cannot be read ({error})") from None
    if config.money.cash != saved.cash:
        _change_mode(context)
    return Controller(context)


def _change_mode(context: Context) -> None:
    """Play money must not turn into cash, nor cash into play money."""
    saved, money = context.saved, context.config.money
    # Change that is too small for a coin can never be cashed out, so it does not hold up a move to tokens.
    holds_money = context.balance >= (1 if money.cash else money.coin_value) or context.bankk
    if holds_money or saved.visit.wagered or saved.payment.owed:
        before = "true" if saved.cash else "false"
        raise UsageError(
            f"money.cash: a visit from when cash was {before} is still open or unpaid. "
            f"Set cash = {before}, press Leave and see it paid, and then change it."
        )
    saved.cash, saved.visit = money.cash, Visit()
