"""Builds the view: the engine's screen and keys, with the money and the motion added."""

from msgspec.structs import replace

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.saved import Bar
from firmware.cabinet.status import warnings
from firmware.controller import states
from firmware.controller.dialogue import Dialogue
from firmware.controller.scenes import Marquee
from firmware.controller.tournament_pages import winner_page
from firmware.controller.view import BUTTONS, Balances, Key, Mood, Page, View
from firmware.controller.visit.visit import VisitScreens
from firmware.words import Words

_MOODS = {states.TILT: Mood.TILT, states.ATTRACT: Mood.ATTRACT, states.LOBBY: Mood.ATTRACT}


def cabinet_view(plain: View, dialogue: Dialogue, cabinet: Cabinet, visit: VisitScreens) -> View:
    """Returns all that a playing cabinet shows, given the engine's plain view."""
    mood = Mood.SERVICE if dialogue.state.service else _MOODS.get(plain.state, Mood.VISIT)
    is_moving = mood is Mood.VISIT and dialogue.presentation.motion is not None
    view = replace(
        plain,
        mood=mood,
        balances=visit.modes.balances(hide_result=is_moving),
        volume=cabinet.config.sound.volume,
        warnings=tuple(warnings(cabinet)),
        bar=_bar(cabinet, dialogue.words),
        question=() if mood is Mood.TILT else plain.question,
    )
    if mood is Mood.VISIT and dialogue.presentation.is_busy(dialogue.now) and dialogue.presentation.keys_before_motion:
        view = _with_keys_of_before(view, dialogue)
    elif view.state in states.WITH_MAIN_MENU:
        view = replace(view, notice=view.notice or visit.advice.refuse_if_broke())
    if mood is Mood.VISIT:
        view = _with_round(view, dialogue, visit)
    return replace(view, notice=visit.idle.warning or view.notice)


def locked_view(page: Page, words: Words, balances: Balances | None = None) -> View:
    """Returns the view for when the books cannot be written or read, so that nothing new may be shown."""
    balances = balances or Balances(None, 0, 0, known=False)
    return View(states.TILT, Mood.TILT, page, (None,) * BUTTONS, None, balances, words=words)


def starting_view(progress: str, words: Words) -> View:
    """Returns the view for the time before the books are open."""
    page = Page(words.say("Starting"), (progress,), scene=Marquee())
    return replace(locked_view(page, words), mood=Mood.SERVICE)


def _with_keys_of_before(view: View, dialogue: Dialogue) -> View:
    """While something moves, the new keys would give the result away."""
    presentation = dialogue.presentation
    keys = tuple(key and replace(key, lit=False) for key in presentation.keys_before_motion)
    can_skip = presentation.motion and dialogue.panel.lever
    return replace(view, keys=keys, lever=Key("skip", dialogue.words.say("Skip"), lit=True) if can_skip else None)


def _with_round(view: View, dialogue: Dialogue, visit: VisitScreens) -> View:
    """Holds back the page's lines and the result until the motion ends."""
    presentation = dialogue.presentation
    view = replace(view, session=visit.rounds.session(hide_result=presentation.motion is not None))
    if presentation.motion:
        return replace(view, page=replace(view.page, lines=()), motion=presentation.motion)
    notice = view.notice or ("" if view.question else visit.modes.notice())
    return replace(view, outcome=presentation.outcome, notice=notice)


def _bar(cabinet: Cabinet, words: Words) -> Bar:
    """Adds the night's news to the bar's own lines."""
    owner = cabinet.saved.owner
    news: list[str] = []
    if winner := winner_page(cabinet.saved.tournaments, words):
        news += winner.lines
    if owner.happy:
        news.append(words.say("{name} is on!", name=words.say(cabinet.config.happy_hour.name)))
    return replace(owner.bar, lines=(*news, *owner.bar.lines))
