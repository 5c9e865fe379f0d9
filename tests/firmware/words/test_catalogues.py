"""Each language's file holds every sentence of the source, with the same places for facts."""

from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from docs.sentences import sentences_in, template, update
from firmware.config.schema import LANGUAGES
from firmware.words.catalogue import FOLDER

each_language = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def messages(file):
    with file.open("rb") as opened:
        return [message for message in read_po(opened) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(text):
    return {(name, style) for _, name, style, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def in_source():
    return {message.id for message in template() if message.id}


@each_language
def test_every_sentence_is_translated_and_none_is_stale(language, in_source):
    found = messages(FOLDER / f"{language}.po")
    translated = {message.id for message in found if all(forms(message.string)) and not message.fuzzy}
    assert translated == in_source, "Run `make words`, and translate what it adds."


@each_language
def test_every_translation_has_exactly_the_places_of_its_source(language):
    wrong = [
        text
        for message in messages(FOLDER / f"{language}.po")
        for text in forms(message.string)
        if text and places(text) != places(forms(message.id)[-1])
    ]
    assert wrong == []


def test_sentences_are_found_inside_f_strings_and_errors():
    code = """
line = f"{words.say('Not yet.')} {words.plural('{n} go', '{n} goes', 2)} {words.say(title)}"
raise SettingError(f"{game}.enabled", "it is " "off.")
"""
    assert set(sentences_in(code)) == {"Not yet.", ("{n} go", "{n} goes"), "it is off."}


def test_a_new_language_gets_its_own_plurals_and_an_update_keeps_what_was_translated(tmp_path):
    file, before, after = tmp_path / "pl.po", Catalog(), Catalog()
    for sentence in ("Back", "Gone soon", ("{n} coin", "{n} coins")):
        before.add(sentence)
    for sentence in ("Back", "Back again", ("{n} coin", "{n} coins")):
        after.add(sentence)
    assert update(file, before) == 3
    file.write_text(file.read_text("utf-8").replace('"Back"\nmsgstr ""', '"Back"\nmsgstr "Wróć"'), "utf-8")
    assert update(file, after) == 2
    assert [message.string for message in messages(file)] == ["Wróć", "", ("", "", "")]
    assert "Gone soon" not in file.read_text("utf-8")
