"""The figures beside their targets."""

from collections.abc import Mapping
from typing import Any, NamedTuple

FLAT_MIB = 2.0


class Verdict(NamedTuple):
    """A figure and its target."""

    name: str
    measure: str
    value: float
    limit: float
    unit: str
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.value <= self.limit


def judge(figures: Mapping[str, Any]) -> list[Verdict]:
    frame, blit, start, imports = (figures[key] for key in ("frame_p99_ms", "blit_ms", "start_ms", "import_ms"))
    verdicts = [
        _ratio("frame", f"Frame of {figures['heaviest_animation']}, p99", frame, blit, 8, " blits"),
        Verdict("input", "Input to committed and drawn, p99", figures["input_p99_ms"], 17, " ms"),
        _ratio("start", "Start to first frame", start, imports, 2, "x imports"),
    ]
    if "books" not in figures:
        return verdicts
    first, *later = figures["memory_mib"]
    return [
        *verdicts,
        Verdict("attract_cpu", "Attract mode, processor", figures["attract_cpu_percent"], 3, "%"),
        Verdict("attract_memory", "Attract mode, memory", figures["attract_mib"], 120, " MiB"),
        *(
            _ratio(f"books_{name}", f"A million rounds: {name}", ms["large_ms"], ms["empty_ms"], 1.5, "x empty")
            for name, ms in figures["books"].items()
        ),
        Verdict("memory", "Growth over 100,000 rounds", max(later) - first, FLAT_MIB, " MiB", f"from {first:.1f} MiB"),
    ]


def table(verdicts: list[Verdict]) -> str:
    rows = [
        ("Measure", "Result", "At most", "Met", ""),
        *(
            (each.measure, f"{each.value:.1f}{each.unit}", f"{each.limit:g}", "yes" if each.met else "NO", each.detail)
            for each in verdicts
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _ratio(name: str, measure: str, taken: float, yardstick: float, limit: float, unit: str) -> Verdict:
    return Verdict(name, measure, taken / yardstick, limit, unit, f"{taken:.4g} ms against {yardstick:.4g} ms")
