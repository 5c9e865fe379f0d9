"""Sends through Apprise, in a process that ends afterwards: Apprise is as large as the whole page."""

import logging
import subprocess
import sys
from urllib.parse import urlsplit

import msgspec

PATIENCE = 45


def send(url: str, title: str, body: str) -> bool:
    """Says whether the message got through."""
    return _run([url, title, body])


def is_address(url: str) -> bool:
    """Says whether Apprise can read it. Nothing is sent."""
    return _run([url])


def service_of(url: str) -> str:
    """The only part of an address that is no secret. Even its host can be a token or a topic."""
    return urlsplit(url.partition("://")[0] + ":").scheme


def _run(job: list[str]) -> bool:
    # Any user can read a command line, and Apprise's own messages quote the address.
    command = [sys.executable, "-m", __name__]
    try:
        ended = subprocess.run(command, input=msgspec.json.encode(job), capture_output=True, timeout=PATIENCE)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return ended.returncode == 0


def _main() -> bool:
    import apprise

    logging.disable()
    url, *message = msgspec.json.decode(sys.stdin.buffer.read(), type=list[str])
    service = apprise.Apprise.instantiate(url, asset=apprise.AppriseAsset(image_url_mask="", image_url_logo=""))
    if service is None or not message:
        return service is not None
    return bool(apprise.Apprise(service).notify(title=message[0], body=message[1], body_format="text"))


if __name__ == "__main__":
    sys.exit(0 if _main() else 1)
