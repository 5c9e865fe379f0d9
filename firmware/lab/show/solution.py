"""Exact answers on the terminal: a solved table, a chart against the best, and one hand."""

from collections.abc import Collection, Sequence
from itertools import groupby

from rich.text import Text

from firmware.games.blackjack.rules import Rules
from firmware.lab.chart import CARD_LIMITS, Chart
from firmware.lab.comparison import Comparison
from firmware.lab.hand import HandAnswer, card_names
from firmware.lab.show import counted
from firmware.lab.solution import ShoeFacts, Solution
from firmware.output.terminal import print_table, say

_STYLES = {
    "H": "black on #e8e8e8",
    "S": "black on #f0e442",
    "D": "black on #56b4e9",
    "P": "black on #5fd7a7",
    "R": "black on #ff9f6b",
}
_MARKED = "bold white on #c0202a"
_LEGEND = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}


def describe(variant: str, rules: Rules) -> str:
    """Names a table's main rules, for a heading."""
    parts = [
        counted(rules.decks, "deck"),
        f"dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17",
        f"blackjack pays {rules.blackjack_pays}",
    ]
    if not rules.dealer_peeks:
        parts.append("no hole card")
    if rules.offers_surrender:
        parts.append(f"{'early' if rules.early_surrender else 'late'} surrender")
    if rules.charlie:
        parts.append(f"{rules.charlie}-card Charlie")
    return f"{variant}: {', '.join(parts)}"


def describe_dealt(variant: str, rules: Rules) -> str:
    """The same with the penetration, for results that depend on it."""
    return f"{describe(variant, rules)}, shuffled {penetration(rules)}"


def penetration(rules: Rules) -> str:
    """Says when the shoe is shuffled."""
    cards = rules.cards_before_shuffle
    return f"after {counted(cards, 'card')} ({cards / rules.shoe_size:.0%})" if cards else "every round"


def print_solution(solution: Solution, facts: ShoeFacts) -> None:
    _print_chart(solution.chart)
    _print_facts(facts)
    say("\nHouse edge off a fresh shoe")
    say(f"  by this chart   {solution.house_edge_percent:8.4f}%")
    say(
        f"  by exact cards  {solution.optimal_house_edge_percent:8.4f}%, "
        f"which perfect play might lower by up to {solution.error_percent:.4f}"
    )
    if not solution.house_always_wins:
        say("Best play may beat this game, so coin play does not offer it.")


def print_comparison(compared: Comparison, notes: Sequence[str]) -> None:
    _print_chart(compared.chart, {(each.row, each.column) for each in compared.differences})
    say("\n".join([*notes, ""]))
    if compared.differences:
        print_table(
            ["Hand", "Against", "Yours", "Best", "Cost"],
            ([d.row, d.column, d.move, d.best_move, f"{d.cost_percent:.5f}%"] for d in compared.differences),
            names=4,
        )
        say("Each cost is for that cell alone, as a share of all opening bets. One below zero is a gain.")
    else:
        say("Under these rules it plays just as the best chart does.")
    say("\nHouse edge off a fresh shoe")
    say(f"  by your chart      {compared.house_edge_percent:8.4f}%")
    say(f"  by the best chart  {compared.house_edge_percent - compared.cost_percent:8.4f}%")
    say(f"  your chart costs   {compared.cost_percent:z8.4f}%, in {counted(len(compared.differences), 'cell')}")


def print_hand(answer: HandAnswer) -> None:
    say(f"{card_names(answer.hand)} against {card_names(answer.dealer)}, with {answer.cards_left} cards unseen\n")
    best = answer.moves[answer.best]
    print_table(
        ["Move", "Expected net", "Against the best"],
        (
            [move, f"{net:+.6f}", f"{net - best:.6f}" if move != answer.best else "best"]
            for move, net in answer.moves.items()
        ),
    )
    peeked = " The dealer has peeked, and has no blackjack." if answer.dealer_has_peeked else ""
    say(f"\nIn opening bets, with the best play afterwards.{peeked}")
    if answer.insurance is not None:
        say(f"Insurance, a bet of its own, nets {answer.insurance:+.6f}.")


def _print_facts(facts: ShoeFacts) -> None:
    outcomes, effects = facts.dealer_outcomes_percent, facts.removal_effects_percent
    ends = [end for end in next(iter(outcomes.values())) if any(shares[end] for shares in outcomes.values())]
    say("\nHow the dealer finishes, %, before any peek")
    print_table(
        ["Shows", *map(str.capitalize, ends)],
        ([column, *(f"{shares[end]:.2f}" for end in ends)] for column, shares in outcomes.items()),
    )
    say("\nEffects of removal: what the player gains, %, when one card leaves the shoe")
    print_table(list(effects), [[f"{effect:+.3f}" for effect in effects.values()]], names=0)


def _print_chart(chart: Chart, marked: Collection[tuple[str, str]] = ()) -> None:
    width = 5 if len(chart.columns) <= 10 else 4
    for kind, rows in groupby(chart.rows.items(), lambda row: row[0].split()[0]):
        say(Text(f"\n{kind:<7}" + "".join(f"{column:^{width}}" for column in chart.columns), "bold"))
        for row, codes in rows:
            cells = (
                (f"{code + '*':^{width}}", _MARKED)
                if (row, column) in marked
                else (f"{code:^{width}}", _STYLES[code[0]])
                for column, code in zip(chart.columns, codes, strict=True)
            )
            say(Text.assemble(f"{row.split()[1]:>5}  ", *cells))
    say()
    say(Text("  ").join(Text.assemble((f" {key} ", _STYLES[key]), f" {word}") for key, word in _LEGEND.items()))
    say("A small letter is the move to make when the first is not allowed.")
    if marked:
        say("A star marks a cell that plays otherwise than the best chart's.")
    if any(code[-1] in CARD_LIMITS for codes in chart.rows.values() for code in codes):
        say("A number means: hit instead with that many cards or more.")
    if any(row.startswith("rescue") for row in chart.rows):
        say("The rescue rows are for a doubled hand; 16 stands for 16 or less.")
