from array import array

import pygame
import pytest

from firmware.controller.scenes import Payout
from firmware.controller.view import Cue, Mood, Outcome, Sound
from firmware.errors import UsageError
from firmware.ui.registry import declared
from firmware.ui.soundtrack import Soundtrack
from firmware.ui.speaker import Speaker
from firmware.ui.synth import EFFECTS, RATE, samples
from tests.firmware.ui.views import STOPS, at_rest, card, spin, table, throw, view

pytestmark = pytest.mark.screen

EVERY_EFFECT = EFFECTS | {name: each for game in declared("signals").values() for name, each in game.effects.items()}


def heard(moving, without=()):
    """Each effect with its time, as the motion plays and the view then comes to rest."""
    soundtrack, end = Soundtrack(), moving.motion.seconds
    frames = [(tick / 100, moving if tick / 100 < end else at_rest(moving)) for tick in range(400)]
    return [(now, effect) for now, shown in frames for effect in soundtrack.due(shown, now) if effect not in without]


def test_each_reel_is_heard_as_it_stops():
    assert heard(spin((1, 1, 1)), without=["reel tick"]) == [(stop, "reel stop") for stop in STOPS]


def test_a_spin_sounds_the_same_whatever_it_will_show():
    assert heard(spin((1, 1, 1))) == heard(spin((1, 1, 2))) == heard(spin((2, 3, 4)))


def test_dice_and_cards_are_heard_at_their_moments():
    assert heard(throw((4, 4, 1), 4)) == [(0, "dice roll"), (0.6, "dice held"), (0.6, "dice land")]
    assert heard(throw((1, 2), 4, held=2)) == [(0, "dice roll"), (0.6, "dice land")]
    dealt = table([card("4"), card("3", turned=1.0)], [card("2"), card("4", dealt=0.5)])
    assert heard(dealt) == [(0.5, "card dealt"), (1.0, "card turned")]


def test_what_a_second_pull_skips_is_not_heard():
    soundtrack, spinning = Soundtrack(), spin((1, 2, 3))
    soundtrack.due(spinning, 0.3)
    assert [soundtrack.due(at_rest(spinning), now) for now in (0.3, 5.0)] == [[], []]


@pytest.mark.parametrize(
    ("net", "stake", "effects"),
    [
        (-500, 500, []),
        (-1, 500, []),
        (0, 500, []),
        (100, 500, ["small win"]),
        (500, 500, ["small win"]),
        (3000, 500, ["big win"]),
        (30_000, 500, ["huge win"]),
        (0, 0, ["big win"]),
    ],
)
def test_a_fanfare_suits_the_win_and_plays_once(net, stake, effects):
    soundtrack, over = Soundtrack(), view(outcome=Outcome(net, stake, at=1))
    assert [soundtrack.due(over, 1), soundtrack.due(over, 1.01)] == [effects, []]


def test_each_cue_and_each_coin_sounds_once():
    soundtrack = Soundtrack()
    for number, sound in enumerate(Sound):
        cued = view(cue=Cue(number, sound))
        assert [soundtrack.due(cued, 0), soundtrack.due(cued, 0)] == [[sound], []]
        assert sound in EFFECTS
    coins = [soundtrack.due(view(Payout(paid, 3 - paid)), 0) for paid in (0, 1, 1, 2)]
    assert coins == [[], ["coin out"], [], ["coin out"]]


def test_attract_mode_is_silent():
    assert Soundtrack().due(view(outcome=Outcome(3000, 500, 0), mood=Mood.ATTRACT), 0) == []


@pytest.mark.parametrize("name", EVERY_EFFECT)
def test_an_effect_is_audible_and_neither_clips_nor_clicks(name):
    mix = [0] * (2 * RATE)
    for delay, note in EVERY_EFFECT[name]:
        wave = array("h", samples(note))
        assert wave[0] == 0
        assert abs(wave[-1]) < 10
        for at, value in enumerate(wave, int(delay * RATE)):
            mix[at] += value
    assert 1000 < max(map(abs, mix)) < 32_767


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker = Speaker()
    yield speaker
    speaker.close()


def test_the_mixer_opens_after_the_first_frame_and_mute_silences_it(speaker):
    speaker.play(view(), 0)
    assert not pygame.mixer.get_init()
    speaker.play(view(cue=Cue(1, Sound.TILT), volume=5), 0)
    playing = [
        sound for at in range(pygame.mixer.get_num_channels()) if (sound := pygame.mixer.Channel(at).get_sound())
    ]
    assert {sound.get_volume() for sound in playing} == {0.25}
    speaker.play(view(cue=Cue(2, Sound.TILT), volume=0), 0)
    assert not pygame.mixer.get_busy()


def test_without_an_audio_device_it_runs_silently(speaker, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    for number in range(5):
        speaker.play(view(cue=Cue(number, Sound.LEVER)), number)
    assert not pygame.mixer.get_init()


def test_a_sound_card_is_chosen_by_part_of_its_name(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with pytest.raises(UsageError, match=r"sound.device: no sound card has 'Kazoo'.*The cards are: ") as refusal:
        Speaker("Kazoo")
    card, opened = str(refusal.value).split("are: ")[1].split(".")[0].split(";")[0], []
    monkeypatch.setattr(
        pygame.mixer,
        "init",
        lambda *arguments, init=pygame.mixer.init, **named: (opened.append(arguments[4]), init(*arguments, **named)),
    )
    speaker = Speaker(card[2:9].upper())
    for now in range(3):
        speaker.play(view(), now)
    assert pygame.mixer.get_init()
    speaker.close()
    assert opened == [card]
