"""The main menu, and the screens that it leads to."""

from collections.abc import Iterable
from typing import Any

from firmware.controller.context import Context, turn_page
from firmware.controller.game import Game
from firmware.controller.machine import Transition, TransitionTable
from firmware.controller.questions import CENT_STEPS, Number
from firmware.controller.states import (
    ATTRACT,
    BALANCE,
    GAMES,
    GOODBYE,
    HELP,
    MENU,
    PAYING,
    REMINDER,
    RESULT,
    WITH_MAIN_MENU,
)
from firmware.controller.visit import farewell, pages
from firmware.controller.visit.games import start_round
from firmware.controller.visit.leave import leave_row
from firmware.controller.visit.modes import begin_free_play
from firmware.controller.visit.refusals import refuse_check, refuse_if_broke, refuse_play, refuse_transfer
from firmware.controller.visit.shortcuts import affordable_game
from firmware.text import dollars

SLIDE_SECONDS = 8.0
GOODBYE_SECONDS, CLAIM_SECONDS = 15.0, 60.0


def _has_bankk(context: Context) -> bool:
    return context.config.money.has_bankk


def _ask_transfer(context: Context) -> None:
    held = f"The Bankk® holds {dollars(context.bankk)}"
    question = Number(
        "Transfer how much?",
        1,
        context.bankk,
        CENT_STEPS,
        True,
        f"{held}.",
        too_high=f"{held}, no more. Ask for less.",
        quick=True,
    )
    context.ask(question, min(2000, context.bankk), context.cashier.transfer)


def _all_paid(context: Context) -> bool:
    return not context.payouts.owed and not context.saved.ticket


def _end_farewell(context: Context) -> str:
    context.saved.farewell = None  # so that a restart shows nobody else its claim's number
    return MENU if context.saved.in_visit and context.balance else ATTRACT


def _has_screen(context: Context) -> bool:
    return context.config.screen.enabled


def _four_options(context: Context) -> tuple[str, ...]:
    if context.config.panel.buttons > 4 or not _has_bankk(context):
        return ()
    if context.cashier.has_credit and _has_screen(context):
        # Check is dark, so it cannot lead to the rest.
        return "games other play leave", f"check transfer {'offer' if affordable_game(context) else 'help'} other"
    return ("check transfer play leave",)


def _balance_layout(context: Context) -> tuple[str, ...]:
    """Four buttons leave no room for Games and Help. But once the balance is showing, Check can be spared."""
    crowded = _four_options(context) and _has_screen(context)
    third = "offer" if affordable_game(context) else "help"
    return ("other transfer play leave", f"check games {third} leave") if crowded else ()


# fmt: off
def visit_table(games: Iterable[Game[Any]]) -> TransitionTable[Context]:
    under_way = (screen for game in games for screen in (*game.screens, game.setup_state))
    not_help = tuple(screen for screen in WITH_MAIN_MENU if screen != HELP)
    return TransitionTable(
        {
            ATTRACT: pages.attract, MENU: pages.menu, BALANCE: pages.balance, HELP: pages.help_page,
            GAMES: pages.games, RESULT: pages.result, PAYING: farewell.page, GOODBYE: farewell.page,
        },
        (
            Transition(WITH_MAIN_MENU, "check", button=1, label="Check Bankk® balance", action=begin_free_play,
                       targets=(BALANCE,), offered=_has_bankk, refusal=refuse_check),
            Transition(WITH_MAIN_MENU, "transfer", button=2, label="Transfer funds to game", action=_ask_transfer,
                       targets=(BALANCE,), offered=_has_bankk, refusal=refuse_transfer),
            Transition(WITH_MAIN_MENU, "play", button=3, lever=True, label="Play",
                       targets=(RESULT, REMINDER, *under_way), action=lambda c: start_round(c.game, c),
                       refusal=lambda c: refuse_play(c.game, c)),
            leave_row((*WITH_MAIN_MENU, GAMES)),
            Transition(WITH_MAIN_MENU, "games", button=5, label="Games", targets=(GAMES,), offered=_has_screen,
                       refusal=refuse_if_broke),
            Transition(not_help, "help", button=6, label="Help", targets=(HELP,), offered=_has_screen,
                       refusal=refuse_if_broke),
            Transition((HELP,), "help", button=6, label="More help", action=turn_page),
            Transition((GAMES,), "back", button=6, label="Back", targets=(MENU,)),
            Transition((ATTRACT,), "next slide", after=SLIDE_SECONDS, action=turn_page),
            Transition((PAYING,), "all paid", after=0, targets=(GOODBYE,), offered=_all_paid),
            Transition((GOODBYE,), "time passes", after=GOODBYE_SECONDS, targets=(ATTRACT, MENU),
                       action=_end_farewell, offered=lambda c: not farewell.waiting_claim(c)),
            Transition((GOODBYE,), "claim noted", after=CLAIM_SECONDS, targets=(ATTRACT, MENU), action=_end_farewell),
        ),
        dict.fromkeys(WITH_MAIN_MENU, _four_options) | {BALANCE: _balance_layout},
    )
# fmt: on
