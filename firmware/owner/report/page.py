"""The report as one web page that needs nothing else: no script, and its plots inside it."""

from base64 import b64encode
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader
from matplotlib import rc_context
from matplotlib.figure import Figure

from firmware.errors import MoesError
from firmware.logo import read_logo
from firmware.output.files import picture_bytes
from firmware.owner.report.figures import Curves, Report
from firmware.owner.report.plots import PLOT_STYLE, plot_luck, plot_takings
from firmware.owner.report.tables import BY_NIGHT, RETURNS, heading, listings, shown
from firmware.text import printable

MOST_LINES_LISTED = 31


class _Plot(NamedTuple):
    """A plot, as an img element takes it."""

    description: str
    address: str


def web_page(report: Report, curves: Curves) -> str:
    with rc_context(PLOT_STYLE):  # type: ignore[arg-type]
        plots = {
            BY_NIGHT: _embedded(plot_takings(report), "Bars for what was kept in each night, week and month"),
            RETURNS: _embedded(
                plot_luck(curves, report.words), "The house's winnings at each game, beside luck's band"
            ),
        }
    templates = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True, finalize=lambda x: printable(str(x))
    )
    return templates.get_template("page.html").render(
        bar=report.bar,
        logo=_logo(report.bar.logo),
        opening=report.opening,
        heading=heading(report),
        listings=listings(report, MOST_LINES_LISTED),
        plots=plots,
        shown=partial(shown, words=report.words),
    )


def _logo(path: str) -> str:
    try:
        logo = read_logo(Path(path))
    except MoesError:
        return ""
    return _data_address(logo.form, logo.content)


def _embedded(figure: Figure | None, description: str) -> _Plot | None:
    return _Plot(description, _data_address("svg+xml", picture_bytes(figure, ".svg"))) if figure else None


def _data_address(form: str, picture: bytes) -> str:
    return f"data:image/{form};base64,{b64encode(picture).decode()}"
