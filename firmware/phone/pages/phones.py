"""Phones and alerts: who is paired, and where alerts go. An address is never shown again once it is typed."""

import json
import time
from collections.abc import Iterable

from starlette.responses import Response

from firmware.cabinet.commands import ChangeSettings, RevokePhone
from firmware.errors import MoesError
from firmware.phone.alerts.send import is_address, service_of
from firmware.phone.call import Call, action, view
from firmware.phone.guard import form_token


def phones(call: Call) -> Response:
    access, alerter = call.link.access, call.site.alerter
    addresses = [(service_of(url), _handle(call, url), alerter.outbox(url)) for url in access.alert_urls]
    return call.page("phones", phones=access.paired, addresses=addresses)


def revoke(call: Call) -> Response:
    return call.go("/phones", call.give(RevokePhone(call.number("phone"))).text)


def add_address(call: Call) -> Response:
    url, urls = call.text("address"), call.link.access.alert_urls
    with call.slow_job():
        is_usable = len(url) <= 1000 and len(url.split()) == 1 and is_address(url)
    if not is_usable:
        raise MoesError("That is not an address that Apprise knows. For ntfy, write ntfys://ntfy.sh/ and your topic.")
    # Saying that an address is there already would let a stolen session test its guesses.
    return _propose(call, [*urls, url])


def remove_address(call: Call) -> Response:
    urls = call.link.access.alert_urls
    kept = [url for url in urls if _handle(call, url) != call.text("handle")]
    if len(kept) == len(urls):
        raise MoesError("That address has been removed already.")
    return _propose(call, kept)


def send_test(call: Call) -> Response:
    if not call.link.access.alert_urls:
        raise MoesError("Add an address first.")
    if not call.site.tests.of("any phone").take(time.monotonic()):
        raise MoesError("That is enough tests for now: real alerts need the day's messages. Try in half an hour.")
    call.site.alerter.post_test()
    return call.go("/phones", "A test is on its way.")


def _handle(call: Call, url: str) -> str:
    """Names an address in a form. It is keyed, so that guesses at a topic cannot be checked against it."""
    return form_token(call.site.secret + url)


def _propose(call: Call, urls: Iterable[str]) -> Response:
    change = ChangeSettings({"alerts.urls": json.dumps(list(urls), ensure_ascii=False)}, "phone")
    return call.go("/phones", call.give(change).text)


ROUTES = (
    view("/phones", phones),
    action("/phones/revoke", revoke, phones),
    action("/alerts/add", add_address, phones),
    action("/alerts/remove", remove_address, phones),
    action("/alerts/test", send_test, phones),
)
