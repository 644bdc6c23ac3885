"""Weights, phrases and definitions: stored, used, exported and read back."""

import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex

import oracle
from support import as_file, make_lexicon, random_words, run, serving, weighted_lexicon


def details(lexicon):
    return [(info.word, info.entry, info.weight, info.definition) for info in lexicon.search(sort="list")]


def test_racks_by_weight_agree_with_brute_force(index):
    rng = random.Random(3)
    weights = {word.upper(): rng.choice([None, *[1] * 60, 2.5]) for word in random_words(2500)}
    lexicon = weighted_lexicon(index, weights)
    familiar = [tuple(word) for word, weight in weights.items() if weight == 2.5]
    for rack in ("AEIRST?", "AEST??", "AEEILMNORSSTU??", "?" * 10, "Q"):
        expected = oracle.plays(familiar, rack)
        assert [play.as_dict() for play in lexicon.words(rack, weight="2-")] == expected
        assert [play.as_dict() for play in filter(None, [lexicon.best(rack, weight=2.5)])] == expected[:1]
        longest = sorted(expected, key=lambda play: -len(play["word"]))[:3]
        assert [play.as_dict() for play in lexicon.words(rack, weight="2-", sort="longest", limit=3)] == longest


def test_words_sorted_by_weight_agree_with_brute_force(index):
    rng = random.Random(4)
    weights = {word.upper(): rng.choice([None, -3, 0, 1, 2.5]) for word in random_words(1500)}
    lexicon = weighted_lexicon(index, weights)
    for rack in ("AEIRSTT", "AEIRST?", "AEEILMNORSSTU??"):
        plays = oracle.plays(list(map(tuple, weights)), rack)
        expected = [play for weight in (2.5, 1, 0, -3, None) for play in plays if weights[play["word"]] == weight]
        assert expected != plays
        assert [play.as_dict() for play in lexicon.words(rack, sort="weight")] == expected
        assert [play.as_dict() for play in lexicon.words(rack, sort="weight", limit=2)] == expected[:2]


def test_the_command_and_the_route_sort_words_by_weight(file_index):
    weighted_lexicon(file_index, {"cats": None, "at": 5, "cat": 5, "as": 9})
    expected = ["AS", "CAT", "AT", "CATS"]
    assert run("words", "cats", "--sort", "weight").stdout.split()[::3] == expected
    with serving() as client:
        page = client.get("/api/words", params={"rack": "cats", "sort": "weight"}).json()
    assert [play["word"] for play in page["items"]] == expected


def test_the_bundled_lexicon_has_weights(file_index):
    lexicon = file_index.lexicon()
    assert [lexicon.info(word).weight for word in ("the", "otter", "thars")] == [90, 65, 20]


def test_a_repeated_word_keeps_its_first_weight(index):
    index.import_lexicon(as_file(["word,count", "cat,5", "dog,", "cat,7", "dog,2.5", "emu,1"]), "pets")
    assert [info.weight for info in index.lexicon().search()] == [5, 2.5, 1]


def test_annotating_changes_only_what_the_list_says_of_the_words_that_are_there(index):
    index.import_lexicon(as_file(["word,count,definition", "cat,5,a pet", "dog,6,a pet too", "emu,,"]), "pets")
    lexicon = index.lexicon()
    rows = ["word,count,definition", "Emu,1,a bird", "yak,2,an ox", "it's,9,", "dog,,a hound", "emu,3,again"]
    assert lexicon.annotate(as_file(rows)) == 2
    assert details(lexicon) == [("CAT", None, 5, "a pet"), ("DOG", None, 6, "a hound"), ("EMU", None, 1, "a bird")]
    with pytest.raises(wordindex.InputError, match="force=True"):
        index.import_lexicon(as_file("cat"), "pets", replace=True)
    index.check()


def test_a_list_with_nothing_to_give_is_refused(index):
    with pytest.raises(wordindex.InputError, match="no weight or definition"):
        make_lexicon(index, "cat").annotate(as_file("cat dog"))
    assert not index.lexicons()[0].edited


TEXTS = st.text(st.sampled_from("ab =+-@'\",;\t\n|#é"), min_size=1).filter(lambda text: text == text.strip())
RECORD = st.tuples(st.none() | st.integers(-9, 10**12) | st.floats(-1e-3, 1e18), st.none() | TEXTS, st.booleans())


@pytest.mark.parametrize("file_format", ["csv", "jsonl"])
@settings(max_examples=25)
@given(
    records=st.dictionaries(st.sampled_from(["ENTRY", "TOTAL", "NULL", "CHOCHO", "AÑO", "LLANO"]), RECORD, min_size=1)
)
def test_an_export_imports_back_to_the_same_lexicon(file_index, file_format, records):
    rows = [
        (word, f"{word[:2]}-{word[2:]}".lower() if is_phrase else None, weight, definition)
        for word, (weight, definition, is_phrase) in records.items()
    ]
    lines = (json.dumps(dict(zip(("word", "entry", "weight", "definition"), row, strict=True))) for row in rows)
    file_index.import_lexicon(as_file(lines), "first", "spanish", replace=True, format="jsonl")
    file_index.lexicon("first").export(text := io.StringIO(), format=file_format)
    file_index.import_lexicon(io.BytesIO(text.getvalue().encode()), "again", "spanish", replace=True)
    assert details(file_index.lexicon("again")) == details(file_index.lexicon("first")) == rows


def test_an_exported_definition_is_no_formula(file_index):
    file_index.import_lexicon(as_file(['{"word": "sum", "weight": -1, "definition": "=SUM(A1)"}']), "test")
    assert run("lexicon", "export", "--format", "csv").stdout == "word,entry,weight,definition\nSUM,,-1,'=SUM(A1)\n"
