"""The cabinet as of one commit, frozen, for threads other than the loop's."""

from msgspec import Struct

from firmware.cabinet.activity import Activity
from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.orders import Order
from firmware.cabinet.phones import PageServer, Pairing
from firmware.cabinet.status import Tonight, tonight
from firmware.config.schema import Config


class Overview(Struct, frozen=True):
    """The saved state, and what the cabinet knows besides."""

    commits: int
    state: bytes  # `Saved`, as it was committed
    wall_time: float
    activity: Activity
    tilts: dict[str, str]  # the cause of each, by its code
    tonight: Tonight
    settings: Config  # outside the happy hour
    proposals: tuple[Order, ...]
    pairing: Pairing | None
    server: PageServer


def overview_of(cabinet: Cabinet, proposals: list[Order], commits: int, state: bytes) -> Overview:
    return Overview(
        commits=commits,
        state=state,
        wall_time=cabinet.host.wall_time(),
        activity=cabinet.activity,
        tilts={code: cabinet.cause_of(code) for code in cabinet.tilts.codes},
        tonight=tonight(cabinet),
        settings=cabinet.house_rules.usual,
        proposals=tuple(proposals),
        pairing=cabinet.phones.pairing(cabinet.now),
        server=cabinet.phones.server,
    )
