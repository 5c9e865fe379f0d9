"""A view as plain text."""

from firmware.controller.view import Balances, Page, Table, View
from firmware.text import dollars, plural, signed_dollars
from firmware.words import Words


def page_lines(page: Page, words: Words) -> list[str]:
    scene = page.scene.describe(words) if page.scene else ()
    return [*scene, *page.lines, *(table_lines(page.table) if page.table else ())]


def balances_line(balances: Balances) -> str:
    bankk = "" if balances.bankk is None else f"Bankk® {dollars(balances.bankk)} · "
    return f"{bankk}Game {dollars(balances.game)} · {leave_words(balances)}"


def leave_words(balances: Balances) -> str:
    limit = f" ({words})" if (words := limit_words(balances)) else ""
    return f"Leave pays {plural(balances.leave_coins, 'coin')}{limit}"


def limit_words(balances: Balances) -> str:
    if balances.limit_coins is not None:
        return f"at most {balances.limit_coins:,}"
    return "Bankk® for fun" if balances.for_fun else ""


def screen_text(view: View) -> str:
    """Every word on the screen."""
    keys = " · ".join(f"{number} {key.label}" for number, key in enumerate(view.keys, 1) if key)
    lever = f"Lever: {view.lever.label}" if view.lever else ""
    visit = f"Visit: {view.session.minutes} min, {signed_dollars(view.session.net)}" if view.session else ""
    lines = (
        view.page.title,
        *page_lines(view.page, view.words),
        view.notice,
        visit,
        balances_line(view.balances),
        keys,
        lever,
    )
    return "\n".join(filter(None, lines))


def table_lines(table: Table) -> list[str]:
    if table.tiles:
        return [" ".join(row) for row in table.rows]
    rows = (table.headings, *table.rows) if table.headings else table.rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
