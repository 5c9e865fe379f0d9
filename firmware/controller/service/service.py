"""Puts the service menu together."""

from collections.abc import Iterator

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.desk import Desk
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import Screens
from firmware.controller.service.boards import BoardScreens
from firmware.controller.service.clerk import Clerk
from firmware.controller.service.coins import CoinScreens
from firmware.controller.service.effects import ChangeDialogue
from firmware.controller.service.first_day import FirstDayScreens, Helpers
from firmware.controller.service.handpay import HandPayScreens
from firmware.controller.service.happy_hour import HappyHourScreens
from firmware.controller.service.key_prompt import KeyPrompt
from firmware.controller.service.menu import FrontScreens
from firmware.controller.service.meters import MeterScreens
from firmware.controller.service.part_tests import PartTestScreens
from firmware.controller.service.phone import PhoneScreens
from firmware.controller.service.pin import PinScreens
from firmware.controller.service.proposals import ProposalScreens
from firmware.controller.service.records import RecordScreens
from firmware.controller.service.restore import BACKUP
from firmware.controller.service.settings import ChangedScreens, SettingScreens
from firmware.controller.service.setup import SetupScreens
from firmware.controller.service.stick import STICK, StickScreens
from firmware.controller.service.system import SYSTEM, SystemScreens
from firmware.controller.service.tournament import TournamentScreens
from firmware.controller.service.undo import UndoScreens
from firmware.controller.service.visits import PastVisitScreens
from firmware.controller.service.waiting import Waiting
from firmware.controller.settings import GameTypes
from firmware.controller.states import ATTEND, FIRST_DAY, SERVICE
from firmware.money.history import History


class ServiceScreens:
    """Every part of the service menu. Each reads the cabinet, and changes it only through the clerk's commands."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, desk: Desk, history: History, games: GameTypes) -> None:
        key_prompt = KeyPrompt(dialogue, cabinet.lock, cabinet.try_pin)
        clerk = Clerk(dialogue, cabinet, desk, key_prompt)
        changes = ChangeDialogue(dialogue, clerk, cabinet)
        hand_pay = HandPayScreens(dialogue, clerk, cabinet)
        self.waiting = Waiting(dialogue)
        self.settings = SettingScreens(dialogue, cabinet.house_rules, changes)
        self.proposals = ProposalScreens(dialogue, clerk, cabinet, desk.proposals)
        coins, tests = CoinScreens(dialogue, clerk, cabinet, hand_pay), PartTestScreens(dialogue, clerk, cabinet)
        stick = StickScreens(dialogue, clerk, cabinet, changes, self.waiting)
        system = SystemScreens(dialogue, clerk, cabinet, self.waiting)
        phone = PhoneScreens(dialogue, clerk, cabinet)
        helpers = Helpers(system.ask_clock, coins.ask_count, stick.export, tests.hopper_test_row, phone.opening_row)
        # Rows that take any free button come in this order.
        self._parts = (
            FrontScreens(dialogue, clerk, cabinet, hand_pay),
            MeterScreens(dialogue, clerk, cabinet.ledger.meters),
            RecordScreens(dialogue, history, cabinet.ledger.meters),
            PastVisitScreens(dialogue, history, cabinet.saved.accounts, hand_pay),
            coins,
            UndoScreens(dialogue, clerk, cabinet.entries),
            hand_pay,
            tests,
            self.settings,
            HappyHourScreens(dialogue, clerk, cabinet, self.settings),
            stick,
            system,
            ChangedScreens(dialogue, clerk, cabinet.house_rules, changes),
            phone,
            self.proposals,
            PinScreens(dialogue, clerk, cabinet),
            SetupScreens(dialogue, clerk),
            BoardScreens(dialogue, clerk, cabinet),
            FirstDayScreens(dialogue, clerk, cabinet, changes, helpers),
            TournamentScreens(dialogue, clerk, cabinet, games),
            key_prompt,
        )

    def screens(self) -> Iterator[Screens]:
        yield from (part.screens() for part in self._parts)
        yield self.waiting.screens(SERVICE, ATTEND, STICK, BACKUP, SYSTEM, FIRST_DAY)
