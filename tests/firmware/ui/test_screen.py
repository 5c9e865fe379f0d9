import pygame
import pytest

from firmware.controller.flows.slots import Reels
from firmware.controller.scenes import Marquee, PairingCode, Payout, Scene
from firmware.controller.view import Balances, Key, Outcome, Page, Table
from firmware.ui.screen import layout
from firmware.ui.screen.screen import Screen
from tests.firmware.ui.views import at_rest, brightness, card, picture, pixels, spin, table, throw, view, written

pytestmark = pytest.mark.screen

FRAME = 1 / 60


@pytest.fixture
def screen():
    return Screen((800, 480))


def finished(faces, net, stake=500):
    return view(Reels(faces, faces, 4, "pictures"), outcome=Outcome(net, stake, at=0))


def test_repainting_only_the_changes_gives_the_same_picture_as_starting_afresh(screen):
    dealt = table([card("4", 0.3), card("3", 0.9, 1.3)], [card("2", 0.0), card("K", 0.6)])
    shows = [view(Marquee()), spin((1, 1, 1)), finished((1, 1, 1), 3000), throw((4, 4, 1), 4), dealt]
    monitor = screen.surface.copy()
    for shown in [*shows, view(Payout(9, 2)), view(None, "Words", notice="No.")]:
        for tick in range(0, 130, 9):
            for area in screen.draw(shown, tick * FRAME, settled=True):
                monitor.blit(screen.surface, area, area)
        assert pixels(monitor) == picture(Screen((800, 480)), shown, tick * FRAME)


def test_at_rest_nothing_is_drawn_and_frames_are_rare(screen):
    still = view(None, "Words")
    assert screen.draw(still, 0) == [screen.surface.get_rect()]
    assert not any(screen.draw(still, tick * FRAME) for tick in range(300))
    assert screen.next_frame(5) == 6


def test_in_motion_every_frame_is_due_and_then_it_settles(screen):
    screen.draw(spin((1, 2, 3)), 0.5)
    assert screen.next_frame(0.5) == pytest.approx(0.5 + FRAME)
    assert screen.draw(spin((1, 2, 3)), 0.5 + FRAME)
    changes = [bool(screen.draw(finished((1, 1, 1), 3000), tick * FRAME)) for tick in range(60, 600)]
    assert all(changes[:120])
    assert not any(changes[-300:])


def test_a_balance_counts_up_but_drops_at_once(screen):
    def shown(cents, now):
        screen.draw(view(balances=Balances(None, cents, 0)), now)
        return next(text for text in written(screen) if text.startswith("$"))

    readings = [shown(0, 0), shown(7000, 1), shown(7000, 1.35), shown(7000, 1.7), shown(6500, 2)]
    assert readings == ["$0.00", "$0.00", "$35.00", "$70.00", "$65.00"]


@pytest.mark.parametrize(
    ("one", "other", "moment"),
    [
        (throw((4, 4, 1), 4), throw((6, 2, 3), None), 0.6),
        (throw((4, 4), 4, held=3), throw((1, 2), 4, held=3), 0.6),
        (
            table([card("9"), card("K", turned=1.0)], [card("9"), card("9")]),
            table([card("9"), card("2", turned=1.0), *(card("2", 1.4 + at) for at in range(9))], [card("9")] * 2),
            1.15,
        ),
    ],
)
def test_no_result_shows_before_its_moment(screen, one, other, moment):
    for now in (0, moment / 2, moment - 0.01):
        assert picture(screen, one, now) == picture(screen, other, now)
    assert picture(screen, one, moment + 0.1) != picture(screen, other, moment + 0.1)


def test_the_reels_come_to_rest_on_their_faces(screen):
    assert picture(screen, spin((2, 4, 1)), 2.2) == picture(screen, at_rest(spin((2, 4, 1))))
    assert picture(screen, at_rest(spin((2, 4, 2)))) != picture(screen, at_rest(spin((2, 4, 1))))


def test_a_lit_key_differs_from_an_unlit_one_without_colour():
    screen = Screen((1200, 720))
    screen.draw(view(keys=(Key("a", "Play", lit=True), Key("b", "Play", lit=False), *[None] * 4)), 0)
    lit, unlit, *_ = layout.columns(layout.Layout((1200, 720)).keys, 6, gap=12)
    assert brightness(screen.surface, lit) > 4 * brightness(screen.surface, unlit)


def test_a_game_without_a_look_gets_a_poster_and_the_others_keep_theirs(screen):
    def shown(*games):
        table = Table(tuple(("Title", "Summary") for _ in games), options=games)
        keys = (*(Key(game, "Title", lit=True) for game in games), None)
        return picture(screen, view(state="games", page=Page("Games", table=table), keys=keys))

    five = ("slots", "tenzi", "blackjack", "lab", "flip")
    assert shown(*five) != shown(*five[:4], "slots")
    assert all(shown(*five) != shown(*five[:at], "other", *five[at + 1 :]) for at in range(4))


def test_each_poster_has_the_number_that_chooses_it(screen, moes):
    moes("choose games")
    titles, chosen = {title for title, _ in moes.simulation.view.page.table.rows}, set()
    for _ in titles:
        shown = moes.simulation.view
        screen.draw(shown, 0)
        texts = written(screen)
        for title, summary in shown.page.table.rows:
            assert title in texts
            if summary in texts:
                assert shown.keys[int(texts[texts.index(summary) + 1]) - 1].label == title
                chosen.add(title)
        moes("choose more")
    assert chosen == titles


def test_a_pairing_code_is_drawn_module_for_module_inside_a_light_border():
    rows = tuple(bytes((x * y + x) % 3 == 0 for x in range(33)) for y in range(33))
    screen = Screen((480, 320))
    screen.draw(view(PairingCode(rows, "10.0.0.2:8080", "K7M4")), 0)
    box = max(
        pygame.mask.from_threshold(screen.surface, (255, 255, 255), (1, 1, 1)).get_bounding_rects(), key=lambda b: b.h
    )
    pitch = box.width // 41
    read = [
        [screen.surface.get_at((box.x + pitch * x, box.y + pitch * y)).r == 0 for x in range(4, 37)]
        for y in range(4, 37)
    ]
    assert (tuple(map(bytes, read)), box.width) == (rows, 41 * pitch)
    assert "Open 10.0.0.2:8080 and type K7M4" in written(screen)


def test_a_scene_without_a_drawing_is_shown_in_its_own_words(screen):
    class Coin(Scene, frozen=True):
        def describe(self, words):
            return ("Heads",)

    screen.draw(view(Coin(), "You win."), 0)
    assert written(screen)[:2] == ["Heads", "You win."]


@pytest.mark.parametrize("size", [(384, 216), (1024, 768), (800, 2160), (3840, 480)])
def test_a_screen_of_any_shape_holds_all_the_text(size):
    screen = Screen(size)
    for shown in (finished((1, 1, 1), 3000), throw((4, 4, 1), 4), view(Payout(500, 2), "Words")):
        screen.draw(shown, 0.5)
        assert all(screen.surface.get_rect().contains(writing.box) for writing in screen.writings)
