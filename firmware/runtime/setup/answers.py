"""What one pass through the set-up has learned so far."""

from firmware.config.changes import toml_item
from firmware.config.schema import Config
from firmware.runtime.setup.store import CabinetSettings


class Answers:
    """The answers as settings, and as the rows of the summary. Nothing is saved here."""

    def __init__(self, settings: CabinetSettings) -> None:
        self._settings = settings
        self.before = settings.read()
        self.changes: dict[str, str] = {}
        self.summary: dict[str, str] = {}
        """What was found, by the `phrase` that names the part."""

    def set(self, key: str, value: object) -> None:
        self.changes[key] = toml_item(value).as_string()

    def tried(self, section: str = "") -> Config:
        """Returns the settings with one section's answers, or with all. Raises SettingError if they cannot work."""
        return self._settings.tried({key: text for key, text in self.changes.items() if key.startswith(section)})
