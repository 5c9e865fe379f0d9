import shutil

import pytest

from firmware.phone.alerts.alerter import Alerter
from firmware.phone.link import Link
from firmware.phone.protocol import Access
from tests.support.phone import Ntfy, eventually, read

needs_ntfy = pytest.mark.skipif(not shutil.which("ntfy"), reason="needs the ntfy server")


@pytest.fixture
def ntfy(tmp_path):
    return Ntfy(tmp_path)


@needs_ntfy
def test_an_owner_sets_up_alerts_and_is_called_and_the_address_stays_secret(serve, ntfy):
    with ntfy.running():
        cabinet = serve()
        phone = cabinet.pair()
        assert "not an address" in read(phone.send_form("/phones", "/alerts/add", address="my-topic"))
        seen = [phone.send_form("/phones", "/alerts/add", address=ntfy.url).content, str(cabinet("key")).encode()]
        cabinet("key;confirm")
        eventually(lambda: "Send a test" in phone.text("/phones"))
        phone.send_form("/phones", "/alerts/test")
        ntfy.wait_for("This is a test")

        cabinet("refill 100;fault jam 3;coin 8;choose leave")
        assert "owed 5 coins. Unplug the hopper" in ntfy.wait_for("jammed")
        assert "Clear and resume" in ntfy.wait_for("jammed")
        cabinet("attend")
        ntfy.wait_for("Cleared: The coin hopper is jammed")
        cabinet("door open;door shut;attend")
        ntfy.wait_for("door was opened")
        cabinet("coin 80;choose leave")
        ntfy.wait_for("hopper is low")
        cabinet("wait 86400")
        assert "88 coins in, 88 coins out" in ntfy.wait_for("night:")
        assert len([each for each in ntfy.messages() if "night:" in each]) == 1

        seen += [phone.get(path).content for path in ("/phones", "/api/status", "/settings", "/settings/alerts")]
        seen += [phone.send_form("/backup", "/backup").content, cabinet.close().encode()]
    assert not [each for each in seen if ntfy.topic.encode() in each]


@needs_ntfy
def test_an_alert_outlasts_a_dead_network_and_a_restart(serve, ntfy):
    settings = "hopper.driver=claim", f'alerts.urls=["{ntfy.url}"]'
    cabinet = serve(*settings)
    phone = cabinet.pair()
    cabinet("coin 7;choose leave")
    eventually(lambda: "Not getting through" in phone.text("/phones"))
    log = cabinet.close()
    assert "will be sent again" in log
    assert ntfy.topic not in log
    with ntfy.running():
        cabinet = serve(*settings)
        ntfy.wait_for("A hand pay of 7 coins")
        cabinet.close()
        assert len(ntfy.messages()) == 1


def test_a_cabinet_that_never_starts_is_reported_once(tmp_path):
    link, sent = Link(str(tmp_path / "no.sock"), tmp_path), []
    link.access = Access(alert_urls=("ntfy://127.0.0.1/topic",))
    for seconds in (59, 61, 3600):
        alerter = Alerter(link, tmp_path, lambda s=seconds: link.heard_at + s, lambda *job: not sent.append(job[1]))
        link.poll()
        alerter.step()
        assert sent == ([] if seconds < 60 else ["The cabinet has stopped."])
