"""Arithmetic on a whole column of numbers at once, without NumPy, which the cabinet's own process does not load.

The numbers lie side by side in one long integer. Adding, subtracting or scaling that integer does it to each of them,
so long as none becomes negative or outgrows its place.
"""

from collections.abc import Iterable
from functools import reduce

Column = int


class Columns:
    """Columns of `length` numbers of `width` bytes each. The top bit of each number must be clear."""

    def __init__(self, length: int, width: int) -> None:
        self._length, self._width = length, width
        self._top_bits = self.join([bytes(width - 1) + b"\x80"] * length)

    @staticmethod
    def join(numbers: Iterable[bytes]) -> Column:
        """Makes a column of numbers that are written with their lowest byte first."""
        return int.from_bytes(b"".join(numbers), "little")

    def greatest(self, columns: Iterable[Column]) -> Column:
        """The greatest number in each place."""
        return reduce(self._greater, columns)

    def sum(self, column: Column) -> int:
        width, written = self._width, column.to_bytes(self._length * self._width, "little")
        return sum(int.from_bytes(written[start : start + width], "little") for start in range(0, len(written), width))

    def _greater(self, first: Column, second: Column) -> Column:
        # A top bit that is lent to the subtraction survives only where the first is at least the second.
        difference = (first | self._top_bits) - second
        survivors = difference & self._top_bits
        where_first_leads = survivors - (survivors >> 8 * self._width - 1)
        return second + (difference & where_first_leads)
