"""Moves and reviews look at the deadline often. The work is counted in calls, and never timed."""

import sys
from itertools import product

import pytest

from wordindex._deadline import check_deadline
from wordindex._moves import finder, fitting

from support import make_lexicon

WORDS = ["".join(tiles) for tiles in product("ABCD", repeat=7)][::2]
BLANKS = ">a: ??????? - +0 0\n"


def most_calls_between_looks(work):
    calls = most = 0

    def count(frame, event, _):
        nonlocal calls, most
        if event == "call" and frame.f_code is check_deadline.__code__:
            calls, most = 0, max(most, calls)
        elif event in ("call", "c_call"):
            calls += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return max(most, calls)


@pytest.mark.parametrize(
    "ask",
    [
        lambda lexicon: lexicon.review(BLANKS),
        lambda lexicon: lexicon.moves("empty", "???????", limit=0, layout="/".join(["." * 9] * 9)),
        lambda lexicon: lexicon.review("\n" * 50_000 + ">a: - +0 0"),
    ],
    ids=["review", "moves", "long record"],
)
def test_little_work_is_done_between_two_looks_at_the_deadline(file_index, monkeypatch, ask):
    lexicon = make_lexicon(file_index, WORDS)
    lexicon.review(">a: ABCDAB? - +0 0")  # imports are not the query's work
    monkeypatch.setattr(fitting, "_MOVES_PER_CHECK", 100)
    assert most_calls_between_looks(lambda: ask(lexicon)) < 15_000


def test_few_words_are_fitted_between_two_looks_at_the_deadline(file_index, monkeypatch):
    """One call of NumPy may do any amount of work, so here it is the looks that are counted."""
    lexicon, looks = make_lexicon(file_index, WORDS), []
    monkeypatch.setattr(fitting, "_PAIRS_TRIED_AT_ONCE", 500)
    monkeypatch.setattr(fitting, "check_deadline", lambda: looks.append(True))
    lexicon.moves("empty", "???????", limit=1)
    assert len(looks) >= len(WORDS) * 7 / 510  # each word is tried in 7 spans


def test_a_review_lists_bingos_that_have_too_many_moves_to_list(file_index, monkeypatch):
    lexicon = make_lexicon(file_index, WORDS[:50])
    in_order = list(dict.fromkeys(move.word for move in lexicon.moves("empty", "AAAB???", limit=0)))
    monkeypatch.setattr(finder, "MAX_MOVES", 100)
    assert lexicon.review(">a: AAAB??? - +0 0")[0].missed_bingos == in_order
