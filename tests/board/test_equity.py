"""Equity, exchanges and the unseen tiles against brute force, from the first move to the end of the bag."""

import pickle
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import wordindex
from wordindex._leaves.model import LeaveValues

import board_oracle
import oracle
from support import make_lexicon, weighted_lexicon

SIZE = 13
TILES = oracle.tile_set("english")["tiles"]
POINTS = {face: tile["points"] for face, tile in TILES.items()}
BAG = Counter({face: tile["count"] for face, tile in TILES.items()} | {"?": 2})
ORDER = [*TILES, "?"]
CROWDED = "/".join(["A" * 11] * 8 + ["11"] * 3)  # 88 tiles, on the board of wwf-fast


def deal(rng, unseen_count, blanks):
    """A board, a rack and the unseen tiles. Most of the board's tiles are packed at the top, and make no words."""
    tiles = [*(BAG - Counter("?" * blanks)).elements()]
    rng.shuffle(tiles)
    rack = [tiles.pop() for _ in range(7 - blanks)] + ["?"] * blanks
    squares = [(11, 2), (9, 7), (12, 10), *(divmod(at, SIZE) for at in range(90))]
    board = {at: tile.replace("?", "e") for at, tile in zip(squares, tiles[unseen_count:], strict=False)}
    return board, rack, Counter(tiles[:unseen_count])


def strongest(lexicon, plays, rack, unseen):
    """The plays and the exchanges as (square, played, score, leave, equity), in the order that the manual gives."""

    def equity(score, leave):
        if unseen.total() > 7:
            return round(score + (lexicon.leave_value(leave) if leave else 0), 2)
        return score + 2 * sum(POINTS.get(tile, 0) * (-1 if leave else 1) for tile in leave or unseen.elements())

    moves = [(play["square"], play["played"], play["score"], play["leave"]) for play in plays]
    if unseen.total() - 7 >= 7:
        leaves = {kept for size in range(len(rack)) for kept in combinations(sorted(rack, key=ORDER.index), size)}
        for kept in sorted(leaves, key=lambda kept: list(map(ORDER.index, kept))):
            given_back = sorted((Counter(rack) - Counter(kept)).elements(), key=ORDER.index)
            moves.append((None, "".join(given_back), 0, "".join(kept)))
    return moves, {move: equity(*move[2:]) for move in moves}


@pytest.mark.parametrize("unseen_count", [93, 88, 14, 13, 8, 7, 2])
@settings(max_examples=2, phases=[Phase.generate])
@given(seed=st.integers())
def test_equity_agrees_with_brute_force(file_index, unseen_count, seed):
    rng = random.Random(f"{seed} {unseen_count}")
    board, rack, unseen = deal(rng, unseen_count, blanks=rng.choice([0, 0, 1, 2]))
    letters = [tile.replace("?", "S") for tile in rack]
    near = [tile.upper() for tile in board.values()][:3] or letters
    drawn = ([*rng.sample(letters, rng.choice([1, 2, 3, 4, 6, 7])), rng.choice(near)] for _ in range(30))
    words = list(dict.fromkeys(tuple(rng.sample(word, len(word))) for word in drawn))
    weights = {"".join(word): rng.randint(0, 1) for word in words}
    lexicon, position = weighted_lexicon(file_index, weights), board_oracle.cgp(board, SIZE)
    layout = ["".join(rng.choices("........dtD", k=SIZE)) for _ in range(SIZE)]

    # The oracle's plays are by score, and ties in equity go by list order, direction, row and column.
    def place(play):
        is_down = play["square"][0].isalpha()
        row, column = (play["square"][1:], play["square"][0]) if is_down else (play["square"][:-1], play["square"][-1])
        return list(weights).index(play["word"]), is_down, int(row), column

    plays = sorted((play for play, _ in board_oracle.moves(words, board, rack, layout, POINTS)), key=place)
    assert plays
    moves, equities = strongest(lexicon, plays, rack, unseen)
    expected = [(*move, equities[move]) for move in sorted(moves, key=lambda move: -equities[move])]

    def found(**options):
        listed = lexicon.moves(position, "".join(rack), layout="/".join(layout), **options)
        return [(move.square, move.played, move.score, move.leave, move.equity) for move in listed]

    assert lexicon.unseen(position, "".join(rack), layout="/".join(layout)) == unseen
    for limit in (None, 1, 2, 5, 13, 34):
        assert found(sort="equity", limit=limit) == expected[:limit]
    familiar = [move for move in expected if move[0] is None or weights[move[1].upper()]]
    assert found(sort="equity", limit=4, weight=1) == familiar[:4]
    assert set(found(limit=None)) == {move for move in expected if move[0]}


@pytest.mark.parametrize(
    ("operations", "in_bag", "most_given"),
    [
        ("", 6, 0),
        ("etl 1;", 0, 0),
        ("etl 0;", 1, 1),
        ("lex FISE2; etl 1;", 3, 3),
        ("-etl 4", 3, 0),
        ("etl 4; etl 4;", 4, 4),
        ("etl 20;", 19, 0),
        ("etl 20;", 20, 6),
    ],
)
def test_a_position_may_say_how_full_the_bag_must_be_for_an_exchange(file_index, operations, in_bag, most_given):
    board, rack, _ = deal(random.Random(1), 7 + in_bag, blanks=0)
    lexicon, position = make_lexicon(file_index, "at"), f"{board_oracle.cgp(board, SIZE)} {operations}"
    for game in (None, "scrabble"):
        options = {"layout": "/".join(["." * SIZE] * SIZE), "game": game, "sort": "equity", "limit": None}
        exchanges = [move for move in lexicon.moves(position, "".join(rack), **options) if move.kind == "exchange"]
        assert {len(move.played) for move in exchanges} - {7} == set(range(1, most_given + 1))
        if exchanges:
            assert set(lexicon.moves(exchanges[0].after, "".join(rack), **options)) >= set(exchanges)


@pytest.mark.parametrize("sort", ["score", "equity"])
def test_after_keeps_the_rule_for_exchanges(file_index, sort):
    moves = make_lexicon(file_index, "at").moves(f"{'/'.join(['15'] * 15)} AT/ 0/0 0 bb 35; etl 1;", sort=sort)
    assert {move.after.partition(" ")[2] for move in moves} == {"/ 0/0 0 bb 35; etl 1;"}


def test_an_exchange_leaves_the_board_as_it_is(index):
    position = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 / 0/0 0"
    lexicon = make_lexicon(index, "cat")
    moves = lexicon.moves(position, "v?v", sort="equity")
    assert sorted(move.leave for move in moves if move.kind == "exchange") == ["", "?", "V", "V?", "VV"]
    assert next(move for move in moves if move.leave == "V").as_dict() == {
        "kind": "exchange",
        "square": None,
        "word": None,
        "played": "V?",
        "score": 0,
        "leave": "V",
        "equity": lexicon.leave_value("V"),
        "bingo": False,
        "cross_words": [],
        "after": position,
        "invalid_words": [],
    }


def test_a_play_comes_before_an_exchange_of_the_same_equity(file_index):
    moves = make_lexicon(file_index, "at").moves("empty", "??", sort="equity")
    assert [(move.kind, move.equity) for move in moves if not move.leave] == [("play", 0)] * 2 + [("exchange", 0)]


def test_exchanges_of_the_same_equity_go_by_their_leaves_with_blanks_last(file_index, monkeypatch):
    monkeypatch.setattr(LeaveValues, "values", lambda _, leaves: np.zeros(len(leaves)))
    moves = make_lexicon(file_index, "elephant").moves("empty", "?zb", sort="equity")
    assert [move.leave for move in moves] == ["", "B", "BZ", "B?", "Z", "Z?", "?"]


def test_a_move_may_use_any_number_of_copies_of_a_tile(file_index):
    lexicon = make_lexicon(file_index, ["e" * length for length in range(2, 8)])
    moves = lexicon.moves("empty", "EEEEEEE", sort="equity", limit=None)
    assert {len(move.played) for move in moves if move.kind == "exchange"} == set(range(1, 8))
    assert {len(move.played) for move in moves if move.kind == "play"} == set(range(2, 8))
    assert [move.equity for move in moves] == sorted((move.equity for move in moves), reverse=True)


def test_pickled_moves_keep_their_equity(file_index):
    lexicon = make_lexicon(file_index, "cat at")
    for sort in ("score", "equity"):
        moves = lexicon.moves("empty", "cats", sort=sort)
        copies = pickle.loads(pickle.dumps(moves, protocol=0))
        assert [move.as_dict() for move in copies] == [move.as_dict() for move in moves]
        assert None not in [move.equity for move in copies]


def test_without_values_there_is_no_equity(file_index):
    lexicon = make_lexicon(file_index, "chico", "spanish")
    assert {move.equity for move in lexicon.moves("empty", "[ch]ico")} == {None}
    with pytest.raises(wordindex.InputError, match=r"for wordfeud; `Lexicon\.learn_leaves`"):
        lexicon.moves("empty", "[ch]ico", game="wordfeud", sort="equity")
    with pytest.raises(wordindex.InputError, match="sort must be score or equity"):
        lexicon.moves("empty", "[ch]ico", sort="best")
    assert lexicon.unseen("empty")["CH"] == 1
    assert "CH" not in lexicon.unseen("empty", "[ch]")


def test_each_game_has_its_own_bag(file_index, tmp_path):
    lexicon = make_lexicon(file_index, "at")
    (mine := tmp_path / "mine.toml").write_text('base = "wwf"\nlayout = ["...", "...", "..."]')
    sizes = [sum(lexicon.unseen("empty", game=game).values()) for game in ("scrabble", "wwf", "super", mine)]
    assert sizes == [100, 104, 200, 104]
    assert lexicon.moves("empty", "atq", game=mine)[0].equity == round(2 + lexicon.leave_value("q", game="wwf"), 2)


def test_an_unknown_bag_never_runs_out(file_index):
    lexicon = make_lexicon(file_index, "at")
    with pytest.raises(wordindex.InputError, match="the bag of wwf-fast is not known"):
        lexicon.unseen(CROWDED, "qs", game="wwf-fast")
    moves = lexicon.moves(CROWDED, "qs", game="wwf-fast", sort="equity")
    assert {move.leave: move.equity for move in moves} == {
        leave: lexicon.leave_value(leave, game="wwf") for leave in ("S", "", "Q")
    }
