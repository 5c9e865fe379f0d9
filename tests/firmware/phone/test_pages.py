import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO

from PIL import Image

from firmware.cabinet.commands import ChangeSettings
from firmware.cabinet.orders import Giver, Order, Ordered
from firmware.money.audit import audit, read_file
from firmware.money.folder import Folder
from tests.support.phone import Phone, claim_number, eventually, free_port, read
from tests.support.visitor import ROOT


def propose(phone, group, **typed):
    """Gives the preview's words."""
    preview = phone.send_form(f"/settings/{group}", f"/settings/{group}", **typed)
    phone.send_form(preview, "/propose")
    return read(preview)


def test_an_evening_reads_the_same_on_every_page(serve):
    cabinet = serve()
    phone = cabinet.pair()
    cabinet("refill 300;coin 12;rig reels 1 2 3;pull;choose leave")
    eventually(lambda: phone.status["coins_out"] == 7)
    assert "Coins in12 Coins out7 In the cash box12 In the hopper293" in phone.text("/")
    assert "This week the cabinet kept 5 coins." in phone.text("/takings")
    assert "12 in7 out" in phone.text("/visits")
    visit = phone.get("/visits/1")
    assert read(visit).count("12 coins in") == 1
    assert "Nothing is owed" in read(visit)
    assert all(f'alt="{symbol}"' in visit.text for symbol in ("mug", "cherry", "horseshoe"))
    assert "no visit 2" in phone.text("/visits/2")


def test_a_collection_counts_once_however_it_is_sent_and_can_be_undone(serve):
    cabinet = serve()
    first, second = cabinet.pair(), cabinet.pair()
    cabinet("coin 9;choose leave")
    eventually(lambda: first.status["cash_box"] == 900)
    forms = [each.form("/collection", "/collection/count") | {"counted": "9"} for each in (first, second)]
    assert [first.post("/collection/count", data=forms[0]).status_code for _ in range(2)] == [200, 200]
    assert "Someone else has just recorded" in read(second.post("/collection/count", data=forms[1]))

    refill = first.form("/collection?step=2", "/collection/refill") | {"coins": " 1,000 "}
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: first.post("/collection/refill", data=refill), range(4)))
    status = first.status
    assert (status["cash_box"], status["hopper_coins"], len(status["entries"])) == (0, 991, 2)

    for _ in range(2):
        first.send_form("/collection", "/undo")
    assert (first.status["cash_box"], first.status["hopper_coins"]) == (900, None)


def test_a_claim_is_found_by_its_number_and_paid_once(serve):
    cabinet = serve("hopper.driver=claim")
    phone = cabinet.pair()
    number = claim_number(cabinet("coin 7;choose leave"))
    found = phone.send_form("/claims", "/claims", number=number)
    assert "7 coins" in read(found)
    phone.send_form(found, "/claims/pay")
    assert cabinet("")["owed"] == 0
    assert "It may have been paid" in read(phone.send_form("/claims", "/claims", number=number))


def test_a_change_waits_for_the_key_and_makes_another_phones_stale(serve):
    cabinet = serve()
    first, second = cabinet.pair(), cabinet.pair()
    assert "Use an amount" in read(first.send_form("/settings/slots", "/settings/slots", **{"slots.stake": "lots"}))
    assert "92.5%" in propose(first, "slots", **{"slots.triple": "15,00"})
    propose(second, "slots", **{"slots.triple": "20"})
    assert first.form("/settings/slots", "/settings/slots")["slots.triple"] == "30.00"
    cabinet("confirm")
    eventually(lambda: not first.status["proposals"])
    assert "was confirmed" in first.text("/")
    assert "changed nothing" in second.text("/")
    assert first.form("/settings/slots", "/settings/slots")["slots.triple"] == "15.00"


def test_every_setting_comes_back_from_its_form_as_it_was(serve):
    phone = serve('bar.lines=["Darts, on Monday", "42"]').pair()
    groups, seen = ["slots", "tenzi", "money", "bar", "happy_hour", "visit", "blackjack.variants.classic"], 0
    for group in groups:
        shown = phone.form(f"/settings/{group}", f"/settings/{group}")
        typed = {name.removeprefix("was."): value for name, value in shown.items() if name.startswith("was.")}
        edited = {f"was.{key}": "something else" for key in typed}
        seen += len(typed)
        answer = phone.post(f"/settings/{group}", data=shown | typed | edited)
        assert "in force already" in read(answer), group
    assert seen > 50


def test_names_and_lines_stay_text(serve):
    cabinet = serve()
    phone = cabinet.pair("<script>alert(1)</script>")
    name, lines = '<b>"Al\'s"</b> {{7*7}}', '</textarea><img src=x>\r\n"], cash = true'
    preview = phone.send_form("/settings/bar", "/settings/bar", **{"bar.name": name, "bar.lines": lines})
    pages = [preview, phone.send_form(preview, "/propose")]
    cabinet("confirm")
    eventually(lambda: phone.status["bar"] == name)
    pages += map(phone.get, ("/", "/settings/bar", "/phones"))
    assert not any(markup in each.text for each in pages for markup in ("<img src=x", '<b>"Al', "<script>alert"))
    assert phone.form("/settings/bar", "/settings/bar")["was.bar.lines"] == lines.replace("\r", "")


def test_a_photo_becomes_the_logo_and_nothing_else_does(serve):
    cabinet = serve()
    phone, photo = cabinet.pair(), BytesIO()
    Image.new("RGB", (4032, 3024), "red").save(photo, "jpeg")

    def upload(content):
        return phone.send_form("/settings", "/logo", files={"picture": ("../../logo.jpg", content, "image/jpeg")})

    assert "PNG or JPEG" in read(upload(b"<svg onload=alert(1)>"))
    assert "PNG or JPEG" in read(upload(photo.getvalue()[:5000]))
    assert "up to 16 MiB" in read(upload(bytes(17 << 20)))
    assert not phone.status["proposals"]
    upload(photo.getvalue())
    cabinet("confirm")
    eventually(lambda: phone.status["has_logo"])
    (kept,) = (cabinet.folder / "logos").iterdir()
    assert Image.open(kept).size == (1008, 756)


def test_a_backup_passes_its_audit_and_counts_as_a_copy_off_the_card(serve, tmp_path):
    cabinet = serve()
    phone = cabinet.pair()
    cabinet("coin 5;pull;choose leave")
    (tmp_path / "copy").write_bytes(phone.send_form("/backup", "/backup").content)
    with read_file(tmp_path / "copy", Folder(tmp_path)) as books:
        audit(books)
        assert books.history.round(1)
    eventually(lambda: Folder(cabinet.folder).backup_status.left_card_at == books.head.commits)


def test_a_code_can_be_typed_from_the_leds(serve):
    cabinet = serve("screen.enabled=false")
    phone, scrolled = Phone(cabinet.address), cabinet("pair")["led_text"]
    code = next(word for word in scrolled.replace(".", " ").split() if word.isdigit() and len(word) == 8)
    phone.post("/pair", data={"code": f" {code[:4]} {code[4:]}"})
    cabinet("confirm")
    assert phone.status["state"] != "stopped"


def test_a_port_that_is_taken_is_named(serve):
    command = [sys.executable, "-m", "firmware", "script", "-", f"--phone={serve(port=free_port()).port}"]
    ended = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True)
    assert ended.returncode == 2
    assert "port" in ended.stderr


def test_a_happy_hour_and_a_tournament_are_made_on_the_phone(serve):
    cabinet = serve()
    phone = cabinet.pair()
    preview = phone.send_form("/settings/slots", "/settings/slots", **{"slots.triple": "40"})
    phone.post("/propose", data=phone.forms(preview, "/propose")[1])
    cabinet("confirm")
    eventually(lambda: not phone.status["proposals"])
    assert phone.form("/settings/slots", "/settings/slots")["slots.triple"] == "30.00"
    phone.send_form("/settings", "/happy-hour")
    assert not phone.status["happy_hour"]
    won = cabinet("confirm;choose check;choose transfer;enter 30;rig reels 4 4 4;pull;choose leave")["last"]["net"]
    assert won == 4000

    assert "Choose from 1 to 200" in read(phone.send_form("/tournament", "/tournament", game="slots", rounds="0"))
    assert "Rounds: 7" in read(phone.send_form("/tournament", "/tournament", game="slots", rounds="7"))
    assert "sign-in" in cabinet("confirm;wait 30")["options"]


def test_a_limit_is_given_in_the_unit_that_was_typed(serve):
    phone = serve("money.coin_value=0.50").pair()
    assert "from 5 to 10,000." in read(phone.send_form("/tournament", "/tournament", game="slots", stack="20000"))
    assert "from 0 to 2,000,000." in read(phone.send_form("/collection", "/collection/count", counted="2000001"))


def test_a_list_may_be_typed_as_its_hint_shows_it(serve):
    typed = {"happy_hour.changes": '["slots.triple=40", "money.prize_cap=100"]'}
    assert "Slots returns 123.75%" in propose(serve().pair(), "happy_hour", **typed)


def test_the_address_that_a_refused_form_leaves_can_be_loaded_again(serve):
    phone = serve().pair()
    for path, page in {"/collection/refill": "Collection", "/logo": "Settings", "/alerts/test": "Phones"}.items():
        assert phone.text(path).startswith(page)


def test_a_long_proposal_must_be_read_to_its_end(moes):
    changes = {f"happy_hour.days.{day}": "true" for day in ("monday", "tuesday", "friday", "sunday")}
    order = Order(ChangeSettings(changes | {"money.prize_cap": "999"}), Giver.PHONE, "1", "iPhone 1")
    moes.simulation.loop.inbox.put(Ordered(order, Future()))
    assert "accept" not in moes("key;choose proposal").options
    assert "999" in moes("choose next").text
    assert "accept" in moes.options


def test_a_count_far_from_the_books_is_asked_about_first(serve):
    cabinet = serve()
    phone = cabinet.pair()
    cabinet("coin 30;choose leave")
    eventually(lambda: phone.status["cash_box"] == 3000)
    asked = phone.send_form("/collection", "/collection/count", counted="300")
    assert ("far from what the books expect" in read(asked), phone.status["cash_box"]) == (True, 3000)
    phone.send_form(asked, "/collection/count")
    eventually(lambda: phone.status["cash_box"] == 0)


def test_a_cabinet_with_no_hopper_shows_none_and_its_takings_name_the_claims(serve):
    cabinet = serve("hopper.driver=claim")
    phone = cabinet.pair()
    cabinet("coin 7;choose leave")
    eventually(lambda: phone.status["debts"])
    assert "hopper" not in phone.text("/") + phone.text("/collection?step=2")
    assert "kept 7 coins. It still owes visitors 7 coins." in phone.text("/takings")
