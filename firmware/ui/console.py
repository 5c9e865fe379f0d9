"""A view as a numbered text menu."""

from firmware.controller.view import View
from firmware.ui.words import meter_readings, page_lines


def page_text(view: View) -> str:
    """Returns the page. That of a prompt is a dial for the buttons, so only its title is given."""
    lines = [] if view.question else page_lines(view.page, view.words)
    return "\n".join((f"\n== {view.page.title} ==", *lines))


def menu_text(view: View) -> str:
    """Returns what can be typed now."""
    words = view.words
    lines = [f"! {view.notice}"] if view.notice else []
    if view.question:
        return "\n".join((*lines, *view.question))
    lines.append(" · ".join(meter_readings(view.balances, words)))
    for answer, key in (*enumerate(view.keys, 1), ("P", view.lever)):
        if key:
            label = words.say("Pull the lever ({label})", label=key.label) if answer == "P" else key.label
            if not key.lit:
                label = words.say("{label}  (not now)", label=label)
            lines.append(f"  {answer} {label}")
    return "\n".join(lines)
