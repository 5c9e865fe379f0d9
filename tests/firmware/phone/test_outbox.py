from bisect import bisect_left

from firmware.phone.alerts.outbox import Alert, Outbox, message

DAY = 86_400
JAM = Alert("hopper-jam", "The hopper is jammed.", "Clear it.")
CLEARED = Alert("hopper-jam", "Cleared.", "Play goes on.", begins=False)


def deliver(outbox, now):
    alerts = outbox.due(now)
    if alerts:
        outbox.delivered(alerts, now, "")
    return alerts


def test_a_tilt_and_its_clearing_each_go_at_once():
    outbox = Outbox()
    for now, alert in enumerate([JAM, CLEARED, JAM, CLEARED]):
        outbox.add(alert)
        assert [each.title for each in deliver(outbox, now)] == [alert.title]


def test_a_trouble_that_flaps_is_merged_and_ends_on_its_last_state():
    outbox, sent = Outbox(), []
    for now in range(3600):
        if now < 600:
            outbox.add(CLEARED if now % 2 == 0 else JAM)
        sent += deliver(outbox, now)
    assert len(sent) == 5
    assert sent[-1].title == JAM.title
    assert sum(each.times for each in sent) == 300
    assert "298 times" in sent[-1].text


def test_a_flapping_trouble_does_not_hold_back_another():
    outbox = Outbox()
    for now in range(20):
        outbox.add(JAM)
        deliver(outbox, now)
    outbox.add(Alert("door-open", "The door was opened.", "Shut it."))
    assert [each.topic for each in deliver(outbox, 20)] == ["door-open"]


def test_no_day_has_more_messages_than_the_public_server_allows_and_no_alert_is_lost():
    outbox, times, topics = Outbox(), [], set()
    for now in range(0, 3 * DAY, 20):
        if now < 2 * DAY:
            outbox.add(Alert(str(now), "A hand pay.", "Pay it."))
        if alerts := deliver(outbox, now):
            times.append(now)
            topics |= {each.topic for each in alerts}
    assert max(bisect_left(times, start + DAY) - index for index, start in enumerate(times)) <= 200
    assert len(topics) == 2 * DAY // 20


def test_a_long_backlog_is_split_into_messages_that_ntfy_takes():
    outbox, sizes = Outbox(), []
    for number in range(40):
        outbox.add(Alert(str(number), "Trouble.", "é" * 150))
    while alerts := deliver(outbox, 0):
        sizes.append(len(message(alerts)[1].encode()))
    assert not outbox.waiting
    assert len(sizes) > 1
    assert max(sizes) < 4096


def test_a_dead_network_is_tried_less_and_less_often():
    outbox, tries = Outbox(), []
    outbox.add(JAM)
    for now in range(4000):
        if outbox.due(now):
            outbox.failed(now)
            tries.append(now)
    assert tries == [0, 5, 15, 35, 75, 155, 315, 635, 1275, 2175, 3075, 3975]
    assert outbox.waiting


def test_news_that_comes_while_an_alert_is_being_sent_still_goes():
    outbox = Outbox()
    outbox.add(JAM)
    sending = outbox.due(0)
    outbox.add(CLEARED)
    outbox.delivered(sending, 1, "")
    assert [each.title for each in outbox.due(1)] == [CLEARED.title]
