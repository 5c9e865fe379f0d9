"""Results as tables, charts, pictures and files. The lab speaks English only."""


def counted(number: int, noun: str) -> str:
    """Writes "1 round" or "2,000 rounds"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
