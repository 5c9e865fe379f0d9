"""A visit in German with euros, and in Spanish with yen, which has no decimals."""


def lines(moes):
    return moes.text.replace("\N{NO-BREAK SPACE}", " ").splitlines()


def test_a_win_and_its_payout_in_german(cabinet):
    moes = cabinet("bar.language=de", "bar.currency=€").win_30()
    assert lines(moes)[:5] == [
        "Slots",
        "[ Kirsche ] [ Kirsche ] [ Kirsche ]",
        "Drei Gleiche. Du gewinnst 30,00 €.",
        "Besuch: 0 Min., +30,00 €",
        "Gratisspiel · Spielgeld 130,00 € · Gewinn 30 Münzen (höchstens 50) · Bankk® 400,00 €",
    ]
    assert lines(moes("choose leave"))[:5] == [
        "Bis bald bei Moe's",
        "30 Münzen gezahlt.",
        "Du bekommst 30 Münzen.",
        "Die 100,00 € von der Bankk® gehen zurück.",
        "Bankk®-Konto 400,00 €. Spielkonto 130,00 €.",
    ]


def test_a_win_and_its_payout_in_spanish(cabinet):
    moes = cabinet("bar.language=es", "bar.currency=¥").win_30()
    assert lines(moes)[2:5] == [
        "Tres iguales. Ganas 30 ¥.",
        "Visita: 0 min, +30 ¥",
        "Juego gratis · Dinero ficticio 130 ¥ · Premio 30 monedas (como mucho 50) · Bankk® 400 ¥",
    ]
    assert "Te llevas 1 moneda." in lines(moes("choose leave; coin; choose leave"))


def test_a_table_is_chosen_by_its_id_or_by_the_name_that_is_shown(cabinet):
    moes = cabinet("bar.language=de").fund()
    assert "Blackjack: europäisch" in lines(moes("game blackjack variant=european"))
    assert "Blackjack: klassisch" in lines(moes("choose variant; enter klassisch"))


def test_a_change_of_language_reaches_the_games(cabinet):
    moes = cabinet()("setting bar.language es; coin; game reels machine=sevens")
    assert lines(moes)[0] == "Sietes de Neón"
