"""Brings a controller up from the stored state."""

import logging

import msgspec

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.chance import Chance
from firmware.cabinet.host import Host
from firmware.cabinet.opening import open_cabinet
from firmware.cabinet.saved import Saved
from firmware.cabinet.status import warnings
from firmware.config.stack import Stack
from firmware.controller.controller import Controller
from firmware.controller.flows import GAMES
from firmware.controller.game import Advisor
from firmware.controller.settings import GameOdds, GameTypes
from firmware.controller.states import Signal
from firmware.money.books import Books
from firmware.words import Words
from firmware.words.warnings import warning_line

log = logging.getLogger(__name__)


def start_controller(
    settings: Stack,
    books: Books,
    chance: Chance,
    advisor: Advisor,
    host: Host,
    now: float,
    game_types: GameTypes = GAMES,
) -> Controller:
    try:
        saved = msgspec.json.decode(books.state, type=Saved)
        cabinet = Cabinet(settings, saved, GameOdds(advisor, game_types), chance, host, now)
        open_cabinet(cabinet, books.were_swapped)
        controller = Controller(cabinet, books.history, advisor, game_types)
        for game in controller.games:
            game.memory(controller.games.context(game))
    except msgspec.DecodeError as error:
        raise books.folder.damaged(f"hold a state that cannot be read ({error})") from None
    _warn_of_edits(cabinet)
    controller.signal(Signal.STARTED)
    return controller


def _warn_of_edits(cabinet: Cabinet) -> None:
    """Whoever has just edited the settings is at a terminal, and should hear there what that has done."""
    if any(note.code == "setting" for note in cabinet.ledger.journal.notes):
        for code, facts in warnings(cabinet).items():
            if code.startswith(("return", "settings")):
                log.warning("%s", warning_line(code, facts, Words()))
