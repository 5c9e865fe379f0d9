"""Every real screen, in every language: the words are all there, whole, large enough, and in nobody's way."""

import re
from functools import cache
from itertools import combinations

import pytest
from babel import Locale
from babel.messages.pofile import read_po

from firmware.controller.flows.blackjack.table import CardTable
from firmware.controller.flows.tenzi import Throw
from firmware.controller.scenes import Dial, LedTest, Marquee, Payout
from firmware.ui.led_font import banner
from firmware.ui.led_text import led_text
from firmware.ui.registry import declared
from firmware.ui.screen.screen import Screen
from firmware.ui.screen.typefaces import PLAIN, SCRIPT, source
from firmware.words.catalogue import FOLDER
from tests.firmware.ui.tour import LONGEST_NAME, tour
from tests.firmware.ui.views import written
from tests.support.visitor import NoLab, Visitor

pytestmark = pytest.mark.screen

TRANSLATIONS = sorted(file.stem for file in FOLDER.glob("*.po"))
SMALLEST = 20  # of 720: capitals 5 mm tall on a 22-inch screen
SMALLEST_SENTENCE = 24


@pytest.fixture(scope="module")
def views_in(tmp_path_factory):
    return cache(lambda language: tour(tmp_path_factory.mktemp("tour"), language=language))


def test_the_tour_reaches_every_state_and_the_fullest_screens(views_in, tmp_path):
    views = views_in("en")
    with Visitor.arrive(tmp_path, (), 1, NoLab()) as moes:
        states = set(moes.simulation.loop.controller.machine.pages)
    assert states - {view.state for view in views} == {"starting"}  # left before anything is shown
    scenes = [view.page.scene for view in views]
    drawn = {Dial, LedTest, Marquee, Payout, *(look.scene for look in declared("look").values())}
    assert drawn <= set(map(type, scenes))
    hands = [[len(hand.cards) for hand in scene.hands] for scene in scenes if isinstance(scene, CardTable)]
    assert [12, 7, 5, 3] in hands
    assert any(isinstance(scene, Throw) and len(scene.thrown) == 10 for scene in scenes)
    assert any(LONGEST_NAME in str(view.page.table) for view in views)
    assert max(view.balances.game for view in views) > 100_000_000


def frames(views, size):
    """Each view in the midst of any celebration, and once it has come to rest."""
    screen = Screen(size)
    for view in views:
        if view.outcome and view.outcome.net > 0:
            for seconds in (1, 3):
                screen.draw(view, view.outcome.at + seconds, settled=True)
                yield view, screen, False
        screen.draw(view, 1e6, settled=True)
        yield view, screen, True


def misplaced(screen):
    whole = screen.surface.get_rect()
    for fitted, box, lines in screen.writings:
        if not (whole.contains(box) and all(box.contains(line) for line in lines)):
            yield "outside its box", fitted
        if not fitted.whole and "WWW" not in "".join(fitted.lines):  # only such a name may be cut
            yield "cut short, or broken inside a word", fitted
        if fitted.size < SMALLEST:
            yield "too small", fitted
    for one, other in combinations(screen.writings, 2):
        # A line's box has a little air above and below its letters.
        if any(
            line.clip(second).height > max(1, min(whole.size) // 240) for line in one.lines for second in other.lines
        ):
            yield "overlaps", one.fitted, other.fitted


def unreadable(view, screen):
    def letters(text):
        return "".join(text.split())

    page, sizes = view.page, [(letters("".join(fitted.lines)), fitted.size) for fitted, _, _ in screen.writings]
    rows = (page.table.headings, *page.table.rows) if page.table else ()
    if page.table and page.table.options:  # a game that is behind More shows only its title
        rows = [row if any(key and key.label == row[0] for key in view.keys) else row[:1] for row in page.table.rows]
    sentences = (page.title, *page.lines, *(cell for row in rows for cell in row), view.notice)
    labels = [key.label for key in (*view.keys, view.lever) if key]
    for texts, smallest in ((sentences, SMALLEST_SENTENCE), (labels, SMALLEST)):
        for text in filter(None, texts):
            size = max((size for shown, size in sizes if letters(text) in shown), default=0)
            if size < smallest and LONGEST_NAME not in text:
                yield "too small to read" if size else "missing", text


@pytest.mark.parametrize(
    ("language", "size"),
    [("en", (1280, 720)), *((each, size) for each in ("en", *TRANSLATIONS) for size in ((480, 320), (320, 480)))],
)
def test_every_word_is_shown_whole_large_enough_and_clear_of_the_rest(views_in, language, size):
    found = {}
    for view, screen, at_rest in frames(views_in(language), size):
        found |= dict.fromkeys(misplaced(screen), view.state)
        if at_rest:
            found |= dict.fromkeys(unreadable(view, screen), view.state)
    assert not found, "\n".join(f"{state}: {fault}" for fault, state in found.items())


def translated(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        strings = [message.string for message in read_po(file) if message.id]
    return re.sub(r"\{\w+\}", " ", " ".join(each if isinstance(each, str) else " ".join(each) for each in strings))


def words_of(text):
    """Without codes, settings' keys and files' names, which are never translated."""
    return set(re.findall(r"(?<![\w./-])[^\W\d_]{3,}(?![\w/-]|\.\w)", text.lower()))


NAMES = words_of("Moe Bankk AMY PLAYER Android http English Deutsch Español Happy hour")
LOG_HEADING = r"\d{4}-\d\d-\d\d \d\d:\d\d +[a-z: -]+$"  # its code, by which the manual knows it


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_every_word_on_the_screen_and_the_leds_is_of_the_language(views_in, language):
    weekdays = words_of(" ".join(Locale(language).days["format"]["abbreviated"].values()))
    known, strangers = words_of(translated(language)) | weekdays | NAMES, {}
    for view, screen, _ in frames(views_in(language), (480, 320)):
        for text in (*written(screen), *led_text(view, has_screen=False).split(" · ")):
            found = words_of(re.sub(f"{LOG_HEADING}|WWW+", "", text))
            strangers |= dict.fromkeys(found - known, f"{view.state}: {text}")
    assert not strangers, "\n".join(f"{word} in {place}" for word, place in strangers.items())


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_the_fonts_have_every_letter_of_the_language(language):
    letters = set(translated(language)) - set("♠♥♦♣\n")
    assert {source(letter, face)[0] for letter in letters for face in (PLAIN, SCRIPT)} == {PLAIN, SCRIPT}
    assert [letter for letter in letters if letter.isalpha() and not banner(letter)[0]] == []
