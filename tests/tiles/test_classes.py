"""@, # and ranges in patterns and letters."""

import pytest

import wordindex

from support import make_lexicon, random_words

CONSONANTS = "BCDFGHJKLMNPQRSTVWXYZ"


def found(lexicon, **filters):
    return [info.word for info in lexicon.search(**filters)]


@pytest.mark.parametrize(
    ("name", "short", "listed"),
    [
        ("pattern", "#@*", f"[{CONSONANTS}][AEIOU]*"),
        ("pattern", "[a-e]*[^b-kY]", "[ABCDE]*[^BCDEFGHIJKY]"),
        ("pattern", "[@y][^@](c-c)*", "[AEIOUY][^AEIOU]C*"),
        ("anagram", "@@#", f"[AEIOU][AEIOU][{CONSONANTS}]"),
        ("subanagram", "@[r-t]s", "[AEIOU][RST]S"),
        ("includes", "@@@@@", "[AEIOU]" * 5),
        ("excludes", "@", "AEIOU"),
        ("only", "[a-eS-T]", "ABCDEST"),
        ("back_hook", "@", "[AEIOU]"),
        ("no_front_hook", "#", f"[{CONSONANTS}]"),
    ],
)
def test_a_short_class_means_the_tiles_that_it_stands_for(file_index, name, short, listed):
    lexicon = make_lexicon(file_index, random_words(1500))
    assert found(lexicon, **{name: short}) == found(lexicon, **{name: listed}) != []


def test_classes_go_by_the_tile_set(file_index):
    lexicon = make_lexicon(file_index, "cal chal dal nal ñal oal llal", "spanish")
    assert found(lexicon, pattern="[C-D]AL") == ["CAL", "CHAL", "DAL"]
    assert found(lexicon, pattern="[[CH]-[LL]]AL") == ["CHAL", "DAL", "LLAL"]
    assert found(lexicon, pattern="[N-O]AL") == ["NAL", "ÑAL", "OAL"]
    assert found(lexicon, pattern="#AL") == ["CAL", "CHAL", "DAL", "LLAL", "NAL", "ÑAL"]


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("[E-A]", "position 3 .* runs backwards"),
        ("[A-]", "position 3 .* needs a tile after it"),
        ("[A-", "position 3 .* needs a tile after it"),
        ("[A-@]", "position 3 .* needs a tile after it"),
        ("[-A]", "position 2 .* cannot stand in a class"),
        ("[A-C-E]", "position 5 .* cannot stand in a class"),
        ("[^@#]", "no tile in it"),
        ("A-E", "position 2 .* is not a tile"),
    ],
)
def test_a_malformed_range_is_refused_with_its_position(file_index, pattern, fault):
    with pytest.raises(wordindex.InputError, match=fault):
        make_lexicon(file_index, "cat").search(pattern=pattern)


def test_a_rack_has_no_classes(file_index):
    with pytest.raises(wordindex.InputError, match="is not a tile"):
        make_lexicon(file_index, "cat").best("c@t")
