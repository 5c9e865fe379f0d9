"""Which effects fall due as the views go by."""

from collections.abc import Iterator

from firmware.controller.scenes import CardTable, Payout, Reels, Scene, Throw
from firmware.controller.view import Cue, Mood, Motion, Outcome, View
from firmware.ui.moments import Cheer, cheer, elapsed

TICK_SECONDS = 0.075
_FANFARES = {Cheer.SMALL: "small win", Cheer.GOOD: "good win", Cheer.BIG: "big win"}


class Score:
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
            self._ahead = sorted(_timetable(view.page.scene)) if view.motion else []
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


def _timetable(scene: Scene | None) -> Iterator[tuple[float, str]]:
    match scene:
        case Reels(stops=stops) if stops:
            yield from ((stop, "reel stop") for stop in stops)
            yield from ((tick * TICK_SECONDS, "reel tick") for tick in range(int(max(stops) / TICK_SECONDS)))
        case Throw():
            yield from ((0.0, "dice roll"), (scene.lands, "dice land"))
            if scene.held > scene.held_before:
                yield scene.lands, "dice held"
        case CardTable():
            for laid in (laid for hand in (scene.dealer, *scene.hands) for laid in hand.cards):
                if laid.dealt is not None:
                    yield laid.dealt, "card dealt"
                if laid.turned is not None:
                    yield laid.turned, "card turned"
