"""What passes between the cabinet and whatever panel is in front of it, apart from commands."""

from collections import deque
from enum import Enum, auto


class Activity(Enum):
    """What the cabinet is being used for. It decides whether coins may come in and go out."""

    PLAY = auto()
    SERVICE = auto()
    COIN_TEST = auto()
    HOPPER_TEST = auto()


class Happening(Enum):
    """Something that a panel should show or sound, though no button of its own caused it."""

    COIN_HEARD = auto()  # a test coin too
    COIN_UNREAD = auto()  # the acceptor may have kept a coin that it could not credit
    CREDIT_ADDED = auto()
    TILTED = auto()
    SENT_AWAY = auto()  # the attendant has ended the visit


Happenings = deque[Happening]
