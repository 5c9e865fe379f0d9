"""The web server, which listens only while the owner has the page turned on."""

import os
import socket
import subprocess
import threading
from typing import TYPE_CHECKING

from cachetools.func import ttl_cache

from firmware.phone.alerts.alerter import Alerter
from firmware.phone.link import Link
from firmware.phone.protocol import Access, Poll

if TYPE_CHECKING:
    import uvicorn

MOST_CONNECTIONS = 400
LOOPBACK = "127.0.0.1"


class Server:
    """Starts, stops and moves uvicorn as the settings change."""

    def __init__(self, link: Link, alerter: Alerter, *, loopback: bool) -> None:
        self._link, self._alerter, self._loopback = link, alerter, loopback
        self._running: tuple[uvicorn.Server, threading.Thread] | None = None
        self._settings: object = None

    def follow(self, access: Access) -> Poll:
        """Brings the server into line with the settings, and gives its address or its trouble."""
        settings = access.enabled, access.port, access.certificate, access.key
        if self._running and (settings != self._settings or not self._running[1].is_alive()):
            self._running[0].should_exit = True
            self._running[1].join()
            self._running = None
        self._settings = settings
        if not access.enabled:
            return Poll("", "")
        if not self._running and (trouble := self._start(access)):
            return Poll("", trouble)
        host = LOOPBACK if self._loopback else _own_address()
        if not host:
            return Poll("", "no-network")
        return Poll(f"{'https' if access.certificate else 'http'}://{host}:{access.port}", "")

    def _start(self, access: Access) -> str:
        # Most cabinets never turn the page on, and should not pay for its memory.
        import uvicorn

        from firmware.phone.app import make_app

        config = uvicorn.Config(
            make_app(self._link, self._alerter),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,  # it would hold the pairing link
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
            ssl_certfile=access.certificate or None,
            ssl_keyfile=access.key if access.certificate and access.key else None,
        )
        try:
            config.load()
        except OSError:
            return "certificate"
        try:
            listener = socket.create_server((LOOPBACK if self._loopback else "", access.port))
        except OSError:
            return "port"
        # asyncio leaves Nagle's algorithm on for a socket that it did not make, which costs each page 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(config)
        self._running = server, threading.Thread(target=server.run, args=([listener],), daemon=True)
        self._running[1].start()
        return ""


@ttl_cache(ttl=20)
def _own_address() -> str:
    """This computer's first IPv4 address on a network, or "" if it has none."""
    addresses = subprocess.run(["hostname", "-I"], capture_output=True, env={"PATH": os.defpath}, text=True).stdout
    return next((address for address in addresses.split() if "." in address), "")
