"""A view as a numbered text menu."""

from firmware.controller.view import View
from firmware.ui.words import balances_line, page_lines


def page_text(view: View) -> str:
    """A prompt's page is a dial for the buttons, so the menu speaks for it."""
    return "\n".join((f"\n== {view.page.title} ==", *(() if view.question else page_lines(view.page, view.words))))


def menu_text(view: View) -> str:
    """What can be typed now."""
    lines = [f"! {view.notice}"] if view.notice else []
    if view.question:
        return "\n".join((*lines, *view.question))
    lines.append(balances_line(view.balances))
    answers = [*enumerate(view.keys, 1), ("P", view.lever)]
    for answer, key in answers:
        if key:
            label = f"Pull the lever ({key.label})" if answer == "P" else key.label
            lines.append(f"  {answer} {label}{'' if key.lit else '  (not now)'}")
    return "\n".join(lines)
