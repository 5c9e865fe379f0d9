"""The operating system: screen, sound, power, boot settings and the service."""

import os
import re
from collections.abc import Iterator

from firmware.config.schema import Config
from firmware.errors import UsageError
from firmware.owner.doctor.finding import Finding
from firmware.ui.screen_size import suits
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
        yield _screen(settings.screen.size)
    yield _sound(settings.sound.device)
    if "1" in host.read("sys/class/hwmon/hwmon*/in0_lcrit_alarm"):
        yield Finding("Power", "problem", "The Pi's 5 V is too low. Give it a supply of its own, and a short cable.")
    if re.search(r"\b(overlayroot=tmpfs|boot=overlay)", host.read("proc/cmdline")):
        cure = "Turn it off in raspi-config, under Performance Options."
        yield Finding("Card", "problem", f"The overlay file system throws the books away at each reboot. {cure}")
    if boot_lines(settings):
        yield _boot(settings)
    yield _service()
    yield _journal()


def _screen(size: tuple[int, int]) -> Finding:
    if "connected" not in host.read("sys/class/drm/card*-*/status").split():
        return Finding("Screen", "problem", "No screen is connected. Plug it in and switch it on.")
    if missing := [package for name, package in _GRAPHICS.items() if not any(host.ROOT.glob(f"usr/lib*/*/{name}"))]:
        return Finding("Screen", "problem", f"Graphics libraries are missing: sudo apt install {' '.join(missing)}")
    if (pixels := host.screen_size()) and not suits(size, pixels):
        found = f"It has {pixels[0]}x{pixels[1]} pixels, and screen.size is {size[0]}x{size[1]}"
        return Finding("Screen", "warning", f"{found}, so the picture is shrunk or has borders. Run the set-up.")
    return Finding("Screen", "ok", "One is connected, and the graphics libraries are there.")


def _sound(device: str) -> Finding:
    """Opens the card as the service does: one that is listed may still refuse."""
    import firmware.ui.lean_pygame  # noqa: F401

    # isort: split
    import pygame

    from firmware.ui.sound_cards import cards_for, open_mixer

    os.environ["SDL_AUDIODRIVER"] = "alsa"
    try:
        cards = cards_for(device)
        card = next((card for card in cards if card.is_playing), None) or open_mixer(cards)
    except UsageError as error:
        return Finding("Sound", "problem", str(error))
    except OSError as error:
        cure = "Use a screen with speakers that is switched on, or a USB sound card."
        return Finding("Sound", "problem" if device else "warning", f"The cabinet will be silent: {error}. {cure}")
    finally:
        pygame.mixer.quit()
    return Finding("Sound", "ok", f"It plays on {card.name}.")


def _journal() -> Finding:
    if any(host.ROOT.glob("var/log/journal/*/system.journal")):
        return Finding("Log", "ok", "It outlasts a reboot.")
    return Finding("Log", "warning", f"It is lost at each reboot, so no fault could be explained. {_INSTALL}")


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
    if "\nPrivateNetwork=yes" in host.read("etc/systemd/system/moes.service"):
        return Finding("Service", "warning", f"Its old unit misses a keyboard plugged in later. {_INSTALL}")
    if service_is_up():
        return Finding("Service", "ok", "It is started. Its log: journalctl -u moes")
    return Finding("Service", "warning", "It is stopped. Start it with 'sudo systemctl start moes'.")
