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


def test_encoding(lexicon):
    for call in (lexicon.add_words, lexicon.remove_words, lexicon.annotate):
        with pytest.raises(wordindex.InputError, match="encoding must be"):
            call(file=io.BytesIO(b"dog\ncat\n"), encoding=8)


@pytest.mark.parametrize(
    ("flag", "text", "when_set", "when_empty"),
    [
        ("skip_capitalized", b"Paris\ncat\n", ["CAT"], ["PARIS", "CAT"]),
        ("phrases", b"cat\nice-cream\n", ["CAT", "ICECREAM"], ["CAT"]),
        ("header", b"dog,1\ncat,2\n", ["CAT"], ["DOG", "CAT"]),
    ],
)
def test_a_flag_may_be_text(file_index, flag, text, when_set, when_empty):
    """Release 2c74d59 took a flag by its truth, so programs may pass the value of an environment variable."""
    for name, value, words in (("set", "1", when_set), ("empty", "", when_empty)):
        file_index.import_lexicon(io.BytesIO(text), name, **{flag: value})
        assert list(file_index.lexicon(name)) == words
