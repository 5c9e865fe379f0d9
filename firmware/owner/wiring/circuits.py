"""The schematics: what lies between a pin of the Pi and a part. Each is an SVG picture."""

from collections.abc import Sequence
from typing import Literal

from schemdraw import Drawing
from schemdraw import elements as elm
from schemdraw.util import Point

from firmware.owner.wiring import pinouts
from firmware.owner.wiring.table import Wire

_ROW = 0.9  # between the pins of a chip
_PI_GROUND = "Pi ground"


def lamp_driver(lamps: Sequence[Wire]) -> str:
    """The ULN2803A, with a lamp on each channel that is used."""
    channels = list(zip(lamps, pinouts.DRIVER_CHANNELS, strict=False))
    inputs = [(f"{pin}B", pin) for _, (pin, _) in channels]
    outputs = [(f"{pin}C", output) for _, (pin, output) in channels]
    drawing = _drawing()
    left, right = [*inputs, ("GND", pinouts.DRIVER_GROUND)], [*outputs, ("COM", pinouts.DRIVER_COMMON)]
    pins = _chip(drawing, "ULN2803A", left, right)
    rail = pins[pinouts.DRIVER_COMMON].x + 3
    for lamp, (pin, output) in channels:
        _lead_in(drawing, pins[pin], _pi_pin(lamp))
        drawing.add(elm.Lamp2().scale(0.6).at(pins[output]).right().tox(rail).dot())
        drawing.add(elm.Label().at((rail + 0.3, pins[output].y)).label(lamp.part, halign="left"))
    _lead_in(drawing, pins[pinouts.DRIVER_GROUND], f"{_PI_GROUND} and 12 V minus")
    drawing.add(elm.Line().at(pins[pinouts.DRIVER_COMMON]).tox(rail))
    drawing.add(elm.Line().toy(pins[outputs[0][1]].y + _ROW))
    drawing.add(elm.Vdd().label("+12 V"))
    return _svg(drawing)


def level_shifter(signals: Sequence[Wire], series_resistor: str = "") -> str:
    """The 74AHCT125, with one gate for each of the LED reels' signals. Every other input is grounded."""
    gates = dict(enumerate(pinouts.BUFFER_GATES, 1))
    inputs = [(f"{number}A", gate.input) for number, gate in gates.items()]
    enables = [(f"{number}OE", gate.enable) for number, gate in gates.items()]
    outputs = [(f"{number}Y", gate.output) for number, gate in gates.items()]
    drawing = _drawing()
    supply, ground = ("VCC", pinouts.BUFFER_SUPPLY), ("GND", pinouts.BUFFER_GROUND)
    pins = _chip(drawing, "74AHCT125", [*inputs, *enables, ground], [*outputs, supply])
    for signal, gate in zip(signals, gates.values(), strict=False):
        _lead_in(drawing, pins[gate.input], _pi_pin(signal))
        path = elm.Resistor().scale(0.7).label(series_resistor) if series_resistor else elm.Line()
        drawing.add(path.at(pins[gate.output]).right().length(2.5))
        _lead_out(drawing, drawing.here, signal.part)
    for gate in pinouts.BUFFER_GATES[len(signals) :]:
        drawing.add(elm.NoConnect().at(pins[gate.output]))

    grounded = [pins[pin] for _, pin in [*inputs[len(signals) :], *enables, ground]]
    for point in grounded:
        drawing.add(elm.Line().at(point).left().length(0.5).dot())
    corner = drawing.here
    drawing.add(elm.Line().toy(grounded[0].y))
    _lead_in(drawing, corner, f"{_PI_GROUND} and 5 V minus")

    drawing.add(elm.Line().at(pins[pinouts.BUFFER_SUPPLY]).right().length(1).dot())
    junction = drawing.here
    drawing.add(elm.Capacitor().down().length(2.2).label("100 nF", loc="bottom"))
    drawing.add(elm.Ground().label("5 V minus", loc="bottom"))
    drawing.add(elm.Line().at(junction).right().length(1.5))
    _lead_out(drawing, drawing.here, "+5 V of the LEDs' supply")
    return _svg(drawing)


def isolated_input(wire: Wire) -> str:
    """An optocoupler that pulls the Pi's pin low while a coin device's output is low."""
    drawing = _drawing()
    pins = _optocoupler(drawing)
    drawing.add(elm.Line().at(pins["anode"]).left().length(1.2).dot())
    anode = drawing.here
    drawing.add(elm.Resistor().down().toy(pins["cathode"]).label("330 Ω").dot())
    drawing.add(elm.Resistor().at(anode).left().length(3.3).label("1 kΩ"))
    _lead_in(drawing, drawing.here, "+12 V")
    drawing.add(elm.Line().at(pins["cathode"]).left().length(4.5))
    _lead_in(drawing, drawing.here, wire.part)

    drawing.add(elm.Line().at(pins["collector"]).right().length(1.2).dot())
    collector = drawing.here
    drawing.add(elm.Resistor().up().length(1.8).label("10 kΩ", loc="bottom"))
    drawing.add(elm.Vdd().label("3.3 V (header pin 1)"))
    _lead_out(drawing, collector, _pi_pin(wire))
    drawing.add(elm.Line().at(pins["emitter"]).right().length(1.2))
    _lead_out(drawing, drawing.here, _PI_GROUND)
    return _svg(drawing)


def isolated_output(wire: Wire, drives: str) -> str:
    """An optocoupler that gives 12 V while the Pi's pin is high. Both of its sides are held low otherwise."""
    drawing = _drawing()
    pins = _optocoupler(drawing)
    drawing.add(elm.Resistor().at(pins["anode"]).left().length(2.8).label("330 Ω").dot())
    gpio = drawing.here
    drawing.add(elm.Resistor().down().toy(pins["cathode"]).label("10 kΩ", loc="bottom").dot())
    ground = drawing.here
    drawing.add(elm.Line().to(pins["cathode"]))
    _lead_in(drawing, gpio, _pi_pin(wire))
    _lead_in(drawing, ground, _PI_GROUND)

    drawing.add(elm.Line().at(pins["collector"]).right().length(1.2))
    _lead_out(drawing, drawing.here, "+12 V")
    drawing.add(elm.Line().at(pins["emitter"]).right().length(1.2).dot())
    emitter = drawing.here
    drawing.add(elm.Resistor().down().length(1.8).label("10 kΩ", loc="bottom"))
    drawing.add(elm.Ground().label("12 V minus", loc="bottom"))
    _lead_out(drawing, emitter, drives)
    return _svg(drawing)


def power_path(load: str) -> str:
    """The supply of a motor or a solenoid, which both the timer and the driver can cut."""
    drawing = _drawing()
    _lead_in(drawing, Point((0, 0)), "Supply plus")
    drawing.add(elm.Fuse().at((0, 0)).right().length(2).label("Fuse"))
    drawing.add(elm.Switch(nc=True).length(4).label("Timer's contact,\nnormally closed").dot())
    plus = drawing.here
    drawing.add((elm.Motor() if load == "motor" else elm.Inductor2()).length(3).label(load.title()).dot())
    minus = drawing.here
    drawing.add(elm.Switch().length(3).label("Driver"))
    _lead_out(drawing, drawing.here, "Supply minus")
    drawing.add(elm.Line().at(minus).down().length(1.3))
    drawing.add(elm.Diode().left().tox(plus).label("Diode, band towards plus", loc="bottom"))
    drawing.add(elm.Line().to(plus))
    return _svg(drawing)


def servo(wire: Wire) -> str:
    drawing = _drawing()
    pins = _chip(drawing, "Servo", [("Signal", 1), ("Plus", 2), ("Minus", 3)], [], numbered=False)
    drawing.add(elm.Resistor().at(pins[1]).left().length(2).label("1 kΩ"))
    _lead_in(drawing, drawing.here, _pi_pin(wire))
    _lead_in(drawing, pins[2], "+5 V of its own supply")
    _lead_in(drawing, pins[3], f"{_PI_GROUND} and 5 V minus")
    return _svg(drawing)


def _drawing() -> Drawing:
    return Drawing(canvas="svg", show=False, fontsize=11, lw=1.3, inches_per_unit=0.36, font="Arial, sans-serif")


def _svg(drawing: Drawing) -> str:
    return drawing.get_imagedata("svg").decode()


def _chip(
    drawing: Drawing,
    name: str,
    left: Sequence[tuple[str, int]],
    right: Sequence[tuple[str, int]],
    *,
    numbered: bool = True,
) -> dict[int, Point]:
    """Draws a box with named pins, listed from the top. Returns where each pin ends, by its number."""
    rows = len(left)
    chip = elm.Ic(size=(3.2, rows * _ROW + 0.1))
    sides: dict[Literal["L", "R"], Sequence[tuple[str, int]]] = {"L": left, "R": right}
    for side, pins in sides.items():
        chip.side(side, leadlen=1, label_size=11, pinlabel_size=11)
        for row, (label, pin) in enumerate(pins):
            slot = f"{rows - row}/{rows}"  # they count from the bottom
            chip.pin(side, label, str(pin) if numbered else "", slot=slot, anchorname=f"at{pin}")
    drawing.add(chip.right().label(name, loc="top", fontsize=13))
    return {pin: chip.absanchors[f"at{pin}"] for _, pin in (*left, *right)}


def _optocoupler(drawing: Drawing) -> dict[str, Point]:
    """Draws a PC817 with its pins' numbers. Returns where each pin ends, by its name."""
    coupler = drawing.add(elm.Optocoupler().right().scale(1.2).label("PC817", loc="top", fontsize=13))
    ends = {}
    for name, number in pinouts.OPTOCOUPLER.items():
        direction = 180 if name in ("anode", "cathode") else 0
        drawing.add(elm.Line().at(coupler.absanchors[name]).theta(direction).length(0.7).label(str(number)))
        ends[name] = drawing.here
    return ends


def _lead_in(drawing: Drawing, point: Point, label: str) -> None:
    drawing.add(elm.Line().at(point).left().length(1).dot(open=True).label(label, loc="left", ofst=(0.25, 0)))


def _lead_out(drawing: Drawing, point: Point, label: str) -> None:
    drawing.add(elm.Line().at(point).right().length(1).dot(open=True).label(label, loc="right", ofst=(0.15, 0)))


def _pi_pin(wire: Wire) -> str:
    return f"GPIO {wire.gpio} (header pin {wire.header_pin})"
