"""The page as a web application."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from firmware.logo import MAX_BYTES
from firmware.phone.alerts.alerter import Alerter
from firmware.phone.call import Call, Site
from firmware.phone.guard import Guard
from firmware.phone.link import Link
from firmware.phone.pages import backup, claims, collection, now, pairing, phones, settings, takings, tournament, visits

_HERE = Path(__file__).parent
_TROUBLES = {
    404: "There is no such page.",
    405: "There is no such page.",
    413: f"That is too large, so nothing was changed. A picture may have up to {MAX_BYTES >> 20} MiB.",
}


def make_app(link: Link, alerter: Alerter) -> ASGIApp:
    pages = (now, takings, claims, visits, collection, settings, tournament, backup, phones, pairing)
    app = Starlette(
        routes=[
            *(route for page in pages for route in page.ROUTES),
            Mount("/static", StaticFiles(directory=_HERE / "static")),
            Mount("/fonts", StaticFiles(directory=_HERE.parent / "ui" / "screen" / "fonts")),
        ],
        exception_handlers={HTTPException: _explain, ClientDisconnect: _explain},
    )
    app.state.site = Site(link, alerter)
    return Guard(app)


def _explain(request: Request, error: Exception) -> Response:
    code = error.status_code if isinstance(error, HTTPException) else 400
    trouble = _TROUBLES.get(code, "That form could not be read, so nothing was changed.")
    return Call(request).page("trouble", code, trouble=trouble)
