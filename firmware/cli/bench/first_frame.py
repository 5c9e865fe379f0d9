"""`python -m firmware.cli.bench.first_frame sim` is `moes sim`, ended as soon as it has shown one frame."""

import os

from firmware.cli import window
from firmware.cli.main import main
from firmware.script.stage import Stage


def _one_frame(stage: Stage) -> None:
    window.Window(stage).frame(0)
    os._exit(0)


if __name__ == "__main__":
    window.play_in_window = _one_frame
    main()
