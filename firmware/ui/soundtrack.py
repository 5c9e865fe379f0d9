"""Works out which sound effects fall due as the views go by."""

from collections.abc import Iterator

from firmware.controller.scenes import Payout
from firmware.controller.view import Cue, Mood, Motion, Outcome, View
from firmware.ui.moments import Cheer, cheer, elapsed
from firmware.ui.signals import signals_for

_FANFARES = {Cheer.SMALL: "small win", Cheer.GOOD: "good win", Cheer.BIG: "big win"}


class Soundtrack:
    """The list of sound effects to play, worked out from each view in turn."""

    def __init__(self) -> None:
        self._cue: Cue | None = None
        self._outcome: Outcome | None = None
        self._motion: Motion | None = None
        self._ahead: list[tuple[float, str]] = []
        self._paid = 0

    def due(self, view: View, now: float) -> list[str]:
        """The effects to start now, each once. The demonstrations of attract mode are silent."""
        cues = [view.cue.sound.value] if view.cue and view.cue != self._cue else []
        self._cue = view.cue
        play = [*self._moments(view, now), *self._coins(view), *self._fanfare(view)]
        return cues if view.mood is Mood.ATTRACT else list(dict.fromkeys(cues + play))

    def _moments(self, view: View, now: float) -> Iterator[str]:
        if view.motion != self._motion:
            if self._motion:  # what fell on its very end still sounds, but not what a second pull skipped
                yield from (effect for at, effect in self._ahead if self._motion.start + at <= now)
            self._motion = view.motion
            signals = signals_for(view.page.scene)
            self._ahead = sorted(signals.sounds(view.page.scene)) if view.motion and signals else []
        while self._ahead and self._ahead[0][0] <= elapsed(view, now):
            yield self._ahead.pop(0)[1]

    def _coins(self, view: View) -> Iterator[str]:
        paid = view.page.scene.paid if isinstance(view.page.scene, Payout) else 0
        if paid > self._paid:
            yield "coin out"
        self._paid = paid

    def _fanfare(self, view: View) -> Iterator[str]:
        if view.outcome and view.outcome != self._outcome:
            self._outcome = view.outcome
            if cheer(view.outcome):
                yield _FANFARES[cheer(view.outcome)]
