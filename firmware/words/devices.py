"""What the log says of the doubts and notices about the coin devices."""

from firmware.words.words import phrase

REASONS = {
    "acceptor_restarted": phrase("The acceptor restarted: a coin falling just then is not credited."),
    "events_lost": phrase("Events were pushed out of the acceptor's buffer unread."),
    "coin_may_be_kept": phrase("The acceptor may have kept a coin unread (its error {number})."),
    "coin_without_value": phrase(
        "The acceptor kept a coin of unknown value (its code {number}), so it was not credited."
    ),
    "coins_unlisted": phrase("The acceptor does not list its coins. If they differ, set acceptor.channel_values."),
    "coins_unpriced": phrase(
        "The acceptor's coins differ in value, so these channels are refused: {channels}. "
        "Set each one's value in acceptor.channel_values, or 0 to go on refusing it."
    ),
    "line_chattered": phrase("The coin line chattered, so it was not credited."),
    "pulse_too_long": phrase("A pulse on the coin line was too long, so it was not credited."),
    "pulse_too_short": phrase("A pulse on the coin line was too short, so it was not credited."),
    "train_split": phrase("A coin's pulses arrived late, so it may have been credited as two others."),
    "stopped_mid_payout": phrase("The cabinet stopped during a payout, and this hopper keeps no count."),
    "no_coin_seen": phrase("The motor ran but no coin was seen: the sensor may be blind."),
    "strokes_unseen": phrase("The dispenser made its strokes but no coin was seen: the sensor may be blind."),
    "sensor_chattered": phrase("The exit sensor pulsed faster than coins can leave."),
    "pulse_after_pause": phrase("A pulse came after a pause: clearing a jam can give one without a coin."),
    "exit_blocked": phrase("Something stayed in the hopper's exit, and may have been counted as a coin."),
    "hopper_swapped": phrase("Another hopper was fitted during a payout."),
    "memory_damaged": phrase("The hopper's memory is damaged."),
    "total_lost": phrase("The hopper lost its running total."),
    "paid_exceeds_total": phrase("The hopper says that it paid more than its running total shows."),
    "hopper_restarted": phrase("The hopper restarted while paying: it may have missed a coin."),
    "exit_covered": phrase("The hopper says that its exit sensor was covered: a stuck coin, or tampering."),
    "exit_lit": phrase("The hopper says that a light was shone at its exit sensor, which can hide coins from it."),
    "fingers_disagree": phrase("The hopper says that its exit's finger and sensor disagreed: a jam, or tampering."),
    "wrong_code": phrase("The hopper says that it was sent a wrong PIN or key."),
    "strokes_counted": phrase("The dispenser has no exit sensor, so the count is of strokes, not of coins seen."),
    "stopped_mid_coin": phrase("The cabinet stopped during a coin's pulses: some may be missing."),
    "no_such_coin": phrase("The number of pulses, {number}, matches no coin."),
    "hopper_removed": phrase("The hopper was removed mid-payout."),
    "pulse_while_off": phrase("The exit sensor pulsed while the motor was off."),
    "paid_while_silent": phrase("Paid by hand while the hopper was silent in mid-payout."),
}
"""By a note's `reason`: a driver's `Reason` in lower case, or one of the cabinet's own."""
