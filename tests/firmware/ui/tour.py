"""Every screen of the real controller, at its fullest, reached through the cabinet's wires."""

import random
import re
from concurrent.futures import Future

from firmware.cabinet import commands
from firmware.cabinet.orders import Giver, Order, Ordered
from firmware.cabinet.phones import PageServer
from firmware.games.blackjack.advice import Tally, Trial
from firmware.money.backups import BackupStore, back_up
from firmware.words.tilts import MEANINGS
from tests.support.visitor import CASH, NoLab, Visitor

LONGEST_NAME = "W" * 16
RICH = (
    "money.bankk=[1000000,1000000]",
    "money.prize_cap=1000000",
    "money.gift_pool=none",
    "slots.triple=10000",
    "slots.max_spins=1000",
    "tenzi.max_stake=10000",
    "blackjack.max_bet=10000",
    "blackjack.min_bet=10000",
    "tenzi.min_stake=10000",
)
# Eights split four ways. The hands draw to 12, 7, 5 and 3 cards, and the dealer to 11.
FOUR_HANDS = (
    "rig cards 8 2 8 2  8 8  2 2 A A A A A A A A A  2 2 2 2 2 2  4 A A A  5 K  2 2 2 2 A A A A K; pull;"
    "choose split; choose split; choose split;"
    + "choose hit;" * 10
    + "choose hit;" * 5
    + "choose stand;"
    + "choose hit;" * 3
    + "choose stand; choose hit;"
)
VARIANTS = ("classic", "european", "single-deck", "double-exposure", "spanish-21")


class BusyLab(NoLab):
    strategies = ("basic", "dealer", "never-bust")

    def trial(self):
        tallies = (Tally(name, 123_456_789, 43.21, 48.12, 8.67, -10.43, 10.11) for name in self.strategies)
        return Trial(tuple(tallies), running=True)


def _ordinary_visit(moes):
    moes("wait 40; pull; press 2; wait 1").fund()
    moes("rig reels 4 4 4 1 1 2 1 2 3; pull; pull; pull; game slots spins=2; pull" + "; choose help" * 6)
    moes("game tenzi dice=2 name=AMY; rig dice 1 2 3 3; pull; pull; game tenzi stake=5; pull; choose leave")
    for variant in VARIANTS:
        moes.fund()(f"game blackjack variant={variant}; choose variant; choose back")
        moes("rig cards 10 A 6 9; pull; pull; choose leave")
    moes.fund()("game blackjack variant=spanish-21 bet=5; rig cards 10 9 6 9; pull; choose surrender")
    moes("choose leave; coin 20; game reels coins=5; pull; press 5; press 2; pull; press 5; pull")
    moes("game reels machine=moon coins=3; rig line moon star star; pull; choose leave")
    moes("game party players=4 dice=2; rig dice 1 1 2 2 1 2 3 4 1 1 1 2" + "; pull" * 6 + "; choose leave")
    moes(f"game party dice=2; choose names; enter BO; enter {LONGEST_NAME}; rig dice 1 1 1 2; pull; pull")
    moes("coin 2; game poker; rig cards 9h 9d 9s 2c 4h; pull; choose hold-4; choose draw; choose leave")
    moes("coin; choose offer; choose games; choose scores; choose leave; coin 5; rig reels 1 1 1; pull")
    moes("wait 100; press 1; wait 100; pull; choose leave; key; choose boards; choose remove; key")
    moes("game lab; pull; wait 125; choose leave; wait 60")


def _high_roller(moes):
    moes("choose check; choose transfer; choose most; choose ok; rig reels 1 1 1; pull")
    for _ in range(5):
        moes(f"game tenzi name={LONGEST_NAME}; rig dice {'6 ' * 10}; pull")
    moes(f"game tenzi name={LONGEST_NAME} stake=10000; rig dice 1 2 3 4 5 6 1 2 3 4; pull")
    moes("rig dice 1 2 3 5 6 1 2 3; pull;" * 30 + f"rig dice {'4 ' * 8}; pull")
    moes("game blackjack;" + FOUR_HANDS)
    moes("key; choose history; choose older; key; game slots spins=1000; fault jam 5; choose leave; key; key")


def _jackpot_winner(moes):
    """Too much for the hopper, which spares the tour thousands of coins."""
    moes("refill 100; coin 9; game reels machine=moon coins=3; rig line moon moon moon; pull")
    moes("game poker coins=5 coach=on; rig cards Ah Kh Qh 2c 10h Jh; pull; choose hold-1; choose leave")


def _house_rules(moes):
    moes.fund()("game blackjack; rig cards 2 K 3 9 2 2 4; pull; choose decline" + "; choose hit" * 3)


def _attendant(moes):
    moes("coin 20; rig reels 1 1 1; pull; fault empty 3; choose leave; key; choose handpay; key")
    moes("door open; key; press 1; key; attend")
    moes("key; choose tests; choose acceptor; coin 5; choose back; choose hopper; choose pay-10; choose back")
    moes("choose back; choose setup; choose start; wait 6; choose tests")
    moes("choose leds; choose next; choose next; choose back; choose lamps; key; key; choose tests; choose switches")
    moes("wait 11; choose back; choose meters; choose next; choose next; choose reset; key")
    moes("key; choose history; choose log; choose older; key")
    codes = list(MEANINGS)
    for first in range(0, len(codes), 3):
        moes.simulation.loop.cabinet.saved.tilts.clear()
        for code in codes[first : first + 3]:
            moes.simulation.loop.cabinet.tilts.add(code)
        moes("press 1; key")
        moes("key" if moes.simulation.view.state == "service.first-day" else "press 2; key")


def _claims(moes):
    moes("coin 5; rig reels 1 1 1; pull; pull; choose leave; coin 3; choose leave").fund()
    moes("key; choose coins; choose handpay; choose find; choose ok; choose unclaimed; choose back; choose next")
    moes("key; key; choose history; choose visits; choose older; choose older; choose next; choose next")


def _keyless_owner(moes):
    moes("choose check; press 1; choose games; choose more; choose tenzi; press 4; choose back; choose back")
    moes("key; key; key; key" + ("; hold 1 4" + "; press 4" * 6) * 3)


def _owner(moes):
    moes("refill 9; key; choose coins; choose undo; wait 61; choose ok; choose back; key")
    moes(f"refill 40; credit 50; setting slots.triple 15; setting money.prize_cap none; setting bar.name {'W' * 100}")
    moes("key; choose changed; pull; key; key; choose happy-hour; choose changes; press 1; press 3; enter 40; pull")
    moes("key; key; choose happy-hour; choose switch; key; choose leave; wait 40; key; choose stick; choose restore")
    back_up(BackupStore(moes.simulation.loop.books.folder, moes.simulation.config.books), print)
    moes("choose restore; choose ok")
    moes("key; key; choose system; choose self-test; choose clock; pull; pull; pull; pull; pull; choose off; key")
    moes("key; choose history; choose log; choose audit; key")


def _tournament(moes):
    moes("key; choose tournament; choose rounds; enter 1; choose start; key")
    for name in (LONGEST_NAME, "AMY", "BO", "CY", "DI", "AMY"):
        moes(f"choose sign-in; enter {name}")
        if moes.mode:
            moes("rig reels 1 1 1; pull; wait 6")
    moes("key; choose tournament; choose end; choose ok; key; wait 200")


def _first_day(moes):
    moes(f"key; choose first-day; choose {moes.simulation.config.bar.language}" + "; choose next" * 6)
    moes("choose finish; key")


def _phone_owner(moes):
    def from_phone(command, number):
        moes.simulation.loop.inbox.put(Ordered(Order(command, Giver.PHONE, f"order-{number}", "Android"), Future()))
        moes("wait 1")

    moes.simulation.loop.cabinet.phones.server = PageServer("http://192.168.100.200:8080")
    moes("key; choose phone; choose switch; choose pair")
    from_phone(commands.AskToPair(moes.phone_link.rpartition("/")[2], "digest", "Android"), 0)
    moes("confirm")
    proposals = (
        commands.SwitchHappyHour(on=True),
        commands.ChangeSettings({"slots.triple": "12", "money.top_prize": "900"}),
    )
    for number, proposal in enumerate(proposals, 1):
        from_phone(proposal, number)
        moes("confirm")


def _wanderer(moes):
    """Presses at random, to find the screens and refusals that nobody thought of."""
    chance = random.Random(7)
    for _ in range(700):
        contact = chance.choice([*moes.cabinet.buttons * 6, *[moes.cabinet.lever] * 3, moes.cabinet.key])
        contact.tap()
        moes.simulation.run_for(0.3)


def tour(folder, advisor=None, language="en"):
    """One view of each kind: those that differ only in their numbers and cards count as one."""
    views = {}

    def keep(view):
        size = len(str(view.page.scene)) // 200
        words = (view.page.title, view.page.lines, view.page.table, view.notice, view.keys, view.lever)
        views.setdefault((view.state, bool(view.motion), size, re.sub(r"\d", "0", str(words))), view)

    walks = (
        (_ordinary_visit, ("visit.reminder_minutes=3", "money.top_prize=none")),
        (_high_roller, RICH),
        (_jackpot_winner, ("money.top_prize=none",)),
        (_attendant, (*CASH, "acceptor.driver=pulse")),
        (_house_rules, ("blackjack.variants.classic.early_surrender=true", "blackjack.variants.classic.charlie=5")),
        (_keyless_owner, ("pins.key=none", "pins.lever=none", "pins.buttons=[5,6,12,13]")),
        (_claims, ("hopper.driver=claim", "money.gift_pool=12", "money.gift_per_hour=0")),
        (_owner, ()),
        (_tournament, ()),
        (_first_day, ()),
        (_phone_owner, ('happy_hour.changes=["slots.triple=40"]',)),
        (_wanderer, ()),
    )
    for walk, settings in walks:
        in_language = (*settings, f"bar.language={language}")
        with Visitor.arrive(folder / walk.__name__, in_language, 1, advisor or BusyLab()) as moes:
            moes.simulation.on_view = keep
            walk(moes)
    return list(views.values())
