"""The pins of the chips and plugs in the plans, each with the document that it was read from."""

from typing import NamedTuple


class Gate(NamedTuple):
    """One buffer's pins. It passes its input on while `enable` is low."""

    enable: int
    input: int
    output: int


class Plug(NamedTuple):
    """The pins of a ccTalk device's plug that need a wire."""

    name: str
    pins: dict[int, str]
    source: str


BUFFER_GATES = (Gate(1, 2, 3), Gate(4, 5, 6), Gate(10, 9, 8), Gate(13, 12, 11))
BUFFER_GROUND, BUFFER_SUPPLY = 7, 14
BUFFER_SOURCE = "Texas Instruments' SN74AHCT125-Q1 data sheet, SCLS508A; pins 7 and 14 from NXP's 74HCT125, revision 5"

DRIVER_CHANNELS = tuple((pin, 19 - pin) for pin in range(1, 9))  # each input, and the output across from it
DRIVER_GROUND, DRIVER_COMMON = 9, 10
DRIVER_SOURCE = "Texas Instruments' ULN2803A data sheet, SLRS049G"

OPTOCOUPLER = {"anode": 1, "cathode": 2, "emitter": 3, "collector": 4}
OPTOCOUPLER_SOURCE = "Sharp's PC817 Series data sheet"

_DATA, _PLUS, _MINUS = "The adapter's data wire", "The supply's plus", "The supply's minus, and the adapter's ground"
PLUGS = {
    "acceptor": (
        Plug(
            "Acceptor with ten pins in two rows, such as an SR5i",
            {1: _DATA, 7: f"{_PLUS}: 12 to 24 V", 8: _MINUS, 9: "The supply's minus, which chooses ccTalk"},
            "Money Controls' SR5i manual, TSP095 issue 1.0, page 37",
        ),
        Plug(
            "Acceptor with four pins, such as an X6",
            {1: _PLUS, 3: _MINUS, 4: _DATA},
            "Azkoyen's Modular X6 ccTalk manual, E 10210, page 8",
        ),
    ),
    "hopper": (
        Plug(
            "Hopper with ten pins, such as an SCH2",
            {4: f"{_PLUS}: 24 V, through a 3 A fuse", 6: _MINUS, 8: _DATA},
            "Money Controls' manual TSP157, issue 1.3; the fuse from TSP016, issue 3.0, page 5",
        ),
    ),
}
