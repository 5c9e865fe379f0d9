"""The cabinet's overview, as the page and the alerts are given it."""

from collections.abc import Iterator

import msgspec

from firmware.cabinet.activity import Activity
from firmware.cabinet.checks import tournament_games
from firmware.cabinet.overview import Overview
from firmware.cabinet.saved import Saved
from firmware.money.ledger import Count
from firmware.money.nights import night_at
from firmware.money.records import Method, PayoutRecord
from firmware.phone.protocol import Access, Debt, Entry, Proposal, Session, State, Status, Tournament, Trouble, Update
from firmware.words import Words, tilts
from firmware.words.commands import command_lines
from firmware.words.log import entry_line
from firmware.words.warnings import warning_line
from hal.interfaces import Ability

_CURES = {"hopper-low": "Fill it, and record the refill under Collection."}


def update_of(overview: Overview, is_attracting: bool) -> Update:
    saved = msgspec.json.decode(overview.state, type=Saved)
    return Update(_status(overview, saved, is_attracting), _access(overview, saved))


def words_for(overview: Overview) -> Words:
    """The page is in English, whatever the cabinet speaks."""
    return Words("en", overview.settings.bar.currency)


def tilt_of(code: str, overview: Overview) -> Trouble:
    cause, words = overview.tilts.get(code, code), words_for(overview)
    return Trouble(code, tilts.trouble(cause, words), tilts.cure(cause, words))


def debt_of(payout: PayoutRecord) -> Debt:
    return Debt(payout.number, payout.visit, payout.owed, payout.method.value)


def _status(overview: Overview, saved: Saved, is_attracting: bool) -> Status:
    config, tonight, meters, words = overview.settings, overview.tonight, saved.meters, words_for(overview)
    # While a tilt holds the hopper up, a person may pay in its place.
    by_hand = (Method.CLAIM, Method.HAND, Method.HOPPER) if overview.tilts else (Method.CLAIM, Method.HAND)
    return Status(
        commits=overview.commits,
        bar=config.bar.name,
        has_logo=bool(config.bar.logo),
        currency=config.bar.currency,
        state=_state(overview, saved.in_visit and not is_attracting),
        tilts=tuple(tilt_of(code, overview) for code in overview.tilts),
        tilts_ever=meters.total(Count.TILTS),
        warnings=tuple(_warnings(overview, words)),
        coins_in=tonight.coins_in,
        coins_out=tonight.coins_out,
        has_hopper=Ability.PAYS_COINS in config.abilities,
        hopper_coins=tonight.hopper_level,
        cash_box=meters.cash_box,
        collected=meters.total(Count.COLLECTED_EXPECTED) + meters.total(Count.COLLECTED_COUNTED),
        cash=config.money.cash,
        coin_value=config.money.coin_value,
        owed=saved.owed_now,
        debts=tuple(debt_of(each) for each in saved.accounts.payouts if each.owed and each.method in by_hand),
        proposals=tuple(
            Proposal(each.id, each.name, tuple(command_lines(each.command, saved, config, words)))
            for each in overview.proposals
        ),
        done_orders=tuple(saved.done_orders),
        entries=tuple(
            Entry(each.number, entry_line(each, words, with_claim=False)) for each in saved.entries.entries[::-1]
        ),
        happy_hour=saved.owner.happy,
        games=tuple(tournament_games(config)),
        tournament=_tournament(saved),
        night=night_at(overview.wall_time),
    )


def _tournament(saved: Saved) -> Tournament | None:
    if (running := saved.tournaments.running) is None:
        return None
    return Tournament(
        running.game, running.minutes_left, tuple((each.name, each.score) for each in running.standings[:10])
    )


def _state(overview: Overview, is_played: bool) -> State:
    if overview.tilts:
        return "stopped"
    if overview.activity is not Activity.PLAY:
        return "service"
    return "playing" if is_played else "idle"


def _warnings(overview: Overview, words: Words) -> Iterator[Trouble]:
    for code, facts in overview.tonight.warnings.items():
        what, stop, cure = warning_line(code, facts, words).partition(". ")
        yield Trouble(code, what + stop.strip(), cure or _CURES.get(code, ""))
    if overview.tonight.doubtful_payouts:
        yield Trouble("in-doubt", "A payout is in doubt.", "Count the tray, and correct the count at the cabinet.")


def _access(overview: Overview, saved: Saved) -> Access:
    phone, pairing, now = overview.settings.phone, overview.pairing, overview.wall_time
    paired = (Session(each.digest, each.name, each.number, each.days_left(now)) for each in saved.phones.paired)
    return Access(
        enabled=phone.enabled,
        port=phone.port,
        certificate=phone.certificate,
        key=phone.key,
        alert_urls=overview.settings.alerts.urls,
        paired=tuple(each for each in paired if each.days_left > 0),
        waiting=Session(pairing.asker.digest, pairing.asker.name, check=pairing.check)
        if pairing and pairing.asker
        else None,
    )
