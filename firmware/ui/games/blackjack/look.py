"""The blackjack table. It takes the whole board, and each hand has a total that reads across the room."""

import math
from collections.abc import Iterator

from pygame import Rect
from pygame.transform import rotozoom

from firmware.controller.flows.blackjack.table import CardTable, LaidCard, LaidHand
from firmware.games.blackjack.cards import parse
from firmware.ui.games.blackjack import cards
from firmware.ui.games.blackjack.signals import CARD_SECONDS, readable_total, turn_start
from firmware.ui.screen.art import tokens
from firmware.ui.screen.art.room import baize
from firmware.ui.screen.canvas import Canvas, Look, between, ease_out
from firmware.ui.screen.layout import Layout, centred, grid
from firmware.ui.screen.lettering import LEFT, Style
from firmware.ui.screen.palette import CREAM, GLASS, GOLD, INK, LAMP, LEATHER, WHITE
from firmware.ui.screen.pen import Point
from firmware.ui.screen.shaping import width
from firmware.ui.screen.sheet import Area, Sheet, area
from firmware.ui.screen.typefaces import PLAIN, SCRIPT

_GREEN_BAIZE = (16, 112, 70)
_PRINT = (150, 214, 154)
_LARGEST = 1.7  # of a card's scale


def draw(canvas: Canvas, table: CardTable) -> None:
    canvas.scenery(_table)
    at_rest, split = canvas.view.motion is None, len(table.hands) > 1
    seats = _seats(canvas.layout, len(table.hands))
    canvas.result_boxes = [plaque for plaque, _ in seats]
    for hand, (plaque, felt) in zip((table.dealer, *table.hands), seats, strict=False):
        marked, total = at_rest and split and hand.active, readable_total(hand, canvas.seconds)
        canvas.scenery(_plaque, area(plaque), hand.bet, marked)
        canvas.scenery(_reading, area(plaque), total, hand.note if at_rest else "", marked)
        _fan(canvas, hand, felt)


def _seats(layout: Layout, hands: int) -> list[tuple[Rect, Rect]]:
    """For the dealer and then each hand: the box of its plaque, and of its cards."""
    cloth = Rect(layout.stage.x + 28, layout.stage.y + 22, layout.stage.w - 56, layout.stage.h - 22)
    share = (0.5, 0.5, 0.33, 0.3)[min(hands, 3)] if layout.upright else 0.5 if hands < 3 else 0.38
    dealer = Rect(cloth.topleft, (cloth.width, int(cloth.height * share) - 5))
    players = Rect(cloth.x, dealer.bottom + 10, cloth.width, cloth.height - dealer.height - 10)
    across = (1 if hands < 3 else 2) if layout.upright else max(1, hands)
    seats = []
    for box in (dealer, *grid(players, max(1, hands), across, gap=14)):
        if box.width > 500:
            plaque = Rect(box.topleft, (380 if box.width > 1000 else 200, box.height))
            felt = Rect(plaque.right + 12, box.top, box.width - plaque.width - 12, box.height)
            felt.width -= 170 if box.width > 1000 else 0  # for the shoe
            plaque = centred((plaque.width, min(plaque.height, 250)), plaque.center)
        else:
            plaque = Rect(box.left, box.bottom - 88, box.width, 88)
            felt = Rect(box.topleft, (box.width, box.height - 94))
        seats.append((plaque, felt))
    return seats


def _shoe(layout: Layout) -> Point:
    """Returns the shoe's place. An upright table has no room for it, so there it is beyond the edge."""
    return layout.stage.right + (120 if layout.upright else -116), layout.stage.top + 100


def _table(sheet: Sheet) -> None:
    sheet.put(
        baize(sheet.unit, sheet.layout.board.inflate(0, 14).size, _GREEN_BAIZE), sheet.layout.board.move(0, 7).center
    )
    if not sheet.layout.upright:
        x, y = _shoe(sheet.layout)
        sheet.panel(centred((146, 150), (x + 10, y)), LEATHER)
        for depth in (24, 18, 12, 6, 0):
            sheet.put(cards.back(sheet.unit), (x + depth - 2, y))


def _parts(plaque: Area) -> tuple[Rect, Rect, Rect]:
    """The boxes for whose hand it is, its total, and its note."""
    box = Rect(plaque).inflate(-20, -6)
    if box.width > 1.5 * box.height:
        side = int(box.height * 0.95)
        owner, note = grid(
            centred((box.w - side - 8, min(box.h, 130)), (box.centerx + side // 2 + 4, box.centery)), 2, 1
        )
        return owner, Rect(box.topleft, (side, box.height)), note
    edge = box.height // 5
    return Rect(box.x, box.y, box.w, edge), box.inflate(0, -2 * edge), Rect(box.x, box.bottom - edge, box.w, edge)


def _plaque(sheet: Sheet, plaque: Area, bet: int, marked: bool) -> None:
    """Draws a hand's plaque, with its bet. Among split hands, the one to play is lit."""
    sheet.panel(Rect(plaque), LAMP if marked else GLASS, radius=22)
    owner = _parts(plaque)[0]
    if not bet:
        sheet.write(sheet.words.say("Dealer"), owner, Style(40, _PRINT, face=SCRIPT))
        return
    amount = sheet.words.short_money(bet)
    owner = centred((min(owner.width, 44 + int(36 * width(amount, PLAIN))), owner.height), owner.center)
    sheet.put(tokens.chip(sheet.unit), (owner.left + 18, owner.centery))
    sheet.write(amount, Rect(owner.x + 40, owner.y, owner.w - 40, owner.h), Style(36, INK if marked else GOLD, LEFT))


def _reading(sheet: Sheet, plaque: Area, total: int, note: str, marked: bool) -> None:
    _, total_box, note_box = _parts(plaque)
    sheet.write(str(total) if total else "", total_box, Style(150, INK if marked else WHITE))
    sheet.write(note, note_box, Style(40, INK if marked else CREAM))


def _fan(canvas: Canvas, hand: LaidHand, felt: Rect) -> None:
    """Lays out a hand. Each card gets room only as it comes, so that the layout does not tell how many will."""
    flights = [1.0 if laid.dealt is None else canvas.during(laid.dealt, CARD_SECONDS) for laid in hand.cards]
    count = sum(flight > 0 for flight in flights)
    scale, rows = _fit(felt, count)
    card_width, height = cards.SIZE[0] * scale, cards.SIZE[1] * scale
    across = max(1, math.ceil(count / rows))
    gaps = max(0.0, (across if rows > 1 else sum(map(ease_out, flights))) - 1)
    pitch = min(card_width + 10, (felt.width - card_width) / max(1, gaps))
    for at, (laid, flight) in enumerate(zip(hand.cards, flights, strict=True)):
        if flight > 0:
            row, column = divmod(at, across)
            x = felt.centerx + (column - gaps / 2) * pitch
            y = felt.centery + (row - (rows - 1) / 2) * min(height, felt.height - height)
            _card(canvas, laid, between(_shoe(canvas.layout), (x, y), ease_out(flight)), scale)


def _fit(felt: Rect, count: int) -> tuple[float, int]:
    """The scale of the cards and the number of rows at which every index shows."""
    full = min(_LARGEST, felt.height / cards.SIZE[1])
    for scale, rows in ((full, 1), (full * 0.75, 1), (full * 0.6, 2)):
        if scale * (cards.SIZE[0] + (math.ceil(count / rows) - 1) * cards.INDEX_WIDTH) <= felt.width:
            return scale, rows
    return full * 0.45, 2


def _card(canvas: Canvas, laid: LaidCard, place: Point, scale: float) -> None:
    turned = 0.0 if laid.card is None else canvas.during(turn_start(laid), CARD_SECONDS)
    canvas.put(cards.turning(canvas.unit * scale, laid.card, turned), place)


def _poster(sheet: Sheet, x: int, y: int) -> None:
    for name, side in (("As", -1), ("Kh", 1)):
        sheet.put(rotozoom(cards.front(sheet.unit, parse(name)[0]), -11 * side, 1), (x + 36 * side, y))


def _art(layout: Layout) -> Iterator[object]:
    """Draws each suit and each hat: the other cards are quickly made from those."""
    unit = layout.unit * _fit(_seats(layout, 1)[1][1], 2)[0]
    yield cards.back(unit)
    yield from (cards.front(unit, card) for name in ("As", "Jh", "Qd", "Kc") for card in parse(name))


LOOK = Look(CardTable, draw, _poster, _art)
