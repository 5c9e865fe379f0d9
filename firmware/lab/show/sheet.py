"""The owner's odds sheet in words."""

from collections.abc import Mapping

from firmware.games.reels.machine import Machine
from firmware.games.tenzi.dice import NAMES
from firmware.lab.par import BLACKJACK_ROUNDS, GameOdds, OddsSheet
from firmware.lab.show.night import print_forecast
from firmware.lab.show.reels import print_machine, print_notes
from firmware.lab.visits import Pace
from firmware.output.terminal import print_table, say
from firmware.words import Words


def print_sheet(sheet: OddsSheet, pace: Pace, machines: Mapping[str, Machine], words: Words) -> None:
    say(f"Odds sheet, for {'cash' if sheet.cash else 'tokens'}\n")
    print_table(
        ["Game", "Stake", "Return", "Hit rate", "Volatility", "Take an hour", "Fit for cash"],
        ([row.name if row.enabled else f"{row.name} (off)", *_cells(row, words)] for row in sheet.games),
    )
    say(
        "\nThe hit rate is how often money comes back."
        "\nVolatility is the standard deviation of a round, in stakes."
        f"\nAn hour is {pace['spins']:,} spins, {pace['throws']:,} throws or {pace['hands']:,} hands."
    )
    if sheet.blackjack:
        say(
            "Blackjack's return is for the best chart off a fresh shoe. Its hit rate (wins and pushes) and "
            f"volatility\ncome from {BLACKJACK_ROUNDS:,} simulated rounds. The rest of this table is exact."
        )
    unfit = [row.name for row in sheet.games if row.enabled and not row.fit_for_cash]
    if sheet.cash and unfit:
        say(f"\nThe cabinet will not start for cash until these are changed or off: {', '.join(unfit)}.")
    say()
    print_forecast(sheet.night)
    say("`moes lab night` says what that assumes, and takes your own figures.")
    _print_tenzi(sheet, words)
    for name, bets in sheet.reels.items():
        print_machine(name, machines[name], bets, words)
    print_notes()
    _print_wanted_slots(sheet, words)


def _cells(odds: GameOdds, words: Words) -> list[str]:
    return [
        words.short_money(odds.stake_cents),
        f"{odds.return_percent:.4f}%",
        f"{odds.hit_rate_percent:.1f}%",
        f"{odds.volatility:.2f}",
        words.money(odds.take_per_hour_cents),
        "yes" if odds.fit_for_cash else "NO",
    ]


def _print_tenzi(sheet: OddsSheet, words: Words) -> None:
    say()
    print_table(
        ["Game", "Back for each $1, by throws", "Mean throws"],
        (
            [
                NAMES[size],
                ", ".join(f"{words.money(prize.pays)} within {prize.most_throws}" for prize in prizes),
                f"{sheet.tenzi.mean_rolls[size]:.6f}",
            ]
            for size, prizes in sheet.tenzi.prizes.items()
        ),
        names=2,
    )


def _print_wanted_slots(sheet: OddsSheet, words: Words) -> None:
    now, wanted = sheet.slots, sheet.wanted_slots
    say(f"\nA triple wins {words.money(now.triple_cents)} on the slots, and a pair {words.money(now.pair_cents)}.")
    if not wanted:
        say(
            f"No paytable returns as little as {sheet.wanted_return_percent:g}%, since every pair gives "
            "the stake back. Raise slots.symbols."
        )
        return
    say(f"For a return of {sheet.wanted_return_percent:g}% ({wanted.return_percent:.4f}% exactly), set:\n")
    say(f"  [slots]\n  triple = {wanted.triple_cents / 100:.2f}\n  pair = {wanted.pair_cents / 100:.2f}")
