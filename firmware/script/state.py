"""The state that a script's `show` prints and `expect` tests."""

from typing import Any

import msgspec

from firmware.controller.saved import Saved
from firmware.money.ledger import Count
from firmware.script.stage import Stage
from firmware.ui.words import screen_text


def state_of(stage: Stage) -> dict[str, Any]:
    view, saved = stage.view, msgspec.json.decode(stage.loop.books.state, type=Saved)
    last = saved.last
    return {
        "bankk": view.balances.bankk or 0,
        "game": view.balances.game,
        "owed": saved.payment.owed,
        "tray": stage.cabinet.bowl.tray,
        "returned": stage.cabinet.coins_returned,
        "rounds": saved.meters.total(Count.ROUNDS),
        "doubts": saved.meters.total(Count.COINS_IN_DOUBT),
        "tilt": next(iter(stage.context.saved.tilts), None),
        "options": view.options,
        "last": last and {"game": last.game, "net": last.net, **last.facts},
        "text": screen_text(view),
    }
