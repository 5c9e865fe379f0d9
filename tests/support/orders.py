"""Gives commands by the loop's inbox, as a phone does."""

from concurrent.futures import Future

from firmware.cabinet.orders import Giver, Order, Ordered


def send(moes, command, order_id="", giver=Giver.PHONE):
    answer = Future()
    moes.simulation.loop.inbox.put(Ordered(Order(command, giver, order_id, "Phone 1"), answer))
    moes.simulation.rest()
    return answer


def give(moes, command, order_id="", giver=Giver.PHONE):
    return send(moes, command, order_id, giver).result(0)
