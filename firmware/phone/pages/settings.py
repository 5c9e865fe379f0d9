"""Settings: a form for each group, then the change's effect, and only then a proposal."""

from contextlib import suppress

import msgspec
from starlette.datastructures import UploadFile
from starlette.responses import Response

from firmware.cabinet.commands import ChangeSettings, SwitchHappyHour
from firmware.errors import MoesError
from firmware.logo import MAX_BYTES
from firmware.phone.call import MOST_FORM_BYTES, Call, action, view
from firmware.phone.picture import cleaned
from firmware.phone.protocol import Field, GetFields, GetPreview, KeepLogo, Preview


def group_of(key: str) -> str:
    """A section, or one of a section's named tables, such as `reels.machines.snacks`."""
    parts = key.split(".")
    return ".".join(parts[:3]) if len(parts) > 3 else parts[0]


def settings(call: Call) -> Response:
    sections = dict.fromkeys(each.key.partition(".")[0] for each in _fields(call))
    return call.page("settings", sections=sections, most_logo_bytes=MAX_BYTES)


def group(call: Call) -> Response:
    name, fields = call.request.path_params["group"], _fields(call)
    own = [each for each in fields if group_of(each.key) == name]
    inside = [each for each in dict.fromkeys(group_of(each.key) for each in fields) if each.startswith(f"{name}.")]
    if not own:
        raise MoesError("There is no such group of settings.")
    return call.page("group", name=name, fields=own, groups=inside)


def preview(call: Call) -> Response:
    """Takes only what was edited, so that a form left open does not undo another phone's change."""
    typed = {
        each.key: _typed(call, each)
        for each in _fields(call)
        if each.key in call.form and _lines(call.text(each.key)) != _lines(call.text(f"was.{each.key}"))
    }
    if not typed:
        raise MoesError("Nothing has been changed yet.")
    with call.slow_job():
        return call.page("preview", preview=call.link.ask(GetPreview(typed), Preview))


def propose(call: Call) -> Response:
    try:
        changes = msgspec.json.decode(call.text("changes"), type=dict[str, str])
    except msgspec.DecodeError:
        changes = {}
    if not changes or not changes.keys() <= {each.key for each in _fields(call)}:
        raise MoesError("That form could not be read, so nothing was proposed.")
    with call.slow_job():  # the loop itself checks it, and may have to work out a game's odds
        return _give(call, ChangeSettings(changes, "phone"))


def switch_happy_hour(call: Call) -> Response:
    return _give(call, SwitchHappyHour(call.text("on") == "yes"))


def upload_logo(call: Call) -> Response:
    upload = call.form.get("picture")
    if not isinstance(upload, UploadFile) or not upload.size:
        raise MoesError("Choose a picture first.")
    with call.slow_job():
        path = call.link.ask(KeepLogo(cleaned(upload.file.read())), str)
    return _give(call, ChangeSettings({"bar.logo": msgspec.json.encode(path).decode()}, "phone"))


def remove_logo(call: Call) -> Response:
    return _give(call, ChangeSettings({"bar.logo": '""'}, "phone"))


def _fields(call: Call) -> tuple[Field, ...]:
    return call.link.read(GetFields(), tuple[Field, ...])


def _typed(call: Call, field: Field) -> str:
    if field.kind == "number":
        return call.decimal(field.key)
    if field.kind == "lines":
        # Hints and refusals show a list as the settings file has it, in square brackets.
        with suppress(msgspec.DecodeError):
            return "\n".join(msgspec.json.decode(call.text(field.key), type=list[str]))
    return _lines(call.text(field.key))


def _lines(text: str) -> str:
    """A browser ends a text box's lines with a carriage return too."""
    return "\n".join(text.splitlines())


def _give(call: Call, command: ChangeSettings | SwitchHappyHour) -> Response:
    return call.go("/settings", call.give(command).text)


ROUTES = (
    view("/settings", settings),
    view("/settings/{group}", group),
    action("/settings/{group}", preview, group),
    action("/propose", propose, settings),
    action("/happy-hour", switch_happy_hour, settings),
    action("/logo", upload_logo, settings, MAX_BYTES + MOST_FORM_BYTES),
    action("/logo/remove", remove_logo, settings),
)
