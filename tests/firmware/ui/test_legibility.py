"""Every real screen, at every size: the words are all there, large enough, and in nobody's way."""

from itertools import combinations

import pytest

from firmware.controller.flows.blackjack.table import CardTable
from firmware.controller.flows.tenzi import Throw
from firmware.controller.scenes import Dial, LedTest, Marquee, Payout
from firmware.ui.registry import declared
from firmware.ui.screen.screen import Screen
from tests.firmware.ui.tour import LONGEST_NAME, tour
from tests.support.visitor import NoLab, Visitor

pytestmark = pytest.mark.screen

SMALLEST = 20  # of 720: capitals 5 mm tall on a 22-inch screen
SMALLEST_SENTENCE = 24


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    return tour(tmp_path_factory.mktemp("tour"))


def test_the_tour_reaches_every_state_and_the_fullest_screens(views, tmp_path):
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


def faults(view, screen):
    whole = screen.surface.get_rect()
    for fitted, box, lines in screen.writings:
        if not (whole.contains(box) and all(box.contains(line) for line in lines)):
            yield "outside its box", fitted
        if not fitted.whole and LONGEST_NAME not in "".join(fitted.lines):  # only the owner's essay may be cut short
            yield "cut short", fitted
        if fitted.size < SMALLEST:
            yield "too small", fitted
    for one, other in combinations(screen.writings, 2):
        # A line's box has a little air above and below its letters.
        if any(line.clip(second).height > min(whole.size) // 240 for line in one.lines for second in other.lines):
            yield "overlaps", one.fitted, other.fitted

    sizes = [("".join(writing.fitted.lines).replace(" ", ""), writing.fitted.size) for writing in screen.writings]
    page, written = view.page, " ".join(line for writing in screen.writings for line in writing.fitted.lines)
    rows = (page.table.headings, *page.table.rows) if page.table else ()
    if page.table and page.table.options:  # a game that is behind More shows only its title
        rows = [row if any(key and key.label == row[0] for key in view.keys) else row[:1] for row in page.table.rows]
    cells = [cell for row in rows for cell in row]
    for text in filter(None, (page.title, *page.lines, *cells, view.notice)):
        size = max((size for shown, size in sizes if text.replace(" ", "") in shown), default=0)
        if size < SMALLEST_SENTENCE and LONGEST_NAME not in text:
            yield "a sentence too small to read" if size else "missing", text
    for key in filter(None, (*view.keys, view.lever)):
        if key.label not in written.replace("- ", "-") and key.label not in written:
            yield "a label missing, or broken inside a word", key.label


@pytest.mark.parametrize("size", [(480, 320), (800, 480), (1280, 720), (480, 800)])
def test_every_word_is_shown_large_enough_inside_its_box_and_clear_of_the_rest(views, size):
    screen, found = Screen(size), {}
    for view in views:
        screen.draw(view, 1e6, settled=True)
        found |= dict.fromkeys(faults(view, screen), view.state)
    assert found == {}
