"""A view as plain text."""

from firmware.controller.view import Balances, Page, Table, View
from firmware.money.records import Mode
from firmware.words import Words


def screen_text(view: View) -> str:
    """Returns every word on the screen."""
    words = view.words
    lines = [view.page.title, *page_lines(view.page, words), view.notice]
    if view.session:
        minutes, net = words.number(view.session.minutes), words.signed_money(view.session.net)
        lines.append(words.say("Visit: {minutes} min, {net}", minutes=minutes, net=net))
    lines.append(" · ".join(meter_readings(view.balances, words)))
    lines.append(" · ".join(f"{number} {key.label}" for number, key in enumerate(view.keys, 1) if key))
    if view.lever:
        lines.append(words.say("Lever: {label}", label=view.lever.label))
    return "\n".join(filter(None, lines))


def page_lines(page: Page, words: Words) -> list[str]:
    scene = page.scene.describe(words) if page.scene else ()
    return [*scene, *page.lines, *(table_lines(page.table) if page.table else ())]


def table_lines(table: Table) -> list[str]:
    if table.tiles:
        return [" ".join(row) for row in table.rows]
    rows = (table.headings, *table.rows) if table.headings else table.rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def meter_readings(balances: Balances, words: Words) -> list[str]:
    """Returns the kind of play, and what each meter says."""
    if not balances.known:
        return []
    amount = words.money(balances.game)
    if balances.mode is not Mode.FREE:
        readings = [words.say("Coin play")] if balances.mode else []
        readings.append(words.say("Credit {amount}", amount=amount))
        return [*readings, leave_pays(balances, words)] if balances.game else readings
    if balances.rounds_left is not None:
        rounds = words.plural("{n} round left", "{n} rounds left", balances.rounds_left)
        return [words.say("Tournament"), words.say("Play money {amount}", amount=amount), rounds]
    readings = [words.say("Free play"), words.say("Play money {amount}", amount=amount), _prize(balances, words)]
    if balances.waiting:
        readings.append(words.say("Coins in {amount}", amount=words.money(balances.waiting)))
    if balances.bankk is not None:
        readings.append(f"Bankk® {words.money(balances.bankk)}")
    return readings


def leave_pays(balances: Balances, words: Words) -> str:
    return words.plural("Leave pays {n} coin", "Leave pays {n} coins", balances.leave_coins)


def _prize(balances: Balances, words: Words) -> str:
    if balances.for_fun:
        return words.say("No prize: just for fun")
    prize = words.coins(balances.prize_coins)
    if balances.limit_coins is None:
        return words.say("Prize {coins}", coins=prize)
    return words.say("Prize {coins} (at most {limit})", coins=prize, limit=words.number(balances.limit_coins))
