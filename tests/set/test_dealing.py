from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordindex
from wordindex._set.cards import DECK, find_sets
from wordindex._set.dealer import DEALS_BY_SET_COUNT, ODDS, possible_set_counts

import oracle


@pytest.mark.parametrize(
    ("cards", "sets"), [*((12, sets) for sets in range(15)), (20, 0), (9, 12), (70, 690), (81, 1080)]
)
def test_a_puzzle_has_exactly_the_sets_asked_for(cards, sets):
    dealt = wordindex.deal_cards(cards, sets=sets, seed=sets)
    assert len(set(dealt)) == len(dealt) == cards
    assert sum(map(oracle.is_set, combinations(dealt, 3))) == sets
    assert wordindex.deal_cards(cards, sets=sets, seed=str(sets)) == dealt


@pytest.mark.parametrize(("cards", "sets"), [(12, 15), (12, -1), (21, 0), (4, 2), (81, 1079)])
def test_a_known_impossibility_is_refused(cards, sets):
    with pytest.raises(wordindex.InputError, match="no deal"):
        wordindex.deal_cards(cards, sets=sets)


def test_it_gives_up_on_what_it_cannot_reach():
    with pytest.raises(wordindex.InputError, match="gave up"):
        wordindex.deal_cards(9, sets=11, seed=1)


@given(st.integers(3, 81), st.integers())
def test_no_real_count_is_called_impossible(cards, seed):
    assert len(find_sets(wordindex.deal_cards(cards, seed=seed))) in possible_set_counts(cards)


def test_the_odds_cover_every_deal():
    assert sum(DEALS_BY_SET_COUNT) == 70_724_320_184_700
    assert sum(sets * chance for sets, chance in enumerate(ODDS)) == pytest.approx(220 / 79, rel=1e-12)


@given(st.lists(st.sampled_from(DECK[:27]), min_size=3, max_size=3, unique=True))
def test_check_agrees_with_brute_force(cards):
    check = wordindex.check_set(*cards)
    assert check.is_set == oracle.is_set(cards) == all(feature["ok"] for feature in check.features.values())
    assert oracle.is_set([*cards[:2], check.third])
