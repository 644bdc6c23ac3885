import random
import subprocess
import sys
from contextlib import closing, suppress
from io import BytesIO

import pytest

import wordindex
from wordindex._deadline import time_limit
from wordindex._processes import ChildPython
from wordindex._regexes import MAX_PARTS, UserRegex

from support import make_lexicon, run

ENDLESS = r"^(a|a?)+(?!\1)$"


def test_groups_backreferences_and_case():
    doubled = UserRegex(r"(?P<word>.)\1", "regex", ignore_case=True)
    assert (doubled.group_names, doubled.search("ÄäB", 1), doubled.search("AB", 1)) == ({"word"}, {"word": "Ä"}, None)
    assert UserRegex(r"^.{5}.{5}.{5}.{5}.{5}.{5}.{5}(\(?1)+$", "regex").search("x" * 35 + "(1", 1) == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ab)", "malformed at character 3"),
        ("[a", "malformed at character 2"),
        ("(?au)a", "malformed"),
        ("(" * 450 + ")" * 450, "nested too deeply"),
        ("a" * 1001, "the limit is 1,000"),
        ("a{99999999999}", "count too big"),
        ("a{999999999}", "repeats too much"),
        ("((a{100}){100}){100}", "repeats too much"),
        ("(?x)((a{1 00}) {1#\n00}) {100}", "repeats too much"),
        ("(" * 40 + "a" + ")+" * 40, "repeats too much"),
        ("a{19999}" * 125, "repeats too much"),
        ("(?:" + "[ab]c?" * 160 + "){19999}", "repeats too much"),
        ("(?:" + "a" * 900 + "){19999}", "repeats too much"),
        ("(?:a{999}?){999}+", "repeats too much"),
        ("(?:a{999})(?#a comment){999}", "repeats too much"),
        ("(?:(?:a{999}){999})?", "repeats too much"),
        ("(?=a{30000})(?(?=b)c{30000})", "repeats too much"),
        (r"(?fi)[\w-]{999}", "repeats too much"),  # the set gains a branch for each letter like ß
        (r"(?i)[\w-]{999}(?V1)", "repeats too much"),
        (r"\X{19999}", "repeats too much"),
        ("(?:a{e<=1:[a-z]}b{30000}){e<=1}c{30000}", "repeats too much"),
        ("(){19999}", "repeats too much"),
        ("((((?=)))){9999}", "repeats too much"),
        ("(?R)", "calls itself"),
        ("(?x)(a)(?- 1)", "calls itself"),
        (r"(a)\g<1>(?1)", "calls itself"),
        (r"(?:x){e<=1:\b}", "malformed"),
        (None, "must be text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, cause):
    with pytest.raises(wordindex.InputError, match=cause):
        UserRegex(text, "regex")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("(a)+" * 15, "a" * 15),
        ("(a){9}" * 100, "a" * 900),
        ("(a{100}){100}", "a" * 10_000),
        ("a{19999}", "a" * 19_999),
        ("^(?:a{0,99999}){0,99999}", "a"),
        ("[{99999}]", "9"),
        (r"a\{99999}", "a{99999}"),
        ("(?x)a # {99999} (?R)", "a"),
        ("[(?R)]", "R"),
        ("^(?:ca+t){e<=1}$", "cot"),
        (r"^(?:(.)(?!.*\1))+$", "cat"),
        (r"^(?=(.)+)(?:(?=(a)).)+$", "aa"),
        (r"^(?:(?=(?!(b))).)+$", "aa"),
        ("^(?:(?:cat){e<=1})+$", "cotcut"),
    ],
    ids=lambda value: value[:20],
)
def test_harmless_expressions_pass(text, word):
    with closing(UserRegex(text, "regex")) as regex:
        assert regex.search(word, 30) is not None


def test_the_expressions_of_a_search_share_the_limit(file_index):
    lexicon = make_lexicon(file_index, "cat")
    assert [each.word for each in lexicon.search(regex=["c|a{19999}"] * 2)] == ["CAT"]
    with pytest.raises(wordindex.InputError, match="it and the expressions before it"):
        lexicon.search(regex=["c|a{19999}"] * 3)


def test_a_line_regex_has_the_same_limit(db, tmp_path):
    (tmp_path / "list.txt").write_text("cat\n")
    result = run("import", tmp_path / "list.txt", "--line-regex", "(?P<word>.+)" + "a{19999}" * 120)
    assert (result.returncode, "repeats too much" in result.stderr) == (2, True)


LARGEST_OF_EACH = """
import resource, sys
from wordindex import InputError
from wordindex._regexes import UserRegex

resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for unit in sys.argv[2:]:
    count = int(sys.argv[1])
    while True:
        try:
            UserRegex(f"(?:{unit}){{{count}}}", "regex", ignore_case=True)
            break
        except InputError:
            count = count * 9 // 10
            assert count, unit
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_largest_expressions_that_pass_compile_within_100_mb():
    units = ["a", "[^a]", "a*+", "(a?)", "a|bc", "(?=a)", "(((a)))", "()", "[ab]c?" * 160]
    units += [r"\X", r"\R", "(?f:ß)", r"(?f:[\w-])"]
    kilobytes = subprocess.check_output([sys.executable, "-c", LARGEST_OF_EACH, str(MAX_PARTS), *units])
    assert int(kilobytes) < 100_000


GREEDY_FOR_MEMORY = [
    "(a?)" * 120 + r"(?:(?:(?=(.))){5000}.)*\d",  # each lookahead saves a copy of all the captures so far
    "(?:(?=" * 14 + "(.)*" + ").)*" * 14,
    r"(?:x{d}){1,4000000000}\d",  # a fuzzy match may pretend that a letter is there, and so never move on
    r"(?:x*){d}\d",
]

MATCH_EACH = """
import resource, sys, wordindex

resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
with wordindex.connect(sys.argv[1]) as index:
    for text in sys.argv[2:]:
        try:
            index.lexicon().search(regex=text)
        except wordindex.InputError as error:
            print(error.option, str(error).rpartition('" ')[2])
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_match_that_would_fill_the_memory_is_refused(db, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    with wordindex.connect(db) as index:
        make_lexicon(index, ["ab" * 32])
    printed = subprocess.check_output([sys.executable, "-c", MATCH_EACH, db, *GREEDY_FOR_MEMORY], text=True)
    *refusals, kilobytes = printed.splitlines()
    assert [each.partition(";")[0] for each in refusals] == ["regex needs over 30 MB to match"] * 4
    assert int(kilobytes) < 100_000


def test_a_line_regex_that_would_fill_the_memory_is_refused(file_index, monkeypatch):
    monkeypatch.setattr("wordindex._lists.lines._REGEX_SECONDS", 60)
    with pytest.raises(wordindex.InputError, match=r"line 1: .* needs over 30 MB"):
        file_index.import_lexicon(BytesIO(b"ab" * 32), line_regex=f"(?P<word>{GREEDY_FOR_MEMORY[0]})")


def test_slow_matches_give_the_same_answers_and_leave_no_process(file_index, monkeypatch):
    children = []
    monkeypatch.setattr("wordindex._regexes._QUICK_SECONDS", 0)
    monkeypatch.setattr(
        "wordindex._regexes.ChildPython", lambda *given: children.append(ChildPython(*given)) or children[-1]
    )
    file_index.import_lexicon(BytesIO(b"7 book\nnone\n8 back\n"), line_regex=r"(?P<weight>\d) (?P<word>\w+)")
    assert children
    assert [(each.word, each.weight) for each in file_index.lexicon().search(regex=r"(.)\1")] == [("BOOK", 7)]
    assert None not in [child.returncode for child in children]


def test_a_match_that_never_ends_is_stopped():
    with closing(UserRegex(ENDLESS, "regex")) as regex, pytest.raises(TimeoutError):
        regex.search("a" * 60 + "b", 0.05)
    with closing(regex), time_limit(0.02), pytest.raises(wordindex.TimeLimitError):
        regex.search("a" * 60 + "b", 3600)


def test_many_words_at_once_match_as_each_does_alone():
    chance, words = random.Random(1), ["A", "AB", "BA", "ŁAB", "BB", "ABAB", "B"]
    parts = (
        r"a b ł . ^ $ * + ? | {2} {e<=1} [^a] [^-a] [a-b] (.) (a|) \1 \b \w \W \s \A \Z \012 (?s) (?<!a) (?=.) (?!$)"
    )
    tried = 0
    for _ in range(1500):
        text = "".join(chance.choices(parts.split(), k=chance.randint(0, 4)))
        with suppress(wordindex.InputError):
            regex = UserRegex(text, "regex", ignore_case=True)
            with closing(regex):
                alone = [at for at, word in enumerate(words) if regex.search(word, 5) is not None]
                assert regex.found_in(words, 5) == alone, text
            assert regex.found_in([], 5) == []
            tried += 1
    assert tried > 1000


@pytest.mark.parametrize("flags", ["", "(?s)"], ids=["as one text", "a word at a time"])
def test_many_words_share_their_seconds(flags):
    with closing(UserRegex(flags + ENDLESS, "regex")) as regex, pytest.raises(TimeoutError):
        regex.found_in(["a" * 12 + "b"] * 100_000, 0.05)
