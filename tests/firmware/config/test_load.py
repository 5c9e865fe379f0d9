import pytest

from firmware.config.parsing import default_text
from firmware.controller.settings import load_config
from firmware.errors import UsageError

CLEAN = '# Moe’s café\n[money]\ncoin_value = 2.00\ncash = false\n[tenzi]\nname = "ZOË"\n'


@pytest.fixture
def load(tmp_path):
    def saved_as(content):
        path = tmp_path / "bar.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path)

    return saved_as


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace("Ë", "E\u0308"),
        *(CLEAN.replace("2.00", amount) for amount in ('"$2.00"', "2", '" 2 "', "$2.00", "€2", "2.0")),
        CLEAN.replace("false", "False"),
        CLEAN.replace('"ZOË"', "“ZOË”"),
        CLEAN.replace(" = ", "\u00a0=\t"),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(load, content):
    assert load(content) == load(CLEAN)
    assert (load(content).money.coin_value, load(content).tenzi.name) == (200, "ZOË")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["€5", "ÄÖÜ", "£", "½"])
def test_a_short_file_with_one_odd_letter_is_not_misread(load, encoding, name):
    assert load(f'[bar]\nname = "{name}"\n'.encode(encoding)).bar.name == name


def test_an_empty_file_and_the_shipped_file_are_both_the_defaults(load):
    assert load("") == load(default_text()) == load_config()


def test_amounts_are_exact_cents(load):
    assert load("[slots]\npair = 0.29\ntriple = '$1,000'").slots.paytable.outcomes().chances.keys() == {
        29,
        100000,
        -500,
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[money]\ncoin_valeu = 1", "money.coin_valeu: there is no such setting. Did you mean coin_value?"),
        ("[mony]\ncash = true", "Did you mean money?"),
        ("cash = true", "Did you mean money.cash?"),
        ("[blackjack.variants.mine]\ndeck = 2", "blackjack.variants.mine.deck: .* Did you mean decks?"),
        ("[blackjack.variants.mine]\ndecks = 9", "decks: '9' will not do. Use a whole number from 1 to 8"),
        ("[blackjack.variants.mine]\ndecks = 1\ncut_card = 60", "mine: cut_card is 60, but the shoe holds 52"),
        ("[blackjack]\nvariant = 'clasic'", "Did you mean classic?"),
        ("[blackjack]\nmin_bet = 200", "blackjack.min_bet: it is more than blackjack.max_bet"),
        ("[blackjack]\nmin_bet = 2.50", "Use whole dollars"),
        ("[money]\ncoin_value = 0", r"Use an amount from \$0.01"),
        ("[money]\ncoin_value = 1.005", "coin_value"),
        ("[money]\ncoin_value = 2.000", "coin_value"),
        ("[money]\ncoin_value = '1,50'", "coin_value"),
        ("[money]\ncoin_value = nan", "coin_value"),
        ("[money]\nprize_cap = inf", "prize_cap"),
        ("[money]\nprize_cap = true", "prize_cap"),
        ("[money]\nprize_cap = 1e999999999", "prize_cap"),
        ("[money]\ncash = 'maybe'", "Use true or false"),
        ("[money]\ncash = true", r"Set bankk = \[0, 0\]"),
        ("[money]\nbankk = [500, 200]", "smaller amount first"),
        ("[money]\nbankk = 500", "2 values in square brackets"),
        ("money = 1", "this is a section"),
        ("[pins]\nlever = 5", r"pins.buttons\[1\]: GPIO 5 is already used by pins.lever"),
        ("[pins]\nlever = 10", "LED reels' DIN"),
        ("[pins]\nlever = 9", "SPI bus"),
        ("[pins]\nlever = 40", "from 0 to 27"),
        *((f"[hopper]\ndriver = 'motor'\nmotor_pin = {pin}", f"GPIO {pin} is unsafe") for pin in (0, 4, 8, 14)),
        ("[hopper]\nmotor_active_low = true", "no such setting"),
        ("[hopper]\ndriver = 'serial'", 'Use "cctalk" or .*"motor" or "none"'),
        ("[hopper]\naddress = 2", "same address"),
        ("[money]\ncoin_value = 1,50", "line 2.*The line reads 'coin_value = 1,50'"),
        ("[money]\ncash = true\ncash = false", "Write each setting once"),
        ("[money]\nbankk = [200, 1,000]", "line 2: .* 1,000 is not one number. Write 1000"),
        ("[reels.machines.moon]\npays = [\n{ line = 'star star star', coins = [200, 1,500] }]", "line 3: .*Write 1500"),
        ("[reels.machines.moon]\npays = [{ line = 'star star star', coins = [200,1,500] }]", "line 2: .*Write 1500"),
        ("[money]\nbankk = [  # not 2,000\n  200,\n  1,500,  # at most\n]", "line 4: .*Write 1500"),
        ("[money]\ngift_pool = 2.000", "gift_pool: '2.000' will not do. Use a whole number"),
        ("[money]\ntop_prize = '1.000'", "top_prize: '1.000' will not do"),
        ("[money]\ntop_prize = 1,000", "line 2.*numbers like 1000 or 0.50"),
        ("[bar]\nlines = ['a line that goes on for a long while', 'and another' oops]", "and another' oops"),
        ("x = " + "[" * 100_000, "too deeply nested"),
        *(
            (form.format(part.join(["a"] * 60_000)), "far too long")
            for form in ("{} = 1", "[{}]", "x = {{ {} = 1 }}")
            for part in (".", " . ")
        ),
        (".".join(['"a"', "'b'"] * 30_000) + " = 1", "far too long"),
        ("[money]\nprize_cap = 1e9999999999999999999", "far too long"),
        ("[money]\nprize_cap = '1e9999999999999999999'", "prize_cap: '1e9999999999999999999' will not do"),
        *(
            (f"{key} = 0x{'f' * 5000}", f"{key}: that will not do")
            for key in ("money.prize_cap", "money.coin_value", "pins.press_ms", "tenzi.name", "money.cash")
        ),
        ("# " + "x" * 300_000, "larger than the limit of 256 KiB"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_file_is_refused_with_its_name_the_key_and_the_cure(load, content, message):
    with pytest.raises(UsageError, match=f"bar.toml.*{message}"):
        load(content)


def test_set_wins_over_the_file_and_is_blamed_for_its_own_mistakes(tmp_path):
    path = tmp_path / "bar.toml"
    path.write_text("[money]\nprize_cap = 1")
    assert load_config(path, ["money.prize_cap=2", "slots.faces=Digits"]).money.prize_cap == 2
    with pytest.raises(UsageError, match=r"^--set: money.prize_cap"):
        load_config(path, ["money.prize_cap=lots"])
    with pytest.raises(UsageError, match="is not KEY=VALUE"):
        load_config(path, ["money.prize_cap"])


def test_editing_one_variant_leaves_the_others_alone():
    variants = load_config(None, ["blackjack.variants.classic.decks=2"]).blackjack.variants
    assert (variants["classic"].decks, variants["european"].decks) == (2, 6)


def test_a_value_that_only_compares_equal_to_the_shipped_one_is_still_read(load):
    with pytest.raises(UsageError, match=r"money\.coin_value"):
        load("[money]\ncoin_value = true\n")
