"""Writes the three recipes' plans, their pictures and the bar's card: python docs/plans.py. It needs Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from firmware.cli.init import PRESETS
from firmware.controller.settings import load_config
from firmware.output.card import card_page
from firmware.owner.wiring.plans import plans_page

DOCS = Path(__file__).parent
COLUMNS = {"no-soldering": 2, "bare": 3, "full": 3}
COLUMN_PIXELS = 720


def main():
    (DOCS / "plans").mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.set_content(card_page(load_config()))
        page.pdf(path=DOCS / "plans" / "card.pdf", format="A4")
        for name, settings in PRESETS.items():
            page = browser.new_page(viewport={"width": COLUMNS[name] * COLUMN_PIXELS, "height": 400})
            page.set_content(plans_page(load_config(None, settings)))
            page.pdf(path=DOCS / "plans" / f"{name}.pdf", format="A4")
            page.add_style_tag(content=f"body {{ columns: {COLUMNS[name]}; gap: 40px; max-width: none; margin: 20px }}")
            page.screenshot(path=DOCS / "images" / f"plans-{name}.png", full_page=True)


if __name__ == "__main__":
    main()
