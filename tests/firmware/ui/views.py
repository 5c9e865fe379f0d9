"""Views built directly, for the cases that do not need a controller."""

import pygame
from msgspec.structs import replace

from firmware.controller.flows.blackjack.table import CardTable, LaidCard, LaidHand
from firmware.controller.flows.slots import Reels
from firmware.controller.flows.tenzi import Throw
from firmware.controller.view import Balances, Key, Mood, Motion, Page, View
from firmware.games.blackjack.cards import parse

STOPS = (1.0, 1.6, 2.2)
KEYS = tuple(Key(name, name.capitalize(), lit=True) for name in ("a", "b", "c", "d", "e", "f"))


def view(scene=None, *lines, **changes):
    plain = View("test", Mood.VISIT, Page("Title", lines, scene=scene), KEYS, None, Balances(0, 0, 0), volume=7)
    return replace(plain, **changes)


def spin(faces, style="pictures", symbols=4):
    return view(Reels(faces, (1, 2, 3), symbols, style, STOPS), motion=Motion(0, STOPS[-1]))


def throw(thrown, target, held=0):
    return view(Throw(held + len(thrown), 3, target, held, thrown, lands=0.6), motion=Motion(0, 1))


def card(name, dealt=None, turned=None):
    return LaidCard(parse(name)[0], dealt, turned)


def table(dealer, *hands, seconds=2):
    laid = tuple(LaidHand(tuple(cards), bet=500, note="Note") for cards in hands)
    return view(CardTable(LaidHand(tuple(dealer), note="Note"), laid), motion=Motion(0, seconds))


def at_rest(moving, **changes):
    return replace(moving, motion=None, **changes)


def written(screen):
    return [" ".join(writing.fitted.lines) for writing in screen.writings]


def pixels(surface):
    return surface.get_buffer().raw


def picture(screen, shown, now=0.0):
    screen.draw(shown, now, settled=True)
    return pixels(screen.surface)


def brightness(surface, area):
    return sum(pygame.transform.average_color(surface, area)[:3]) / 3
