"""What is wrong with a chart file, and what was assumed about it."""

from collections.abc import Iterable

_MOST_FAULTS = 20
_MOST_PLACES = 10


class Findings:
    """The faults and notes of one reading. A fault that recurs is told once, with its places."""

    def __init__(self) -> None:
        self.faults: dict[str, dict[str, None]] = {}
        self.notes: list[str] = []

    def fault(self, problem: str, place: str = "") -> None:
        self.faults.setdefault(problem, {})[place] = None

    def refusal(self) -> str:
        told = []
        for problem, (first, *others) in list(self.faults.items())[:_MOST_FAULTS]:
            also = f" The same at {some(others, '; ')}." if others else ""
            told.append(f"{first}: {problem}{also}" if first else problem)
        if untold := len(self.faults) - len(told):
            told.append(f"There are {untold} more faults.")
        return f" {told[0]}" if len(told) == 1 else "".join(f"\n  {each}" for each in told)


def some(names: Iterable[str], joiner: str = ", ") -> str:
    """Lists the first few names, and counts the rest."""
    names = list(names)
    if len(names) > _MOST_PLACES:
        names[_MOST_PLACES:] = [f"and {len(names) - _MOST_PLACES} more"]
    return joiner.join(names)
