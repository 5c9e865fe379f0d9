import pytest

from firmware.words import Words


@pytest.mark.parametrize(
    ("language", "currency", "cents", "full", "short"),
    [
        ("en", "$", 123450, "$1,234.50", "$1,234.50"),
        ("en", "$", -500, "-$5.00", "-$5"),
        ("de", "€", 123400, "1.234,00\xa0€", "1.234\xa0€"),
        ("es", "€", 1250, "12,50\xa0€", "12,50\xa0€"),
        ("en", "¥", 100000, "¥1,000", "¥1,000"),
        ("en", "¥", 1250, "¥12.50", "¥12.50"),  # a fraction is never rounded away
    ],
)
def test_money_is_written_as_the_language_and_currency_write_it(language, currency, cents, full, short):
    words = Words(language, currency)
    assert (words.money(cents), words.short_money(cents)) == (full, short)


def test_counts_and_percentages():
    assert [Words().coins(count) for count in (0, 1, 2000)] == ["0 coins", "1 coin", "2,000 coins"]
    assert (Words().percent(92.5), Words("de").percent(111.25), Words().percent(94.6, 0)) == (
        "92.5%",
        "111,25\xa0%",
        "95%",
    )


def test_braces_in_a_fact_stay_text():
    assert Words().say("Hello, {name}.", name="{n}") == "Hello, {n}."
