"""The owner's phone at the cabinet: turning the page on, pairing, and revoking."""

from collections.abc import Callable
from functools import lru_cache, partial

from firmware.cabinet.cabinet import Cabinet
from firmware.cabinet.commands import AcceptPhone, ChangeSettings, EndPairing, InvitePhone, RevokePhone
from firmware.cabinet.phones import Pairing, Phone
from firmware.controller.dialogue import Dialogue
from firmware.controller.machine import ANY_FREE, Row, Screens
from firmware.controller.scenes import PairingCode
from firmware.controller.service.clerk import Clerk
from firmware.controller.states import FIRST_DAY, SERVICE, Signal
from firmware.controller.view import Page
from firmware.words import phrase
from firmware.words.phone import page_trouble

PHONE, PAIRING = "service.phone", "service.pairing"


class PhoneScreens:
    """Shows where the page is and who is paired, and invites one more phone."""

    def __init__(self, dialogue: Dialogue, clerk: Clerk, cabinet: Cabinet) -> None:
        self._dialogue, self._clerk, self._cabinet, self._phones = dialogue, clerk, cabinet, cabinet.phones
        self._came_from = SERVICE

    # fmt: off
    def screens(self) -> Screens:
        here, pairing, give = (PHONE,), (PAIRING,), self._clerk.give
        return Screens({PHONE: self._page, PAIRING: self._pairing_page}, (
            self.opening_row(SERVICE),
            Row(here, "switch", button=1, label=self._switch_label, action=self._switch),
            Row(here, "pair", button=2, label=phrase("Pair a phone"), action=lambda: give(InvitePhone()),
                offered=lambda: self._is_on, refusal=lambda: self._clerk.refusal(InvitePhone())),
            Row(here, "next", button=3, label=phrase("Next phone"), action=self._dialogue.turn_page,
                offered=lambda: len(self._phones.paired) > 1),
            Row(here, "revoke", button=4, label=phrase("Revoke"), action=self._revoke,
                offered=lambda: self._phones.paired),
            Row(here, "back", button=6, label=phrase("Back"), action=lambda: self._came_from,
                targets=(SERVICE, FIRST_DAY)),
            Row(here, "invited", on=Signal.CHANGED, targets=pairing, offered=lambda: self._pairing),
            Row(pairing, "accept", button=3, label=phrase("Accept"), action=lambda: give(AcceptPhone()),
                offered=lambda: self._pairing and self._pairing.asker),
            Row(pairing, "back", button=6, label=phrase("Cancel"), action=lambda: give(EndPairing())),
            Row(pairing, "look again", after=1.0),
            Row(pairing, "over", on=Signal.CHANGED, targets=here, offered=lambda: not self._pairing),
        ))

    def opening_row(self, screen: str, offered: Callable[[], bool] = lambda: True) -> Row:
        """Returns a way in from another screen, to which Back then leads."""
        return Row((screen,), "phone", button=ANY_FREE, label=phrase("Phone"), offered=offered,
                   action=partial(self._come_from, screen), targets=(PHONE,))
    # fmt: on

    def _come_from(self, screen: str) -> None:
        self._came_from = screen

    @property
    def _is_on(self) -> bool:
        return self._cabinet.config.phone.enabled

    @property
    def _pairing(self) -> Pairing | None:
        return self._phones.pairing(self._dialogue.now)

    @property
    def _shown(self) -> Phone:
        return self._dialogue.current(self._phones.paired[::-1])

    def _page(self) -> Page:
        words, server = self._dialogue.words, self._phones.server
        if not self._is_on:
            lines = [words.say("The page for your phone is off. Turn it on to see the takings and set up alerts.")]
        elif server.address:
            lines = [words.say("The page is at {address}", address=server.address)]
        else:
            lines = [page_trouble(server.trouble, words)]
        if paired := len(self._phones.paired):
            name = self._shown.name
            lines.append(
                words.plural("{n} phone is paired: {name}.", "{n} phones are paired. One is {name}.", paired, name=name)
            )
        return Page(words.say("Phone"), tuple(lines))

    def _pairing_page(self) -> Page:
        words, pairing = self._dialogue.words, self._pairing
        assert pairing
        if pairing.asker:
            question = words.say("Accept only if your phone shows {digits}.", digits=pairing.check)
            return Page(words.say("Pair {name}?", name=pairing.asker.name), (question,))
        address = self._phones.server.address
        code = PairingCode(_modules(pairing.link(address)), address.removeprefix("http://"), pairing.code)
        return Page(
            words.say("Pair a phone"), (words.say("Scan this with your phone within two minutes."),), scene=code
        )

    def _switch_label(self) -> str:
        words = self._dialogue.words
        return words.say("Turn off") if self._is_on else words.say("Turn on")

    def _switch(self) -> None:
        self._clerk.give(ChangeSettings({"phone.enabled": "false" if self._is_on else "true"}), then=lambda: None)

    def _revoke(self) -> None:
        words, phone = self._dialogue.words, self._shown
        title = words.say("Revoke {name}?", name=phone.name)
        self._clerk.confirm(title, (words.say("It can be paired again."),), RevokePhone(phone.number))


@lru_cache(maxsize=1)
def _modules(link: str) -> tuple[bytes, ...]:
    import segno  # slow to import, and needed once a month

    return tuple(map(bytes, segno.make_qr(link).matrix))
