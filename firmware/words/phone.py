"""What the cabinet says of the owner's page."""

from firmware.words.words import Words, phrase

_TROUBLES = {
    "no-network": phrase("The cabinet is on no network. Connect it to the bar's Wi-Fi or router."),
    "port": phrase("The page's port is in use by another program. Choose another."),
    "certificate": phrase("The page cannot read phone.certificate or phone.key."),
    "": phrase("The page has not started yet."),
}


def page_trouble(code: str, words: Words) -> str:
    """Says why the page is not being served."""
    return words.say(_TROUBLES.get(code, _TROUBLES[""]))
