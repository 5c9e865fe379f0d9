"""The real cabinet."""

import logging
from contextlib import closing

from firmware.cli.options import ConfigOption, DataOption, SetOption, configure, real_books

SOLVE_SECONDS = 1800


def run(config: ConfigOption = None, overrides: SetOption = None, data: DataOption = None) -> None:
    """Run the real cabinet, on a Raspberry Pi."""
    from firmware.cli.run_cabinet import RealCabinet
    from firmware.cli.run_notify import Systemd
    from firmware.controller.start import check_returns
    from firmware.lab.client import LabClient
    from hal.drivers.pi import open_wires

    for package in ("firmware", "hal"):
        logging.getLogger(package).setLevel(logging.INFO)
    settings = configure(config, overrides)
    if settings.money.cash:
        Systemd().be_patient(SOLVE_SECONDS, "Working out the games' returns")
        with closing(LabClient(patient=True)) as lab:
            check_returns(settings, lab)
    RealCabinet(settings, data or real_books(), open_wires(settings)).run()
