"""What the saved state holds that must stay on the card. No backup has it, so it has a small file of its own."""

from typing import Any

import msgspec
from msgspec import Struct, field

from firmware.files import write_safely
from firmware.money.folder import Folder


class _OwnersSecrets(Struct, omit_defaults=True):
    """The secret settings that were changed at the cabinet."""

    secrets: Any = None


class Secrets(Struct, omit_defaults=True):
    """The secret parts of the saved state, in the shape that they have there. None is a part that it lacks."""

    pin: Any = None
    owner: _OwnersSecrets = field(default_factory=_OwnersSecrets)


def secrets_of(state: bytes) -> Secrets:
    return msgspec.json.decode(state, type=Secrets)


def with_secrets(state: bytes, secrets: Secrets) -> bytes:
    fields = msgspec.json.decode(state)
    if secrets.pin:
        fields["pin"] = secrets.pin
    if secrets.owner.secrets:
        fields.setdefault("owner", {})["secrets"] = secrets.owner.secrets
    return msgspec.json.encode(fields)


def without_secrets(state: bytes) -> bytes:
    """The paired phones go too: they belong to this card, and an old list would bring back one that was revoked."""
    fields = msgspec.json.decode(state)
    fields.pop("pin", None)
    fields.pop("phones", None)
    fields.get("owner", {}).pop("secrets", None)
    return msgspec.json.encode(fields)


def read_secrets(folder: Folder) -> Secrets | None:
    """None if their file is missing or damaged."""
    try:
        return secrets_of(folder.secrets_file.read_bytes())
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def write_secrets(folder: Folder, secrets: Secrets) -> None:
    write_safely(folder.secrets_file, msgspec.json.encode(secrets), mode=0o600)
