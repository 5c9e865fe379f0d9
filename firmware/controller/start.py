"""Brings a controller up from the stored state."""

import logging

import msgspec

from firmware.config.schema import Config
from firmware.controller.chance import Chance
from firmware.controller.context import Context
from firmware.controller.controller import Controller
from firmware.controller.flows import GAMES
from firmware.controller.game import Advisor
from firmware.controller.host import Host
from firmware.controller.machine import DesignError
from firmware.controller.restored import after_swap
from firmware.controller.saved import Saved, Visit
from firmware.controller.service.system import note_program
from firmware.controller.settings import GameTypes
from firmware.controller.warnings import warnings
from firmware.errors import UsageError
from firmware.money.books import Books
from firmware.money.ledger import Account
from firmware.money.records import Ending


def start_controller(
    config: Config,
    books: Books,
    chance: Chance,
    advisor: Advisor,
    host: Host,
    now: float,
    game_types: GameTypes = GAMES,
) -> Controller:
    games = [each(config) for each in game_types]
    if len({game.id for game in games}) < len(games):
        raise DesignError("two games have the same id")
    try:
        saved = msgspec.json.decode(books.state, type=Saved)
        context = Context(config, games, chance, advisor, books.history, host, saved, now)
        for game in games:
            game.memory(context.for_game(game))
    except msgspec.DecodeError as error:
        raise books.folder.damaged(f"hold a state that cannot be read ({error})") from None
    if books.were_swapped:
        after_swap(saved, context.ledger, config.money)
    if config.money.cash != saved.cash:
        _change_mode(context)
    if saved.volume is not None:
        context.house_rules.change({"sound.volume": str(saved.volume)}, "the menu of version 0.1")
        saved.volume = None
    if any(note.code == "setting" for note in context.ledger.journal.notes):
        for words in (words for code, words in warnings(context).items() if code.startswith(("return", "settings"))):
            logging.getLogger(__name__).warning("%s", words)
    if changes := context.house_rules.changes:
        logging.getLogger(__name__).warning("The service menu overrules the settings in %s.", ", ".join(changes))
    note_program(context)
    return Controller(context)


def _change_mode(context: Context) -> None:
    """Play money must not turn into cash, nor cash into play money."""
    context.apply_settings()
    saved, money, cashier = context.saved, context.house_rules.standing.money, context.cashier
    # Change that is too small for a coin can never be cashed out, so it does not hold up a move to tokens.
    holds_money = context.balance >= (1 if money.cash else money.coin_value) or context.bankk
    if holds_money or cashier.coins_due or cashier.purse.staked or saved.meters.balance(Account.OWED):
        before = "true" if saved.cash else "false"
        raise UsageError(
            f"money.cash: a visit from when cash was {before} is still open or unpaid. "
            f"Set cash = {before}, press Leave and see it paid, and then change it."
        )
    if not cashier.visit.is_empty:
        cashier.cash_out(Ending.SETTINGS, saved.ticket_payout)
    saved.cash, saved.visit = money.cash, Visit()
