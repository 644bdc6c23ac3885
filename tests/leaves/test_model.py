"""The model's formula and its fit, against counting every draw."""

import json
from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordindex._board.game_files import bundled_design, bundled_names, choose_game
from wordindex._learning.regression import _Regression, fit_values
from wordindex._learning.self_play import Sample, rare_rack
from wordindex._leaves.model import BALANCES, Kinds, LeaveValues, Terms, read_model, write_model
from wordindex._tiles.tile_files import load_tile_set

ENGLISH = load_tile_set("english")


def random_model(tiles, bag, seed):
    kinds, random = Kinds(tiles, Counter(bag)), np.random.default_rng(seed)
    size = len(kinds.codes)
    shapes = size, (size, size), BALANCES, (size, 8), size - 1
    singles, pairs, balance, copies, beside_blanks = (random.normal(0, 9, shape) for shape in shapes)
    copies[:, :2] = 0
    return LeaveValues(kinds, Terms(singles, pairs + pairs.T, balance, copies, beside_blanks))


def worth(model, rack):
    places, vowels = list(map(model.kinds.codes.index, rack)), sum(tile in ENGLISH.vowels for tile in rack)
    terms, blanks = model.terms, rack.count("?")
    return (
        terms.singles[places].sum()
        + sum(terms.pairs[pair] for pair in combinations(places, 2))
        + terms.balance[vowels, 7 - vowels - blanks]
        + sum(terms.copies[place, : held + 1].sum() for place, held in Counter(places).items())
        + sum(terms.beside_blanks[model.kinds.codes.index(tile)] for tile in rack.replace("?", "") if blanks > 1)
    )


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


def test_a_model_without_the_optional_keys_has_no_such_terms():
    model = random_model(ENGLISH, "AAEEEEQSST??", 0)
    stored = json.loads(write_model(model))
    del stored["copies"], stored["beside_blanks"]
    terms = model.terms._replace(copies=model.terms.copies * 0, beside_blanks=model.terms.beside_blanks * 0)
    leaves = ["EEE", "S??", "AQ"]
    expected = LeaveValues(model.kinds, terms).values(leaves).tolist()
    assert read_model(json.dumps(stored), ENGLISH).values(leaves).tolist() == expected != model.values(leaves).tolist()


def test_the_fit_follows_gains_and_losses_that_level_off():
    def score(rack):  # an S adds nothing to two blanks, and copies cost nothing after the third
        return 40 + min(50, 30 * rack.count("?") + 15 * rack.count("S")) - 15 * min(max(rack.count("E") - 1, 0), 2)

    bag, random = Counter(ENGLISH.counts | {"?": 2}), Random(0)
    tiles = sorted(bag.elements())
    racks = ["".join(random.sample(tiles, 7)) if number % 4 else rare_rack(bag, random) for number in range(4000)]
    regression = _Regression(Kinds(ENGLISH, bag), racks)
    values = regression.fit(np.array(list(map(score, racks))))
    for rack in ("??SSTAN", "??RLTAN", "EEEEEET", "EEERTAN"):
        assert values.value(rack) - values.value("DORLTAN") == pytest.approx(score(rack) - score("DORLTAN"), abs=6)


@pytest.mark.parametrize("bag", ["ABCDEFGHIJKLMN", "A" * 14, "AAAABBBCCDDE??", "AAAAAAABBBB????"])
def test_a_rare_rack_comes_from_the_bag(bag):
    racks = [rare_rack(Counter(bag), Random(seed)) for seed in range(50)]
    assert all(len(rack) == 7 and Counter(rack) <= Counter(bag) for rack in racks)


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
