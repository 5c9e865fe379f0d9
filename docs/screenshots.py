"""Makes the pictures in docs/images by playing the simulated cabinet: python docs/screenshots.py"""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from firmware.controller.settings import load_config
from firmware.lab.client import LabClient
from firmware.runtime.simulated import open_simulation
from firmware.runtime.window import Picture, controls_for, save_shot
from firmware.script.player import Player
from firmware.ui.screen.screen import Screen
from sim.window.plan import window_for

IMAGES = Path(__file__).parent / "images"
FUNDED = "rig bankk 640; choose check; choose transfer; enter 100;"
WIDE, UPRIGHT = (768, 432), (324, 576)
# Each picture: the steps that lead to it, and the seconds that then pass.
SCREENS = {
    "free-play": (FUNDED + "rig reels 4 4 4; pull", 9),
    "games": (FUNDED + "choose games", 0),
    "tenzi": (FUNDED + "game tenzi name=AMY; rig dice 5 2 5 6 1 5 3 5 2 4  1 5 3 5 6 2; pull; pull", 9),
    "blackjack": (FUNDED + "game blackjack bet=10; rig cards As 6c Kh Kd; pull", 1.7),
    "poker": ("coin 9; game poker coins=2; rig cards Ah Kh 4s Jh Qh; pull; choose hold-1; choose hold-2", 0),
    "reels": ("coin 9; game reels machine=moon coins=3; rig line moon star star; pull", 9),
    "jackpot": ("coin 9; game reels machine=moon coins=3; rig line moon moon moon; pull", 6.6),
    "leave": (FUNDED + "rig reels 4 4 4; pull; choose leave", 0),
    "first-day": ("key; choose first-day; choose en" + "; choose next" * 3, 0),
    "service": ("refill 300; coin 12; rig reels 1 2 3 1 2 3; pull; pull; choose leave; key", 0),
}


@contextmanager
def played(steps, *settings):
    with (
        TemporaryDirectory() as folder,
        closing(LabClient(blocking=True)) as lab,
        open_simulation(load_config(None, settings), Path(folder), 1, lab) as simulation,
    ):
        simulation.rest()
        Player(simulation, print, save_shot).play(steps.replace(";", "\n"))
        yield simulation


def as_image(surface):
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def drawn(name, size):
    steps, seconds = SCREENS[name]
    with played(steps, *(["money.top_prize=none"] if "moon" in steps else [])) as simulation:
        screen = Screen(size)
        screen.draw(simulation.view, simulation.now + seconds, settled=True)
        return as_image(screen.surface)


def screens():
    for name in SCREENS:
        drawn(name, WIDE).save(IMAGES / f"{name}.jpg", quality=72, optimize=True)
    pitch = UPRIGHT[0] + 12
    row = Image.new("RGB", (3 * pitch - 12, UPRIGHT[1]), "white")
    for at, name in enumerate(("reels", "blackjack", "games")):
        row.paste(drawn(name, UPRIGHT), (at * pitch, 0))
    row.save(IMAGES / "upright.jpg", quality=72, optimize=True)


def cabinet():
    """One spin as a film, and the height of its celebration as a still."""
    rate, frames = 12, []
    with played("rig reels 2 2 1;" + FUNDED + "pull; wait 3; rig reels 4 4 4") as simulation:
        picture = Picture(
            pygame.Surface(window_for(simulation.config.screen.picture_size)), simulation, controls_for(simulation)
        )
        for tick in range(13 * rate // 2):
            if tick == rate // 2:
                simulation.cabinet.lever.tap()
            simulation.run_for(1 / rate)
            picture.draw()
            image = as_image(picture.surface)
            frames.append(image.resize((560, 343), Image.Resampling.LANCZOS))
            if tick == 5 * rate:
                image.resize((1260, 772), Image.Resampling.LANCZOS).save(IMAGES / "cabinet.jpg", quality=75)
    frames[0].save(IMAGES / "spin.webp", save_all=True, append_images=frames[1:], duration=1000 // rate, quality=40)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    screens()
    cabinet()
