"""Each game's flow: its settings, its states, and what its screens say."""

from typing import Any

from firmware.controller.flows.blackjack.flow import Blackjack
from firmware.controller.flows.blackjack.strategy_lab import StrategyLab
from firmware.controller.flows.poker.flow import VideoPoker
from firmware.controller.flows.reels.flow import ReelMachines
from firmware.controller.flows.slots import Slots
from firmware.controller.flows.tenzi import Tenzi
from firmware.controller.flows.tenzi_party import TenziParty
from firmware.controller.game import VOID, Game, Pieces, RoundRecord
from firmware.words import Words

GAMES: tuple[type[Game[Any]], ...] = (Slots, Tenzi, Blackjack, ReelMachines, VideoPoker, TenziParty, StrategyLab)


def recall(played: RoundRecord, words: Words) -> tuple[str, ...]:
    """Tells a round of the books: from its figures, or as it was written down if it has none."""
    if played.variant == VOID:
        return (words.say("The round could not be resumed, so its stake was given back."),)
    game = _game_of(played)
    return game.recall(played, words) if game else tuple(played.detail.splitlines())


def pieces(played: RoundRecord) -> tuple[Pieces, ...]:
    """The reels, dice or cards of a round of the books, if it has figures."""
    game = _game_of(played)
    return game.pieces(played) if game else ()


def _game_of(played: RoundRecord) -> type[Game[Any]] | None:
    return next((game for game in GAMES if game.id == played.game and played.facts), None)
