"""Builds the view from the state."""

from msgspec.structs import replace

from firmware.controller import states
from firmware.controller.context import Context
from firmware.controller.machine import Machine, Transition
from firmware.controller.scenes import Marquee
from firmware.controller.view import BUTTONS, Balances, Bar, Key, Mood, Page, View
from firmware.controller.visit import limits, pace
from firmware.controller.visit.refusals import refuse_if_broke
from firmware.controller.warnings import warnings

PLAY_BUTTON = 3  # does the lever's work where there is no lever
SKIP = Key("skip", "Skip", lit=True)
NO_KEYS = (None,) * BUTTONS


def present(context: Context, machine: Machine[Context]) -> View:
    presentation, prompt = context.presentation, context.navigation.prompt
    screen, mood, panel = context.state.screen, _mood(context), context.config.panel
    motion = presentation.motion if mood is Mood.VISIT else None
    page = machine.pages[screen](context)
    notice = presentation.notice
    if presentation.is_busy(context.now) and presentation.keys_before_motion and mood is Mood.VISIT:
        # The new keys would give the result away.
        keys = tuple(key and replace(key, lit=False) for key in presentation.keys_before_motion)
        lever = SKIP if motion and panel.lever else None
    else:
        keys = tuple(_key(context, row) for row in machine.buttons())
        lever = _key(context, machine.lever())
        if screen in states.WITH_MAIN_MENU:
            label = context.game.play_label(context.for_game(context.game))
            lever = lever and replace(lever, label=label)
            if not panel.lever:
                keys = tuple(replace(key, label=label) if key and key.id == "play" else key for key in keys)
            notice = notice or refuse_if_broke(context)
        if mood is Mood.VISIT and not (notice or motion or prompt):
            notice = limits.notice(context)
    return View(
        state=screen,
        mood=mood,
        page=replace(page, lines=()) if motion else page,
        keys=keys,
        lever=lever,
        has_lever=panel.lever,
        balances=limits.balances(context, hide_result=bool(motion and presentation.outcome)),
        session=pace.session(context, hide_result=bool(motion)) if mood is Mood.VISIT else None,
        notice=notice,
        motion=motion,
        outcome=presentation.outcome if mood is Mood.VISIT and not motion else None,
        cue=presentation.cue,
        volume=context.config.sound.volume,
        warnings=tuple(warnings(context)),
        bar=_bar(context),
        words=context.words,
        question=prompt.question.how_to_type(prompt.value) if prompt and mood is not Mood.TILT else (),
    )


def locked_view(page: Page, balances: Balances | None = None) -> View:
    """For when the books cannot be written or read, so that nothing new may be shown."""
    return View(states.TILT, Mood.TILT, page, NO_KEYS, None, balances or Balances(None, 0, 0, known=False))


def starting_view(progress: str) -> View:
    """For the time before the books are open."""
    return replace(locked_view(Page("Starting", (progress,), scene=Marquee())), mood=Mood.SERVICE)


def _bar(context: Context) -> Bar:
    bar, news = context.saved.owner.bar, f"{context.config.happy_hour.name} is on!"
    return replace(bar, lines=(news, *bar.lines)) if context.saved.owner.happy else bar


def _mood(context: Context) -> Mood:
    if context.state.service:
        return Mood.SERVICE
    return {states.TILT: Mood.TILT, states.ATTRACT: Mood.ATTRACT}.get(context.state.screen, Mood.VISIT)


def _key(context: Context, row: Transition[Context] | None) -> Key | None:
    return Key(row.id, row.label_in(context, context.words), not row.refusal(context)) if row else None
