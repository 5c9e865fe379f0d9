"""Brings each language's .po file up to date with the source. Run it as `make words`."""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from firmware.config.schema import Config
from firmware.controller.flows import GAMES
from firmware.controller.flows.blackjack.settings import BlackjackSettings
from firmware.controller.flows.reels.settings import ReelsSettings
from firmware.controller.settings import load_config
from firmware.lab.experiment import STRATEGIES
from firmware.words import settings
from firmware.words.catalogue import FOLDER

Source = str | tuple[str, str]  # an English sentence, or its singular and plural

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("firmware", "hal")
# These print at a command line, which is English, with a `say` of their own.
_ENGLISH_ONLY = ("firmware/cli/", "firmware/lab/", "firmware/owner/")
# Which argument of each call is a sentence.
_SENTENCE_AT = {"say": 0, "phrase": 0, "Sentence": 0, "HostError": 0, "SettingError": 1, "RuleError": 1, "Conflict": 1}


def template() -> Catalog:
    """Collects every sentence that is read at the cabinet, with the files that use it."""
    found = Catalog()
    for file in sorted(file for package in _PACKAGES for file in (_ROOT / package).rglob("*.py")):
        name = file.relative_to(_ROOT).as_posix()
        if not name.startswith(_ENGLISH_ONLY):
            for sentence in sentences_in(file.read_text("utf-8")):
                found.add(sentence, locations=[(name, 0)])
    config = load_config()
    for sentence in (*settings.phrases(config), *_shipped_names(config)):
        found.add(sentence, locations=[("config.toml", 0)])
    return found


def _shipped_names(config: Config) -> Iterator[str]:
    """Yields the names that are translated as they are shown. An owner's own names stay as he wrote them."""
    yield config.happy_hour.name
    yield from (game.id for game in GAMES)
    yield from (*BlackjackSettings.of(config).variants, *STRATEGIES)
    for name, machine in ReelsSettings.of(config).machines.items():
        yield from (name, machine.title, *sorted(machine.symbols), *machine.groups)


def sentences_in(code: str) -> Iterator[Source]:
    """Yields the sentences of a module. Babel's own extractor misses a call inside an f-string."""
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = ast.unparse(call.func).rpartition(".")[2]
        if name == "plural":
            yield from zip(_texts(call.args[:1]), _texts(call.args[1:2]), strict=False)
        elif name == "Meta":
            yield from _texts([keyword.value for keyword in call.keywords if keyword.arg == "description"])
        elif name in _SENTENCE_AT:
            yield from _texts(call.args[_SENTENCE_AT[name] :][:1])


def _texts(arguments: list[ast.expr]) -> list[str]:
    return [each.value for each in arguments if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def update(file: Path, sentences: Catalog) -> int:
    """Adds the new sentences to a .po file, drops those that are gone, and returns how many are untranslated."""
    if file.exists():
        with file.open("rb") as old:
            language = read_po(old)
    else:
        name = Locale.parse(file.stem).english_name
        language = Catalog(file.stem, header_comment=f"# Moe's in {name}.", project="Moe's", fuzzy=False)
    language.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as new:
        write_po(new, language, width=120, ignore_obsolete=True, include_lineno=False)
    return sum(not all(each.string if each.pluralizable else [each.string]) for each in language if each.id)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="?", help="the code of a language to start, such as fr or pt_BR")
    files = set(FOLDER.glob("*.po"))
    if new := parser.parse_args().new:
        try:
            files.add(FOLDER / f"{Locale.parse(new)}.po")
        except (UnknownLocaleError, ValueError):
            parser.error(f"{new} is not a language's code. Use one such as fr or pt_BR.")
    sentences = template()
    for file in sorted(files):
        print(f"{file.relative_to(_ROOT)}: {update(file, sentences)} of {len(sentences)} left to translate")


if __name__ == "__main__":
    main()
