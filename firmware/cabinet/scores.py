"""The best scores across the games, and whose they are."""

from dataclasses import dataclass

from msgspec import Struct, field

from firmware.games.boards import Boards, Place, Standing

UNSIGNED = "Someone"


@dataclass(frozen=True)
class Board:
    """One kind of best score."""

    id: str
    title: str
    heading: str
    lowest_wins: bool = False
    money: bool = False
    places: int = 5  # that are shown


class Scores(Struct):
    """The boards, and what the latest visitor has put on them. Until they sign, they go by `UNSIGNED`."""

    boards: Boards = field(default_factory=Boards)
    visit: int = -1  # the number of the visit that the rest belongs to
    name: str = ""
    unsigned: dict[str, int] = field(default_factory=dict)  # the best score on each board

    def begin_visit(self, visit: int, name: str = "") -> None:
        self.visit, self.name, self.unsigned = visit, name, {}

    def post(self, visit: int, board: Board, score: int, name: str = "") -> Standing | None:
        """Returns the proudest place that it took, if that is one of those shown."""
        if visit != self.visit:
            self.begin_visit(visit)
        place = Place(name or self.name or UNSIGNED, score)
        standing = self.standing(board, place)
        self.boards.post(board.id, place, board.lowest_wins)
        if not (name or self.name):
            best = min if board.lowest_wins else max
            self.unsigned[board.id] = best(score, self.unsigned.get(board.id, score))
        return standing

    def standing(self, board: Board, place: Place, ignoring: str = "") -> Standing | None:
        standing = self.boards.standing(board.id, place, board.lowest_wins, ignoring)
        return standing if standing and standing.place <= board.places else None

    def sign(self, name: str, boards: list[Board]) -> None:
        """Puts the visitor's name to their scores so far, and to those still to come."""
        self.name = name
        for board in boards:
            if board.id in self.unsigned:
                score = self.unsigned.pop(board.id)
                self.boards.withdraw(board.id, Place(UNSIGNED, score))
                self.boards.post(board.id, Place(name, score), board.lowest_wins)
