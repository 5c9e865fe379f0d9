import pytest

from firmware.controller.flows import GAMES
from firmware.controller.game import Game, GameContext
from firmware.controller.machine import DesignError, Transition
from firmware.controller.settings import check_returns, load_config
from firmware.controller.states import MENU, RESULT, Signal
from firmware.errors import UsageError
from tests.support.visitor import CASH, ROOT, NoLab

MANUAL = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
EXAMPLE = {"__name__": "flip"}
exec(MANUAL.split("```python")[1].split("```")[0], EXAMPLE)
CoinFlip = EXAMPLE["CoinFlip"]
CALLING = CoinFlip.phases


@pytest.fixture
def moes(cabinet):
    return cabinet(game_types=(*GAMES, CoinFlip)).fund()


def test_a_new_game_is_listed_played_and_resumed(moes):
    assert "Heads or tails." in moes("choose games").text
    assert moes("game flip; pull; cut").options == ["heads", "tails", "leave"]
    moes.simulation.chance.draws["flip"].append(1)
    assert "Tails! You win $4.00." in moes("choose tails").text
    assert (moes.game, moes.last) == (10400, {"game": "flip", "net": 400})
    assert "Called tails, got tails." in moes("key; choose history").text


def test_leave_finishes_a_new_games_round(moes):
    moes.simulation.chance.draws["flip"].append(0)
    assert moes("game flip; pull; choose leave").tray == 4


def test_cash_refuses_a_new_game_until_it_states_its_return():
    with pytest.raises(UsageError, match="the return of flip cannot be computed"):
        check_returns(load_config(None, CASH), NoLab(), [flip_with(odds=Game.odds)])


def test_the_game_in_the_manual_plays_for_cash(cabinet):
    check_returns(load_config(None, CASH), NoLab(), [CoinFlip])
    moes = cabinet(*CASH, game_types=(*GAMES, CoinFlip))
    assert moes("coin 5; game flip; rig flip 1; pull; choose tails; choose leave").tray == 9


def flip_with(*rows, **changes):
    """The coin flip, with more rows or other attributes."""
    return type("Changed", (CoinFlip,), {"transitions": lambda self: (*CoinFlip.transitions(self), *rows), **changes})


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        (flip_with(Transition(CALLING, "edge", button=4)), "leave and edge both want button 4"),
        (flip_with(Transition(CALLING, "edge", button=1)), "heads and edge both want button 1"),
        (flip_with(Transition(CALLING, "edge", button=7)), "wants button 7"),
        (flip_with(Transition(("flip.setup",), "edge", lever=True)), "lever and edge both want the lever"),
        (flip_with(finish=Game.finish), "no finish"),
        (flip_with(Transition(CALLING, "quit", button=6, targets=(RESULT,))), "abandon the round unsettled"),
        (flip_with(Transition(CALLING, "quit", button=6, targets=(MENU,), action=print)), "may only lead"),
        (flip_with(Transition((MENU,), "grab", after=1)), "may only lead"),
        (flip_with(Transition(CALLING, "grab", on=Signal.KEY)), "may only lead"),
        (flip_with(phases=("calling",)), "name it flip.something"),
        (flip_with(id="service", phases=("service.flip",)), "cannot have the screen"),
        (flip_with(id="slots"), "same id"),
    ],
)
def test_a_game_that_breaks_the_contract_is_refused_when_the_machine_is_built(cabinet, game, complaint):
    with pytest.raises(DesignError, match=complaint):
        cabinet(game_types=(*GAMES, game))


@pytest.mark.parametrize(
    ("game", "step"),
    [
        (flip_with(Transition(CALLING, "quit", button=6, targets=(RESULT,), action=str)), "choose quit"),
        (flip_with(finish=lambda self, context: None), "choose leave"),
    ],
)
def test_a_stake_that_a_game_fails_to_settle_is_never_written_off(cabinet, game, step):
    moes = cabinet(game_types=(*GAMES, game))("coin 5; game flip; pull")
    with pytest.raises(AssertionError, match=r"flip .* round"):
        moes(step)
    moes = cabinet(game_types=(*GAMES, CoinFlip))
    moes.simulation.chance.draws["flip"].append(0)
    assert moes("choose heads").game == 900


def test_a_game_is_given_nothing_but_its_own_context(cabinet):
    given = []
    spy = flip_with(Transition(CALLING, "spy", button=6, action=given.append))
    cabinet(game_types=(*GAMES, spy))("coin 5; game flip; pull; choose spy")
    assert [type(context) for context in given] == [GameContext]
    assert not {"saved", "ledger", "payouts", "navigation", "config"} & set(dir(given[0]))
