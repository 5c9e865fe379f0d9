"""The visit: the main menu, the games' set-up screens, and Leave."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from firmware.controller import visit_pages
from firmware.controller.context import Context
from firmware.controller.game import Game, Setting
from firmware.controller.leave import LEAVE_LABEL, leave
from firmware.controller.machine import ANY_FREE, Table, Transition, turn_leaf
from firmware.controller.questions import CENT_STEPS, Answer, Number
from firmware.controller.refusals import refuse_if_broke, refuse_play, refuse_transfer
from firmware.controller.states import (
    ATTRACT,
    BALANCE,
    GAMES,
    GOODBYE,
    HELP,
    MENU,
    PAYING,
    RESULT,
    WITH_MAIN_MENU,
)
from firmware.money.ledger import Movement
from firmware.text import dollars

SLIDE_SECONDS = 8.0
GOODBYE_SECONDS = 15.0
LEFT = (PAYING, GOODBYE)


def _has_bankk(context: Context) -> bool:
    return context.config.money.has_bankk


def _check(context: Context) -> None:
    if not context.visit.checked:
        low, high = context.config.money.bankk
        context.ledger.move(Movement.GIFT, 100 * context.chance.between("bankk", low // 100, high // 100))
        context.visit.checked = True


def _ask_transfer(context: Context) -> None:
    def transfer(cents: int) -> None:
        context.ledger.move(Movement.TRANSFER, cents)
        context.visit.transferred += cents

    held = f"The Bankk® holds {dollars(context.bankk)}"
    question = Number(
        "Transfer how much?",
        1,
        context.bankk,
        CENT_STEPS,
        True,
        f"{held}.",
        too_high=f"{held}, no more. Ask for less.",
    )
    context.ask(question, min(2000, context.bankk), transfer)


def _all_paid(context: Context) -> bool:
    return not context.saved.payment.owed and not context.saved.ticket


def _choose(game: Game[Any], context: Context) -> None:
    if game.takes_over_play:
        context.visit.game = game.id
    for setting in game.settings(context):
        if setting.asked_first:
            _ask_setting(game, setting, context)


def _ask_setting(game: Game[Any], setting: Setting, context: Context) -> None:
    def keep(answer: Answer) -> None:
        context.visit.setups.setdefault(game.id, {})[setting.id] = answer

    context.ask(setting.question, game.chosen(context, setting.id), keep)


def _setting_row(game: Game[Any], setting: Setting) -> Transition:
    return Transition(
        (game.setup_state,),
        setting.id,
        action=partial(_ask_setting, game, setting),
        label=lambda context: f"{setting.label}: {setting.question.show(game.chosen(context, setting.id))}",
        button=ANY_FREE,
    )


# fmt: off
def game_table(game: Game[Any], context: Context) -> Table:
    """Joins a game's own states to the visit's."""
    setup = game.setup_state
    return Table(
        {setup: game.setup_page} | dict.fromkeys(game.phases, game.page),
        (
            Transition((GAMES,), game.id, (setup,), partial(_choose, game), game.title, ANY_FREE,
                       offered=lambda _: game.enabled),
            *(_setting_row(game, setting) for setting in game.settings(context) if not setting.asked_first),
            Transition((setup,), "play", (*game.phases, RESULT if game.takes_over_play else setup), game.start,
                       "Play", 3, lever=True, refusal=partial(refuse_play, game)),
            Transition((setup, *game.phases), "leave", LEFT, leave, LEAVE_LABEL, 4),
            Transition((setup,), "back", (MENU,), label="Back", button=6),
            *game.transitions(),
        ),
    )


def visit_table(games: Iterable[Game[Any]]) -> Table:
    in_a_round = tuple(phase for game in games for phase in game.phases)
    not_help = tuple(state for state in WITH_MAIN_MENU if state != HELP)
    return Table(
        {
            ATTRACT: visit_pages.attract, MENU: visit_pages.menu, BALANCE: visit_pages.balance,
            HELP: visit_pages.help_page, GAMES: visit_pages.games, RESULT: visit_pages.result,
            PAYING: visit_pages.leaving, GOODBYE: visit_pages.leaving,
        },
        (
            Transition(WITH_MAIN_MENU, "check", (BALANCE,), _check, "Check Bankk® balance", 1,
                       offered=_has_bankk, refusal=refuse_if_broke),
            Transition(WITH_MAIN_MENU, "transfer", (BALANCE,), _ask_transfer, "Transfer funds to game", 2,
                       offered=_has_bankk, refusal=refuse_transfer),
            Transition(WITH_MAIN_MENU, "play", (RESULT, *in_a_round), lambda c: c.game.start(c), "Play", 3,
                       lever=True, refusal=lambda c: refuse_play(c.game, c)),
            Transition((*WITH_MAIN_MENU, GAMES), "leave", LEFT, leave, LEAVE_LABEL, 4),
            Transition(WITH_MAIN_MENU, "games", (GAMES,), label="Games", button=5, refusal=refuse_if_broke),
            Transition(not_help, "help", (HELP,), label="Help", button=6, refusal=refuse_if_broke),
            Transition((HELP,), "help", (), turn_leaf, "More help", 6),
            Transition((GAMES,), "back", (MENU,), label="Back", button=6),
            Transition((ATTRACT,), "next slide", (), turn_leaf, after=SLIDE_SECONDS),
            Transition((PAYING,), "all paid", (GOODBYE,), after=0, offered=_all_paid),
            Transition((GOODBYE,), "time passes", (ATTRACT, MENU),
                       lambda c: MENU if c.visit.inserted else ATTRACT, after=GOODBYE_SECONDS),
        ),
    )
# fmt: on
