"""The page's process. Its options are for the service and the simulator, which start it."""

import argparse
import logging
import os
import signal
import sys
import threading
import time
from pathlib import Path

from firmware.phone.alerts.alerter import Alerter
from firmware.phone.link import Link
from firmware.phone.server import Server

POLL_SECONDS, ALERT_SECONDS = 0.25, 1.0


def main() -> None:
    parser = argparse.ArgumentParser(description="Serves the owner's page, and sends his alerts.")
    parser.add_argument("--socket", default="/run/moes/phone.sock", help="the cabinet's socket")
    parser.add_argument("--folder", default="/var/lib/moes-phone", type=Path, help="where waiting alerts are kept")
    parser.add_argument("--simulated", action="store_true", help="serve on loopback, until standard input ends")
    options = parser.parse_args()
    logging.basicConfig(format="moes phone: %(message)s")
    options.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    stopping = threading.Event()
    link = Link(options.socket, options.folder)
    alerter = Alerter(link, options.folder, time.monotonic)
    server = Server(link, alerter, loopback=options.simulated)

    def keep_alerting() -> None:
        while not stopping.wait(ALERT_SECONDS):
            alerter.step()
        link.poll()
        alerter.step()

    def await_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        stopping.set()

    if options.simulated:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the simulator, which then ends our input
        threading.Thread(target=await_end_of_input, daemon=True).start()
    alerts = threading.Thread(target=keep_alerting, daemon=True)
    alerts.start()
    # Should the alerts' thread die, the process ends, and systemd starts it again.
    while alerts.is_alive():
        link.poll()
        link.greeting = server.follow(link.access)
        alerts.join(POLL_SECONDS)
    sys.exit(0 if stopping.is_set() else 1)


if __name__ == "__main__":
    main()
