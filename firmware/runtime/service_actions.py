"""What an attendant does in the service menu, by its buttons."""

from collections.abc import Iterator
from contextlib import contextmanager

from firmware.config.parsing import parse_value
from firmware.config.values import SettingError, read
from firmware.controller import states
from firmware.controller.service.key_prompt import KEY_PROMPT
from firmware.controller.service.phone import PAIRING
from firmware.controller.service.proposals import PROPOSAL
from firmware.controller.view import Mood
from firmware.runtime import actions
from firmware.runtime.actions import StepError, press
from firmware.runtime.simulated import SimulatedCabinet
from firmware.text import quoted, suggestion


@contextmanager
def in_service_menu(simulation: SimulatedCabinet, *options: str) -> Iterator[None]:
    """Presses the options from the front page. Afterwards the menu is open or shut, as it was before."""
    was_open = simulation.view.mood is Mood.SERVICE
    _open_menu(simulation, *options)
    try:
        yield
    finally:
        actions.lock_up(simulation)
        if was_open:
            actions.turn_key(simulation)


def enter_coins(simulation: SimulatedCabinet, option: str, coins: int) -> None:
    """Records a refill, or gives credit."""
    with in_service_menu(simulation, "coins", option):
        actions.dial(simulation, coins)
        _confirm(simulation)


def undo(simulation: SimulatedCabinet) -> None:
    """Undoes the latest entry. One that cannot be undone is an error, as a refused setting is."""
    if not (entries := simulation.loop.cabinet.entries.undoable):
        raise StepError("there is no entry to undo.")
    with in_service_menu(simulation, "coins", "undo", "ok"):
        if entries[0] in simulation.loop.cabinet.entries.undoable:
            raise StepError(simulation.view.notice)


def pair(simulation: SimulatedCabinet) -> None:
    """Leaves the pairing link on show."""
    if not simulation.loop.cabinet.phones.server.address:
        raise StepError("the page is not being served. Add --phone PORT.")
    _open_menu(simulation, "phone", "pair")


def accept_from_phone(simulation: SimulatedCabinet) -> None:
    """Accepts the phone that asks to be paired, or else the oldest proposal, and closes the service menu."""
    if simulation.view.state != PAIRING:
        if not simulation.controller.desk.proposals.waiting:
            raise StepError("no phone is waiting for the key.")
        _open_menu(simulation, "proposal")
        while simulation.controller.service.proposals.has_unread_pages:
            press(simulation, "next")
    press(simulation, "accept")
    if simulation.view.state == KEY_PROMPT:
        actions.turn_key(simulation)
    if simulation.view.state in (PAIRING, PROPOSAL):
        raise StepError(simulation.view.notice)
    actions.lock_up(simulation)


def export(simulation: SimulatedCabinet) -> None:
    """A copy that fails is an error, as a refused setting is."""
    if not simulation.host.has_stick():
        raise StepError("no stick is in. Write first: stick in DIR.")
    with in_service_menu(simulation, "stick", "export"):
        simulation.rest()
        if (job := simulation.loop.cabinet.job) and job.is_done:
            job.result()


def change_setting(simulation: SimulatedCabinet, key: str, text: str) -> None:
    """A change that the cabinet refuses is an error, so that a script cannot go on as if it had been made."""
    with in_service_menu(simulation, "settings"):
        settings = simulation.controller.service.settings
        if (entry := settings.dialable().get(key)) is None:
            raise StepError(f"the menu cannot change {quoted(key)}. {suggestion(key, settings.dialable())[:200]}")
        try:
            value = read(parse_value(text), entry.hint, key)
        except SettingError as error:
            raise StepError(str(error)) from None
        parts = key.split(".")
        for depth in range(1, len(parts) + 1):
            while (item := ".".join(parts[:depth])) not in settings.list.on_page():
                press(simulation, "next")
            press(simulation, f"item-{settings.list.on_page().index(item) + 1}")
        for answer in settings.dial(entry).answers(value):
            actions.dial(simulation, answer)
        _confirm(simulation)
        if settings.dialable()[key].value != value:
            raise StepError(simulation.view.notice or f"the buttons cannot dial {quoted(text)}.")


def _open_menu(simulation: SimulatedCabinet, *options: str) -> None:
    actions.lock_up(simulation)
    actions.turn_key(simulation)
    for option in ("service", *options) if simulation.view.state == states.ATTEND else options:
        press(simulation, option)


def _confirm(simulation: SimulatedCabinet) -> None:
    actions.confirm(simulation)
    if simulation.view.question:
        raise StepError(simulation.view.notice)
