"""Backup: a checked copy of the books, saved to the phone."""

from collections.abc import Iterator
from contextlib import suppress

from starlette.responses import Response, StreamingResponse

from firmware.errors import MoesError
from firmware.phone.call import Call, action, view
from firmware.phone.protocol import NoteCopy


def backup(call: Call) -> Response:
    return call.page("backup", stale=[each for each in call.status.warnings if each.code == "backup-stale"])


def save(call: Call) -> Response:
    def hand_over() -> Iterator[bytes]:
        yield from pieces
        # A download that is broken off never gets this far.
        with suppress(MoesError):
            call.link.ask(NoteCopy(copy.commits), bool)

    with call.slow_job():
        copy, pieces = call.link.backup()
    headers = {"Content-Disposition": f'attachment; filename="{copy.name}"', "Content-Length": str(copy.size)}
    return StreamingResponse(hand_over(), headers=headers, media_type="application/octet-stream")


ROUTES = (view("/backup", backup), action("/backup", save, backup))
