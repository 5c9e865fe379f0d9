"""One request as a page's function sees it, and the routes that let only a paired phone make one."""

import hmac
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from firmware.errors import MoesError
from firmware.phone.alerts.alerter import Alerter
from firmware.phone.alerts.watch import RESUME
from firmware.phone.guard import COOKIE, Allowances, digest_of, form_token
from firmware.phone.link import CabinetDownError, Link
from firmware.phone.protocol import Give, Outcome, PhoneCommand, Session, Status
from firmware.text import quoted
from firmware.words import Words

MOST_FORM_BYTES = 100_000
SLOW_JOB_PATIENCE = 20

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["new_order"] = lambda: secrets.token_hex(8)
_TEMPLATES.globals["resume"] = RESUME


@dataclass
class Site:
    """What the pages share."""

    link: Link
    alerter: Alerter
    secret: str = field(default_factory=secrets.token_hex)
    notices: dict[str, str] = field(default_factory=dict)  # what each phone's next page opens with
    proposed: dict[str, str] = field(default_factory=dict)  # each phone's latest proposal
    one_at_a_time: threading.Lock = field(default_factory=threading.Lock)
    pairing_tries: Allowances = field(default_factory=lambda: Allowances(10, seconds=6))
    wrong_claims: Allowances = field(default_factory=lambda: Allowances(5, seconds=3600))
    slow_jobs: Allowances = field(default_factory=lambda: Allowances(20, seconds=10))
    tests: Allowances = field(default_factory=lambda: Allowances(4, seconds=1800))


@dataclass
class Call:
    """A request, with its form read and its phone looked up."""

    request: Request
    form: FormData = field(default_factory=FormData)
    error: str = ""

    @property
    def site(self) -> Site:
        site: Site = self.request.app.state.site
        return site

    @property
    def link(self) -> Link:
        return self.site.link

    @property
    def cookie(self) -> str:
        return self.request.cookies.get(COOKIE, "")

    @property
    def digest(self) -> str:
        return digest_of(self.cookie)

    @property
    def phone(self) -> Session | None:
        digest = self.digest
        return next((each for each in self.link.access.paired if each.digest == digest), None)

    @property
    def waiting(self) -> Session | None:
        """This phone, if it waits to be accepted."""
        waiting = self.link.access.waiting
        return waiting if waiting and waiting.digest == self.digest else None

    @property
    def status(self) -> Status:
        if (status := self.link.status) is None:
            raise CabinetDownError
        return status

    def text(self, name: str) -> str:
        """A field of the form, or else of the query."""
        value = self.form.get(name, self.request.query_params.get(name, ""))
        return value.strip() if isinstance(value, str) else ""

    def number(self, name: str, default: int | None = None) -> int:
        text = self.text(name)
        if not text and default is not None:
            return default
        if not re.fullmatch(r"\d{1,9}|\d{1,3}([, ]\d{3}){1,2}", text):
            raise MoesError(f"{quoted(text)} is not a whole number. Use digits, such as 120.")
        return int(re.sub(r"\D", "", text))

    def units(self, name: str, unit: int, allowed: range) -> int:
        """A whole number of coins or dollars, as cents. The cabinet would give its limits in cents too."""
        if (cents := unit * self.number(name)) not in allowed:
            raise MoesError(f"Choose from {allowed[0] // unit:,} to {allowed[-1] // unit:,}.")
        return cents

    def decimal(self, name: str) -> str:
        """A number's text, with a point. In much of the world a phone's number pad has only a comma."""
        return re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", self.text(name))

    @contextmanager
    def slow_job(self) -> Iterator[None]:
        """Limits the work that takes seconds of the computer that the cabinet plays on, and does one at a time."""
        has_allowance = self.site.slow_jobs.of("any phone").take(time.monotonic())
        if not (has_allowance and self.site.one_at_a_time.acquire(timeout=SLOW_JOB_PATIENCE)):
            raise MoesError("The cabinet has been asked for too much at once. Try again in a minute.")
        try:
            yield
        finally:
            self.site.one_at_a_time.release()

    def give(self, command: PhoneCommand) -> Outcome:
        """Gives the cabinet a command under the form's own id, so that a form that is sent twice counts once."""
        if not (phone := self.phone) or not re.fullmatch(r"[0-9a-f]{16}", self.text("order")):
            raise MoesError("That form is out of date. Load the page again.")
        outcome = self.link.ask(Give(command, self.text("order"), phone.name), Outcome)
        self.link.poll()
        if outcome.proposed:
            self.site.proposed[self.digest] = self.text("order")
        return outcome

    @property
    def fate(self) -> str:
        """What has become of this phone's latest proposal: "confirmed", "dropped", or "" if nothing has."""
        order, status = self.site.proposed.get(self.digest), self.link.status
        if not order or not status or any(each.order == order for each in status.proposals):
            return ""
        return "confirmed" if order in status.done_orders else "dropped"

    def page(self, template: str, status_code: int = 200, /, **facts: object) -> Response:
        status = self.link.status
        html = _TEMPLATES.get_template(f"{template}.html").render(
            facts,
            call=self,
            status=status if self.phone else None,
            words=Words("en", status.currency if status else "$"),
            token=form_token(self.cookie),
        )
        return HTMLResponse(html, 400 if self.error else status_code)

    def go(self, path: str, notice: str = "") -> Response:
        """Sends the browser on to a page, so that reloading it sends no form again."""
        if notice:
            self.site.notices[self.digest] = notice
        return RedirectResponse(path, 303)

    def take_notice(self) -> str:
        """What the page opens with. A proposal's fate, which stands above it, is also shown only once."""
        if self.fate:
            self.site.proposed.pop(self.digest, None)
        return self.site.notices.pop(self.digest, "")


Handler = Callable[[Call], Response]


def view(path: str, show: Handler) -> Route:
    """A page that a paired phone may read."""

    def endpoint(request: Request) -> Response:
        call = Call(request)
        return _stranger(call) or _show(call, show)

    return Route(path, endpoint)


def action(path: str, act: Handler, show: Handler, most_bytes: int = MOST_FORM_BYTES) -> Route:
    """A form that a paired phone may send. If `act` refuses it, `show` draws the form again with the reason."""

    def carry_out(call: Call) -> Response:
        if not hmac.compare_digest(call.text("token").encode(), form_token(call.cookie).encode()):
            return call.page("trouble", 403, trouble="That form is out of date. Load the page again.")
        try:
            return act(call)
        except MoesError as error:
            call.error = str(error)
            return _show(call, show)

    async def endpoint(request: Request) -> Response:
        if refusal := await run_in_threadpool(_stranger, Call(request)):
            return refusal
        if request.method != "POST":  # a refused form leaves this address in the browser, which may load it again
            return await run_in_threadpool(_show, Call(request), show)
        # The server reads no more than a stated length, and every browser states one.
        if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > most_bytes:
            raise HTTPException(413)
        async with request.form(max_files=1) as form:
            return await run_in_threadpool(carry_out, Call(request, form))

    return Route(path, endpoint, methods=["GET", "POST"])


def _stranger(call: Call) -> Response | None:
    """The answer to anyone who is not paired."""
    if call.waiting:
        call.link.poll()  # it may have been accepted this instant
    if call.phone:
        return None
    if call.request.url.path.startswith("/api/"):
        return JSONResponse({"error": "This phone is not paired."}, 401)
    return call.page("pair", 401)


def _show(call: Call, show: Handler) -> Response:
    try:
        return show(call)
    except CabinetDownError:
        if call.error:
            call.error = "The cabinet has not said whether it did that. Check before you send it again."
        return call.page("trouble", 503, trouble="This page comes back when the cabinet does.")
    except MoesError as error:
        return call.page("trouble", 400, trouble=str(error))
