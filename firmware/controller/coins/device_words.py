"""What the log says of the doubts and notices that the coin devices report."""

from firmware.text import printable
from hal.events import Doubt, Notice, Reason

_WORDS = {
    Reason.ACCEPTOR_RESTARTED: "The acceptor restarted: a coin falling just then is not credited.",
    Reason.EVENTS_LOST: "Events were pushed out of the acceptor's buffer unread.",
    Reason.COIN_MAY_BE_KEPT: "The acceptor may have kept a coin unread (its error {code}).",
    Reason.COIN_WITHOUT_VALUE: "The acceptor kept a coin of unknown value (its code {code}), so it was not credited.",
    Reason.COINS_UNLISTED: "The acceptor does not list its coins. If they differ, set acceptor.channel_values.",
    Reason.COINS_UNPRICED: (
        "The acceptor's coins differ in value, so these channels are refused: {coin_ids}. "
        "Set each one's value in acceptor.channel_values, or 0 to go on refusing it."
    ),
    Reason.LINE_CHATTERED: "The coin line chattered, so it was not credited.",
    Reason.PULSE_TOO_LONG: "A pulse on the coin line was too long, so it was not credited.",
    Reason.PULSE_TOO_SHORT: "A pulse on the coin line was too short, so it was not credited.",
    Reason.TRAIN_SPLIT: "A coin's pulses arrived late, so it may have been credited as two others.",
    Reason.STOPPED_MID_PAYOUT: "The cabinet stopped during a payout, and this hopper keeps no count.",
    Reason.NO_COIN_SEEN: "The motor ran but no coin was seen: the sensor may be blind.",
    Reason.STROKES_UNSEEN: "The dispenser made its strokes but no coin was seen: the sensor may be blind.",
    Reason.SENSOR_CHATTERED: "The exit sensor pulsed faster than coins can leave.",
    Reason.PULSE_AFTER_PAUSE: "A pulse came after a pause: clearing a jam can give one without a coin.",
    Reason.EXIT_BLOCKED: "Something stayed in the hopper's exit, and may have been counted as a coin.",
    Reason.HOPPER_SWAPPED: "Another hopper was fitted during a payout.",
    Reason.MEMORY_DAMAGED: "The hopper's memory is damaged.",
    Reason.TOTAL_LOST: "The hopper lost its running total.",
    Reason.PAID_EXCEEDS_TOTAL: "The hopper says that it paid more than its running total shows.",
    Reason.HOPPER_RESTARTED: "The hopper restarted while paying: it may have missed a coin.",
    Reason.EXIT_COVERED: "The hopper says that its exit sensor was covered: a stuck coin, or tampering.",
    Reason.EXIT_LIT: "The hopper says that a light was shone at its exit sensor, which can hide coins from it.",
    Reason.FINGERS_DISAGREE: "The hopper says that its exit's finger and sensor disagreed: a jam, or tampering.",
    Reason.WRONG_CODE: "The hopper says that it was sent a wrong PIN or key.",
    Reason.STROKES_COUNTED: "The dispenser has no exit sensor, so the count is of strokes, not of coins seen.",
}


def doubt_words(doubt: Doubt) -> str:
    return _WORDS[doubt.reason].format(code=doubt.code)


def notice_words(notice: Notice) -> str:
    coin_ids = ", ".join(f"{channel} ({printable(name)})" for channel, name in notice.coin_ids.items())
    return _WORDS[notice.reason].format(coin_ids=coin_ids)
