"""What is being shown and sounded, beyond the page."""

from dataclasses import dataclass

from msgspec.structs import replace

from firmware.controller.view import Cue, Key, Motion, Outcome, Sound


@dataclass
class Presentation:
    """The passing part of the view: a notice, a sound, an animation and the result behind it. None of it is stored."""

    notice: str = ""
    cue: Cue | None = None
    motion: Motion | None = None
    keys_before_motion: tuple[Key | None, ...] = ()
    ignore_presses_until: float = 0.0  # they are dropped, not queued
    earliest_press: float = 0.0  # skipping an animation cannot bring the buttons back before this
    outcome: Outcome | None = None

    def sound(self, sound: Sound) -> None:
        self.cue = Cue(self.cue.number + 1 if self.cue else 1, sound)

    def animate(self, now: float, seconds: float) -> None:
        self.motion, self.ignore_presses_until = Motion(now, seconds), now + seconds

    def hold_until(self, time: float) -> None:
        self.earliest_press, self.ignore_presses_until = time, max(time, self.ignore_presses_until)

    @property
    def changes_at(self) -> float:
        """When the motion ends, or else the wait after it."""
        return self.motion.start + self.motion.seconds if self.motion else self.ignore_presses_until

    def is_busy(self, now: float) -> bool:
        return self.motion is not None or self.ignore_presses_until > now

    def reveal(self, now: float) -> None:
        """Ends the motion, so that the result shows."""
        if self.motion and self.outcome:
            self.outcome = replace(self.outcome, at=now)
        self.motion = None

    def cut_short(self, now: float) -> None:
        self.motion, self.outcome, self.notice, self.ignore_presses_until = None, None, "", now
