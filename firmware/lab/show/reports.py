"""What each of the lab's commands prints."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import isnan
from typing import Any

from msgspec.structs import asdict

from firmware.lab.count import Count
from firmware.lab.experiment import Experiment, Stakes
from firmware.lab.indices import Indices
from firmware.lab.ramp import Ramp
from firmware.lab.results import Figures, SeatResult
from firmware.lab.show import counted
from firmware.output.terminal import print_table, say
from firmware.text import printable
from firmware.words import Words

Rows = Sequence[tuple[Sequence[str], SeatResult]]  # each its names, which go under some headings, and its result


def result_row(variant: str, changed_rules: Mapping[str, object], result: SeatResult) -> dict[str, object]:
    fields = {name: None if value != value else value for name, value in asdict(result).items()}  # NaN is a blank
    names = {name: fields.pop(name) for name in ("strategy", "betting")}
    return {"variant": variant, **changed_rules, **names, **fields}


def print_results(headings: Sequence[str], rows: Rows, stakes: Stakes) -> None:
    """Prints each seat's results, what was bet, and the long run of those who count."""
    seats = [seat for _, seat in rows]
    columns = {
        "Win": [_share(seat.win_percent) for seat in seats],
        "Loss": [_share(seat.loss_percent) for seat in seats],
        "Push": [_share(seat.push_percent) for seat in seats],
        "House edge, 95%": [_give_or_take(seat.house_edge_percent, seat) for seat in seats],
        "Exact": [_share(seat.exact_house_edge_percent, 4) for seat in seats],
        "Money won": [stakes.words.signed_money(seat.net_cents) for seat in seats],
        "Ruin": [_share(seat.risk_of_ruin_percent, 1) for seat in seats],
    }
    _print_columns(headings, rows, columns)
    _print_stakes(stakes, seats)
    if any(columns["Exact"]):
        say("A class with an exact edge was played as a chart. That edge is off a fresh shoe.")
    usual = Stakes()
    asked = (stakes.rounds_per_hour, stakes.risk_percent) != (usual.rounds_per_hour, usual.risk_percent)
    if asked or any(seat.count for seat in seats):
        print_outlook(headings, rows, stakes)


def _print_columns(headings: Sequence[str], rows: Rows, columns: Mapping[str, Sequence[str]]) -> None:
    """Prints the rows' names, and those columns that have anything in them."""
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    lines = ([*names, *cells] for (names, _), *cells in zip(rows, *filled.values(), strict=True))
    print_table([*headings, *filled], lines, len(headings))


def _print_stakes(stakes: Stakes, seats: Sequence[SeatResult]) -> None:
    money = stakes.words.short_money
    if all(seat.betting == "flat" for seat in seats):
        say(f"\nEvery opening bet is {money(stakes.bet)}.")
    else:
        say(f"\nBets run from {money(stakes.bet)} to at most {money(stakes.max_bet)}.")
        if stakes.bankroll is None:
            say(f"For the risk of ruin, add a bankroll: --bankroll {2 * stakes.bet}")  # 200 bets, in dollars
    if stakes.bankroll is not None:
        session = counted(stakes.session, "round")
        say(f"Ruin is the share of sessions of {session} that {money(stakes.bankroll)} did not last.")


def print_outlook(headings: Sequence[str], rows: Rows, stakes: Stakes) -> None:
    """Prints what each seat is worth to someone who keeps at it."""
    seats = [seat for _, seat in rows]
    cells = [_outlook_cells(seat, stakes.words) for seat in seats]
    say(f"\nAt {counted(stakes.rounds_per_hour, 'round')} an hour, with 95% margins:")
    _print_columns(headings, rows, {heading: [each[heading] for each in cells] for heading in cells[0]})
    if any(seat.needed_bankroll_cents for seat in seats):
        say(f"The bankroll is for a {stakes.risk_percent:g}% risk of ever losing it all.")
    if not all(seat.needed_bankroll_cents for seat in seats):
        say("A seat that loses has no SCORE, and no bankroll is enough for it.")
    if any(seat.needed_bankroll_cents and not seat.needed_bankroll_margin_cents for seat in seats):
        say("Where a margin is '?', too few rounds were played to tell. Play more --rounds.")


def _outlook_cells(seat: SeatResult, words: Words) -> dict[str, str]:
    def cell(figure: Any, margin: Any, shown: Callable[[Any], str]) -> str:
        return f"{shown(figure)} ± {'?' if margin is None else shown(margin)}"

    def whole_money(cents: int) -> str:
        return words.short_money(round(cents, -2))

    wins = bool(seat.needed_bankroll_cents)
    return {
        "Sat out": _share(seat.sat_out_percent or None, 1),
        "Win an hour": f"{words.signed_money(seat.win_per_hour_cents)} ± {words.money(seat.win_per_hour_margin_cents)}",
        "Deviation": cell(seat.sd_per_hour_cents, seat.sd_per_hour_margin_cents, words.money),
        "SCORE": cell(seat.score, seat.score_margin, "{:.1f}".format) if wins else "",
        "N0": cell(seat.n0, seat.n0_margin, "{:,.0f}".format) if wins else "",
        "Bankroll": cell(seat.needed_bankroll_cents, seat.needed_bankroll_margin_cents, whole_money) if wins else "",
    }


def print_indices(count: Count, indices: Indices, ramp: Ramp, start: float, of_all: Indices) -> None:
    shown, everything = indices.ranked(), of_all.ranked()
    total = sum(gain for *_, gain in everything)
    starts = f", which starts at {start:g}" if count.imbalance else ""
    say(f"Indices for {count.name}, by the {count.kind}{starts}\n")
    if not everything:
        say("This count changes no play at this table.")
        return
    gains = list(accumulate(gain for *_, gain in shown))
    print_table(
        ["Hand", "Dealer", "At or above", "Below", "Index", "Gain", "So far"],
        (
            [hand, dealer, above, below, f"{index:+}", f"{gain:z.4f}%", f"{so_far / total:.0%}" if total > 0 else ""]
            for (hand, dealer, index, above, below, gain), so_far in zip(shown, gains, strict=True)
        ),
        4,
    )
    say(
        f"\nA gain is in least bets for each round dealt, with --ramp {ramp}. All {len(everything)} gain {total:z.3f}%."
    )


def print_ramp(count: Count, stakes: Stakes, ramp: Ramp) -> None:
    starts = [start for start, _ in ramp.steps]
    spans = [f"{starts[0] - 1:+} or less"] if starts else ["any"]
    spans += [f"{start:+} to {end - 1:+}" if end > start + 1 else f"{start:+}" for start, end in pairwise(starts)]
    spans += [f"{start:+} or more" for start in starts[-1:]]
    multiples = [ramp.lowest, *(bets for _, bets in ramp.steps)]
    bets = [stakes.words.short_money(stakes.bet * each) if each else "sit out" for each in multiples]
    print_table([count.kind.capitalize(), "Bet"], zip(spans, bets, strict=True))


def print_counts(experiment: Experiment, result: SeatResult) -> None:
    count, reported = experiment.count, experiment.shoe_count.reported
    say(f"\n{printable(result.strategy)} with {result.betting} betting, by the {count.kind} before the deal:")
    open_ended = {reported[0]: " or less", reported[-1]: " or more"}
    print_table(
        [count.kind.capitalize(), "Rounds", "Mean bet", "Player's edge, 95%", "Money won"],
        (
            [
                f"{row.true_count:+}{open_ended.get(row.true_count, '')}",
                f"{row.share_percent:.2f}%",
                experiment.stakes.words.money(row.bet_cents // row.rounds),
                _give_or_take(-row.house_edge_percent, row),
                experiment.stakes.words.signed_money(row.net_cents),
            ]
            for row in result.by_count
        ),
    )


def _give_or_take(percent: float, figures: Figures) -> str:
    return f"{percent:z.3f}% ± {figures.margin_95_percent:.3f}" if figures.bet_cents else "sat out"


def _share(percent: float | None, decimals: int = 2) -> str:
    return "" if percent is None or isnan(percent) else f"{percent:.{decimals}f}%"
