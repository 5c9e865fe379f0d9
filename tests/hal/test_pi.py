"""Opening the Pi's wires, through gpiozero's own lgpio factory."""

import os
import subprocess
import sys

import pytest

from firmware.controller.settings import load_config
from hal.drivers import host, pi
from hal.drivers.registry import boot_lines, connect
from hal.drivers.spidev import open_spi
from hal.interfaces import HardwareError
from tests.support.pi import MOTOR, Bench, pretend_to_be_a_pi, write_system_file
from tests.support.platforms import linux_only, posix_only
from tests.support.visitor import ROOT, run_moes


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "books", *MOTOR)


@pytest.fixture
def lgpio(monkeypatch, tmp_path, bench):
    return pretend_to_be_a_pi(monkeypatch, tmp_path / "dev", bench.cabinet)


@pytest.mark.parametrize(
    ("number", "label"), [(0, "pinctrl-bcm2711"), (0, "pinctrl-rp1"), (4, "pinctrl-rp1"), (15, "pinctrl-rp1")]
)
def test_the_header_is_found_by_its_label(lgpio, bench, number, label):
    lgpio.chips = dict.fromkeys((0, 4, 10), "gpio-brcmstb@107d508500") | {number: label}
    assert pi.open_wires(bench.config).pins.chip == number


def test_a_whole_payout_runs_through_the_lgpio_factory(lgpio, bench):
    def visit():
        yield from bench.start_paying(5)
        yield 2
        assert any(map(any, bench.cabinet.leds.lit(2)))

    bench.run(visit(), pins=pi.open_wires(bench.config).pins)
    assert bench.cabinet.bowl.tray == 5


def test_a_motor_left_running_is_stopped_even_if_another_pin_is_busy(lgpio, bench):
    lgpio.gpio_claim_output(0, 17, 1)
    lgpio.busy = {4}
    with pytest.raises(HardwareError, match=r"GPIO 4 \(pins.lever\).*GPIO busy.*systemctl stop moes"):
        pi.open_wires(bench.config)
    assert not bench.cabinet.hopper.running


def test_no_header_chip(lgpio, bench):
    lgpio.chips = {0: "INT34C5:00"}
    with pytest.raises(HardwareError, match=r"No GPIO chip.*moes sim"):
        pi.open_wires(bench.config)


@pytest.mark.parametrize(("device", "group"), [("gpiochip0", "gpio"), ("spidev0.0", "spi")])
def test_a_device_without_permission_names_its_group(lgpio, bench, monkeypatch, device, group):
    (host.DEV / device).touch()
    if group == "gpio":
        lgpio.chips = {}
    monkeypatch.setattr(os, "access", lambda path, _mode: path.name != device)
    with pytest.raises(HardwareError, match=rf"may not open .*{device}.*adduser \$USER {group}"):
        pi.open_wires(bench.config)


def test_spi_that_is_off_matters_only_with_leds(lgpio, bench):
    (host.DEV / "spidev0.0").unlink()
    with pytest.raises(HardwareError, match=r"SPI is off.*dtparam=spi=on"):
        pi.open_wires(bench.config)
    assert pi.open_wires(load_config(None, (*MOTOR, "leds.driver=none"))).edges_alive()


@linux_only
def test_a_file_that_is_no_spi_device_is_refused_with_the_cure(lgpio, bench):
    with pytest.raises(HardwareError, match=r"SPI bus cannot be opened \(Inappropriate ioctl.*other SPI overlay"):
        connect(bench.config, pi.open_wires(bench.config), bench.cabinet.clock, print)


@linux_only
def test_spi_is_set_to_mode_0_and_its_speed_and_then_written_as_a_file(lgpio, monkeypatch):
    requests = []
    monkeypatch.setattr("fcntl.ioctl", lambda _file, request, value: requests.append((request & 0xFFFF, value)))
    with open_spi(0, 1_000_000) as spi:
        spi.write(b"frame")
    assert requests == [(ord("k") << 8 | 1, b"\0"), (ord("k") << 8 | 4, (1_000_000).to_bytes(4, sys.byteorder))]
    assert (host.DEV / "spidev0.0").read_bytes() == b"frame"


def test_a_servo_is_not_run_beside_the_headphone_socket(lgpio, monkeypatch):
    monkeypatch.setattr("hal.drivers.pwm.find_channel", lambda _: None)
    config = load_config(None, ["hopper.driver=servo", "acceptor.driver=none"])
    write_system_file("proc/asound/cards", " 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones")
    with pytest.raises(HardwareError, match="headphone socket"):
        pi.open_wires(config)
    lines = list(boot_lines(config))
    assert lines[lines.index("dtparam=audio=off") - 1] == "dtoverlay="


def test_no_serial_adapter(lgpio, tmp_path):
    with pytest.raises(HardwareError, match=r"adapter cannot be opened.*Plug it in"):
        pi.open_wires(load_config(None, [f"cctalk.port='{tmp_path / 'gone'}'"]))


@posix_only
def test_an_adapter_in_use_points_to_the_service():
    master, slave = os.openpty()
    first = pi.open_adapter(os.ttyname(slave))
    try:
        with pytest.raises(HardwareError, match="systemctl stop moes"):
            pi.open_adapter(os.ttyname(slave))
    finally:
        first.close()
        os.close(master)
        os.close(slave)


@pytest.mark.parametrize(
    ("source", "message"), [("", "empty placeholder"), ("raise ImportError('no _lgpio')", "cannot be loaded")]
)
def test_an_empty_or_broken_lgpio_is_an_error_and_makes_no_books(tmp_path, source, message):
    (tmp_path / "lgpio.py").write_text(source)
    path = os.pathsep.join(map(str, (ROOT, tmp_path)))
    done = run_moes("run", "--data", tmp_path / "books", PYTHONPATH=path, GPIOZERO_PIN_FACTORY="mock")
    assert done.returncode == 1
    assert message in done.stderr
    assert "python3-lgpio" in done.stderr
    assert not (tmp_path / "books").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="not even root can write to /proc")
def test_lgpio_makes_its_fifo_when_started_in_a_read_only_folder(tmp_path):
    (tmp_path / "lgpio.py").write_text(
        "import os\nos.chdir(os.environ.get('LG_WD', '.'))\nos.mkfifo('.lgd-nfy0')\ngpiochip_open = None\n"
    )
    program = "import os; from hal.drivers.pi import import_lgpio; import_lgpio(); print(os.getcwd())"
    environment = os.environ | {"PYTHONPATH": f"{ROOT}:{tmp_path}", "LG_WD": "/proc"}
    assert subprocess.check_output([sys.executable, "-c", program], cwd="/proc", env=environment) == b"/proc\n"
