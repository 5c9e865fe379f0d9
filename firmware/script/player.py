"""The script language. docs/scripts.md lists the steps."""

import json
import math
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from firmware.cabinet.commands import MOST_COINS, MOST_CREDIT
from firmware.errors import MoesError
from firmware.runtime import actions, service_actions
from firmware.runtime.actions import StepError
from firmware.runtime.outages import COUNTED, TIMED, Crash
from firmware.runtime.simulated import SimulatedCabinet
from firmware.script.state import state_of
from firmware.text import quoted, suggestion
from sim.cabinet import HOPPER_FAULTS, PowerCut

MAX_BYTES = 8 * 1024 * 1024
MAX_LINE = 100_000
MAX_SECONDS = 7 * 86_400
MAX_COINS = 10_000

Words = Sequence[str]
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*')
_WORD = re.compile(r"""(?:"[^"]*"|(?<![^\s=])'[^']*'(?!\S)|\S)+""")
_OBSERVERS = ("show", "expect", "shot", "rig", "fault")


class Player:
    """A script's interpreter. Each `_step_` method is a step."""

    def __init__(
        self,
        simulation: SimulatedCabinet,
        write: Callable[[str], None],
        save_shot: Callable[[SimulatedCabinet, Path], None],
    ) -> None:
        self._simulation, self._write, self._save_shot = simulation, write, save_shot
        self._stall = 0.0
        self._steps: dict[str, Callable[[Words], None]] = {
            name.removeprefix("_step_"): getattr(self, name) for name in dir(self) if name.startswith("_step_")
        }

    def play(self, script: str, name: str = "script") -> None:
        """Raises MoesError, naming the line, at the first step that cannot be done."""
        self.play_lines(script.split("\n"), name)

    def play_lines(self, lines: Iterable[str], name: str) -> None:
        for number, line in enumerate(lines, 1):
            try:
                self._play_line(line)
            except MoesError as error:
                raise MoesError(f"{name}, line {number}: {quoted(line.strip())}: {error}") from None

    def _play_line(self, line: str) -> None:
        if len(line) > MAX_LINE:
            raise StepError(f"a line has at most {MAX_LINE:,} characters.")
        code = _BEFORE_COMMENT.match(line)
        words = _WORD.findall(code[0] if code else "")
        if not words:
            return
        step = words[0].lower()
        if step not in self._steps:
            raise StepError(f"there is no such step. {suggestion(step, self._steps)}")
        # Steps that only look, or only plan, take no time.
        acts = step not in _OBSERVERS and not (step in ("cut", "crash") and words[1:])
        if acts and self._stall:
            self._simulation.stall(self._stall)
            self._stall = 0.0
        self._steps[step](words[1:] if step == "expect" else [_unquoted(word) for word in words[1:]])
        if acts:
            self._simulation.rest()

    def _step_press(self, words: Words) -> None:
        buttons = self._simulation.cabinet.buttons
        buttons[_whole(_only(words, "press N"), 1, len(buttons)) - 1].tap()

    def _step_hold(self, words: Words) -> None:
        if len(words) != 2:
            raise StepError("write it as: hold N SECONDS.")
        button = _whole(words[0], 1, self._simulation.config.panel.buttons)
        actions.hold(self._simulation, button, _number(words[1], MAX_SECONDS))

    def _step_pull(self, words: Words) -> None:
        _nothing(words)
        if not self._simulation.config.panel.lever:
            raise StepError("there is no lever. Write: choose play.")
        self._simulation.cabinet.lever.tap()

    def _step_key(self, words: Words) -> None:
        _nothing(words)
        actions.turn_key(self._simulation)

    def _step_door(self, words: Words) -> None:
        if list(words) not in (["open"], ["shut"]):
            raise StepError("write it as: door open, or door shut.")
        self._simulation.cabinet.set_door(is_open=words[0] == "open")

    def _step_coin(self, words: Words) -> None:
        cabinet = self._simulation.cabinet
        if cabinet.acceptor is None:
            raise StepError('there is no coin slot: acceptor.driver is "none".')
        counts = [word for word in words if "=" not in word]
        options = _options([word for word in words if "=" in word])
        channel = _whole(options.pop("channel", "1"), 1, 50)
        if options or len(counts) > 1:
            raise StepError("write it as: coin [N] [channel=N].")
        for _ in range(_whole(counts[0], 0, MAX_COINS) if counts else 1):
            cabinet.insert_coin(channel)
            self._simulation.run_for(max(0.2, cabinet.busy_until - self._simulation.now))

    def _step_wait(self, words: Words) -> None:
        self._simulation.wait(_number(_only(words, "wait SECONDS"), MAX_SECONDS))

    def _step_choose(self, words: Words) -> None:
        actions.choose(self._simulation, _only(words, "choose ID").lower())

    def _step_enter(self, words: Words) -> None:
        actions.enter(self._simulation, _only(words, "enter N"))

    def _step_game(self, words: Words) -> None:
        if not words:
            raise StepError("write it as: game NAME [SETTING=VALUE ...].")
        actions.set_up_game(self._simulation, words[0].lower(), _options(words[1:]))

    def _step_rig(self, words: Words) -> None:
        games = self._simulation.controller.games
        draws = {"bankk": range(1_000_001), **{purpose: how for game in games for purpose, how in game.draws().items()}}
        if len(words) < 2 or words[0] not in draws:
            raise StepError(f"write it as: rig KIND and then the draws, where KIND is one of {', '.join(draws)}.")
        how = draws[words[0]]
        try:
            rigged = [_whole(word, how[0], how[-1]) if isinstance(how, range) else how(word) for word in words[1:]]
            self._simulation.chance.draws[words[0]].extend(rigged)
        except ValueError as error:
            raise StepError(f"{error}.") from None

    def _step_edges(self, words: Words) -> None:
        cabinet = self._simulation.cabinet
        if len(words) < 2 or words[0] not in ("lever", "coin"):
            raise StepError("write it as: edges lever MS..., or edges coin MS....")
        line = cabinet.lever if words[0] == "lever" else cabinet.coin_line
        if line is None:
            raise StepError("only a pulse acceptor has a coin line. Add --set acceptor.driver=pulse.")
        times = [_number(word, 1000 * MAX_SECONDS) for word in words[1:]]
        if sum(times) > 1000 * MAX_SECONDS:
            raise StepError(f"a step lasts at most {MAX_SECONDS:,} seconds.")
        line.play(times, rest_ms=40.0)

    def _step_cut(self, words: Words) -> None:
        self._fail(words, self._simulation.cut, PowerCut)

    def _step_crash(self, words: Words) -> None:
        self._fail(words, self._simulation.crash, Crash)

    def _fail(self, words: Words, now: Callable[[], None], failure: type[BaseException]) -> None:
        moment, moments = " ".join(words[:-1]), (*COUNTED, TIMED)
        if not words:
            now()
        elif moment in moments:
            self._simulation.outages.plan(moment, _whole(words[-1], 1, 1_000_000), failure)
        else:
            raise StepError(f"it takes nothing, or one of these and a number: {', '.join(moments)}.")

    def _step_fault(self, words: Words) -> None:
        cabinet = self._simulation.cabinet
        on_wire = {"drop": cabinet.wire.drop_reply, "ignore": cabinet.wire.ignore}
        kinds = (*HOPPER_FAULTS, *on_wire, "unplug", "replug", "stall", "write")
        if len(words) != 2 or words[0] not in kinds:
            raise StepError(f"write it as: fault KIND N, where KIND is one of {', '.join(kinds)}.")
        kind, amount = words
        if kind == "stall":
            self._stall = _number(amount, 1000 * MAX_SECONDS) / 1000
        elif kind == "write":
            self._simulation.outages.fail_writes(_number(amount, MAX_SECONDS))
        elif kind == "replug":
            if not cabinet.encoder.readers:
                raise StepError("no USB encoder is plugged in: see controls.driver.")
            cabinet.encoder.unplug(_number(amount, MAX_SECONDS))
        elif kind in HOPPER_FAULTS:
            if cabinet.hopper is None:
                raise StepError("there is no hopper: see hopper.driver.")
            cabinet.plan_hopper_fault(kind, _whole(amount, 0, MAX_COINS))
        elif not cabinet.wire.devices:
            raise StepError("nothing is on the ccTalk bus.")
        elif kind == "unplug":
            cabinet.wire.unplug(_number(amount, MAX_SECONDS))
        else:
            on_wire[kind](_whole(amount, 0, 255))

    def _step_attend(self, words: Words) -> None:
        _nothing(words)
        actions.attend(self._simulation)

    def _step_refill(self, words: Words) -> None:
        coins = _whole(_only(words, "refill N"), 1, MOST_COINS)
        service_actions.enter_coins(self._simulation, "refill", coins)

    def _step_credit(self, words: Words) -> None:
        coins = _whole(_only(words, "credit N"), 1, MOST_CREDIT)
        service_actions.enter_coins(self._simulation, "credit", coins)

    def _step_undo(self, words: Words) -> None:
        _nothing(words)
        service_actions.undo(self._simulation)

    def _step_setting(self, words: Words) -> None:
        if len(words) < 2:
            raise StepError("write it as: setting KEY VALUE.")
        service_actions.change_setting(self._simulation, words[0], " ".join(words[1:]))

    def _step_stick(self, words: Words) -> None:
        folder = Path(" ".join(words[1:])) if words[1:] and words[0] == "in" else None
        if folder is None and list(words) != ["out"]:
            raise StepError("write it as: stick in DIR, or stick out.")
        if folder and not os.path.isdir(folder):
            raise StepError(f"there is no folder {quoted(str(folder))}. Make it first.")
        self._simulation.host.stick = folder

    def _step_export(self, words: Words) -> None:
        _nothing(words)
        service_actions.export(self._simulation)

    def _step_pair(self, words: Words) -> None:
        _nothing(words)
        service_actions.pair(self._simulation)

    def _step_confirm(self, words: Words) -> None:
        _nothing(words)
        service_actions.accept_from_phone(self._simulation)

    def _step_shot(self, words: Words) -> None:
        self._save_shot(self._simulation, Path(_only([" ".join(words)] if words else [], "shot FILE.png")))

    def _step_show(self, words: Words) -> None:
        _nothing(words)
        self._write(json.dumps(state_of(self._simulation)))

    def _step_expect(self, words: Words) -> None:
        if len(words) < 2:
            raise StepError("write it as: expect KEY VALUE.")
        actual: Any = state_of(self._simulation)
        for key in words[0].split("."):
            if not isinstance(actual, dict) or key not in actual:
                cure = suggestion(key, actual) if isinstance(actual, dict) else f"It is in {json.dumps(actual)}."
                raise StepError(f"the state has no {quoted(key)}. {cure}")
            actual = actual[key]
        if not _matches(words[0], actual, " ".join(words[1:])):
            raise StepError(f"{words[0]} is {json.dumps(actual)}.")


def _matches(key: str, actual: object, written: str) -> bool:
    if key in ("text", "led_text"):
        return _unquoted(written) in str(actual)
    if isinstance(actual, list):
        return actual == re.findall(r"[\w-]+", written)
    try:
        return bool(json.loads(written) == actual)
    except (ValueError, RecursionError):
        return _unquoted(written) == actual


def _unquoted(word: str) -> str:
    return re.sub(r"""^([\w-]+=)?(["'])(.*)\2$""", r"\1\3", word)


def _nothing(words: Words) -> None:
    if words:
        raise StepError("this step takes nothing after it.")


def _only(words: Words, form: str) -> str:
    if len(words) != 1:
        raise StepError(f"write it as: {form}.")
    return words[0]


def _options(words: Words) -> dict[str, str]:
    if bare := next((word for word in words if not word.partition("=")[2]), None):
        raise StepError(f"{quoted(bare)} is not SETTING=VALUE.")
    return {key.lower(): value for key, _, value in (word.partition("=") for word in words)}


def _whole(word: str, low: int, high: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", word) and low <= int(word) <= high):
        raise StepError(f"{quoted(word)} is not a whole number from {low} to {high:,}.")
    return int(word)


def _number(word: str, high: float) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not 0 <= number <= high:
        raise StepError(f"{quoted(word)} is not a number from 0 to {high:,}.")
    return number
