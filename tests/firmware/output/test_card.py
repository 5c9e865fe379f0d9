"""The card for behind the bar, held against the cabinet that it describes."""

import html
import re

import pytest

from firmware.controller.settings import load_config
from firmware.output.card import card_page

CLAIMS = ("controls.driver=usb", "acceptor.driver=usb", "hopper.driver=claim")


def stops(*settings):
    rows = re.findall(r"<b>(.*?)</b><code>(.*?)</code></td><td>(.*?)</td>", card_page(load_config(None, settings)))
    return {code: (html.unescape(trouble), html.unescape(cure)) for trouble, code, cure in rows}


@pytest.mark.parametrize(
    ("settings", "has", "lacks"),
    [
        ((), {"hopper-empty", "hopper-jam", "door-open", "acceptor-jam", "handpay"}, set()),
        (("hopper.driver=motor", "acceptor.driver=pulse"), {"hopper-jam-or-empty", "coin-line-stuck"}, {"hopper-jam"}),
        (("acceptor.driver=none", "pins.door=none"), {"hopper-link"}, {"door-open", "acceptor-jam"}),
        (CLAIMS, {"controls-link"}, {"hopper-empty", "handpay"}),
    ],
)
def test_it_names_five_stops_that_the_parts_can_have(settings, has, lacks):
    codes = set(stops(*settings))
    assert (len(codes), has - codes, lacks & codes) == (5, set(), set())


def test_a_stop_reads_as_it_does_on_the_screen(moes):
    trouble, cure = stops()["hopper-jam"]
    assert trouble in moes("coin 5; fault jam 2; choose leave").text
    assert cure in moes("key").text


def test_its_buttons_are_the_service_menus(moes):
    paths = [re.findall("<kbd>(.*?)</kbd>", row) for row in card_page(load_config()).split("<tr>") if "<kbd>" in row]
    assert len(paths) == 5
    for first, second in paths:
        moes("key")
        for label in (first, second):
            for _ in range(4):
                labels = [key and key.label for key in moes.simulation.view.keys]
                moes(f"press {labels.index(label if label in labels else 'More') + 1}")
                if label in labels:
                    break
            else:
                pytest.fail(f"no button {label}")
        moes("key")


def test_the_bars_name_stays_text():
    assert "<h1>&lt;b&gt;</h1>" in card_page(load_config(None, ["bar.name=<b>"]))
