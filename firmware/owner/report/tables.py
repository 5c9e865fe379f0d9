"""The report as tables, which the terminal, the CSV and the page all show."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from firmware.controller.service.meters import METER_PAGES
from firmware.money.ledger import Count, Movement, is_in_cents
from firmware.money.takings import GAME_NIGHTS, Totals
from firmware.owner.report.figures import MOST_AUDITED, MOST_PLAYERS, NO_DATE, Report
from firmware.owner.report.luck import FEWEST_ROUNDS
from firmware.owner.report.visits import MOST_STEPS
from firmware.text import printable
from firmware.words import Words
from firmware.words.tilts import MEANINGS
from firmware.words.visits import ENDINGS, step_name

Cell = str | int | Decimal | float | None
"""Words, a count, dollars, a percentage, or nothing."""

BY_NIGHT, RETURNS = "Takings by night", "Return against theory"
_VERDICTS = {
    "luck": "luck: the actual return is inside the band.",
    "too few rounds": f"too few rounds: a verdict takes {FEWEST_ROUNDS}.",
    "pays too much": "pays too much: more than luck is likely to explain. Look at that game's latest rounds.",
    "pays too little": "pays too little: less than luck is likely to explain. "
    "At blackjack that is usual, since the theory assumes best play.",
    "no odds": "no odds: they were still being worked out when these rounds were played.",
}


class Listing(NamedTuple):
    """One titled table of the report."""

    title: str
    headings: tuple[str, ...]
    rows: Sequence[Sequence[Cell]]
    notes: tuple[str, ...] = ()
    word_columns: int = 1  # the first so many columns are words, and the rest are figures


def shown(cell: Cell, words: Words) -> str:
    match cell:
        case str():
            return printable(cell)
        case Decimal():
            return words.money(int(cell * 100))
        case float():
            return f"{cell:,.2f}%"
        case int():
            return f"{cell:,}"
    return ""


def heading(report: Report) -> str:
    value = report.words.money(report.coin_value)
    coins = "cash" if report.cash else f"tokens, with no cash value. One is {value} in the games"
    return f"{printable(report.bar.name)}: the {report.books} cabinet's books. Its coins are {coins}."


def listings(report: Report, most_lines: int | None = None) -> list[Listing]:
    """Those that have rows. A spreadsheet sets no limit on lines, and also gets every calendar day."""
    every = [*_takings_by_period(report), _takings_by_game(report), _now(report), _gifts(report), _returns(report)]
    if most_lines is None:
        every += _daily(report)
    every += [_players(report), *_visits(report, brief=most_lines is not None), *_tilts(report), _meters(report)]
    every.append(_audit_trail(report, most_lines))
    return [listing for listing in every if listing.rows]


def _money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _takings(report: Report, cents: int) -> Cell:
    """Tokens are counted, since they are worth no dollars."""
    return _money(cents) if report.cash else round(cents / report.coin_value)


def _now(report: Report) -> Listing:
    short = report.lifetime[Count.COLLECTED_COUNTED] - report.lifetime[Count.COLLECTED_EXPECTED]
    rows: list[tuple[Cell, ...]] = [
        ("Coins in the hopper", report.hopper_coins),
        ("In the cash box", _takings(report, report.cash_box)),
        ("Collections: counted less expected", _takings(report, short)),
        ("Visitor's game balance", _money(report.game_balance)),
        ("Owed to visitors", _takings(report, report.owed)),
    ]
    notes = [f"Tilted now: {', '.join(report.tilts_now)}."] if report.tilts_now else []
    if report.hopper_coins < 0:
        notes.append("The hopper has paid more than was put in, so a refill was not recorded in the service menu.")
    return Listing("Now, by the books", ("What", "Amount"), rows, tuple(notes))


def _amounts(report: Report, *figures: int) -> list[Cell]:
    """The takings' own figures, which are already coins on a cabinet for tokens."""
    return [_money(each) if report.cash else each for each in figures]


def _takings_headings(report: Report) -> tuple[str, ...]:
    return ("Paid in", "Paid out", "Takings") if report.cash else ("Tokens in", "Tokens out", "Tokens kept")


def _takings_by_period(report: Report) -> list[Listing]:
    def listing(title: str, heading: str, periods: list[Totals], form: str, notes: tuple[str, ...] = ()) -> Listing:
        rows = [
            (
                f"{each.start:{form}}" if each.start else NO_DATE,
                *_amounts(report, each.taken, each.paid, each.kept),
                each.visits,
                each.rounds,
            )
            for each in periods
        ]
        return Listing(title, (heading, *_takings_headings(report), "Visits", "Rounds"), rows, notes)

    takings = report.takings
    months, month_notes = takings.months.copy(), []
    if takings.undated != Totals(None):
        months.append(takings.undated)
        month_notes.append("The clock was wrong at times, so some takings have no date.")
    return [
        listing(BY_NIGHT, "Night", takings.nights, "%a %Y-%m-%d", ("A night runs on past midnight, until morning.",)),
        listing("Takings by week", "From Monday", takings.weeks, "%Y-%m-%d"),
        listing("Takings by month", "Month", months, "%B %Y", tuple(month_notes)),
    ]


def _takings_by_game(report: Report) -> Listing:
    rows = [(each.game, each.rounds, *_amounts(report, each.wagered, each.kept)) for each in report.takings.games]
    note = f"The last {GAME_NIGHTS} nights. The amounts are those of coin play alone."
    return Listing("Takings by game", ("Game", "Rounds", "Wagered", "Kept"), rows, (note,))


def _daily(report: Report) -> tuple[Listing, Listing]:
    takings = [
        (each.day, *(_takings(report, cents) for cents in (each.money_in, each.money_out, each.takings)))
        for each in report.days
    ]
    order = {day: place for place, day in enumerate(dict.fromkeys(each.day for each in report.days_by_game))}
    play = [
        (each.day, each.game, each.rounds, _money(each.wagered), _money(each.house_won))
        for each in sorted(report.days_by_game, key=lambda each: (order[each.day], each.game))
    ]
    return (
        Listing("Takings by day", ("Day", *_takings_headings(report)), takings),
        Listing("Play by day and game", ("Day", "Game", "Rounds", "Wagered", "House won"), play, word_columns=2),
    )


def _gifts(report: Report) -> Listing:
    meter = Count.GIFT_COINS
    given = report.lifetime[meter] or report.lifetime[Movement.TRANSFER.meter]
    rows = [("Tokens given away", report.period[meter], report.lifetime[meter])] if given else []
    note = "These are the prizes of free play. 'House won' below includes its play money, and so is no income."
    return Listing("What free play costs", ("What", "Period", "Lifetime"), rows, (note,))


def _visits(report: Report, brief: bool) -> tuple[Listing, Listing]:
    """In brief: the latest ten, and the end of the last one."""
    visits = report.visits[:10] if brief else report.visits
    totals: list[tuple[Cell, ...]] = [
        (
            str(each.number),
            each.when,
            f"{ENDINGS[each.ending]}, in doubt" if each.doubtful else ENDINGS[each.ending],
            *(each.coins_in, _money(each.transferred), each.rounds, each.coins_due, each.coins_out),
        )
        for each in visits
    ]
    steps = (
        [step for each in visits[:1] for step in each.steps[-10:]]
        if brief
        else [step for each in visits for step in each.steps]
    )
    rows: list[tuple[Cell, ...]] = [
        (
            str(each.visit),
            step_name(each, report.words),
            *map(_money, (each.balance_before, each.cents, each.balance_after)),
        )
        for each in steps
    ]
    note = "--csv lists more." if brief else f"Each visit's last {MOST_STEPS}. The service menu has them all."
    headings = ("Visit", "Ended", "How", "Coins in", "Bankk", "Rounds", "Due", "Paid")
    return (
        Listing("Latest visits", headings, totals, word_columns=3),
        Listing("Visits, step by step", ("Visit", "Step", "Before", "Change", "After"), rows, (note,), 2),
    )


def _returns(report: Report) -> Listing:
    rows = [
        (
            f"{each.game} {each.variant}",
            each.verdict,
            each.rounds,
            _money(each.house_won),
            *(
                share and round(share, 2)
                for share in (each.actual_percent, each.theoretical_percent, each.band_percent)
            ),
        )
        for each in report.games
    ]
    verdicts = {each.verdict for each in report.games}
    notes = (
        "Actual and Theory are shares of the wagers paid back. Luck rarely parts them by more than the band.",
        *(meaning for verdict, meaning in _VERDICTS.items() if verdict in verdicts),
    )
    headings = ("Game", "Verdict", "Rounds", "House won", "Actual", "Theory", "Band ±")
    return Listing(RETURNS, headings, rows, notes, 2)


def _players(report: Report) -> Listing:
    rows = [(each.name, each.rounds, _money(each.wagered), _money(each.net)) for each in report.players]
    notes = (f"The {MOST_PLAYERS} who have played most.",) if len(rows) == MOST_PLAYERS else ()
    return Listing("Named players", ("Name", "Rounds", "Wagered", "Player won"), rows, notes)


def _tilts(report: Report) -> tuple[Listing, Listing]:
    counts = sorted(report.tilts.items(), key=lambda each: -each[1])
    tilts = [(code, MEANINGS[code].trouble if code in MEANINGS else "", times) for code, times in counts]
    log = [(each.when, f"{each.kind} {each.code}", each.text) for each in report.log]
    return (
        Listing("Tilts", ("Code", "Meaning", "Times"), tilts, word_columns=2),
        Listing("Latest in the log", ("When", "What", "Note"), log, word_columns=3),
    )


def _audit_trail(report: Report, most: int | None) -> Listing:
    rows = [(each.when, each.code or each.kind, each.text) for each in report.audit_trail[:most]]
    notes = (f"--csv has the latest {MOST_AUDITED:,}, and the service menu has them all.",)
    return Listing("Audit trail", ("When", "What", "Note"), rows, notes, 3)


def _meters(report: Report) -> Listing:
    def reading(meter: Movement | Count, readings: dict[str, int]) -> Cell:
        value = readings[meter.meter if isinstance(meter, Movement) else meter]
        return _money(value) if is_in_cents(meter) else value

    rows = [
        (label, reading(meter, report.period), reading(meter, report.lifetime))
        for page in METER_PAGES.values()
        for label, meter in page.items()
    ]
    return Listing("Meters", ("Meter", "Period", "Lifetime"), rows)
