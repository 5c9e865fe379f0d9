"""What each tilt means, and what the attendant should do about it."""

from typing import NamedTuple

from firmware.cabinet.tilts import HOPPER_SHORT, Tilt
from firmware.words.words import Words, phrase
from hal.events import Fault


class Meaning(NamedTuple):
    """A tilt, in two sentences of the catalogue."""

    trouble: str
    cure: str


MEANINGS: dict[str, Meaning] = {
    HOPPER_SHORT: Meaning(
        phrase("The hopper is too low to pay this prize."),
        phrase("Fill the hopper and record the refill under Coins, and it pays. Or use Hand pay."),
    ),
    Fault.DOOR_OPEN: Meaning(phrase("The cabinet's door was opened."), phrase("Shut the door.")),
    Fault.CONTROLS_LINK: Meaning(phrase("The buttons are not answering."), phrase("Check the USB encoder's cable.")),
    Fault.ACCEPTOR_LINK: Meaning(
        phrase("The coin slot is not answering."),
        phrase("Check the acceptor's power, its cable and the USB adapter."),
    ),
    Fault.ACCEPTOR_JAM: Meaning(
        phrase("The coin slot is jammed."), phrase("Open the acceptor and clear its coin path.")
    ),
    Fault.ACCEPTOR_MODE: Meaning(
        phrase("The coin acceptor is set up wrongly."),
        phrase("Have it programmed to report coin positions, not values (CVF)."),
    ),
    Fault.COIN_LINE_STUCK: Meaning(
        phrase("The coin slot's signal is stuck."),
        phrase("Check the coin wire, and the NO/NC switch against active_low."),
    ),
    Fault.COIN_LINE_CHATTER: Meaning(
        phrase("The coin slot's signal is noisy."),
        phrase("Check the acceptor's ground wire, then watch it under Tests."),
    ),
    Fault.HOPPER_LINK: Meaning(
        phrase("The coin hopper is not answering."),
        phrase("Check the hopper's power, its cable and the USB adapter."),
    ),
    Fault.HOPPER_JAM: Meaning(
        phrase("The coin hopper is jammed."),
        phrase("Unplug the hopper, clear it, and plug it in again."),
    ),
    Fault.HOPPER_EMPTY: Meaning(
        phrase("The coin hopper is empty."),
        phrase("Fill the hopper, and record the refill under Coins."),
    ),
    Fault.HOPPER_STALLED: Meaning(
        phrase("The coin hopper is empty or jammed."),
        phrase("Fill or clear the hopper. If uncounted coins came out, mend its sensor."),
    ),
    Fault.HOPPER_REFUSED: Meaning(
        phrase("The coin hopper will not pay."),
        phrase("Run moes doctor. A hopper that needs encryption cannot be used."),
    ),
    Fault.HOPPER_PIN: Meaning(
        phrase("The coin hopper is locked by a PIN."),
        phrase("Its PIN cannot be removed. Fit a hopper that has none."),
    ),
    Fault.HOPPER_SINGLE_COIN: Meaning(
        phrase("The coin hopper is in single-coin mode."),
        phrase("Switch it off and on. If that fails, have it reprogrammed."),
    ),
    Fault.HOPPER_ENCRYPTED: Meaning(
        phrase("The coin hopper needs encryption."),
        phrase("Ask the seller for an unencrypted one, such as SCH2-NOENCRYPT."),
    ),
    Fault.HOPPER_RUNAWAY: Meaning(
        phrase("The coin hopper paid more than it was told to."),
        phrase("Check the motor's switch, its brake and the sensor wire."),
    ),
    Fault.HOPPER_BLOCKED: Meaning(
        phrase("The coin hopper's exit is blocked."), phrase("Clear the exit and wipe its sensor.")
    ),
    Fault.HOPPER_COUNT: Meaning(
        phrase("The cabinet cannot tell how many coins came out."),
        phrase("Count the tray, and correct the count if it differs."),
    ),
    Tilt.HANDPAY: Meaning(
        phrase("This prize is paid by hand."), phrase("Pay the visitor, and record it with Hand pay.")
    ),
    Tilt.WRITE_FAILED: Meaning(
        phrase("The cabinet could not write its books."),
        phrase("Take a backup and run moes doctor: the card may be failing."),
    ),
    Tilt.DISK_FULL: Meaning(
        phrase("The cabinet's disk is nearly full."),
        phrase("Delete old files or backups from the card."),
    ),
    Tilt.NEW_BOOKS: Meaning(
        phrase("This cabinet has started new books."),
        phrase("Resume if that is right. If it had books before, restore a backup under USB stick."),
    ),
    Tilt.NO_PIN: Meaning(phrase("This cabinet has no key, and no PIN yet."), phrase("Press 1 and choose a PIN.")),
    Tilt.BOOKS_DAMAGED: Meaning(
        phrase("The cabinet's books are damaged."),
        phrase("Restore a backup, under USB stick in the service menu."),
    ),
    Tilt.SWAPPED: Meaning(
        phrase("These are not the books that this cabinet last wrote."),
        phrase("Resume if you put them here. If not, restore this cabinet's backup."),
    ),
    Tilt.RESTORED: Meaning(
        phrase("The cabinet's books have come from a backup."),
        phrase("Look at what it owes under Hand pay, and then resume."),
    ),
}


def trouble(code: str, words: Words) -> str:
    return words.say(MEANINGS[code].trouble)


def cure(code: str, words: Words) -> str:
    return words.say(MEANINGS[code].cure)
