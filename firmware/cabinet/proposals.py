"""What phones have asked for, and the key at the cabinet has yet to confirm."""

from typing import NamedTuple

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.orders import Order
from firmware.config.schema import Config

MOST_PROPOSALS = 5
PROPOSAL_SECONDS = 600.0


class _Waiting(NamedTuple):
    """A proposal, with when it was made and the settings that its maker saw."""

    order: Order
    made_at: float
    settings: Config


class Proposals:
    """The proposals that wait. One goes stale after ten minutes, at a restart, or when the settings change."""

    def __init__(self, cabinet: Cabinet) -> None:
        self._cabinet = cabinet
        self._waiting: dict[str, _Waiting] = {}

    @property
    def waiting(self) -> list[Order]:
        """The oldest first."""
        return [each.order for each in self._waiting.values() if self._is_fresh(each)]

    def find(self, order_id: str) -> Order | None:
        return next((each for each in self.waiting if each.id == order_id), None)

    def add(self, order: Order) -> bool:
        """Keeps the order if there is room. One that waits is never replaced, since it may be on the screen."""
        self._waiting = {key: each for key, each in self._waiting.items() if self._is_fresh(each)}
        if order.id not in self._waiting and len(self._waiting) < MOST_PROPOSALS:
            self._waiting[order.id] = _Waiting(order, self._cabinet.now, self._cabinet.house_rules.usual)
        return order.id in self._waiting

    def remove(self, order_id: str) -> Order | None:
        removed = self._waiting.pop(order_id, None)
        return removed.order if removed else None

    def _is_fresh(self, proposal: _Waiting) -> bool:
        is_recent = self._cabinet.now - proposal.made_at < PROPOSAL_SECONDS
        return is_recent and proposal.settings == self._cabinet.house_rules.usual
