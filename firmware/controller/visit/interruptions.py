"""What happens to a visit from outside: a restart, and a tilt."""

from collections.abc import Sequence

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.tilts import HOPPER_SHORT, SELF_CLEARING, Tilt
from firmware.controller.dialogue import Dialogue
from firmware.controller.game import VOID, Settlement
from firmware.controller.machine import Row, Screens
from firmware.controller.scenes import Prize
from firmware.controller.states import ATTRACT, CLEARED, GOODBYE, MENU, PAYING, RESULT, STARTING, TILT, Layer, Signal
from firmware.controller.view import Page
from firmware.controller.visit.games import Games
from firmware.controller.visit.leave import LeaveScreens
from firmware.words import Words
from firmware.words.tilts import trouble

MOST_TROUBLES = 3


class Interruptions:
    """Finds the screen on which a visit resumes, and covers it while there is a tilt."""

    def __init__(self, dialogue: Dialogue, cabinet: Cabinet, games: Games, leave: LeaveScreens) -> None:
        self._dialogue, self._cabinet, self._saved = dialogue, cabinet, cabinet.saved
        self._games, self._leave = games, leave

    # fmt: off
    def screens(self) -> Screens:
        under_way = (screen for game in self._games for screen in game.screens)
        return Screens({STARTING: lambda: Page(self._dialogue.words.say("Starting")), TILT: self._tilt_page}, (
            Row((STARTING,), "resume", on=Signal.STARTED, action=self._resume,
                targets=(ATTRACT, MENU, RESULT, PAYING, GOODBYE, *under_way)),
            Row((Layer.VISIT,), "fault", on=Signal.CHANGED, targets=(TILT,),
                offered=lambda: self._saved.tilts and not self._dialogue.state.tilt),
            Row((TILT,), "no tilt left", on=Signal.CHANGED, targets=(CLEARED,), offered=lambda: not self._saved.tilts),
            self._leave.row((TILT,), offered=lambda: self._saved.in_visit),
        ))
    # fmt: on

    def _resume(self) -> str:
        saved, playing = self._saved, self._saved.visit.playing
        game = self._games.at(playing)
        if game and (playing in game.phases or game.enabled):
            return playing
        if self._cabinet.cashier.purse.staked:
            self._void_round()
        if saved.in_visit:
            return RESULT if saved.visit.has_result else MENU
        if saved.owed_now or saved.visitors_ticket:
            return PAYING
        return GOODBYE if saved.farewell and self._leave.waiting_claim() else ATTRACT

    def _void_round(self) -> None:
        """Gives back a stake whose round cannot go on: its game, or its screen, is gone."""
        game, stake = self._games.chosen, self._cabinet.cashier.purse.staked
        self._games.context(game).settle(game.id, Settlement(stake, 0, variant=VOID))
        self._saved.last, self._saved.visit.has_result, self._dialogue.presentation.outcome = None, False, None

    def _tilt_page(self) -> Page:
        cabinet, words, purse = self._cabinet, self._dialogue.words, self._cabinet.cashier.purse
        causes = [cabinet.cause_of(code) for code in cabinet.tilts.codes]
        if causes in ([Tilt.HANDPAY], [HOPPER_SHORT]):
            lines = trouble(causes[0], words), words.say("Please call the attendant.")
            return Page(words.say("Your prize"), lines, scene=Prize(self._saved.owed_now))
        doubtful = any(each.owed for each in cabinet.payouts.doubtful)
        return tilt_page(words, cabinet.tilts.codes, self._saved.owed_now, purse.balance, doubtful, purse.staked)


def tilt_page(
    words: Words, codes: Sequence[str], owed: int, balance: int, doubtful: bool = False, staked: int = 0
) -> Page:
    """Tells the visitor what is wrong, and that their money is safe."""
    lines = [trouble(code, words) for code in codes[:MOST_TROUBLES]]
    if owed and doubtful:
        lines.append(words.say("You are owed {coins}, unless the tray shows otherwise.", coins=words.coins(owed)))
    elif owed:
        lines.append(words.say("You are owed {coins}.", coins=words.coins(owed)))
    if staked:  # the foot of the screen has the balance
        lines.append(words.say("Your round, with its stake of {amount}, is safe.", amount=words.money(staked)))
    elif balance and Tilt.WRITE_FAILED in codes:
        lines.append(words.say("Your game balance of {amount} was the last recorded.", amount=words.money(balance)))
    elif balance:
        lines.append(words.say("Your game balance of {amount} is safe.", amount=words.money(balance)))
    if SELF_CLEARING.issuperset(codes):
        lines.append(words.say("This may mend itself in a moment. If not, please call the attendant."))
    else:
        lines.append(words.say("Please call the attendant."))
    return Page(words.say("Tilt"), (*lines, words.say("Code: {codes}", codes=", ".join(codes))))
