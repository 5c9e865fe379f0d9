"""The hopper, the cash box, and a goodwill credit."""

from collections.abc import Callable

from firmware.cabinet import commands
from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import MOST_CENTS, MOST_COINS, MOST_CREDIT, Command
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens, back_row
from firmware.controller.questions import Number
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.handpay import HandPayScreens
from firmware.controller.service.second_look import ask_figure
from firmware.controller.states import SERVICE
from firmware.controller.view import Page, Table
from firmware.words import phrase

COINS = "service.coins"
LARGE_COINS, LARGE_CREDIT = 2000, 20


class CoinScreens:
    """Where the attendant tells the books what has been put in, taken out and counted."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet, hand_pay: HandPayScreens) -> None:
        self._dialogue, self._clerk, self._hand_pay = dialogue, clerk, hand_pay
        self._meters, self._cashier = cabinet.ledger.meters, cabinet.cashier

    # fmt: off
    def screens(self) -> Screens:
        here = (COINS,)
        return Screens({COINS: self._page}, (
            Row((SERVICE,), "coins", button=3, label=phrase("Coins"), targets=here),
            Row(here, "refill", button=1, label=phrase("Refill the hopper"), action=self._ask_refill),
            Row(here, "collect", button=2, label=phrase("Empty the cash box"), action=self._ask_collection),
            self._hand_pay.opening_row(here, button=3),
            self._hand_pay.correct_row(here),
            Row(here, "credit", button=ANY_FREE, label=phrase("Give credit"), action=self._ask_credit),
            Row(here, "count", button=ANY_FREE, label=phrase("Count the hopper"), action=self.ask_count),
            Row(here, "remove", button=ANY_FREE, label=phrase("Take coins out"), action=self._ask_removal),
            back_row(here, SERVICE),
        ))
    # fmt: on

    def _page(self) -> Page:
        words, owed = self._dialogue.words, sum(each.owed for each in self._cashier.payouts.records)
        rows = (
            (words.say("In the hopper"), words.coins(self._meters.hopper_level)),
            (words.say("In the cash box"), self._cash_box()),
            (words.say("Owed to visitors"), words.coins(owed)),
        )
        return Page(words.say("Coins, by the books"), table=Table(rows))

    def _cash_box(self) -> str:
        words, money, cents = self._dialogue.words, self._cashier.settings, self._meters.cash_box
        tokens, rest = divmod(cents, money.coin_value)
        return words.money(cents) if money.cash or rest else words.plural("{n} token", "{n} tokens", tokens)

    def _ask_refill(self) -> None:
        self._ask_coins(self._dialogue.words.say("How many coins did you add?"), commands.Refill, LARGE_COINS)

    def _ask_removal(self) -> None:
        large = min(self._meters.hopper_level, LARGE_COINS)
        self._ask_coins(self._dialogue.words.say("How many coins did you take out?"), commands.TakeOut, large)

    def _ask_coins(self, title: str, command: Callable[[int], Command], large: int) -> None:
        question = Number(title, 1, MOST_COINS, (10, 100, 1))
        ask_figure(self._dialogue, self._clerk, question, command, start=100, large=large)

    def _ask_credit(self) -> None:
        words = self._dialogue.words
        hint = words.say("The visitor can play them or cash them out.")
        question = Number(words.say("How many coins of credit?"), 1, MOST_CREDIT, hint=hint)
        ask_figure(self._dialogue, self._clerk, question, commands.GiveCredit, start=1, large=LARGE_CREDIT)

    def ask_count(self) -> None:
        words, level = self._dialogue.words, self._meters.hopper_level
        hint = words.say("The books expect {amount}.", amount=words.coins(level))
        question = Number(words.say("How many are in the hopper?"), 0, MOST_COINS, (10, 100, 1000, 1), hint=hint)
        start = min(max(0, level), MOST_COINS)
        # With no level on record there is nothing to compare a first count with.
        large = None if self._meters.has_hopper_level else LARGE_COINS
        ask_figure(self._dialogue, self._clerk, question, commands.CountHopper, start, large)

    def _ask_collection(self) -> None:
        words, money = self._dialogue.words, self._cashier.settings
        hint = words.say("The books expect {amount}.", amount=self._cash_box())
        if not money.cash:
            hint += " " + words.say("Count each token as {value}.", value=words.money(money.coin_value))
        question = Number(words.say("How much did you count?"), 0, MOST_CENTS, (100, 1000, 10000, 10, 1), True, hint)
        ask_figure(
            self._dialogue, self._clerk, question, commands.Collect, self._meters.cash_box, unit=money.coin_value
        )
