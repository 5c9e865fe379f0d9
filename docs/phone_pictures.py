"""Draws the page's reel symbols from the screen's, and takes the manual's picture: python -m docs.phone_pictures"""

import shutil
from contextlib import closing
from datetime import datetime, timedelta
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from firmware.ui.games.reels import symbols as reels
from firmware.ui.games.slots import symbols as slots
from tests.support.phone import ScriptedCabinet, chromium, paired_page
from tests.support.visitor import ROOT, NoLab, Visitor

WIDTH, HEIGHT, GAP = 390, 780, 16


def draw_symbols():
    pygame.font.init()
    for name in (*slots._PICTURES, *reels._PICTURES):
        symbol = reels.symbol(1, name)
        picture = Image.frombytes("RGBA", symbol.get_size(), pygame.image.tobytes(symbol, "RGBA"))
        picture.resize((128, 128), Image.LANCZOS).save(ROOT / f"firmware/phone/static/symbols/{name}.webp", quality=80)


def play_a_month(folder):
    """Visitors who each play their coins on the slots for a while."""
    random = Random(3)
    with Visitor.arrive(folder, (), 3, NoLab()) as moes:
        moes("refill 3000")
        for days in range(30, -1, -1):
            moes.simulation.host.set_clock(datetime.now() - timedelta(days=days, hours=1))
            for _ in range(random.randint(3, 6)):
                moes("coin 20")
                for _ in range(random.randint(5, 30)):
                    if moes.game >= 500:
                        moes("pull")
                moes("choose leave")


def take_picture(folder):
    with closing(ScriptedCabinet(folder)) as cabinet, chromium(shutil.which("chromium")) as browser:
        page, shots = paired_page(browser, cabinet), []
        cabinet("coin 12;rig reels 2 2 4;pull;rig cards 10h 9s Ad 9c;game blackjack;pull;fault jam 9;choose leave")
        page.get_by_text("Unplug the hopper").wait_for()
        shots.append(page.screenshot())
        cabinet("attend")
        page.get_by_text("Unplug the hopper").wait_for(state="detached")
        page.goto("/takings")
        shots.append(page.screenshot())
        page.goto("/visits")
        page.locator("a.row").first.click()
        shots.append(page.screenshot())
        page.goto("/settings/reels.machines.snacks")
        page.locator("select[name$=version]").select_option("tight")
        page.get_by_role("button", name="See the effect").click()
        shots.append(page.screenshot())
    picture = Image.new("RGB", (len(shots) * (WIDTH + GAP) - GAP, HEIGHT), "white")
    for index, shot in enumerate(shots):
        picture.paste(Image.open(BytesIO(shot)), (index * (WIDTH + GAP), 0))
    picture.save(ROOT / "docs/images/phone.jpg", quality=85)


if __name__ == "__main__":
    draw_symbols()
    with TemporaryDirectory() as temporary:
        play_a_month(Path(temporary))
        take_picture(Path(temporary))
