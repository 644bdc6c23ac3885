"""Moves against brute force, with words made to fit the board, so that bingos, hooks and ties are everywhere."""

import random
from functools import cache

import pytest

import board_oracle
import oracle
from support import make_lexicon
from ways import each_step_size, small_steps  # noqa: F401

SIZE = 11
# Each kind of position has the tiles that it draws from, and the squares of its layout.
KINDS = {
    "ties": ("AEILNRST", "."),  # every tile is worth 1, so many moves score just the most that their squares allow
    "premiums": ("AENRDBKZ", "......ddttDT"),
    "repeats": ("EESSZZQ", "........tD"),
}
POINTS = {face: tile["points"] for face, tile in oracle.tile_set("english")["tiles"].items()}


def draw_board(rng, tiles):
    """A few runs of tiles, of which some are blanks. They need not be words."""
    board = {}
    for length in (1, 1, 2, 3, 4):
        row, column = rng.randrange(SIZE), rng.randrange(SIZE - length + 1)
        run = [(row, column + at) for at in range(length)]
        for square in rng.choice([run, [square[::-1] for square in run]]):
            board[square] = rng.choice(tiles) if rng.random() < 0.9 else rng.choice(tiles).lower()
    return board


def words_of_a_move(rng, board, rack, tiles):
    """The words made by laying some of the rack at random. Now and then a tile is not the rack's: a near miss."""
    while True:
        hand = [rng.choice(tiles) if tile == "?" or rng.random() < 0.04 else tile for tile in rack]
        hand = rng.sample(hand, rng.choice([1, 2, 3, 4, 6, 7, 7, 7]))
        step, laid = rng.choice([board_oracle.ACROSS, board_oracle.DOWN]), {}
        square = (rng.randrange(SIZE), rng.randrange(SIZE))
        while hand and max(square) < SIZE:
            if square not in board:
                laid[square] = hand.pop()
            square = (square[0] + step[0], square[1] + step[1])
        if not hand and any(board_oracle.is_near(board, square, SIZE) for square in laid):
            return board_oracle.scored(board, laid, step, ["." * SIZE] * SIZE, POINTS)[1]


@cache
def position_and_moves(kind, blanks):
    rng, (tiles, squares) = random.Random(f"{kind} {blanks}"), KINDS[kind]
    layout = ["".join(rng.choices(squares, k=SIZE)) for _ in range(SIZE)]
    board, rack = draw_board(rng, tiles), rng.choices(tiles, k=7 - blanks) + ["?"] * blanks
    words = list(dict.fromkeys(word for _ in range(70) for word in words_of_a_move(rng, board, rack, tiles)))
    rng.shuffle(words)
    moves = [move for move, _ in board_oracle.moves(words, board, rack, layout, POINTS)]
    return list(map("".join, words)), board_oracle.cgp(board, SIZE), "".join(rack), "/".join(layout), moves


@pytest.mark.usefixtures("each_step_size")
@pytest.mark.parametrize("kind", KINDS)
def test_every_limit_keeps_the_first_moves(index, kind):
    for blanks in (0, 1, 2):
        words, position, rack, layout, expected = position_and_moves(kind, blanks)
        lexicon = make_lexicon(index, words)
        assert any(move["bingo"] for move in expected)
        for limit in (None, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89):
            found = [(m.square, m.played, m.score) for m in lexicon.moves(position, rack, layout=layout, limit=limit)]
            assert found == [(m["square"], m["played"], m["score"]) for m in expected[:limit]], (rack, limit)


@pytest.mark.parametrize("rack", ["TSK", "CRWTHSL"])
def test_a_move_may_lay_a_whole_rack_of_different_consonants(index, rack):
    words, layout = [tuple(rack), tuple(f"A{rack}")], ["." * SIZE] * SIZE
    lexicon = make_lexicon(index, list(map("".join, words)))
    for board in ({}, {(2, 2): "A"}):
        expected = [move for move, _ in board_oracle.moves(words, board, list(rack), layout, POINTS)]
        found = lexicon.moves(board_oracle.cgp(board, SIZE), rack, layout="/".join(layout), limit=None)
        assert expected
        assert list(map(board_oracle.facts, found)) == expected


@pytest.mark.parametrize(("rows", "columns", "squares"), [(5, 26, ["5S"]), (26, 5, ["E19"]), (26, 26, ["26S", "Z19"])])
def test_a_word_may_end_in_the_far_corner_of_the_widest_and_the_tallest_board(file_index, rows, columns, squares):
    position = "/".join([str(columns)] * (rows - 1) + [f"{columns - 1}S"]) + " / 0/0 0"
    found = make_lexicon(file_index, "trainers").moves(position, "TRAINER", layout="/".join(["." * columns] * rows))
    assert [(move.square, move.score) for move in found] == [(square, 58) for square in squares]
