import os
import shutil
import signal
import sys
from contextlib import contextmanager

import pytest

from tests.support.phone import chromium, paired_page

pytestmark = pytest.mark.skipif(not shutil.which("chromium") or sys.platform != "linux", reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with chromium(shutil.which("chromium")) as browser:
        yield browser


def test_from_pairing_to_a_confirmed_change(serve, browser):
    cabinet = serve()
    page, complaints, asked = paired_page(browser, cabinet), [], set()
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: asked.add(request.url.split("/")[2]))
    assert not page.evaluate("isSecureContext")

    for link in ("More", "Settings", "Slots"):
        page.get_by_role("link", name=link).locator("visible=true").click()
    page.locator("[name='slots.stake']").fill("6")
    page.get_by_role("button", name="See the effect").click()
    page.get_by_role("button", name="Propose this change").click()
    page.get_by_text("Waiting for the key").first.wait_for()
    cabinet("confirm")
    page.get_by_text("was confirmed").wait_for()
    assert cabinet("coin 9;rig reels 1 2 3;pull")["game"] == 300

    for path in (
        "",
        "takings",
        "claims",
        "visits",
        "visits/1",
        "collection",
        "settings/happy_hour",
        "phones",
        "backup",
    ):
        page.goto(f"/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a backup").click()
    assert download.value.path().read_bytes().startswith(b"SQLite")
    assert (complaints, asked) == ([], {f"moes.local:{cabinet.port}"})


@contextmanager
def down(cabinet, page):
    cabinet.process.send_signal(signal.SIGSTOP)
    try:
        page.get_by_text("The cabinet is down").wait_for()
        yield
    finally:
        cabinet.process.send_signal(signal.SIGCONT)
    page.get_by_text("The cabinet is down").wait_for(state="detached")


def test_what_is_being_typed_outlasts_a_cabinet_that_is_down_for_a_moment(serve, browser):
    cabinet = serve()
    page = paired_page(browser, cabinet)
    page.goto("/collection")
    with down(cabinet, page):
        page.locator("[name=counted]").fill("412")
    assert page.locator("[name=counted]").input_value() == "412"

    with down(cabinet, page):
        page.get_by_role("button", name="Record the count").click()
        assert page.get_by_text("has not said whether it did that").is_visible()
    page.get_by_text("Empty the cash box").wait_for()


def test_the_page_shows_a_tilt_a_dead_cabinet_and_a_dead_server_by_itself(serve, browser):
    cabinet = serve()
    page = paired_page(browser, cabinet)
    cabinet("fault jam 3;coin 8;choose leave")
    page.get_by_text("Unplug the hopper").wait_for()
    assert page.get_by_text("Clear and resume").is_visible()

    with down(cabinet, page):
        page.goto("/takings")
    page.get_by_text("This week").first.wait_for()

    os.kill(cabinet.page_process, signal.SIGKILL)
    page.get_by_text("cannot reach the cabinet").wait_for()
    assert cabinet("attend")["tray"] == 8
