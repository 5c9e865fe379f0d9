"""A reel machine's odds in words."""

from collections.abc import Sequence

from firmware.games.reels.machine import Machine
from firmware.lab.reels import BUSY_NIGHT, BetOdds, PayOdds
from firmware.lab.show import counted
from firmware.output.terminal import print_table, say
from firmware.words import Words


def print_machine(name: str, machine: Machine, bets: Sequence[BetOdds], words: Words) -> None:
    top, stops = bets[-1], " × ".join(str(sum(reel.values())) for reel in machine.stops)
    heading = f"{machine.title or name} (reels.machines.{name}{'' if top.enabled else ', off'})"
    say(f"\n{heading}: {stops} stops, {top.all_ways:,} ways\n")
    print_table(
        ["Coins bet", "Return", "Hit rate", "Volatility", "Take an hour", "Hopper"],
        (
            [
                str(bet.coins),
                f"{bet.return_percent:.4f}%",
                f"{bet.hit_rate_percent:.4f}%",
                f"{bet.volatility:.2f}",
                words.money(bet.take_per_hour_cents),
                f"{bet.hopper_coins:,}",
            ]
            for bet in bets
        ),
    )
    say()
    print_table(
        [f"Pays for {counted(top.coins, 'coin')}", "Coins", "Ways", "One in", "Share"], map(_pay_cells, top.pays)
    )
    say()
    print_table(
        ["After so many spins", "Nine in ten return"],
        ([f"{each.spins:,}", f"{each.low_percent:.1f}% to {each.high_percent:.1f}%"] for each in top.ranges),
    )
    if len(top.versions) > 1:
        versions = (
            f"{each} {percent:.2f}%{' (chosen)' if each == machine.version else ''}"
            for each, percent in top.versions.items()
        )
        say(f"\nVersions: {', '.join(versions)}.")
    if jackpot := machine.jackpot:
        say(
            f"The jackpot starts at {counted(jackpot.start, 'coin')}, takes {jackpot.share_percent:g}% of each coin "
            f"bet and stops at {jackpot.ceiling:,}.\nThe highest bet's return counts its start and its share."
        )


def print_notes() -> None:
    say(
        "\nA pay's share is the points that it adds to the return. Hopper is the coins that last 99 nights in 100, if"
        f"\n{BUSY_NIGHT.visitors_per_hour:g} visitors an hour play only that bet for {BUSY_NIGHT.hours:g} hours, with "
        f"about {BUSY_NIGHT.coins} coins each. Coins played go to the cash box."
    )


def _pay_cells(pay: PayOdds) -> list[str]:
    line = pay.line
    if pay.jackpot:
        line += ", the mean jackpot"
    elif pay.times > 1:
        line += f", wild ×{pay.times}"
    return [line, f"{pay.coins:,.0f}", f"{pay.ways:,}", f"{pay.one_in:,.1f}", f"{pay.share_percent:.4f}%"]
