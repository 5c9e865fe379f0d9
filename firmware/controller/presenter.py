"""Builds the view from the state."""

from msgspec.structs import replace

from firmware.controller import states
from firmware.controller.context import Context
from firmware.controller.machine import Machine, Transition
from firmware.controller.refusals import refuse_if_broke
from firmware.controller.view import BUTTONS, Balances, Key, Mood, Page, View

SKIP = Key("skip", "Skip", lit=True)
NO_KEYS = (None,) * BUTTONS


def present(context: Context, machine: Machine, frozen_keys: tuple[Key | None, ...] | None) -> View:
    """While something moves, the keys are those from before it: the new ones would give the result away."""
    state, saved, prompt = context.state, context.saved, context.prompt
    mood = _mood(context)
    motion = context.motion if mood is Mood.VISIT else None
    page = machine.pages[state](context)
    shown = context.balance - (context.unshown_win if motion and context.outcome else 0)
    notice = context.notice
    if frozen_keys and mood is Mood.VISIT:
        keys = tuple(key and replace(key, lit=False) for key in frozen_keys)
        lever = SKIP if motion else None
    else:
        keys = tuple(_key(context, row) for row in machine.buttons(context))
        lever = _key(context, machine.lever(context))
        if state in states.WITH_MAIN_MENU:
            lever = lever and replace(lever, label=context.game.play_label(context))
            notice = notice or refuse_if_broke(context)
    return View(
        state=state,
        mood=mood,
        page=replace(page, lines=()) if motion else page,
        keys=keys,
        lever=lever,
        balances=Balances(
            context.bankk if context.visit.checked else None,
            shown,
            context.leave_coins(shown),
            context.config.money.has_bankk,
        ),
        notice=notice,
        motion=motion,
        outcome=context.outcome if mood is Mood.VISIT and not motion else None,
        cue=context.cue,
        volume=context.config.sound.volume if saved.volume is None else saved.volume,
        question=prompt.question.how_to_type(prompt.value) if prompt and mood is not Mood.TILT else (),
    )


def locked_view(page: Page, balances: Balances | None = None) -> View:
    """For when the books cannot be written or read, so that nothing new may be shown."""
    return View(states.TILT, Mood.TILT, page, NO_KEYS, None, balances or Balances(None, 0, 0, known=False))


def _mood(context: Context) -> Mood:
    if context.service:
        return Mood.SERVICE
    return {states.TILT: Mood.TILT, states.ATTRACT: Mood.ATTRACT}.get(context.state, Mood.VISIT)


def _key(context: Context, row: Transition | None) -> Key | None:
    if row is None:
        return None
    return Key(row.id, row.label if isinstance(row.label, str) else row.label(context), not row.refusal(context))
