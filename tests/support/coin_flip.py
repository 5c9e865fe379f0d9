from functools import partial

from msgspec import Struct

from firmware.controller.context import Settlement
from firmware.controller.game import Game, net_sentence
from firmware.controller.machine import Transition
from firmware.controller.states import RESULT
from firmware.controller.view import Page

CALLING = "flip.calling"
SIDES = ("heads", "tails")
STAKE, WIN = 500, 400


class FlipMemory(Struct):
    side: str = ""
    net: int = 0


class CoinFlip(Game):
    id = "flip"
    title = "Coin flip"
    summary = "Heads or tails."
    memory_type = FlipMemory
    phases = (CALLING,)
    smallest_stake = STAKE

    def cost(self, context):
        return STAKE

    def start(self, context):
        context.stake(STAKE)
        self.memory(context).side = ""
        return CALLING

    def transitions(self):
        return tuple(
            Transition(self.phases, side, (RESULT,), partial(self.flip, side), side.title(), button)
            for button, side in enumerate(SIDES, 1)
        )

    def flip(self, call, context):
        memory = self.memory(context)
        memory.side = SIDES[context.chance.between("flip", 0, 1)]
        memory.net = WIN if memory.side == call else -STAKE
        context.settle(self.id, Settlement(STAKE, memory.net, (f"Called {call}, got {memory.side}.",)))
        context.animate(1.0)

    def finish(self, context):
        self.flip("heads", context)

    def page(self, context):
        memory = self.memory(context)
        return Page(self.title, (f"{memory.side.title()}! {net_sentence(memory.net)}" if memory.side else "Call it.",))

    def rules_page(self, context):
        return Page(self.title, ("Stake $5, and win $4 if you call it right.",))
