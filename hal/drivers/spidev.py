"""The kernel's SPI device, written to as a file.

lgpio keeps Python's lock through a transfer, which would hold up the coin devices for some 8 ms with each WS2812 frame.
"""

import struct
import sys
from typing import Protocol

from hal.drivers import host

_SET_MODE, _SET_HERTZ = 0x40016B01, 0x40046B04  # SPI_IOC_WR_MODE and SPI_IOC_WR_MAX_SPEED_HZ


class Spi(Protocol):
    """One open device on the first SPI bus."""

    def write(self, data: bytes, /) -> object:
        """Sends the bytes as one transfer."""

    def close(self) -> None: ...


def open_spi(device: int, hertz: int) -> Spi:
    """Opens a device in SPI mode 0, or raises OSError."""
    file = (host.DEV / f"spidev0.{device}").open("r+b", buffering=0)
    if sys.platform == "linux":
        import fcntl

        try:
            fcntl.ioctl(file, _SET_MODE, struct.pack("B", 0))
            fcntl.ioctl(file, _SET_HERTZ, struct.pack("I", hertz))
        except OSError:
            file.close()
            raise
    return file
