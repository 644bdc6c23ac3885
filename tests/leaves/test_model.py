"""The model's formula and its fit, against counting every draw."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordindex._board.game_files import bundled_design, bundled_names, choose_game
from wordindex._learning.regression import fit_values
from wordindex._learning.self_play import Sample
from wordindex._leaves.model import BALANCES, Kinds, LeaveValues, read_model, write_model
from wordindex._tiles.tile_files import load_tile_set

ENGLISH = load_tile_set("english")


def random_model(tiles, bag, seed):
    kinds, random = Kinds(tiles, Counter(bag)), np.random.default_rng(seed)
    pairs = random.normal(0, 3, (len(kinds.codes),) * 2)
    return LeaveValues(kinds, random.normal(0, 9, len(kinds.codes)), pairs + pairs.T, random.normal(0, 9, BALANCES))


def worth(model, rack):
    places, vowels = list(map(model.kinds.codes.index, rack)), sum(tile in ENGLISH.vowels for tile in rack)
    pairs = sum(model.pairs[pair] for pair in combinations(places, 2))
    return model.singles[places].sum() + pairs + model.balance[vowels, 7 - vowels - rack.count("?")]


@given(st.text("AEQST?", min_size=8, max_size=11), st.integers(0, 7), st.integers(0, 99))
def test_a_value_is_the_mean_over_every_draw(bag, size, seed):
    model, leave, rest = random_model(ENGLISH, bag, seed), bag[:size], bag[size:]
    kept = mean(worth(model, leave + "".join(drawn)) for drawn in combinations(rest, 7 - size))
    average = mean(worth(model, "".join(rack)) for rack in combinations(bag, 7))
    assert model.value(leave) == pytest.approx(kept - average, abs=0.0051)


def test_a_leave_with_more_of_a_tile_than_the_bag_has_a_value():
    assert np.isfinite(random_model(ENGLISH, "AAEEQSST?", 0).values(["QQQQQQQ", "???", "Z"])).all()


def test_the_text_of_a_model_tells_long_tiles_from_pairs():
    spanish = load_tile_set("spanish")
    model = random_model(spanish, spanish.codes * 2 + "??", 0)
    read = read_model(text := write_model(model), spanish)
    assert all(f'"{name}":' in text for name in ("CH", "[CH]", "C[CH]", "[CH]?"))
    leaves = [*map("".join, combinations(spanish.codes + "?", 2)), "AAAAAA"]
    assert read.values(leaves).tolist() == model.values(leaves).tolist()


def test_the_fit_finds_a_pair_that_scores():
    bag, random = "AAEEIIQQUUSSTTNNRR" * 2, Random(0)
    racks = ["".join(random.sample(bag, 7)) for _ in range(1500)]
    samples = [Sample(rack, {"": 20 + 60 * ("Q" in rack and "U" in rack)}) for rack in racks]
    values = fit_values(Kinds(ENGLISH, Counter(bag)), samples)
    assert values.value("QU") > values.value("Q") + 5 > values.value("T") + 10
    assert values.value("") == 0


@pytest.mark.parametrize("name", bundled_names())
def test_a_games_bag_has_its_stated_size(name):
    for language in bundled_design(name).as_dict()["languages"] or ["english"]:
        game = choose_game(load_tile_set(language), name)
        assert (game.bag and sum(game.bag.values())) == game.bag_size


@pytest.mark.parametrize(("game", "own"), [("scrabble", "english"), ("wwf", "wwf"), ("super", "super")])
@pytest.mark.parametrize("tiles", ["english", "wwf", "super"])
def test_a_game_has_the_bag_of_its_own_tile_set(game, own, tiles):
    expected = load_tile_set(own)
    assert choose_game(load_tile_set(tiles), game).bag == expected.counts | {"?": expected.blanks}
