import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from firmware.phone.protocol import Poll
from firmware.runtime.phone.answers import Answers
from tests.support.phone import Phone, ScriptedCabinet, claim_number, eventually, read

PAGES = (
    "/ /takings /claims /visits /visits/1 /collection /settings /settings/bar /tournament /backup "
    "/api/live /api/status /phones"
)
FORMS = (
    "/claims /claims/pay /collection/count /collection/refill /undo /settings/bar /propose /happy-hour /logo "
    "/logo/remove /backup /phones/revoke /alerts/add /alerts/remove /alerts/test /tournament /tournament/end"
)
CLAIMS = "hopper.driver=claim"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with closing(ScriptedCabinet(tmp_path_factory.mktemp("books"), "bar.name=The Hidden Bar")) as cabinet:
        yield cabinet, cabinet.pair()


def test_a_stranger_sees_nothing_and_changes_nothing(shared):
    cabinet, owner = shared
    stranger, form = Phone(cabinet.address), owner.form("/collection?step=2", "/collection/refill")
    stranger.cookies["moes"] = "a guess"
    answers = [*map(stranger.get, PAGES.split()), *(stranger.post(path, data=form) for path in FORMS.split())]
    assert {each.status_code for each in answers} == {401}
    assert not any("Hidden" in each.text for each in answers)


@pytest.mark.parametrize(
    ("headers", "typed", "code"),
    [
        ({"Origin": "http://evil.example"}, {}, 403),
        ({"Origin": "null"}, {}, 403),
        ({"Origin": "http://127.0.0.1:1"}, {}, 403),
        ({"Host": "evil.example", "Origin": "http://evil.example"}, {}, 400),
        ({"Host": "evil.example", "Origin": "http://evil.example", "X-Forwarded-Host": "moes.local"}, {}, 400),
        ({}, {"token": ""}, 403),
        ({}, {"token": "é"}, 403),
        ({}, {"order": ""}, 400),
        ({}, {"coins": "-5"}, 400),
        ({}, {"coins": "1,5"}, 400),
        ({}, {"coins": "999999999"}, 400),
        ({}, {"coins": "9" * 200_000}, 413),
    ],
)
def test_a_forged_or_wrong_form_changes_nothing(shared, headers, typed, code):
    _, phone = shared
    form = phone.form("/collection?step=2", "/collection/refill") | {"coins": "5"} | typed
    assert phone.post("/collection/refill", data=form, headers=headers).status_code == code
    assert phone.status["hopper_coins"] is None


def test_a_link_works_once_for_two_minutes_and_only_with_the_key(serve):
    cabinet = serve()
    first, second = Phone(cabinet.address), Phone(cabinet.address)
    link = cabinet("pair")["phone_link"]
    assert cabinet("wait 121")["phone_link"] is None
    assert first.get(link).status_code == 400

    link = cabinet("pair")["phone_link"]
    first.head(link)
    assert first.get(link).status_code == 200
    assert second.get(link).status_code == 400
    assert first.get("/api/status").status_code == 401
    cabinet("confirm")
    assert [each.get("/api/status").status_code for each in (first, second)] == [200, 401]


def test_guesses_at_the_code_are_limited_whatever_the_headers_say(serve):
    cabinet = serve()
    cabinet("pair")
    stranger = Phone(cabinet.address)
    tries = [stranger.get(f"/pair/{n:08}", headers={"X-Forwarded-For": f"10.0.0.{n}"}).status_code for n in range(20)]
    assert tries[0] == 400
    assert tries.count(429) >= 5


def test_a_session_outlasts_a_power_cut_and_ends_when_revoked(serve):
    cabinet = serve()
    owner, thief = cabinet.pair(), cabinet.pair("Android")
    cabinet("cut")
    assert "Android 2" in owner.text("/phones")
    owner.send_form("/phones", "/phones/revoke", phone="2")
    assert thief.get("/api/status").status_code == 401


@pytest.mark.parametrize(("days", "is_paired"), [(29, True), (31, False), (-31, False)])
def test_a_session_ends_after_thirty_days_even_if_the_clock_goes_back(moes, days, is_paired):
    loop, host = moes.simulation.loop, moes.simulation.host
    loop.cabinet.phones.invite(0)
    loop.cabinet.phones.hear("iPhone", "a digest", 0)
    loop.cabinet.phones.accept()
    host.set_clock(host.local_time() + timedelta(days=days))
    moes("wait 11")
    assert bool(Answers(lambda: loop).answer(Poll("", "")).access.paired) is is_paired


def test_a_stolen_session_cannot_learn_or_reopen_a_claim(serve, tmp_path):
    cabinet = serve(CLAIMS)
    thief = cabinet.pair()
    number = claim_number(cabinet("coin 7;choose leave"))
    eventually(lambda: thief.status["debts"])
    assert not [path for path in PAGES.split() if number in thief.text(path).replace(",", " ").split()]

    (tmp_path / "copy").write_bytes(thief.send_form("/backup", "/backup").content)
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert int(number) not in [claim for (claim,) in copy.execute("SELECT claim FROM payouts")]
        assert f":{number}" not in copy.execute("SELECT body FROM state").fetchone()[0].replace('"at":', "")

    thief.send_form(thief.send_form("/claims", "/claims", number=number), "/claims/pay")
    assert cabinet("")["owed"] == 0
    assert "Waiting for the key" in read(thief.send_form("/collection", "/undo"))
    assert cabinet("")["owed"] == 0


def test_claim_numbers_cannot_be_searched_through(serve):
    cabinet = serve(CLAIMS)
    thief = cabinet.pair()
    number = claim_number(cabinet("coin 7;choose leave"))
    for wrong in range(5):
        assert "No claim" in read(thief.send_form("/claims", "/claims", number=wrong))
    assert "Too many wrong numbers" in read(thief.send_form("/claims", "/claims", number=number))


def test_a_refill_from_a_phone_starts_no_payout(serve):
    cabinet = serve()
    thief = cabinet.pair()
    before = cabinet("fault empty 2;coin 7;choose leave")
    thief.send_form("/collection?step=2", "/collection/refill", coins="100")
    after = cabinet("wait 30")
    assert (after["tray"], after["tilt"]) == (before["tray"], "hopper-empty")
