"""The computer that the cabinet runs on: its device files, its screen, its consoles and its boot settings."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from hal.interfaces import HardwareError

ROOT = Path("/")
DEV = Path("/dev")
BOOT_SETTINGS = "boot/firmware/config.txt"
REBOOT_MARK = "run/moes-reboot-needed"  # the installer leaves it when it changes the boot settings
FRONT_CONSOLE = Path("/sys/class/tty/tty0/active")
_VT_ACTIVATE = 0x5606
STOP_THE_SERVICE = "If the cabinet is already running, stop it with 'sudo systemctl stop moes'."


def read(pattern: str) -> str:
    """The text of every system file that matches, or nothing where they cannot be read."""
    try:
        return "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in sorted(ROOT.glob(pattern)))
    except OSError:
        return ""


def boot_settings() -> set[str]:
    """The lines of the Pi's boot settings that apply to every model."""
    lines, applies = set(), True
    for line in read(BOOT_SETTINGS).splitlines():
        line = line.partition("#")[0].strip()
        if line.startswith("["):
            applies = line == "[all]"
        elif applies:
            lines.add(line)
    return lines


def reboot_is_due() -> bool:
    """Whether the boot settings have changed since the computer started."""
    return (ROOT / REBOOT_MARK).exists()


def screen_size() -> tuple[int, int] | None:
    """The pixels of the first connected screen, which lists its best mode first."""
    mode = re.search(r"(\d+)x(\d+)", read("sys/class/drm/card*-*/modes"))
    return (int(mode[1]), int(mode[2])) if mode else None


def check_access(device: Path, group: str) -> None:
    if not os.access(device, os.R_OK | os.W_OK):
        raise HardwareError(f"This user may not open {device}. {join_group(group)}")


def another_console_in_front() -> bool:
    """Whether we run on one of Linux's consoles, and someone has switched the screen and the keyboard to another."""
    try:
        own = re.fullmatch(r"/dev/(tty\d+)", os.readlink("/proc/self/fd/0"))
        return own is not None and own[1] != FRONT_CONSOLE.read_text(encoding="ascii").strip()
    except OSError:
        return False


def switch_console(number: int) -> None:
    """Linux allows it to a program that runs on a console. Anywhere else nothing happens."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.ioctl(0, _VT_ACTIVATE, number)


def join_group(group: str) -> str:
    return f"Use sudo, or run 'sudo adduser $USER {group}' and log in again."
