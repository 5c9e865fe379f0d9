"""Pairing as the desk sees it, with no server."""

import pytest

from firmware.cabinet import commands
from firmware.cabinet.orders import Done, Giver, Why
from tests.support.orders import give

ATTENDANT = Giver.ATTENDANT


def phones(moes):
    return moes.simulation.loop.cabinet.phones


def invite(moes):
    """Returns the invitation's secret."""
    phones(moes).server = type(phones(moes).server)(address="http://192.0.2.1:8080")
    give(moes("key"), commands.InvitePhone(), giver=ATTENDANT)
    return phones(moes).pairing(moes.simulation.loop.cabinet.now).token


def pair(moes, digest):
    give(moes, commands.AskToPair(invite(moes), digest, "Pixel"))
    give(moes, commands.AcceptPhone(), giver=ATTENDANT)
    moes("key")


def test_nobody_is_invited_while_no_page_is_served(moes):
    assert give(moes("key"), commands.InvitePhone(), giver=ATTENDANT).why is Why.NO_PAGE


def test_an_invitation_works_once_and_only_with_its_secret(moes):
    secret = invite(moes)
    assert secret in moes.phone_link
    assert give(moes, commands.AskToPair("guess", "a", "Pixel")).why is Why.NOT_INVITED
    assert isinstance(give(moes, commands.AskToPair(secret, "a", "Pixel")), Done)
    assert give(moes, commands.AskToPair(secret, "b", "Pixel")).why is Why.NOT_INVITED
    assert (moes.phone_link, phones(moes).paired) == (None, [])


@pytest.mark.parametrize(("number", "left"), [(1, "b"), (2, "a")])
def test_revoking_takes_that_phone_alone_and_the_audit_trail_has_all_of_it(moes, number, left):
    pair(moes, "a")
    pair(moes, "b")
    give(moes, commands.RevokePhone(number))
    assert [each.digest for each in phones(moes("cut")).paired] == [left]
    codes = moes.query("SELECT code FROM log WHERE code IN ('phone-paired', 'phone-revoked')")
    assert codes == [("phone-paired",), ("phone-paired",), ("phone-revoked",)]
