"""The source, range and distribution of draws, through the real flows."""

import random
from collections import Counter

import pytest

from firmware.cabinet.chance import Chance
from firmware.controller.flows import recall
from firmware.runtime.rigging import RiggedChance
from firmware.words import Words

# Chi-squared is above this once in a thousand times, by its degrees of freedom.
CRITICAL = {3: 16.27, 5: 20.52, 12: 32.91}


def is_even(draws, values):
    counts, expected = Counter(draws), len(draws) / len(values)
    spread = sum((counts[value] - expected) ** 2 / expected for value in values)
    return set(counts) == set(values) and spread < CRITICAL[len(values) - 1]


def rounds(moes, set_up, count):
    """The recall of many rounds. They skip the buttons and the disk, which have no part in a draw."""
    controller = moes("rig bankk 20000; choose check; choose transfer; choose most; choose ok")(
        set_up
    ).simulation.controller
    game = controller.games.chosen
    for _ in range(count):
        if controller.visit.rounds.start(game) in game.phases:
            game.finish(controller.games.context(game))
    return ["\n".join(recall(record, Words())) for record in controller.cabinet.ledger.journal.rounds]


@pytest.mark.parametrize("chance", [Chance, lambda: RiggedChance(None)], ids=["real", "simulated"])
def test_without_a_seed_every_draw_comes_from_the_operating_system(chance, monkeypatch):
    asked = []
    monkeypatch.setattr(random, "_urandom", lambda size: asked.append(size) or bytes(size))
    assert chance().between("reels", 3, 1_000_000) == 3
    cards, for_a_number = [1, 2, 3], len(asked)
    chance().shuffle(cards)
    assert (cards, for_a_number, len(asked)) == ([2, 3, 1], 1, 3)


def test_each_reel_shows_each_face_evenly_and_by_itself(cabinet):
    spins = [detail.split()[1:] for detail in rounds(cabinet("slots.faces=digits"), "game slots", 2000)]
    for reel in range(3):
        assert is_even([spin[reel] for spin in spins], "1234")
        assert is_even([(int(spin[reel]) - int(spin[reel - 1])) % 4 for spin in spins], range(4))


@pytest.mark.parametrize("stake", ["5", "free"])
def test_dice_show_each_face_evenly(moes, stake):
    games = rounds(moes, f"game tenzi stake={stake}", 100)
    assert is_even(
        [face for detail in games for face in detail.splitlines()[1].split()[1].strip(",").split("-")], "123456"
    )


def test_a_fresh_shoe_deals_each_rank_evenly(cabinet):
    hands = rounds(cabinet("blackjack.variants.single-deck.cut_card=0"), "game blackjack variant=single-deck", 800)
    assert is_even([detail.split()[1][:-1] for detail in hands], [*"A23456789JQK", "10"])


def test_the_bankk_gives_each_whole_amount_of_its_range_evenly(cabinet):
    moes, gifts = cabinet("money.bankk=[200, 203]"), []
    cabinet, machine = moes.simulation.loop.cabinet, moes.simulation.loop.controller.machine
    for _ in range(400):
        machine.row("check").run()
        gifts.append(cabinet.cashier.bankk)
        machine.row("leave").run()
    assert is_even(gifts, range(20000, 20400, 100))
