"""The catalogues, whole, against each other and against the code: a screen's test meets only the words it shows."""

import ast
import json
import re
from collections import Counter
from functools import cache

import pytest

from podium.text.catalogue import BLANK, ENGLISH, FOLDER, catalogues, languages, translate
from podium.text.phrase import Phrase, for_page

HOST = FOLDER.parent.parent
AREAS = sorted({path.name for path in FOLDER.glob("*/*.json")})
OTHERS = [language for language in languages() if language != ENGLISH]


@cache
def source(suffix):
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(HOST.rglob(f"*{suffix}")))


@cache
def phrase_calls():
    texts = [path.read_text(encoding="utf-8") for path in HOST.rglob("*.py")]
    nodes = [node for text in texts if "Phrase(" in text for node in ast.walk(ast.parse(text))]
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase"]
    return [call for call in calls if isinstance(call.args[0], ast.Constant)]


def pairs(language, area):
    return json.loads((FOLDER / language / area).read_bytes(), object_pairs_hook=list)


def blanks(text):
    return set(BLANK.findall(json.dumps(text)))


def missing(keys, pages, host):
    """The keys that code spells out and that have no words."""
    asked = set(re.findall(r'\bt\(\s*"([\w.-]+)"', pages))
    asked |= {key for both in re.findall(r'\bt\([^()]*\? "([\w.-]+)" : "([\w.-]+)"', pages) for key in both}
    asked |= set(re.findall(r'\btranslate\([\w.]+, "([\w.-]+)"', host))
    notices = r'(?:"notice": |notices\.add\(|\bwarn\()'
    for area, pattern in (("refused", r"Refused\(\s*"), ("reason", r"Phrase\(\s*"), ("notice", notices)):
        asked |= {f"{area}.{key}" for key in re.findall(pattern + r'"([\w.]+)"', host)}
    return asked - set(keys)


def unused(keys, code):
    """A key is used if code spells it out, or has a template that makes it from words that the code also has."""
    words = set(re.findall(r"\w+", code)) | set(re.findall(r'"([\w.-]+)"', code))
    templates = re.findall(r'(?:`|f")([a-z][\w-]*\.[\w.-]*(?:\$?\{[^{}]+\}[\w.-]*)+)[`"]', code)
    shapes = {re.sub(r"\$?\{[^{}]+\}", "(.+?)", template.replace(".", r"\.")) for template in templates}
    shapes |= {r"(?:refused|notice)\.(.+)", r"notice\.advice_(.+)", r"print\.(.+)_hint"}  # the host sends these

    def made(key):
        matches = (re.fullmatch(shape, key) for shape in shapes)
        return any(match and all(part in words or part.isdigit() for part in match.groups()) for match in matches)

    return {key for key in keys if f'"{key}"' not in code and not made(key)}


@pytest.mark.parametrize("language", OTHERS)
def test_each_language_has_the_keys_and_blanks_of_english(language):
    for area in AREAS:
        english, other = ({key: blanks(text) for key, text in pairs(each, area)} for each in (ENGLISH, language))
        other = {key: found for key, found in other.items() if key in english or not key.startswith("reason.")}
        assert other == english, f"{language}/{area}"


@pytest.mark.parametrize("language", languages())
def test_no_key_is_given_twice_and_every_plural_has_its_last_resort(language):
    counts = Counter(key for area in AREAS for key, _ in pairs(language, area))
    assert [key for key, count in counts.items() if count > 1] == []
    plurals = {key: text for key, text in catalogues()[language].items() if not isinstance(text, str)}
    assert [key for key, forms in plurals.items() if "other" not in forms] == []


@pytest.mark.parametrize("language", OTHERS)
def test_no_sentence_was_left_in_english(language):
    def is_sentence(text):
        return len(re.sub(r"\{\w+\}|[^\w ]", "", str(text)).split()) > 2

    english, other = catalogues()[ENGLISH], catalogues()[language]
    assert [key for key, text in english.items() if is_sentence(text) and other.get(key) == text] == []


def test_no_key_is_missing():
    assert missing(catalogues()["fr"], source(".js"), source(".py")) == set()


def test_no_key_is_unused():
    assert unused(catalogues()["fr"], source(".js") + source(".py")) == set()


def test_a_missing_key_and_an_unused_one_would_be_found():
    pages = 't("tent.up"); t(open ? "tent.open" : "tent.shut"); t(`act.${name}_hint`); const name = "lion";'
    keys = {"tent.up", "tent.open", "tent.down", "act.lion_hint", "act.yak_hint"}
    assert missing(keys, pages, 'raise Refused("no_tent")') == {"tent.shut", "refused.no_tent"}
    assert unused(keys, pages) == {"tent.down", "act.yak_hint"}


def test_every_phrase_fills_its_blanks():
    for call in phrase_calls():
        key, given = f"reason.{call.args[0].value}", {word.arg for word in call.keywords}
        assert None in given or blanks(catalogues()["fr"][key]) <= given, key
        assert key in catalogues()[ENGLISH], key


def test_a_plural_follows_its_count():
    assert [translate("en", "score.falls", count=count) for count in (1, 2)] == ["1 fall", "2 falls"]


def test_a_phrase_reads_as_english_and_keeps_what_a_page_needs():
    told = for_page(ValueError(Phrase("too_many_cards", most=3)))
    assert (told["key"], told["params"]) == ("too_many_cards", {"most": 3})
