"""Pictures: strategies compared, bankroll paths, the edge by count, and an owner's nights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.ticker import FuncFormatter, MaxNLocator

from firmware.lab.count import Count
from firmware.lab.experiment import Experiment
from firmware.lab.night import Nights
from firmware.lab.results import SeatResult
from firmware.lab.show import counted
from firmware.lab.simulate import session_paths
from firmware.lab.visits import Floats
from firmware.money.forecast import Forecast
from firmware.output.files import picture_bytes
from firmware.text import printable

# Okabe and Ito's colours, which stay distinct to colour-blind eyes.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_STYLE = {
    "text.parse_math": False,  # dollar signs and users' file names are plain text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
}
_ROW_INCHES = 0.28
_LONGEST_LABEL = 70


@rc_context(_STYLE)  # type: ignore[arg-type]
def run_picture(title: str, experiment: Experiment, results: Sequence[SeatResult], suffix: str) -> bytes:
    labels = [f"{result.strategy}, {result.betting}" for result in results]
    colours = _COLOURS[: len(results)]
    across = len(results) if len(results) <= 3 else (len(results) + 1) // 2
    down = -(-len(results) // across)
    heights = [1.3 + _ROW_INCHES * len(results), 2.8 * down]
    if experiment.keeps_count:
        heights.append(2.8)
    figure = Figure(figsize=(10, 0.5 + sum(heights)), layout="constrained")
    figure.suptitle(title, fontweight="bold", fontsize=11, wrap=True)
    parts = figure.subfigures(len(heights), 1, height_ratios=heights, squeeze=False)[:, 0]
    _compare(parts[0], labels, results, colours)
    panels = list(parts[1].subplots(down, across, sharey=True, squeeze=False).flat)
    _draw_paths(panels[: len(results)], experiment, labels)
    for unused in panels[len(results) :]:
        unused.remove()
    if experiment.keeps_count:
        _draw_counts(parts[2].subplots(), labels, results, experiment.count)
    return picture_bytes(figure, suffix)


@rc_context(_STYLE)  # type: ignore[arg-type]
def sweep_picture(title: str, labels: Sequence[str], results: Sequence[SeatResult], suffix: str) -> bytes:
    figure = Figure(figsize=(12, 1.8 + _ROW_INCHES * len(results)), layout="constrained")
    figure.suptitle(title, fontweight="bold")
    kinds = list(dict.fromkeys((result.strategy, result.betting) for result in results))
    colours = [_COLOURS[kinds.index((each.strategy, each.betting)) % len(_COLOURS)] for each in results]
    _compare(figure, labels, results, colours)
    return picture_bytes(figure, suffix)


@rc_context(_STYLE)  # type: ignore[arg-type]
def night_picture(nights: Nights, found: Forecast, suffix: str) -> bytes:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    figure.suptitle(f"{counted(found.nights, 'night')} of {found.habits.hours:g} hours", fontweight="bold")
    takings, hopper = figure.subplots(1, 2)
    _draw_nights(takings, nights.takings, nights.takings < 0, -0.5)
    takings.set_title(f"The house loses on {found.house_loses_percent:.1f}% of nights")
    takings.set_xlabel(f"Coins kept. One night in 100 loses {found.bad_night_coins:,} or more")
    takings.set_ylabel("Percent of nights")
    dry_from = found.habits.hopper + 0.5
    _draw_nights(hopper, nights.asked_of_hopper, nights.asked_of_hopper > dry_from, dry_from)
    hopper.set_title(f"A hopper of {found.habits.hopper:,} runs dry on {found.runs_dry_percent:.1f}%")
    hopper.set_xlabel(f"Coins asked of the hopper. {found.hopper_needed_coins:,} last 99 nights in 100")
    return picture_bytes(figure, suffix)


def _draw_nights(axes: Axes, coins: Floats, is_bad: Any, line: float) -> None:
    """Draws a histogram with the bad nights in another colour. Its end bars hold the rarest nights too."""
    coins = np.clip(coins, *np.quantile(coins, (0.001, 0.999)))
    parts = [coins[~is_bad], coins[is_bad]]
    weights = [np.full(len(part), 100 / len(coins)) for part in parts]
    # Each bar spans the same whole number of coins, and none straddles the line.
    width = np.ptp(coins) // 50 + 1
    first, last = (np.array([coins.min(), coins.max()]) - line) // width
    edges = line + width * np.arange(first, last + 2)
    axes.hist(parts, edges.tolist(), weights=weights, stacked=True, color=_COLOURS[:2])
    if coins.min() <= line <= coins.max():
        axes.axvline(line, color="black", linewidth=0.8)


def _compare(figure: FigureBase, labels: Sequence[str], results: Sequence[SeatResult], colours: Sequence[str]) -> None:
    wins, edges = figure.subplots(1, 2, sharey=True)
    wins.set_yticks(range(len(results)), list(map(_short, labels)))
    wins.set_ylim(len(results) - 0.5, -0.5)
    _draw_wins(wins, results)
    _draw_edges(edges, results, colours)


def _draw_wins(axes: Axes, results: Sequence[SeatResult]) -> None:
    shares = np.nan_to_num([(each.win_percent, each.push_percent, each.loss_percent) for each in results]).T
    for share, end, colour in zip(shares, shares.cumsum(axis=0), ("#8fd3b6", "#e0e0e0", "#f2b48c"), strict=True):
        bars = axes.barh(range(len(results)), share, 0.65, end - share, color=colour)
        axes.bar_label(bars, fmt="{:.1f}", label_type="center", fontsize=8)
    axes.set_xlim(0, 100)
    axes.grid(False)
    axes.set_title("Rounds won, pushed and lost, in percent")


def _draw_edges(axes: Axes, results: Sequence[SeatResult], colours: Sequence[str]) -> None:
    edges = np.nan_to_num([result.house_edge_percent for result in results])  # a seat may have sat out every round
    margins = np.nan_to_num([result.margin_95_percent for result in results])
    bars = axes.barh(range(len(results)), edges, 0.65, xerr=margins, color=colours, capsize=3)
    axes.bar_label(bars, [f"{edge:z.2f}%" for edge in edges], padding=4)
    axes.use_sticky_edges = False
    axes.margins(x=0.25)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.grid(False, axis="y")
    axes.set_title("House edge in percent, with its 95% interval")


def _draw_paths(panels: Sequence[Axes], experiment: Experiment, labels: Sequence[str]) -> None:
    bankroll, money = experiment.stakes.bankroll or 0, experiment.stakes.words.short_money
    sessions = list(session_paths(experiment))
    for seat, (axes, label, colour) in enumerate(zip(panels, labels, _COLOURS, strict=False)):
        for rounds, nets in sessions:
            axes.plot(rounds, (bankroll + nets[seat]) / 100, color=colour, alpha=0.45, linewidth=0.8)
        axes.axhline(bankroll / 100, color="black", linewidth=0.8)
        axes.yaxis.set_major_formatter(FuncFormatter(lambda amount, _: money(round(100 * amount))))
        axes.set_title(_short(label))
        axes.set_xlabel("Round")
    panels[0].set_ylabel(f"{'Bankroll' if bankroll else 'Money won'} in {counted(len(sessions), 'session')}")


def _draw_counts(axes: Axes, labels: Sequence[str], results: Sequence[SeatResult], count: Count) -> None:
    for label, result, colour in zip(labels, results, _COLOURS, strict=False):
        rows = [(row.true_count, -row.house_edge_percent, row.margin_95_percent) for row in result.by_count]
        counts, edges, margins = np.array(rows).T
        axes.errorbar(counts, edges, margins, color=colour, marker="o", markersize=4, label=_short(label))
    axes.axhline(0, color="black", linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(17, integer=True))
    axes.set_title("Player's edge in percent")
    axes.set_xlabel(f"The {count.name} {count.kind} before the deal")
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def _short(label: str) -> str:
    label = printable(label)
    return label if len(label) <= _LONGEST_LABEL else f"…{label[-_LONGEST_LABEL:]}"
