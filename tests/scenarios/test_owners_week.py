"""The week in docs/owning.md, by key and buttons alone."""

import shutil

import pytest

from firmware.money.ledger import Count

TRIPLE = "coin 5; rig reels 1 1 1; pull; choose leave"


def tonight(moes):
    tiles = dict(moes("key").simulation.view.page.table.rows)
    moes("key")
    return tiles


def later(moes, hours):
    """Days of attract mode would take minutes to run."""
    moes.cabinet.clock.jump(3600 * hours)
    return moes("wait 2")


def test_an_owners_whole_week(cabinet, tmp_path):
    (stick := tmp_path / "stick").mkdir()

    # Monday: open, set the clock, and fill the hopper.
    moes = cabinet()("key; choose system; choose clock; enter 2031; enter 3; enter 3; enter 16; enter 0; key")
    moes("key; door open; choose coins; choose refill; enter 115; door shut; choose back; choose exit; choose resume")
    moes(f"expect tilt null; {TRIPLE}; expect tray 20")

    # Tuesday: the prize is too generous.
    later(moes, 24)("key; choose settings; press 1; press 3; enter 10; expect text 86.25%; choose ok; key")
    moes(f"{TRIPLE}; expect tray 35")

    # Wednesday: plan a happy hour for Fridays at five.
    later(moes, 24)("key; choose happy-hour; choose changes; press 1; press 3; enter 40; choose ok; key")
    moes("key; choose happy-hour; choose timetable; choose next; press 1; choose next; press 1; enter on; choose ok")
    moes(f"key; {TRIPLE}; expect tray 50")

    # Friday: it starts and ends by itself, and drains the hopper.
    later(moes, 49)(f'expect text "Happy hour is on"; {TRIPLE}; expect tray 70')
    moes("expect warnings hopper-low; key; choose coins; choose refill; enter 200; key; expect warnings []")
    assert "Happy hour is on" not in later(moes, 2).text

    # Saturday: "I put in ten and got five back." The books show the spin, and the owner is kind anyway.
    later(moes, 24)("coin 10; rig reels 1 2 3; pull; choose leave; key; choose history; choose visits")
    moes('expect text 2031-03-08; expect text "10 coins"; choose previous; expect text -$5.00; key')
    moes("key; choose coins; choose credit; enter 2; key; choose leave; expect tray 77")

    # Sunday: collect, copy to the stick, and switch off.
    assert [tonight(moes)[name] for name in ("Coins in", "Coins out", "In the hopper")] == ["30", "77", "238"]
    moes('key; choose coins; choose collect; enter 29; expect text "a difference of -$1.00"; choose back')
    moes(f'stick in "{stick}"; choose stick; choose export; expect text Copied; stick out; choose back')
    moes("choose system; choose off; choose ok")
    (copy,) = (stick / "moes").iterdir()
    assert copy.name == "copy-0001-2031-03-08"
    assert "slots.triple: 30.00 to 10.00" in (copy / "report.html").read_text(encoding="utf-8")
    assert '"Takings by day","2031-03-07",5,20,-15' in (copy / "report.csv").read_text(encoding="utf-8")

    # Monday: the card is dead. A new one knows nothing, until the stick goes in.
    moes("expect rounds 5").simulation.close()
    shutil.rmtree(tmp_path / "books")
    moes = cabinet()(f'expect rounds 0; stick in "{stick}"; key; choose stick; choose restore; choose ok; choose ok')
    moes("expect tilt books-restored; key; choose resume; expect rounds 5")
    assert (tonight(moes)["In the hopper"], moes.meters.total(Count.COLLECTED_COUNTED)) == ("238", 2900)
    assert moes.simulation.loop.cabinet.config.happy_hour.days.friday
    moes("key; choose system; choose clock; enter 2031; enter 3; enter 10; enter 16; enter 0; key")
    assert moes("coin 5; rig reels 1 1 1; pull").last["net"] == 1000


@pytest.mark.parametrize(
    ("buttons", "done"),
    [
        ((3, 1, 5), "100 coins put in the hopper"),
        ((3, 2, 5), "a difference of $0.00"),
        ((3, 4, 5), "given 1 coin of credit"),
        ((3, 5, 4, 5), "counted in the hopper"),
        ((2, 4), "Visit 1"),
        ((5, 2, 1), "On, with 120 minutes left"),
        ((5, 3), "Copy to the stick"),
        ((5, 4, 1), "Switch off?"),
        ((5, 5, 1), "Volume"),
    ],
)
def test_a_daily_job_is_a_few_presses_from_the_key(cabinet, buttons, done):
    moes = cabinet('happy_hour.changes=["slots.triple=40"]')("coin; choose leave; key")
    assert done in moes("; ".join(f"press {number}" for number in buttons)).text
