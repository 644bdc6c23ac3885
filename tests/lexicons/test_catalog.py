from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex
from wordindex._files.text_file import open_text
from wordindex._lexicons.fingerprint import fingerprint
from wordindex._lists.options import ReadingOptions
from wordindex._storage import bulk

import oracle
from support import as_file, make_lexicon, random_words


def current(index):
    return [info.name for info in index.lexicons() if info.current]


def test_only_the_first_import_becomes_current_unasked(index, monkeypatch):
    assert index.import_lexicon(as_file("cat"), "first").current
    assert not index.import_lexicon(as_file("dog"), "second").current
    assert list(index.lexicon()) == ["CAT"]
    index.import_lexicon(as_file("emu"), "third", use=True)
    assert current(index) == ["third"]
    index.use_lexicon("second")
    assert list(index.lexicon()) == ["DOG"]
    monkeypatch.setenv("WORDINDEX_LEXICON", "first")
    assert list(index.lexicon()) == ["CAT"]


def test_deleting_the_current_lexicon_chooses_no_other_among_several(index):
    for name in "abc":
        make_lexicon(index, "cat", name=name)
    index.delete_lexicon("a")
    with pytest.raises(wordindex.NotFoundError, match='choose "b" or "c"'):
        index.lexicon()
    index.delete_lexicon("b")
    assert current(index) == ["c"]


def test_a_name_in_use_is_refused_unless_the_list_is_the_same(index):
    first = index.import_lexicon(as_file("año año 3-d"), "list", "spanish")
    again = index.import_lexicon(as_file("año año 3-d"), "list", "spanish")
    assert again.unchanged
    assert again.as_dict() == first.as_dict() | {"plan": None, "rejections": []}
    for options in ({"tiles": "english"}, {"min_length": 2}):
        with pytest.raises(wordindex.InputError, match="replace=True"):
            index.import_lexicon(as_file("año año 3-d"), "list", **options)
    assert index.import_lexicon(as_file("niño"), "list", replace=True).tiles == "spanish"
    assert list(index.lexicon()) == ["NIÑO"]


def test_a_new_reading_option_changes_a_fingerprint_only_when_it_is_used():
    @dataclass(frozen=True)
    class LaterOptions(ReadingOptions):
        added_later: bool = False

    with open_text(as_file("cat")) as file:
        today = fingerprint(file, "tiles", ReadingOptions(min_length=2))
        assert fingerprint(file, "tiles", LaterOptions(min_length=2)) == today
        assert fingerprint(file, "tiles", LaterOptions(min_length=2, added_later=True)) != today


def test_an_edit_takes_a_columns_number(file_index):
    lexicon = make_lexicon(file_index, "cat")
    assert lexicon.add_words(file=as_file("un,one deux,two"), format="csv", column=2) == 2
    assert list(lexicon) == ["CAT", "ONE", "TWO"]


def test_replacing_edits_needs_force(index):
    make_lexicon(index, "cat").add_words(["za"])
    with pytest.raises(wordindex.InputError, match="force=True"):
        index.import_lexicon(as_file("dog"), "test", replace=True)
    assert list(index.lexicon()) == ["CAT", "ZA"]
    assert list(make_lexicon(index, "cat")) == ["CAT"]


def test_a_refused_list_changes_nothing(index):
    make_lexicon(index, "cat")
    with pytest.raises(wordindex.InputError, match="line 5001"):
        index.import_lexicon(as_file(["dog"] * 5000 + ["x" * 200_000]), "test", replace=True)
    assert list(index.lexicon()) == ["CAT"]


def test_a_refused_list_creates_no_database(file_index, db):
    with pytest.raises(wordindex.InputError, match="no usable word"):
        file_index.import_lexicon(as_file("it's"), "test")
    assert not db.exists()


def test_a_repeat_keeps_its_first_place_and_lends_a_missing_definition(index):
    summary = index.import_lexicon(as_file(["dog", "cat", "Dog\ta hound", "emu", "dog\ta cur"]), "pets")
    assert (summary.words, summary.duplicates) == (3, 2)
    assert list(index.lexicon()) == ["DOG", "CAT", "EMU"]
    assert list(index._database.rows("SELECT definition FROM words WHERE word = 'DOG'")) == [("a hound",)]


def test_the_bundled_lexicon_comes_when_needed_and_yields_to_the_users(index):
    assert index.lexicon().best("etaenhs").score == 10
    assert [word in index.lexicon() for word in ("qi", "sh", "zs")] == [True, True, False]
    make_lexicon(index, "cat")
    assert current(index) == ["test"]
    assert len(index.lexicon("scowl")) == 254_832


def test_naming_the_bundled_lexicon_displaces_none(file_index):
    make_lexicon(file_index, "cat")
    assert "dog" in file_index.lexicon("scowl")
    assert current(file_index) == ["test"]


def test_an_open_lexicon_follows_its_name(index, location):
    lexicon = make_lexicon(index, "cat")
    assert lexicon.best("catdog").word == "CAT"
    with wordindex.connect(location) as other:
        make_lexicon(other, "año", tiles="spanish")
        assert lexicon.best("año").word == "AÑO"
        other.lexicon().add_words(["dogma"])
        assert lexicon.best("catdogma").word == "DOGMA"
        other.lexicon().remove_words(["dogma"])
        assert len(lexicon) == 1
        other.delete_lexicon("test")
        make_lexicon(other, "cat", name="stranger")
        for call in (lexicon.best, lexicon.words, lexicon.judge):
            with pytest.raises(wordindex.NotFoundError, match="deleted"):
                call("cat")


WORDS = st.lists(st.text("AET", min_size=1, max_size=9), min_size=1, max_size=12)


@settings(max_examples=15)
@given(first=WORDS, edits=st.lists(st.tuples(st.booleans(), WORDS), min_size=2, max_size=5))
def test_edits_keep_every_index_right(index, first, edits):
    lexicon, expected = make_lexicon(index, first), dict.fromkeys(first)
    for is_adding, words in edits:
        before = len(expected)
        if is_adding:
            expected |= dict.fromkeys(words)
            assert lexicon.add_words(words) == len(expected) - before
        else:
            words = [*words, *list(expected)[::3]]
            expected = {word: None for word in expected if word not in words}
            assert lexicon.remove_words(words) == before - len(expected)
        assert (list(lexicon), len(lexicon)) == (list(expected), len(expected))
        for rack in ("AAEETT", "AEETT?", "AET??", "AAAEEETTT?"):
            assert [play.as_dict() for play in lexicon.words(rack)] == oracle.plays(map(tuple, expected), rack)
    index.check()


def test_an_edit_with_a_bad_word_changes_nothing(index):
    lexicon = make_lexicon(index, "cat")
    with pytest.raises(wordindex.InputError, match="it's"):
        lexicon.add_words(["za", "it's"])
    with pytest.raises(wordindex.InputError, match="line 2"):
        lexicon.add_words(file=as_file("za it's"))
    assert list(lexicon) == ["CAT"]


def test_a_list_too_long_for_one_transaction_is_stored_and_deleted_in_slices(file_index, monkeypatch):
    monkeypatch.setattr(bulk, "_ROWS_SORTED_UNDER_LOCK", 0)
    monkeypatch.setattr(bulk, "_ROWS_PER_TRANSACTION", 70)
    words = [word.upper() for word in random_words(500)]
    for number in range(1, 12):  # so that one id is the start of another
        make_lexicon(file_index, words if number in (1, 11) else "cat", name=str(number))
    file_index.delete_lexicon("1")
    assert list(file_index.lexicon("11")) == words
    assert file_index._database.rows("SELECT 1 FROM signatures WHERE lexicon_signature GLOB '1:*'") == []
    file_index.check()
