"""Works out which sound effects fall due as the views go by."""

from collections.abc import Iterator

from firmware.controller.scenes import Payout, Prize
from firmware.controller.view import Cue, Mood, Motion, Outcome, Sound, View
from firmware.ui.moments import TIMINGS, Cheer, cheer, elapsed
from firmware.ui.signals import signals_for

Timed = list[tuple[float, str]]

_COUNT_SECONDS = 0.12  # between two clinks of a meter that counts up
_FANFARES: dict[Cheer, Timed] = {
    Cheer.SMALL: [(0, "small win")],
    Cheer.BIG: [(0, "big win")],
    Cheer.HUGE: [(0, "huge win"), (3.8, "big win")],
    Cheer.JACKPOT: [(0, "alarm bell"), (1.5, "huge win"), (3.3, "alarm bell"), (4.8, "alarm bell"), (6.8, "huge win")],
}


class Soundtrack:
    """The sound effects to play, worked out from each view in turn."""

    def __init__(self) -> None:
        self._cue: Cue | None = None
        self._outcome: Outcome | None = None
        self._motion: Motion | None = None
        self._of_motion: Timed = []  # still to come
        self._of_win: Timed = []
        self._paid = 0

    def due(self, view: View, now: float) -> list[str]:
        """Returns the effects to start now, each once. The demonstrations of attract mode are silent."""
        cues = list(self._cues(view))
        play = [*self._moments(view, now), *self._coins(view), *self._celebration(view, now)]
        return cues if view.mood is Mood.ATTRACT else list(dict.fromkeys(cues + play))

    def _cues(self, view: View) -> Iterator[str]:
        if view.cue and view.cue != self._cue:
            is_hand_pay = view.cue.sound is Sound.TILT and isinstance(view.page.scene, Prize)
            yield "huge win" if is_hand_pay else view.cue.sound.value
        self._cue = view.cue

    def _moments(self, view: View, now: float) -> Iterator[str]:
        if view.motion != self._motion:
            if self._motion:  # what fell on its very end still sounds, but not what a second pull skipped
                yield from (effect for at, effect in self._of_motion if self._motion.start + at <= now)
            self._motion = view.motion
            signals = signals_for(view.page.scene)
            self._of_motion = sorted(signals.sounds(view.page.scene)) if view.motion and signals else []
        yield from _take_due(self._of_motion, elapsed(view, now))

    def _coins(self, view: View) -> Iterator[str]:
        paid = view.page.scene.paid if isinstance(view.page.scene, Payout) else 0
        if paid > self._paid:
            yield "coin out"
        self._paid = paid

    def _celebration(self, view: View, now: float) -> Iterator[str]:
        """Yields a win's sounds. A press takes the outcome away, which ends them."""
        if view.outcome is None:
            self._of_win = []
            return
        if view.outcome != self._outcome:
            self._outcome, self._of_win = view.outcome, _sounds_of(view.outcome)
        yield from _take_due(self._of_win, now - view.outcome.at)


def _sounds_of(outcome: Outcome) -> Timed:
    level = cheer(outcome)
    if not level:
        return []
    if level is Cheer.SMALL or not outcome.net:
        return list(_FANFARES[level])
    ends = TIMINGS[level].count_ends
    clinks = [(at * _COUNT_SECONDS, "counted") for at in range(1, int(ends / _COUNT_SECONDS))]
    return sorted([*_FANFARES[level], *clinks, (ends, "total")])


def _take_due(ahead: Timed, seconds: float) -> Iterator[str]:
    while ahead and ahead[0][0] <= seconds:
        yield ahead.pop(0)[1]
