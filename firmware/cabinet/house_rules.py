"""The settings in force. This puts the owner's changes, the happy hour and the visit's terms on the stack."""

from datetime import datetime, timedelta

from msgspec import Struct, field
from msgspec.structs import astuple

from firmware.cabinet import effects
from firmware.cabinet.effects import Difference, Odds, Preview
from firmware.cabinet.terms import Terms, sections_kept, terms_of
from firmware.config.changes import (
    Changes,
    as_toml,
    differences,
    entry_at,
    holds_secret,
    same_value,
    text_of,
    without_secrets,
)
from firmware.config.schema import Config, HappyHourSettings
from firmware.config.stack import Source, Stack
from firmware.config.values import SettingError
from firmware.money.forecast import Forecast
from firmware.money.ledger import Ledger


class Change(Struct, frozen=True):
    """A setting that the owner has changed, and what the file said then. Both are TOML."""

    text: str
    in_file: str


class HouseRulesState(Struct):
    """What the books keep of the settings."""

    changes: dict[str, Change] = field(default_factory=dict)
    secrets: dict[str, Change] = field(default_factory=dict)  # changes too, which no copy may take off the card
    file_edits: dict[str, str] = field(default_factory=dict)  # where the file differed from the shipped one
    happy: bool = False
    happy_minutes: int = 0  # left of a happy hour that was started by hand
    happy_stopped: bool = False  # by hand, until the timetable's one would have ended


class HouseRules:
    """The owner's changes and the happy hour. Each is checked and logged, and `apply` puts them in force."""

    def __init__(self, stack: Stack, state: HouseRulesState, ledger: Ledger, odds: Odds) -> None:
        self._state, self._ledger, self._odds = state, ledger, odds
        self._standing = stack  # what the next visit gets
        self.held_back: SettingError | None = None
        """Why some of the owner's changes, or the happy hour, are not in force."""
        self.odd_returns: dict[str, float] = {}
        """The percentages of the games that the owner has made lose money, or made mean for cash."""
        self._follow_file()
        self._restack()
        self.stack = self._standing
        """Every layer, as of the latest `apply`."""
        self._terms = terms_of(self.config)
        self._kept: Terms = {}

    @property
    def config(self) -> Config:
        """The settings in force."""
        return self.stack.config

    @property
    def standing(self) -> Config:
        """The settings that the next visit gets."""
        return self._standing.config

    @property
    def usual(self) -> Config:
        """The settings outside the happy hour."""
        return self._standing.up_to(Source.OWNER).config

    @property
    def file(self) -> Config:
        """The settings without the owner's changes."""
        return self._at_start.config

    @property
    def in_happy_hour(self) -> Config:
        """The settings during the happy hour. They are the usual ones if its changes do not fit them."""
        try:
            return self._standing.up_to(Source.OWNER).with_happy_hour().config
        except SettingError:
            return self.usual

    @property
    def changes(self) -> dict[str, str]:
        """The owner's changes, fit to show."""
        return without_secrets(self.file, self._changes_with({}))

    def apply(self, kept: Terms) -> Terms:
        """Puts the latest settings in force, but for the terms that a visit keeps. Returns the terms to store."""
        up_to_date = self.stack.up_to(Source.HAPPY_HOUR) is self._standing
        if not (up_to_date and kept in (self._kept, self._terms)):
            self.stack = self._standing.with_layer(Source.VISIT, sections_kept(kept, self.standing))
            self._terms = terms_of(self.config)
        self._kept = kept
        return self._terms

    def problem(self, changes: Changes) -> SettingError | None:
        """Says why these changes may not be made. They get the checks that a file gets."""
        try:
            self._fit_for_cash(self._with_owners(self._changes_with(changes)).with_happy_hour())
        except SettingError as error:
            return error
        return None

    def preview(self, changes: Changes) -> Preview:
        """Says what these changes would do. A change to the happy hour's own list shows what that hour would do."""
        try:
            changed = self._at_start.with_changes(Source.OWNER, self._changes_with(changes))
            before, after = self.usual, changed.config
            if list(changes) == ["happy_hour.changes"]:
                before, after = after, changed.with_happy_hour().config
        except SettingError:
            before = after = self.usual
        as_given = tuple(Difference(key, "", text) for key, text in without_secrets(before, changes).items())
        return Preview(effects.compare(before, after) or as_given, tuple(effects.effects(before, after, self._odds)))

    def forecast(self, changes: Changes) -> Forecast | None:
        """Says what a night would cost with these changes. It is None while the lab works, or if they will not do."""
        try:
            return self._odds.forecast(self._at_start.with_changes(Source.OWNER, self._changes_with(changes)).config)
        except SettingError:
            return None

    def change(self, changes: Changes, source: str) -> None:
        """Keeps and logs the changes. Any that would not pass `problem` is held back."""
        before = self._changes_with({})
        for key, text in changes.items():
            if not same_value(text, was := before.get(key, self._in_file(key))):
                self._log(key, was, text, source)
        self._store({key: Change(text, self._in_file(key)) for key, text in self._changes_with(changes).items()})
        self._restack()

    def put_back(self, keys: list[str]) -> dict[str, str]:
        """Returns the changes that give these keys the file's values again."""
        return {key: self._in_file(key) for key in keys}

    def switch_happy_hour(self, on: bool, now: datetime | None) -> None:
        """Starts the happy hour by hand, or stops it."""
        self._state.happy_minutes = self.usual.happy_hour.minutes if on else 0
        self._state.happy_stopped = not on
        self.keep_time(now)

    def keep_time(self, now: datetime | None, minutes_passed: int = 0) -> None:
        """Begins and ends the happy hour. `now` is None while the clock is not set."""
        state, happy_hour = self._state, self.usual.happy_hour
        timetabled = now is not None and is_on_timetable(happy_hour, now)
        state.happy_minutes = max(0, state.happy_minutes - minutes_passed)
        state.happy_stopped = state.happy_stopped and timetabled
        wanted = state.happy_minutes > 0 or (timetabled and not state.happy_stopped)
        was_happy, state.happy = state.happy, wanted and bool(happy_hour.changes)
        if state.happy and not was_happy:
            self._ledger.note("audit", "happy-hour-began", name=happy_hour.name, changes=list(happy_hour.changes))
        elif was_happy and not state.happy:
            self._ledger.note("audit", "happy-hour-ended", name=happy_hour.name)
        if state.happy != was_happy or self.held_back:  # a change may only have been waiting for the lab
            self._restack()

    @property
    def _at_start(self) -> Stack:
        return self._standing.up_to(Source.OPTION)

    def _in_file(self, key: str) -> str:
        """Returns the file's value as TOML, even if it is a secret."""
        entry = entry_at(self.file, key)
        return "" if entry.value is None else as_toml(entry.value, entry.hint)

    def _changes_with(self, more: Changes) -> dict[str, str]:
        """Returns all the changes that there would be. One that goes back to the file's value is none."""
        stored = {key: change.text for key, change in (self._state.changes | self._state.secrets).items()}
        # A new value for a whole table replaces earlier changes within it.
        kept = {key: text for key, text in stored.items() if not key.startswith(tuple(f"{each}." for each in more))}
        return {key: text for key, text in (kept | dict(more)).items() if not same_value(text, self._in_file(key))}

    def _store(self, changes: dict[str, Change]) -> None:
        self._state.secrets = {key: change for key, change in changes.items() if holds_secret(self.file, key)}
        self._state.changes = {key: change for key, change in changes.items() if key not in self._state.secrets}

    def _with_owners(self, changes: Changes) -> Stack:
        return self._fit_for_cash(self._at_start.with_changes(Source.OWNER, changes))

    def _restack(self) -> None:
        """Builds what the next visit gets. An edit of the file can spoil an older change, whose section then waits."""
        changes, self.held_back = self._changes_with({}), None
        try:
            stack = self._with_owners(changes)
        except SettingError:
            stack = self._at_start
            for section in dict.fromkeys(key.partition(".")[0] for key in changes):
                own = {key: text for key, text in changes.items() if key.startswith(f"{section}.")}
                try:
                    stack = self._fit_for_cash(stack.with_changes(Source.OWNER, own))
                except SettingError as error:
                    self.held_back = error
        try:
            self._standing = self._fit_for_cash(stack.with_happy_hour()) if self._state.happy else stack
        except SettingError as error:
            self._standing, self.held_back = stack, error
        self.odd_returns = self._odd_returns()

    def _fit_for_cash(self, stack: Stack) -> Stack:
        """Returns the stack. For cash, raises SettingError unless each changed game returns under 100%."""
        if stack.config.money.cash:
            for game in effects.games_changed(self.file, stack.config):
                check_return(game, stack.config, self._odds)
        return stack

    def _odd_returns(self) -> dict[str, float]:
        usual, shipped = self.usual, self._standing.up_to(Source.SHIPPED).config
        returns: dict[str, float] = {}
        for game in effects.games_changed(shipped, usual):
            as_shipped = effects.exact_returns(game, shipped, self._odds)
            now = effects.exact_returns(game, usual, self._odds)
            returns |= {name: percent for name, percent in now.items() if percent != as_shipped.get(name)}
        lowest = effects.LOWEST_CASH_RETURN if usual.money.cash else 0
        return {name: percent for name, percent in returns.items() if not lowest <= percent < 100}

    def _follow_file(self) -> None:
        """Logs what has been edited since the last start. An edit wins over the owner's change of the same key."""
        state, shipped = self._state, self._at_start.up_to(Source.SHIPPED).config
        edits = differences(shipped, self.file)
        for key in state.file_edits | edits:
            before, after = (each.get(key, text_of(shipped, key)) for each in (state.file_edits, edits))
            if not same_value(before, after):
                self._log(key, before, after, _EDITED_IN.get(self._at_start.source(key), "file"))
        changes = state.changes | state.secrets
        for key, change in list(changes.items()):
            # An upgrade may ship another default, and that is no edit.
            only_shipped = self._at_start.source(key) is Source.SHIPPED and key not in state.file_edits
            if not only_shipped and not same_value(change.in_file, self._in_file(key)):
                del changes[key]
                self._log(key, change.text, self._in_file(key), "file-over-menu")
        state.file_edits = edits
        self._store(changes)

    def _log(self, key: str, before: str, after: str, source: str) -> None:
        before, after = (without_secrets(self.file, {key: text})[key] for text in (before, after))
        self._ledger.note("audit", "setting", key=key, before=before, after=after, source=source)


_EDITED_IN = {Source.SETUP: "setup", Source.OPTION: "option"}


def check_return(game: str, config: Config, odds: Odds) -> None:
    """Raises SettingError unless every form of the game is known to return under 100% with best play."""
    for name, percent in odds.best_returns(game, config).items():
        if percent is None:
            raise SettingError(
                "money.cash",
                "the return of {game} cannot be computed. For cash, every game must return under 100%.",
                game=name,
            )
        if percent >= 100:
            raise SettingError(
                "money.cash",
                "{game} returns {percent}% with best play. For cash, every game must return under 100%.",
                game=name,
                percent=f"{percent:.4f}".rstrip("0").rstrip("."),
            )


def is_on_timetable(happy_hour: HappyHourSettings, now: datetime) -> bool:
    """Whether a timetabled happy hour is on. One that runs past midnight belongs to the day that it began on.

    It is timed in real minutes, so a change of daylight saving neither repeats it nor cuts it short.
    """
    today = now.replace(hour=happy_hour.start_hour, minute=happy_hour.start_minute, second=0, microsecond=0, fold=0)
    starts = (today - timedelta(days=days) for days in range(3))
    on_its_days = (start for start in starts if astuple(happy_hour.days)[start.weekday()])
    return any(0 <= now.timestamp() - start.timestamp() < happy_hour.minutes * 60 for start in on_its_days)
