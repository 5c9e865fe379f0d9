"""No option is dropped in silence: one that is given twice is refused, and one that does nothing is named."""

import logging
from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from firmware.errors import UsageError

log = logging.getLogger(__name__)


class StrictCommand(TyperCommand):
    """A command that refuses a second value for an option that takes one, where typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, in_order = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(in_order).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                raise UsageError(f"{option.opts[0]} takes one value, and is given {times} times. Keep one.")
        return super().parse_args(ctx, args)


def given(context: typer.Context) -> dict[str, Any]:
    """The options that the command line gives, such as `--seed`, with their values."""
    return {
        each.opts[0]: context.params[each.name]
        for each in context.command.params
        if each.name and (source := context.get_parameter_source(each.name)) and source.name != "DEFAULT"
    }


def warn_unused(context: typer.Context, why: str, *options: str) -> None:
    """Names those of the options that were given, with the reason why they do nothing."""
    for option in options:
        if option in given(context):
            log.warning("%s is not used: %s.", option, why)
