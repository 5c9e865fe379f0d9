"""Video poker: the paytable for the bet, and five cards under it."""

from collections.abc import Iterator

from pygame import Rect
from pygame.transform import rotozoom

from firmware.controller.flows.poker.scene import HAND_NAMES, TURN_SECONDS, PokerHand
from firmware.games.blackjack.cards import parse
from firmware.games.poker.hands import CARDS, Hand
from firmware.ui.games.blackjack import cards
from firmware.ui.screen.canvas import Canvas, Look
from firmware.ui.screen.layout import Layout, centred, columns, grid
from firmware.ui.screen.lettering import LEFT, RIGHT, Style
from firmware.ui.screen.palette import CREAM, CYAN, GLASS, GOLD, INK, LAMP, WHITE
from firmware.ui.screen.sheet import Area, Sheet, area

_BLUE = ((18, 40, 140), (8, 16, 72))
_TAG = 42  # the height of the word under a card
_LARGEST = 2.0  # of a card's scale


def draw(canvas: Canvas, hand: PokerHand) -> None:
    table, row = _boxes(canvas.layout, has_table=bool(hand.pays))
    at_rest = canvas.view.motion is None
    canvas.scenery(_glass)
    if hand.pays:
        canvas.scenery(_paytable, area(table), hand.pays, hand.made if at_rest else None)
    scale = _scale(row)
    numbers = {key.id: number for number, key in enumerate(canvas.view.keys, 1) if key and key.lit}
    for number, (laid, place) in enumerate(zip(hand.cards, _places(row), strict=True), 1):
        face = Rect(place.topleft, (place.width, place.height - _TAG))
        turned = 1.0 if laid.turns is None else canvas.during(laid.turns, TURN_SECONDS)
        canvas.put(cards.turning(canvas.unit * scale, laid.card, turned), face.center)
        tag = Rect(place.left, face.bottom + 3, place.width, _TAG - 3)
        canvas.scenery(_tag, area(tag), laid.held, laid.advised and at_rest, numbers.get(f"hold-{number}"))


def _boxes(layout: Layout, has_table: bool) -> tuple[Rect, Rect]:
    """Those of the paytable and of the cards."""
    room = layout.stage.inflate(-32, -26)
    height = (room.height * 62 // 100 if layout.upright else room.height * 36 // 100) if has_table else 0
    table = Rect(room.topleft, (room.width, height))
    return table, Rect(room.left, table.bottom + 8, room.width, room.height - height - 8)


def _scale(row: Rect) -> float:
    return min(_LARGEST, (row.width / CARDS - 8) / cards.SIZE[0], (row.height - _TAG) / cards.SIZE[1])


def _places(row: Rect) -> list[Rect]:
    """The box of each card, with its tag."""
    scale = _scale(row)
    size = min(row.width, CARDS * (cards.SIZE[0] * scale + 60)), cards.SIZE[1] * scale + _TAG
    return columns(centred(size, row.center), CARDS, gap=8)


def _glass(sheet: Sheet) -> None:
    sheet.panel(sheet.layout.stage.inflate(0, -4), _BLUE, edge=5, radius=22)


def _paytable(sheet: Sheet, where: Area, pays: tuple[tuple[Hand, int], ...], made: Hand | None) -> None:
    """Reads down and then across. The hand that is on the table is lit."""
    box, across = Rect(where), 1 if sheet.layout.upright else 3
    sheet.panel(box, GLASS, radius=14)
    cells = [
        cell for part in columns(box.inflate(-12, -10), across, gap=10) for cell in grid(part, len(pays) // across, 1)
    ]
    for cell, (hand, coins) in zip(cells, pays, strict=True):
        if hand is made:
            sheet.panel(cell, LAMP, (WHITE, GOLD), edge=2, radius=8)
        inside = cell.inflate(-20, 0)
        name = Rect(inside.topleft, (inside.width * 72 // 100, inside.height))
        amount = Rect(name.topright, (inside.width - name.width, inside.height))
        sheet.write(sheet.words.say(HAND_NAMES[hand]), name, Style(38, INK if hand is made else CREAM, LEFT))
        sheet.write(sheet.words.number(coins), amount, Style(38, INK if hand is made else GOLD, RIGHT))


def _tag(sheet: Sheet, where: Area, held: bool, advised: bool, button: int | None) -> None:
    """Says that a card is held; or else which button holds it, and whether the coach would."""
    box = Rect(where)
    if held:
        sheet.panel(box, LAMP, (WHITE, GOLD), edge=2, radius=10)
        sheet.write(sheet.words.say("HELD"), box.inflate(-8, 0), Style(32, INK))
    elif advised:
        sheet.panel(box, GLASS, (CYAN,), radius=10)
        sheet.write(f"{button or ''} {sheet.words.say('Hold?')}".strip(), box.inflate(-8, 0), Style(30, CYAN))
    elif button:
        key = centred((56, box.height), box.center)
        sheet.panel(key, GLASS, radius=10)
        sheet.write(str(button), key, Style(32, CREAM))


def _poster(sheet: Sheet, x: int, y: int) -> None:
    for name, side in (("Qh", -1), ("Kh", 0), ("Ah", 1)):
        card = rotozoom(cards.front(sheet.unit, parse(name)[0]), -16 * side, 0.95)
        sheet.put(card, (x + 46 * side, y + 8 * abs(side)))


def _art(layout: Layout) -> Iterator[object]:
    """Each suit and each hat: the other cards are quickly made from those."""
    unit = layout.unit * _scale(_boxes(layout, has_table=True)[1])
    yield cards.back(unit)
    yield from (cards.front(unit, card) for name in ("As", "Jh", "Qd", "Kc") for card in parse(name))


LOOK = Look(PokerHand, draw, _poster, _art)
