"""The Hi-Lo count."""

HI_LO = (0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1)  # by card value
HIGHEST_COUNT = 8  # true counts beyond this, either way, are treated alike
COUNTS = range(-HIGHEST_COUNT, HIGHEST_COUNT + 1)


def true_count(running: int, seen: int, shoe_size: int, whole_shoe_count: int) -> int:
    """The running count for each 52 unseen cards, floored.

    A shoe without pip tens does not count to zero, so the drift that is to be expected is taken off first.
    """
    unseen = shoe_size - seen
    if unseen <= 0:
        return 0
    surplus = running * shoe_size - whole_shoe_count * seen
    return max(-HIGHEST_COUNT, min(HIGHEST_COUNT, 52 * surplus // (unseen * shoe_size)))
