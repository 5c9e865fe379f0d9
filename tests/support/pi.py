"""`moes run` without a Pi: its own main loop on the virtual cabinet, and a stand-in for lgpio."""

import socket
import sys
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware.controller.settings import load_config
from firmware.runtime.real import RealCabinet
from hal.drivers import host
from hal.drivers.clock import start_task
from sim.cabinet import VirtualCabinet
from sim.clock import Timers
from tests.support.visitor import NoLab

MOTOR = ("hopper.driver=motor", "acceptor.driver=pulse")
PI_5 = 0xC04170


class VirtualTime(Timers):
    alive = True

    def __init__(self, clock):
        super().__init__(clock)
        self.woken, self.sleeps = False, 0

    def sleep(self, seconds):
        until = self.now() + seconds
        assert until < 600, "the cabinet never stopped"
        self.sleeps += 1
        while not self.woken and self._clock.step(until):
            pass
        self.woken = False

    def wake(self):
        self.woken = True

    def close(self):
        self.cancel_all()


class Bench:
    """A person's actions are a generator that yields the seconds to wait. The cabinet is stopped at their end."""

    def __init__(self, data, *settings):
        self.data, self.config = data, load_config(None, settings)
        self.cabinet = VirtualCabinet(self.config)
        self.views, self.edges_alive = [], True

    def run(self, actions=(), *, pins=None, odds_check=None, **options):
        def person():
            yield 1.5
            yield from actions
            self.real.stop()

        self.time = VirtualTime(self.cabinet.clock)
        wires = replace(self.cabinet.wires, pins=pins or self.cabinet.header, edges_alive=lambda: self.edges_alive)
        options = {"open_monitor": None, "on_view": self.views.append, "advisor": NoLab()} | options
        self.real = RealCabinet(self.config, self.data, wires, clock=self.time, **options)
        start_task(self.time, person())
        self.real.run(odds_check)

    @property
    def view(self):
        return self.views[-1]

    @property
    def words(self):
        return " ".join(self.view.page.lines)

    def press(self, option):
        self.cabinet.buttons[[key and key.id for key in self.view.keys].index(option)].tap()
        yield 0.3

    def clear_tilt(self):
        self.cabinet.key.tap()
        yield 0.3
        if self.view.state == "service.first-day":
            yield from self.press("exit")
        yield from self.press("resume")
        yield 0.5

    def insert(self, coins):
        for _ in range(coins):
            assert self.cabinet.insert_coin()
            yield 0.6

    def start_paying(self, coins):
        """Returns with the third coin just out."""
        yield from self.clear_tilt()
        yield from self.insert(coins)
        yield from self.press("leave")
        while self.cabinet.bowl.tray < 3:
            yield 0.05
        assert self.cabinet.hopper.running


class Listener:
    """Plays systemd's part on a datagram socket of its own."""

    def __init__(self, line):
        self._line, self._heard = line, []

    @property
    def heard(self):
        with suppress(BlockingIOError):
            while True:
                self._heard += self._line.recv(4096).decode().splitlines()
        return self._heard


@contextmanager
def listening(monkeypatch, *, abstract=False):
    if sys.platform != "linux":
        pytest.skip("systemd's socket needs Linux")
    # A socket's name must be short, and pytest's folders are not.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        name = str(Path(folder, "notify"))
        line.bind("\0" * abstract + name)
        line.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" * abstract + name)
        yield Listener(line)


class FakeLgpio:
    """The calls that gpiozero and our drivers make, on a virtual header. As in a Pi, a level outlasts its program."""

    error = type("error", (Exception,), {})
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, cabinet):
        self._cabinet, self._modes, self._listeners = cabinet, {}, []
        self.chips = {0: "pinctrl-rp1"}
        self.busy = set()
        self._notify_thread = SimpleNamespace(is_alive=lambda: True)

    def gpiochip_open(self, number):
        if number not in self.chips:
            raise self.error("can not open gpiochip")
        return number

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.chips[handle]]

    def gpio_claim_input(self, handle, gpio, flags=0):
        pulls = {self.SET_PULL_UP: "up", self.SET_PULL_DOWN: "down"}
        self._claim(handle, gpio, flags).input_with_pull(pulls.get(flags, "floating"))

    def gpio_claim_output(self, handle, gpio, level=0, flags=0):
        self._claim(handle, gpio, flags | 2).output_with_state(level)

    def gpio_get_mode(self, _handle, gpio):
        return self._modes[gpio]

    def gpio_read(self, _handle, gpio):
        return int(self._cabinet.header.pin(gpio).state)

    def gpio_write(self, _handle, gpio, level):
        self._cabinet.header.pin(gpio).state = level

    def callback(self, handle, gpio, _edges, func):
        class Listening:
            def hear(self, seconds, level):
                func(handle, gpio, level, int(seconds * 1e9))

        self._listeners.append(Listening())
        self._cabinet.header.pin(gpio).when_changed = self._listeners[-1].hear

    def _accept(self, *_):
        pass

    gpiochip_close = gpio_free = gpio_claim_alert = gpio_set_debounce_micros = _accept

    def _claim(self, handle, gpio, mode):
        assert self.chips[handle].startswith("pinctrl"), "a pin of the wrong chip"
        if gpio in self.busy:
            raise self.error("GPIO busy")
        self._modes[gpio] = mode
        return self._cabinet.header.pin(gpio)


def write_system_file(name, text):
    """Under the folder that stands for the root."""
    assert Path("/") != host.ROOT
    (host.ROOT / name).parent.mkdir(parents=True, exist_ok=True)
    (host.ROOT / name).write_text(text)


def pretend_to_be_a_pi(monkeypatch, folder, cabinet):
    """Returns the lgpio that gpiozero's own LGPIOFactory will now use. `folder` stands for / and /dev."""
    from gpiozero.pins import local

    lgpio = FakeLgpio(cabinet)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr("gpiozero.pins.lgpio.lgpio", lgpio)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.setattr(local.LocalPiFactory, "pins", {})
    monkeypatch.setattr(local.LocalPiFactory, "_reservations", type(local.LocalPiFactory._reservations)(list))
    monkeypatch.setattr(host, "DEV", folder)
    folder.mkdir(exist_ok=True)
    (folder / "spidev0.0").touch()
    monkeypatch.setattr(host, "ROOT", folder)
    write_system_file(host.BOOT_SETTINGS, "dtparam=spi=on\ncore_freq_fixed=1\n")
    return lgpio
