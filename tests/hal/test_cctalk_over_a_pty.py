"""pyserial, the device thread and real time. Nothing here sleeps: each test waits for the driver's next event."""

import queue
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from firmware.controller.settings import load_config
from hal.drivers.cctalk.port import open_port
from hal.drivers.clock import DeviceThread
from hal.drivers.registry import connect
from hal.events import CoinsIn, CoinsOut, HopperReady
from hal.interfaces import Ticket
from sim.cabinet import VirtualCabinet

bridge = pytest.importorskip("tests.support.bridge", reason="needs a POSIX pseudo-terminal")


@pytest.fixture(params=[("sch2", "zeros", "simple"), ("flow", "serial", "crc16")])
def bus(request, tmp_path):
    model, form, checksum = request.param
    config = load_config(None, [f"sim.hopper_model={model}", f"hopper.form={form}", f"cctalk.checksum={checksum}"])
    cabinet, events = VirtualCabinet(config), queue.SimpleQueue()

    def wait_for(kind, wanted=lambda _: True):
        while not (isinstance(event := events.get(timeout=30), kind) and wanted(event)):
            pass
        return event

    with closing(bridge.Bridge(cabinet, tmp_path / "adapter")) as line, closing(DeviceThread()) as clock:
        port = partial(open_port, str(line.link))
        devices = connect(config, replace(VirtualCabinet(config).wires, open_port=port), clock, events.put)
        devices.hopper.start(None)
        devices.acceptor.start(None)
        devices.hopper.prepare()
        yield SimpleNamespace(cabinet=cabinet, line=line, hopper=devices.hopper, wait_for=wait_for)


def test_a_dispense_whose_reply_is_lost_is_paid_once(bus):
    bus.cabinet.wire.drop_reply(167)
    bus.hopper.dispense(Ticket(1, 3, bus.wait_for(HopperReady).mark))
    assert bus.wait_for(CoinsOut, lambda event: event.ended) == CoinsOut(1, 3, True)
    assert bus.cabinet.bowl.tray == 3


def test_an_adapter_that_returns_under_another_name_repeats_no_credit_and_no_payout(bus):
    bus.hopper.dispense(Ticket(1, 10, bus.wait_for(HopperReady).mark))
    bus.wait_for(CoinsOut)
    with bus.line.lock:
        bus.cabinet.insert_coin(forced=True)
    bus.line.replug()
    events = [bus.wait_for(CoinsIn | CoinsOut)]
    while not (isinstance(events[-1], CoinsOut) and events[-1].ended):
        events.append(bus.wait_for(CoinsIn | CoinsOut))
    assert [event.channels for event in events if isinstance(event, CoinsIn) and event.channels] == [(1,)]
    assert (events[-1].paid, bus.cabinet.bowl.tray) == (10, 10)


def test_a_stall_of_our_own_process_is_no_lost_adapter(tmp_path, monkeypatch):
    cabinet = VirtualCabinet(load_config())
    with closing(bridge.Bridge(cabinet, tmp_path / "adapter")) as line, closing(open_port(str(line.link))) as port:
        monkeypatch.setattr("serial.serialutil.Timeout.TIME", count(step=10).__next__)
        assert port.write(bytes(5)) == 5
