"""What the coach of any card game says at the end of a visit."""

from firmware.words import Words


def coach_summary(matched: int, judged: int, words: Words) -> str:
    return words.plural(
        "Coach: {matched} of {n} decision matched the best move.",
        "Coach: {matched} of {n} decisions matched the best move.",
        judged,
        matched=matched,
    )
