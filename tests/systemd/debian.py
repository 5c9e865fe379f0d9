"""A throwaway Debian root that boots in a container, and passes for a Pi: a boot partition and a stand-in for lgpio."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

PACKAGES = "systemd,systemd-sysv,udev,dbus,ca-certificates,python3,python3-venv"
STOCK_BOOT_SETTINGS = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
# Every switch is open, but for that of the shut door.
LGPIO = """
import sys, threading, types
import gpiozero.pins.local

gpiozero.pins.local.get_pi_revision = lambda: 0xC04170
error = type("error", (Exception,), {})
RISING_EDGE, FALLING_EDGE, BOTH_EDGES, SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 1, 2, 3, 32, 64, 128
_notify_thread, _modes = threading.main_thread(), {}
gpiochip_open = lambda number: number
gpio_get_chip_info = lambda handle: [0, 54, "gpiochip0", "pinctrl-rp1"]
gpio_claim_input = lambda handle, gpio, flags=0: _modes.update({gpio: flags})
gpio_claim_output = lambda handle, gpio, level=0, flags=0: _modes.update({gpio: flags | 2})
gpio_get_mode = lambda handle, gpio: _modes[gpio]
gpio_read = lambda handle, gpio: int(gpio != 2)
callback = lambda *_: types.SimpleNamespace(cancel=lambda: None)
gpio_write = gpiochip_close = gpio_free = gpio_claim_alert = gpio_set_debounce_micros = lambda *_: None
"""
# A container has no console, screen or sound card, and a busy computer is slower than the watchdog allows.
NO_CONSOLE = """
[Service]
TTYPath=
StandardInput=null
ExecStartPre=
Environment=SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
WatchdogSec=120
TimeoutStartSec=600
"""


class Debian:
    """Commands run as its root. Only `folder` is changed."""

    def __init__(self, folder):
        self.folder = folder
        if ready_made := os.environ.get("DEBIAN_ROOT"):
            subprocess.run(["cp", "-a", ready_made, folder], check=True)
        else:
            subprocess.run(
                ["debootstrap", "--variant=minbase", f"--include={PACKAGES}", "bookworm", folder], check=True
            )
        self.write("boot/firmware/config.txt", STOCK_BOOT_SETTINGS)
        self.write("etc/systemd/system/moes.service.d/container.conf", NO_CONSOLE)
        self.write("usr/local/bin/udevadm", "#!/bin/sh\n")  # a container has no udev
        (folder / "usr/local/bin/udevadm").chmod(0o755)
        self.write("lgpio/usr/lib/python3/dist-packages/lgpio.py", LGPIO)
        control = "Package: python3-lgpio\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n"
        self.write("lgpio/DEBIAN/control", control)
        shutil.copy("/etc/ssl/certs/ca-certificates.crt", folder / "etc/ssl/host.crt")
        self.boot()
        self.run("dpkg-deb --build /lgpio /lgpio.deb && dpkg --install /lgpio.deb")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def boot(self):
        options = ["--boot", "--quiet", "--register=no", "--keep-unit", "--link-journal=no", "--console=passive"]
        self._container = subprocess.Popen(["systemd-nspawn", *options, "--directory", self.folder])
        wait_until(lambda: self._init() and self.run("systemctl is-active basic.target", check=False).returncode == 0)

    def wait_for_power_off(self):
        return self._container.wait(120)

    def power_off(self):
        self._container.send_signal(signal.SIGTERM)
        self.wait_for_power_off()

    def run(self, command, *, check=True):
        init = self._init()
        assert init, "the container is not running"
        environment = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "PIP_CERT": "/etc/ssl/host.crt"}
        enter = ["nsenter", "--target", init, "--all", "--root", "--wd", "bash", "-ec", command]
        done = subprocess.run(enter, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        print(f"$ {command}\n{done.stdout}")
        assert not (check and done.returncode)
        return done

    def _init(self):
        """The container's first process, once it is inside the root: no command may ever run on this computer's own."""
        pid = self._container.pid
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            with suppress(OSError):
                if Path(f"/proc/{child}/root").samefile(self.folder):
                    return child
        return None


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(2)
