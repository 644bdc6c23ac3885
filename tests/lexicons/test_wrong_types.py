"""A call that changes a lexicon refuses an argument of the wrong type, and changes nothing."""

import io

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


@pytest.mark.parametrize("option", [{"encoding": 8}, {"header": "no"}, {"phrases": "no"}, {"skip_capitalized": "no"}])
def test_reading_options(lexicon, option):
    for call in (lexicon.add_words, lexicon.remove_words, lexicon.annotate):
        with pytest.raises(wordindex.InputError, match=f"{next(iter(option))} must be"):
            call(file=io.BytesIO(b"dog\ncat\n"), **option)
