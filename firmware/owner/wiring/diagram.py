"""The pin table as a picture of the Pi's header."""

from collections.abc import Sequence

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from firmware.output.files import picture_bytes
from firmware.owner.wiring.table import HEADER, BusDevice, Wire
from hal.drivers.driver import KeyUse

_COLOURS = {"switch": "#0072b2", "lamp": "#a86a00", "leds": "#007f5c", "coins": "#c2410c"}
_SUPPLIES = {"Ground": "#222222", "3.3 V": "#8a5fa8", "5 V": "#b91c1c"}
_UNUSED = "#a0a0a0"
_ROWS = len(HEADER) // 2
# Distances from the header's middle, in rows.
_PIN, _NAME, _THROUGH, _PART, _EDGE = 0.55, 1.4, 8.0, 12.6, 19.0


@rc_context({"font.size": 9, "svg.hashsalt": "moes"})
def draw_diagram(wires: Sequence[Wire], bus: Sequence[BusDevice], suffix: str, keys: Sequence[KeyUse] = ()) -> bytes:
    keys_row = _ROWS + 1 if wires else -0.6
    bus_row = keys_row + len(keys) + 0.8
    bottom = bus_row + (3.4 if bus else -0.2)
    figure = Figure(figsize=(2 * _EDGE / 3, (bottom + 3) / 3))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-_EDGE, _EDGE), ylim=(bottom, -3), frame_on=False, xticks=[], yticks=[])
    title = "the Raspberry Pi's header from above" if wires else "everything is on USB"
    axes.text(0, -2.2, f"Moe's: {title}", ha="center", va="center", size=14, weight="bold")
    if wires:
        _draw_header(axes, wires, bottom)
    if keys:
        _draw_encoder(axes, keys, keys_row)
    if bus:
        _draw_bus(axes, bus, bus_row)
    return picture_bytes(figure, suffix, dpi=110)


def _draw_header(axes: Axes, wires: Sequence[Wire], bottom: float) -> None:
    axes.text(0, -1.3, "Pin 1 is square, at the end away from the USB sockets.", ha="center", va="center")
    axes.add_patch(Rectangle((-1.15, -0.6), 2.3, _ROWS + 0.2, color="#e8e8e8"))
    by_pin = {wire.header_pin: wire for wire in wires}
    for number, signal in enumerate(HEADER, 1):
        _draw_pin(axes, number, signal, by_pin.get(number))
    warning = "The pins take 3.3 V only. Nothing at 5 V, 12 V or 24 V may touch a GPIO."
    axes.text(0, bottom - 0.9, warning, ha="center", va="center", color=_SUPPLIES["5 V"], weight="bold", size=10)


def _draw_encoder(axes: Axes, keys: Sequence[KeyUse], top: float) -> None:
    colour, middle = _COLOURS["switch"], top + (len(keys) - 1) / 2
    axes.plot([-_PART, 0], [middle, middle], color=colour, linewidth=1.4)
    _box(axes, -_PART, middle, "A USB socket", _SUPPLIES["Ground"], "right", filled=True)
    axes.add_patch(Rectangle((-4, top - 0.6), 7.2, len(keys) + 0.2, color="#e8e8e8", zorder=2.5))
    axes.text(-2, middle, "USB encoder", ha="center", va="center", weight="bold")
    for place, key in enumerate(keys):
        row = top + place
        axes.text(2.9, row, key.key, ha="right", va="center", color=colour)
        axes.plot([3.2, _PART], [row, row], color=colour, linewidth=1.4)
        _box(axes, _THROUGH, row, "two push-on wires", colour, "center", filled=False)
        _box(axes, _PART, row, key.part, colour, "left", filled=True)


def _draw_pin(axes: Axes, number: int, signal: int | str, wire: Wire | None) -> None:
    row, side = (number - 1) // 2, -1 if number % 2 else 1
    outwards = "left" if side > 0 else "right"
    colour = _COLOURS[wire.role] if wire else _SUPPLIES.get(str(signal), _UNUSED)
    x = side * _PIN
    pad = Rectangle((x - 0.42, row - 0.42), 0.84, 0.84) if number == 1 else Circle((x, row), 0.43)
    pad.set_color(colour)
    axes.add_patch(pad)
    axes.text(x, row + 0.03, str(number), ha="center", va="center", color="white", size=8, weight="bold")
    name = f"GPIO {signal}" if isinstance(signal, int) else signal
    axes.text(side * _NAME, row, name, ha=outwards, va="center", color=colour)
    if wire:
        axes.plot([side * (_NAME + 2), side * _PART], [row, row], color=colour, linewidth=1.4)
        _box(axes, side * _THROUGH, row, wire.through, colour, "center", filled=False)
        _box(axes, side * _PART, row, wire.part, colour, outwards, filled=True)


def _draw_bus(axes: Axes, bus: Sequence[BusDevice], row: float) -> None:
    colour = _COLOURS["coins"]
    axes.plot([-_PART, 5], [row, row], color=colour, linewidth=1.4)
    _box(axes, -_PART, row, "A USB socket", _SUPPLIES["Ground"], "right", filled=True)
    _box(axes, -_THROUGH, row, "USB ccTalk adapter", colour, "center", filled=False)
    axes.text(0, row - 0.45, "one data wire, and ground", ha="center", va="center", color=colour)
    for place, device in enumerate(bus):
        y = row + (place - (len(bus) - 1) / 2) * 1.2
        axes.plot([5, 5, 6], [row, y, y], color=colour, linewidth=1.4)
        label = f"{device.part}: address {device.address}, own 12 V or 24 V supply"
        _box(axes, 6, y, label, colour, "left", filled=True)


def _box(axes: Axes, x: float, y: float, words: str, colour: str, align: str, *, filled: bool) -> None:
    frame = {"boxstyle": "round,pad=0.28", "edgecolor": colour, "facecolor": colour if filled else "white"}
    ink, weight = ("white", "bold") if filled else (colour, "normal")
    axes.text(x, y, words, ha=align, va="center", color=ink, weight=weight, bbox=frame)
