"""The report's plots."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from firmware.owner.report.figures import CurvePoint, Curves, Report
from firmware.text import printable
from firmware.words import Words

MOST_CURVES = 8
_GAIN, _LOSS, _BAND = "#0072b2", "#d55e00", "#d9e6ee"
PLOT_STYLE = {
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
}


def plot_takings(report: Report) -> Figure:
    """What was kept in each night, week and month."""
    takings = report.takings
    figure = Figure(figsize=(9, 2.6), layout="constrained")
    panels = (("night", takings.nights, "%a %d"), ("week", takings.weeks, "%d %b"), ("month", takings.months, "%b"))
    for axes, (name, periods, form) in zip(figure.subplots(1, 3), panels, strict=True):
        places = range(0, -len(periods), -1)  # the present is on the right
        axes.bar(places, [each.kept for each in periods], color=[_LOSS if each.kept < 0 else _GAIN for each in periods])
        axes.set_xticks(places[::3], [f"{each.start:{form}}" for each in periods[::3]])
        axes.set_xlim(-max(len(periods), 7), 1)
        _with_money(axes, f"Kept, by {name}" if takings.cash else f"Coins kept, by {name}", report.words)
        if not takings.cash:
            axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
            axes.yaxis.set_major_formatter("{x:,.0f}")
    return figure


def plot_luck(curves: Curves, words: Words) -> Figure | None:
    """What the house has won at each of the busiest games, against the band that luck explains."""
    busiest = sorted(curves.items(), key=lambda each: -each[1][-1].rounds)[:MOST_CURVES]
    if not busiest:
        return None
    across = min(2, len(busiest))
    down = -(-len(busiest) // across)
    figure = Figure(figsize=(9, 0.4 + 2.4 * down), layout="constrained")
    for place, (names, curve) in enumerate(busiest, 1):
        axes = figure.add_subplot(down, across, place)
        rounds, won, expected, _ = zip(*(points := [CurvePoint(0, 0, 0, 0), *curve]), strict=True)
        lows, highs = ([point.expected + side * point.band for point in points] for side in (-1, 1))
        axes.fill_between(rounds, lows, highs, color=_BAND, label="What luck explains")
        axes.plot(rounds, expected, color="#555555", linestyle="--", linewidth=1, label="Theory")
        axes.plot(rounds, won, color=_GAIN, label="What the house has won")
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_xlabel("Rounds")
        _with_money(axes, printable(" ".join(names)), words)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper left", ncols=3, frameon=False)
    return figure


def _with_money(axes: Axes, title: str, words: Words) -> None:
    axes.set_title(title)
    axes.axhline(0, color="#999999", linewidth=0.6)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda cents, _: words.short_money(round(cents))))
