"""The state that a script's `show` prints and `expect` tests."""

from typing import Any

import msgspec

from firmware.cabinet.saved import Saved
from firmware.money.ledger import Count
from firmware.runtime.simulated import SimulatedCabinet
from firmware.ui.led_text import led_text
from firmware.ui.words import screen_text


def state_of(simulation: SimulatedCabinet) -> dict[str, Any]:
    view, saved = simulation.view, msgspec.json.decode(simulation.loop.books.state, type=Saved)
    last = saved.last
    return {
        "mode": view.balances.mode,
        "bankk": view.balances.bankk or 0,
        "game": view.balances.game,
        "owed": sum(payout.owed for payout in saved.accounts.payouts),
        "leave_pays": view.balances.leave_coins,
        "pool": simulation.loop.cabinet.cashier.pool,
        "tray": simulation.cabinet.bowl.tray,
        "returned": simulation.cabinet.coins_returned,
        "rounds": saved.meters.total(Count.ROUNDS),
        "doubts": saved.meters.total(Count.COINS_IN_DOUBT),
        "tilt": next(iter(simulation.loop.cabinet.saved.tilts), None),
        "warnings": list(view.warnings),
        "options": view.options,
        "last": last and {"game": last.game, "net": last.net, **last.facts},
        "phone_link": simulation.loop.cabinet.phones.link(simulation.now),
        "text": screen_text(view),
        "led_text": led_text(view, simulation.config.screen.enabled) if simulation.loop.devices.reels else "",
    }
