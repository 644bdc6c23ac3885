"""A query's options are declared once, and the API, the commands and the routes take them from there."""

import re

import pytest

import wordindex

from support import make_lexicon, run, weighted_lexicon


@pytest.fixture
def queries(file_index):
    make_lexicon(file_index, "cat act at")
    lexicon = file_index.lexicon()
    return {
        "best": lambda **options: lexicon.best("cat", **options),
        "words": lambda **options: lexicon.words("cat", **options),
        "anagrams": lambda **options: lexicon.anagrams("cat", **options),
        "moves": lambda **options: lexicon.moves("empty", "cat", **options),
        "search": lexicon.search,
        "add": lexicon.quiz().add,
        "questions": lexicon.quiz().questions,
        "history": file_index.history,
    }


def test_an_unknown_keyword_is_named_with_the_known_ones(queries):
    for query in queries.values():
        with pytest.raises(wordindex.InputError, match=r'unknown option "lenght"; the options are \w+'):
            query(lenght=3)


def test_a_bad_value_is_tagged_with_its_option(queries):
    for query, option, value in [
        ("best", "bingo", "false"),
        ("best", "weight", "much"),
        ("best", "fit", "[A"),
        ("words", "sort", "shortest"),
        ("words", "length", True),
        ("anagrams", "including", "dog"),
        ("moves", "limit", -1),
        ("search", "probability_blanks", 3),
        ("search", "front_hook", "AB"),
        ("search", "anagram_count", "some"),
        ("search", "regex", "("),
        ("add", "kind", "riddle"),
        ("questions", "length", "5-3"),
        ("history", "card", "XX"),
        ("history", "since", "then"),
    ]:
        with pytest.raises(wordindex.InputError) as raised:
            queries[query](**{option: value})
        assert raised.value.option == option


def test_complete_takes_its_options_by_position(file_index):
    weighted_lexicon(file_index, {"cat": 9, "cab": 5, "car": 1})
    assert file_index.lexicon().complete("ca", 1) == ["CAT"]
    assert file_index.lexicon().complete("ca", 1, "1-5") == ["CAB"]


def test_the_help_starts_with_the_three_jobs():
    listed = re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", run("--help").stdout)
    assert listed[:4] == ["import", "best", "words", "set"]
    assert len(listed) == len(set(listed)) >= 20


def test_the_help_of_search_groups_its_options():
    sections = dict(re.findall(r"(?ms)^(\w[\w ]*):\n(.*?)(?=^\w|\Z)", run("search", "--help").stdout))
    for heading, option in {"Filters": "--pattern", "Order and grouping": "--sort", "Options": "--json"}.items():
        assert [name for name, text in sections.items() if option in text] == [heading]
