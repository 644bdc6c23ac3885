"""A call that changes a lexicon refuses an argument of the wrong type, and changes nothing."""

import io
from functools import partial

import pytest

import wordindex

from support import make_lexicon


@pytest.fixture
def lexicon(file_index):
    lexicon = make_lexicon(file_index, "cat none true")
    yield lexicon
    assert list(lexicon) == ["CAT", "NONE", "TRUE"]


def test_words_and_files(lexicon):
    for wrong in (None, 0, True, b"cat", ["cat", None], [["cat"]]):
        for call in (lexicon.add_words, lexicon.remove_words, lexicon.annotate, lexicon.export):
            with pytest.raises(wordindex.InputError):
                call(wrong)
    for wrong in (0, True, b"cat", ["cat"]):
        with pytest.raises(wordindex.InputError):
            lexicon.remove_words(["cat"], file=wrong)


def test_encoding(lexicon):
    for call in (lexicon.add_words, lexicon.remove_words, lexicon.annotate):
        with pytest.raises(wordindex.InputError, match="encoding must be"):
            call(file=io.BytesIO(b"dog\ncat\n"), encoding=8)


@pytest.mark.parametrize("wrong", ["false", "", 1])
def test_a_flag_is_true_or_false(file_index, lexicon, tmp_path, wrong):
    reading = ["header", "expand", "phrases", "skip_capitalized", "skip_abbreviations"]
    for call, argument, flags in [
        (partial(file_index.import_lexicon, name="test"), ["dog"], [*reading, "use", "replace", "force", "dry_run"]),
        (partial(file_index.merge_lexicons, "test"), ["test"], ["replace"]),
        (file_index.backup, tmp_path / "copy.db", ["replace"]),
        (file_index.solve, "SP3F SR1H SG2O", ["save"]),
        (lexicon.add_words, ["dog"], ["update", "phrases"]),
        (lexicon.quiz().add, ["cat"], ["reverse"]),
        (lexicon.best, "cat", ["bingo"]),
        (lexicon.best_many, ["cat"], ["bingo"]),
        (lexicon.words, "cat", ["bingo"]),
        (lambda length, **flag: lexicon.search(length=length, **flag), 3, ["reverse"]),
        (wordindex.connect, tmp_path / "new.db", ["read_only", "create"]),
    ]:
        for flag in flags:
            with pytest.raises(wordindex.InputError, match=f"{flag} must be true or false"):
                call(argument, **{flag: wrong})
