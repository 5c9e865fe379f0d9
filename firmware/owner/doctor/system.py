"""The operating system: screen, sound, power, boot settings and the service."""

import re
from collections.abc import Iterator

from firmware.config.schema import Config
from firmware.owner.doctor.finding import Finding
from hal.drivers import host
from hal.drivers.registry import boot_lines
from hal.settings import HardwareSettings

_INSTALL = "On the cabinet, run 'sudo bash systemd/install.sh' and reboot."
_GRAPHICS = {"libdrm.so.2": "libdrm2", "libgbm.so.1": "libgbm1", "libEGL.so.1": "libegl1", "libGLESv2.so.2": "libgles2"}


def service_is_up() -> bool:
    """systemd keeps the unit's runtime folder only while it runs."""
    return (host.ROOT / "run/moes").exists()


def examine(settings: Config) -> Iterator[Finding]:
    if settings.screen.enabled:
        yield _screen()
    if re.search(r"(?m)^\s*\d", host.read("proc/asound/cards")):
        yield Finding("Sound", "ok", "There is a sound device.")
    else:
        yield Finding("Sound", "warning", "There is no sound device. Use HDMI speakers or a USB sound card.")
    if "1" in host.read("sys/class/hwmon/hwmon*/in0_lcrit_alarm"):
        yield Finding("Power", "problem", "The Pi's 5 V is too low. Give it a supply of its own, and a short cable.")
    if re.search(r"\b(overlayroot=tmpfs|boot=overlay)", host.read("proc/cmdline")):
        cure = "Turn it off in raspi-config, under Performance Options."
        yield Finding("Card", "problem", f"The overlay file system throws the books away at each reboot. {cure}")
    if boot_lines(settings):
        yield _boot(settings)
    yield _service()


def _screen() -> Finding:
    if "connected" not in host.read("sys/class/drm/card*-*/status").split():
        return Finding("Screen", "problem", "No screen is connected. Plug it in and switch it on.")
    if missing := [package for name, package in _GRAPHICS.items() if not any(host.ROOT.glob(f"usr/lib*/*/{name}"))]:
        return Finding("Screen", "problem", f"Graphics libraries are missing: sudo apt install {' '.join(missing)}")
    return Finding("Screen", "ok", "One is connected, and the graphics libraries are there.")


def _boot(settings: HardwareSettings) -> Finding:
    path = host.BOOT_SETTINGS
    if not (present := host.boot_settings()):
        return Finding("Boot settings", "problem", f"There is no /{path}: this is not Raspberry Pi OS. {_INSTALL}")
    if missing := [f"{line}, which {why}" for line, why in boot_lines(settings).items() if line not in present]:
        return Finding("Boot settings", "problem", f"/{path} lacks {'; and '.join(missing)}. {_INSTALL}")
    if host.reboot_is_due():
        return Finding("Boot settings", "problem", "They have changed since the Pi started. Run 'sudo reboot'.")
    return Finding("Boot settings", "ok", f"/{path} has {', '.join(boot_lines(settings))}.")


def _service() -> Finding:
    if not (host.ROOT / "etc/systemd/system/moes.service").exists():
        return Finding("Service", "problem", f"It is not installed. {_INSTALL}")
    if not (host.ROOT / "etc/systemd/system/multi-user.target.wants/moes.service").is_symlink():
        return Finding("Service", "problem", "It will not start with the computer. Run 'sudo systemctl enable moes'.")
    if service_is_up():
        return Finding("Service", "ok", "It is started. Its log: journalctl -u moes")
    return Finding("Service", "warning", "It is stopped. Start it with 'sudo systemctl start moes'.")
