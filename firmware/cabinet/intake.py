"""Coins coming in."""

from collections import deque
from collections.abc import Sequence

from firmware.cabinet.activity import Activity, Happening, Happenings
from firmware.cabinet.saved import Saved
from firmware.money.cashier import Cashier
from firmware.money.ledger import Count, Ledger, Note
from hal.coin_values import value_of_train
from hal.events import COIN_NOT_CREDITED, CoinLineEdge, CoinsIn, Doubt, Notice, PulsesMeasured, PulseTrain
from hal.settings import AcceptorSettings


def notice_note(notice: Notice) -> Note:
    """Returns the line of the log for a coin device's notice."""
    channels = {str(channel): name for channel, name in notice.coin_ids.items()}
    return Note("device", notice.device, 0, "", {"reason": notice.reason.name.lower(), "channels": channels})


class CoinIntake:
    """The acceptor's side of the books. A coin that got past it is credited, whatever state the cabinet is in."""

    def __init__(
        self, settings: AcceptorSettings, saved: Saved, ledger: Ledger, cashier: Cashier, happenings: Happenings
    ) -> None:
        self._settings, self._saved, self._ledger, self._cashier = settings, saved, ledger, cashier
        self._happenings = happenings
        self.begin(Activity.PLAY)

    def begin(self, activity: Activity) -> None:
        """Turns to another activity, and forgets what the coin test has found."""
        self._activity = activity
        self.test_coins = 0
        self.edges: deque[CoinLineEdge] = deque(maxlen=8)
        self.measured: PulsesMeasured | None = None

    @property
    def testing(self) -> bool:
        return self._activity is Activity.COIN_TEST

    @property
    def welcome(self) -> bool:
        """Whether the acceptor should let coins in."""
        saved = self._saved
        is_playing = self._activity is Activity.PLAY and not saved.tilts and not saved.owed_now
        is_tournament = saved.awaits_entrant or saved.tournaments.entrant
        return not saved.ticket and ((is_playing and not is_tournament) or self.testing)

    def resume(self) -> None:
        """Credits the pulses of a coin that a restart cut short."""
        if self._saved.pulses:
            self._doubt(1, "stopped_mid_coin")
            self.on_pulses(PulseTrain(self._saved.pulses, ended=True))

    def on_coins(self, event: CoinsIn) -> None:
        if event.mark != self._saved.acceptor_mark:
            self._saved.acceptor_mark = event.mark
            values, usual = self._settings.channel_values, self._cashier.settings.coin_value
            self._credit([values.get(channel, usual) for channel in event.channels])

    def on_pulses(self, event: PulseTrain) -> None:
        # Pulses are stored as they come, so that a crash in the middle of a long train loses none.
        self._saved.pulses = 0 if event.ended else event.pulses
        if event.ended:
            coins, certain = value_of_train(event.pulses, self._settings, self._cashier.settings.coin_value)
            self._credit(coins)
            if not certain:
                self._doubt(1, "no_such_coin", event.pulses)
                self._happenings.append(Happening.COIN_UNREAD)

    def on_test_reading(self, event: CoinLineEdge | PulsesMeasured) -> None:
        if isinstance(event, CoinLineEdge):
            self.edges.append(event)
        else:
            self.measured = event

    def on_doubt(self, event: Doubt) -> None:
        self._doubt(event.coins, event.reason.name.lower(), event.code)
        if event.reason in COIN_NOT_CREDITED:
            self._happenings.append(Happening.COIN_UNREAD)

    def _doubt(self, coins: int, reason: str, number: int = 0) -> None:
        self._ledger.meters.add(Count.COINS_IN_DOUBT, coins)
        self._ledger.note("doubt", "acceptor", coins=coins, reason=reason, number=number)

    def _credit(self, values: Sequence[int]) -> None:
        if not values:
            return
        self._happenings.append(Happening.COIN_HEARD)
        if self.testing:
            self._ledger.meters.add(Count.TEST_COINS_IN, len(values))
            self.test_coins += len(values)
            return
        for cents in values:
            self._cashier.take_coin(cents)
        self._happenings.append(Happening.CREDIT_ADDED)
