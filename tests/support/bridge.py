"""Puts a virtual cabinet's ccTalk devices behind a real pseudo-terminal, in real time."""

import os
import select
import threading
import time
import tty


class Bridge:
    def __init__(self, cabinet, link):
        self.cabinet, self.link = cabinet, link
        self.lock = threading.Lock()
        self._port, self._closing = cabinet.wire.open(), False
        self._plug_in()
        self._thread = threading.Thread(target=self._pump, daemon=True)
        self._thread.start()

    def replug(self):
        """The adapter comes back under another name, and the stable link is pointed at it."""
        with self.lock:
            old = self._ends
            self._plug_in()
            self._port.received = b""
            for end in old:
                os.close(end)

    def close(self):
        self._closing = True
        self._thread.join()
        for end in self._ends:
            os.close(end)

    def _plug_in(self):
        # Our own copy of the host's end keeps the line up while no host has it open.
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        os.set_blocking(self._ends[0], False)
        self.link.unlink(missing_ok=True)
        self.link.symlink_to(os.ttyname(self._ends[1]))

    def _pump(self):
        last = time.monotonic()
        while not self._closing:
            with self.lock:
                readable = select.select([self._ends[0]], [], [], 0)[0]
                now = time.monotonic()
                self.cabinet.clock.advance(now - last)
                last = now
                if readable:
                    self._port.write(os.read(self._ends[0], 1024))
                if answer := self._port.read(1024):
                    os.write(self._ends[0], answer)
            select.select([], [], [], 0.002)
