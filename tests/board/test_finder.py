"""Moves against brute force, along games of random moves."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import board_oracle
import oracle
from support import weighted_lexicon

LETTERS = {"english": ["A", "E", "S", "T", "Z"], "spanish": ["A", "O", "CH", "L", "Ñ"]}
SIZE = 9


@pytest.mark.parametrize("name", LETTERS)
@settings(max_examples=3)
@given(seed=st.integers())
def test_moves_agree_with_brute_force(index, name, seed):
    rng, points = random.Random(seed), {face: tile["points"] for face, tile in oracle.tile_set(name)["tiles"].items()}
    drawn = (tuple(rng.choices(LETTERS[name], k=rng.choice([1, 2, 2, 3, 3, 4, 5, 7, 8]))) for _ in range(70))
    words = list(dict.fromkeys(oracle.split("".join(word), name) for word in drawn))
    words = [word for word in words if set(word) <= set(LETTERS[name])]
    weights = {"".join(word): rng.randint(0, 1) for word in words}
    lexicon, board = weighted_lexicon(index, weights, name), {}
    layout = ["".join(rng.choices("......dtqDTQ" if seed % 4 else ".", k=SIZE)) for _ in range(SIZE)]
    for _ in range(6):
        blanks = rng.choice([0, 0, 1, 2])
        rack = rng.choices(LETTERS[name], k=rng.choice([3, 7, 7, 7]) - blanks) + ["?"] * blanks
        expected = board_oracle.moves(words, board, rack, layout, points)
        shown = [move for move, _ in expected]

        def moves(rack=rack, board=board, **options):
            position = board_oracle.cgp(board, SIZE)
            found = lexicon.moves(position, oracle.shown(rack), layout="/".join(layout), **options)
            return list(map(board_oracle.facts, found))

        assert moves(limit=0) == shown
        assert [moves(limit=limit) for limit in (1, 7)] == [shown[:1], shown[:7]]
        assert moves(limit=3, weight=1) == [move for move in shown if weights[move["word"]]][:3]
        board = rng.choice(expected)[1] if expected else board
