import random
from contextlib import suppress

import pytest

import wordindex
from wordindex._deadline import time_limit
from wordindex._regexes import UserRegex

ENDLESS = r"^(a|a?)+(?!\1)$"


def test_groups_backreferences_and_case():
    doubled = UserRegex(r"(?P<word>.)\1", "--regex", 1, ignore_case=True)
    assert (doubled.group_names, doubled.search("ÄäB")["word"], doubled.search("AB")) == ({"word"}, "Ä", None)
    assert UserRegex(r"^.{5}.{5}.{5}.{5}.{5}.{5}.{5}(\(?1)+$", "--regex", 1).search("x" * 35 + "(1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ab)", "malformed at character 3"),
        ("[a", "malformed at character 2"),
        ("(?au)a", "malformed"),
        ("(" * 450 + ")" * 450, "nested too deeply"),
        ("a" * 1001, "the limit is 1,000"),
        ("a{99999999999}", "repeats too much"),
        ("((a{100}){100}){100}", "repeats too much"),
        ("(?x)((a{1 00}) {1#\n00}) {100}", "repeats too much"),
        ("(" * 40 + "a" + ")+" * 40, "repeats too much"),
        ("(?R)", "calls itself"),
        (None, "must be text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, cause):
    with pytest.raises(wordindex.InputError, match=cause):
        UserRegex(text, "--regex", 1)


def test_a_match_that_never_ends_is_stopped():
    with pytest.raises(wordindex.InputError, match=r"ran for over 0\.05 s"):
        UserRegex(ENDLESS, "--regex", 0.05).search("a" * 60 + "b")
    with time_limit(0.02), pytest.raises(wordindex.TimeLimitError):
        UserRegex(ENDLESS, "--regex", 3600).search("a" * 60 + "b")


def test_many_words_at_once_match_as_each_does_alone():
    chance, words = random.Random(1), ["A", "AB", "BA", "ŁAB", "BB", "ABAB", "B"]
    parts = (
        r"a b ł . ^ $ * + ? | {2} {e<=1} [^a] [^-a] [a-b] (.) (a|) \1 \b \w \W \s \A \Z \012 (?s) (?<!a) (?=.) (?!$)"
    )
    tried = 0
    for _ in range(1500):
        text = "".join(chance.choices(parts.split(), k=chance.randint(0, 4)))
        with suppress(wordindex.InputError):
            regex = UserRegex(text, "--regex", 5, ignore_case=True)
            assert regex.found_in(words, 5) == [at for at, word in enumerate(words) if regex.search(word)], text
            assert regex.found_in([], 5) == []
            tried += 1
    assert tried > 1000


@pytest.mark.parametrize("flags", ["", "(?s)"], ids=["as one text", "a word at a time"])
def test_many_words_share_their_seconds(flags):
    with pytest.raises(wordindex.InputError, match="ran for over"):
        UserRegex(flags + ENDLESS, "--regex", 0.05).found_in(["a" * 12 + "b"] * 100_000, 0.05)
