"""A forecast of the owner's nights, in words."""

from firmware.lab.offers import House
from firmware.lab.show import counted
from firmware.lab.visits import coin_percent
from firmware.money.forecast import Forecast
from firmware.output.terminal import print_table, say


def print_forecast(found: Forecast) -> None:
    spread, hopper = found.takings_percentiles, counted(found.habits.hopper, "coin")
    rows = [
        ("Visits, and coins put in", f"{found.visits:,.0f}, and {found.coins_in:,.0f}"),
        ("The house keeps, on average", f"{found.takings_coins:+z,.0f} coins"),
        ("Half of all nights", f"{spread[25]:+,} to {spread[75]:+,}"),
        ("Nine nights in ten", f"{spread[5]:+,} to {spread[95]:+,}"),
        ("The house loses", f"{found.house_loses_percent:.1f}% of nights"),
        ("One night in 100 loses at least", counted(found.bad_night_coins, "coin")),
        ("Free play costs, within those figures", counted(round(found.free_play_coins), "coin")),
    ]
    if found.hopper_needed_coins:
        rows += [
            (f"A hopper of {hopper} runs dry", f"{found.runs_dry_percent:.1f}% of nights"),
            ("A hopper that lasts 99 nights in 100", counted(found.hopper_needed_coins, "coin")),
        ]
    rows.append(("Hand pays, on average", f"{found.hand_pays:.2f}"))
    print_table([f"A night of {found.habits.hours:g} hours", f"From {counted(found.nights, 'night')}"], rows)


def print_assumptions(found: Forecast, house: House) -> None:
    habits, offer = found.habits, house.usual
    share = coin_percent(offer, habits)
    lines = [f"{habits.visitors_per_hour:g} visitors come in an hour, and wait their turn (--visitors-per-hour)."]
    if share > 0:
        lines.append(
            f"{share:g}% put in about {counted(habits.coins, 'coin')} (--coin-share, --coins). "
            f"They can play: {', '.join(offer.coin_play)}."
        )
    if share < 100 and offer.free_play:
        lines.append(f"{100 - share:g}% play free with all of the Bankk, and stop if they reach the prize cap.")
        lines.append("The pool is full at the start.")
    lines += [
        "Each picks any game, and any bet up to a quarter of their money, and plays it well.",
        f"Each leaves after about {counted(habits.rounds, 'round')} (--rounds), or sooner if the money runs out.",
    ]
    if house.happy_hour:
        lines.append(f"The night begins with its happy hour of {counted(house.happy_minutes, 'minute')}.")
    if house.has_hopper:
        lines.append("Coins go to the cash box. Nobody refills the hopper (--hopper): once it is dry, you pay by hand.")
    say("\nIt assumes:" + "".join(f"\n  {line}" for line in lines))
