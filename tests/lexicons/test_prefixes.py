"""`is_prefix` and `complete`, against a scan of the list."""

import random
from itertools import product
from math import inf

import pytest

import wordindex

from support import make_lexicon, random_words, run, serving, weighted_lexicon


@pytest.mark.parametrize("memory", ["160", "0"])
@pytest.mark.parametrize(("tiles", "letters"), [("english", "abz"), ("spanish", "chlñ")])
def test_against_a_scan(index, monkeypatch, tiles, letters, memory):
    monkeypatch.setenv("WORDINDEX_MEMORY_MB", memory)
    rng, written = random.Random(1), random_words(150, letters=letters)
    weights = {word.upper(): rng.choice([None, -2.5, 0, 50, 50, 90]) for word in written}
    lexicon = weighted_lexicon(index, weights, tiles)
    by_weight = sorted(
        (info.word for info in lexicon.search()), key=lambda w: inf if weights[w] is None else -weights[w]
    )
    assert len(by_weight) > 100
    texts = ["".join(text) for size in range(4) for text in product(letters, repeat=size)]
    for text in [*rng.sample(texts, 12), "", "ll", "ch", *letters, *written[:5], written[0] + "z"]:
        expected = [word for word in by_weight if word.startswith(text.upper())]
        assert lexicon.is_prefix(text) is bool(expected), text
        assert lexicon.complete(text, limit=0) == expected, text
        assert lexicon.complete(text) == expected[:10], text
        admitted = [word for word in expected if weights[word] in (-2.5, 0, 50)]
        assert lexicon.complete(text, limit=3, weight=(-5, 50)) == admitted[:3], text


def test_a_prefix_may_stop_inside_a_tile(index):
    lexicon = make_lexicon(index, "churro ocho cuna", "spanish")
    assert [lexicon.complete(text) for text in ("c", "[ch]", " oc ")] == [["CUNA", "CHURRO"], ["CHURRO"], ["OCHO"]]
    lexicon = make_lexicon(index, "que col·legi", "catalan")
    assert [lexicon.is_prefix(text) for text in ("q", "col", "col·", "qe")] == [True, True, True, False]


def test_another_connection_s_edits_are_seen(index, location):
    lexicon = make_lexicon(index, "cat dog")
    assert (lexicon.is_prefix("cow"), lexicon.complete("c")) == (False, ["CAT"])
    with wordindex.connect(location) as other:
        other.lexicon().add_words(["cows"], weight=5)
        assert (lexicon.is_prefix("cow"), lexicon.complete("c")) == (True, ["COWS", "CAT"])
        assert lexicon.complete("c", weight="1-") == ["COWS"]
        other.lexicon().remove_words(["cows"])
        assert (lexicon.complete("c"), lexicon.is_prefix("cow")) == (["CAT"], False)


def test_odd_input(file_index):
    lexicon = make_lexicon(file_index, "cat")
    for text in ("c?", "c%", "c\0", "\ud800", "c" * 65):
        assert (lexicon.is_prefix(text), lexicon.complete(text)) == (False, [])
    assert lexicon.complete("c", limit=10**30) == ["CAT"]
    for method in (lexicon.is_prefix, lexicon.complete):
        with pytest.raises(wordindex.InputError, match="a prefix must be text"):
            method(None)
    with pytest.raises(wordindex.InputError, match="has no weights"):
        lexicon.complete("c", weight="1-")


def test_the_command_and_the_route(file_index):
    weighted_lexicon(file_index, {"cab": 10, "cat": 90, "cow": 50})
    assert run("complete", "c", "--limit", 2).stdout == "CAT\nCOW\n"
    assert run("complete", "ca", "--weight", "0-20", "--json").stdout == '{"word": "CAB"}\n'
    assert run("complete", "x").returncode == 1
    with serving() as client:
        answer = client.get("/api/complete?prefix=c&limit=2&weight=0-50").json()
        assert answer == {"items": ["COW", "CAB"], "total": 2}
        assert client.get("/api/complete").is_client_error
