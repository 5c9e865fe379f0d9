from hypothesis import strategies as st
from msgspec.structs import replace

from firmware.config.load import change_rules
from firmware.controller.settings import load_config
from firmware.games.blackjack.cards import parse
from firmware.games.blackjack.engine import Move, deal
from firmware.lab.experiment import Experiment, Gambler, Stakes
from firmware.lab.pool import WorkerPool
from firmware.lab.simulate import play
from firmware.lab.strategies import find_strategy

VARIANTS = load_config().blackjack.variants
CLASSIC = VARIANTS["classic"]


def rules_with(changes="", variant="classic"):
    return change_rules(VARIANTS[variant], changes.split())


def situation(rules, order, moves=""):
    """The round after these cards (player, up card, player, hole card, then as drawn) and moves."""
    draw = (parse(name)[0] for name in order.split()).__next__
    dealt = deal(rules, [500], draw)
    for move in moves.split():
        dealt.play(Move(move), draw)
    return dealt


def experiment(rules=CLASSIC, seats=("basic",), rounds=1000, seed=1, by_count=False, **stakes):
    """A seat is `strategy` or `strategy betting`."""
    players = [Gambler(find_strategy(name, rules), *betting) for name, *betting in map(str.split, seats)]
    return Experiment(rules, tuple(players), rounds, seed, Stakes(**stakes), by_count)


def results(wanted, pool=None):
    return dict(play([wanted], pool or WorkerPool()))[0].results(wanted)


@st.composite
def random_rules(draw):
    switches = {
        name: draw(st.booleans()) for name in CLASSIC.__struct_fields__ if isinstance(getattr(CLASSIC, name), bool)
    }
    switches["dealer_peeks"] |= switches["dealer_cards_up"]
    switches["early_surrender"] &= not switches["dealer_cards_up"]
    rules = replace(
        CLASSIC,
        **switches,
        decks=draw(st.integers(1, 8)),
        double_on=draw(st.sampled_from(["any", "9-11", "10-11", "9-11-soft"])),
        charlie=draw(st.sampled_from([0, 0, 5, 6, 7])),
        split_to_hands=draw(st.integers(1, 4)),
        blackjack_pays=draw(st.sampled_from(["3:2", "6:5", "1:1", "7:3", "99:97"])),
    )
    return replace(rules, cut_card=draw(st.sampled_from(["auto", 0, 7, rules.shoe_size])))
