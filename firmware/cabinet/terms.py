"""The terms of a visit: the settings of the money, the visit and the games, as they stood when it began."""

from contextlib import suppress

import msgspec

from firmware.config.schema import Config, KeyPath, Section, game_sections

Terms = dict[str, msgspec.Raw]
"""Sections by name. They are kept encoded, since every commit writes them."""


def terms_of(config: Config) -> Terms:
    names = "money", "visit", *(game.key for game in game_sections(type(config)))
    return {name: msgspec.Raw(msgspec.json.encode(getattr(config, name))) for name in names}


def sections_kept(terms: Terms, config: Config) -> dict[KeyPath, Section]:
    """Returns the sections in which the terms differ from the config. A key that they lack comes from the config."""
    kept: dict[KeyPath, Section] = {}
    for name, present in terms_of(config).items():
        if terms.get(name, present) == present:
            continue
        stored = msgspec.json.decode(terms[name])
        section = {key: stored.get(key, value) for key, value in msgspec.json.decode(present).items()}
        with suppress(msgspec.ValidationError):  # an upgrade has changed what the section may hold
            kept[name,] = msgspec.json.decode(msgspec.json.encode(section), type=type(getattr(config, name)))
    return kept
