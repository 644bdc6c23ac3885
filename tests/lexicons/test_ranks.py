"""Ranks of more words than one turn counts."""

import pytest

from support import make_lexicon, random_words


@pytest.mark.parametrize("blanks", [0, 1, 2])
def test_ranks_follow_combinations_then_alphagram_then_word(file_index, monkeypatch, blanks):
    monkeypatch.setattr("wordindex._search.ranks._WORDS_PER_TURN", 50)
    stem = "aaaaeeeeeeiiiioooonnnrrrtttllssuuddgbcmpf"  # has more combinations than a float can tell apart
    lexicon = make_lexicon(file_index, random_words(2000) + [stem + word for word in random_words(100)])
    for length in (3, 7, len(stem) + 4):
        found = lexicon.search(length=length, probability_blanks=blanks)
        found.sort(key=lambda info: (-info.combinations, info.alphagram, info.word))
        assert [info.probability_rank for info in found] == list(range(1, len(found) + 1)) != []
