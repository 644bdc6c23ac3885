"""A player's own move, the moves through a square, and the rules that `after` carries."""

import pickle
import random
from collections import Counter

import pytest

from wordindex import InputError

import board_oracle
import oracle
from support import make_lexicon

LETTERS = {"english": ["A", "E", "S", "T", "Z"], "spanish": ["A", "O", "CH", "N", "Ñ"]}
SIZE = 9
CAT = "15/15/15/15/15/15/15/7CaT5/15/15/15/15/15/15/15"


def brute_force(board, squares, tiles, rack, step, layout, points):
    """The score and the words of laying tiles on squares, or None if that is illegal. A blank is in lower case."""
    laid = {at: tile for at, tile in zip(squares, tiles, strict=True) if at not in board}
    if (
        max(squares[-1]) >= SIZE
        or any(board.get(at, tile).upper() != tile.upper() for at, tile in zip(squares, tiles, strict=True))
        or not any(board_oracle.is_near(board, at, SIZE) for at in laid)
        or Counter("?" if tile.islower() else tile for tile in laid.values()) - Counter(rack)
    ):
        return None
    return board_oracle.scored(board, laid, step, layout, points)


@pytest.mark.parametrize("name", LETTERS)
def test_score_and_through_agree_with_brute_force(index, name):
    rng, points = random.Random(3), {face: tile["points"] for face, tile in oracle.tile_set(name)["tiles"].items()}
    words = list(dict.fromkeys(tuple(rng.choices(LETTERS[name], k=rng.choice([2, 2, 3, 4, 7]))) for _ in range(60)))
    lexicon = make_lexicon(index, " ".join(map("".join, words)), name)
    layout, board, outcomes = ["".join(rng.choices("......dtqDTQ", k=SIZE)) for _ in range(SIZE)], {}, Counter()
    for blanks in (2, 0, 1, 0, 1):
        rack = rng.choices(LETTERS[name], k=7 - blanks) + ["?"] * blanks
        position, held = f"{board_oracle.cgp(board, SIZE)} layout {'/'.join(layout)};", oracle.shown(rack)
        expected, listed = (
            board_oracle.moves(words, board, rack, layout, points),
            lexicon.moves(position, held, limit=0),
        )
        scored = [lexicon.score(position, f"{move.square} {move.played}", held) for move in listed]
        assert list(map(board_oracle.facts, scored)) == [move for move, _ in expected]
        assert [move.as_dict() for move in scored[:5]] == [move.as_dict() for move in listed[:5]]
        for row, column in [(0, 0), (4, 4), *rng.choice(listed)._placement.squares()[::3]]:
            covering = [move for move in listed if (row, column) in move._placement.squares()]
            assert lexicon.moves(position, held, through=f"{chr(65 + column)}{row + 1}", limit=3) == covering[:3]

        for _ in range(200):
            row, column, step = rng.randrange(SIZE), rng.randrange(SIZE), rng.choice([(0, 1), (1, 0)])
            squares = [(row + at * step[0], column + at * step[1]) for at in range(rng.randint(2, 5))]
            drawn = [rng.choice(LETTERS[name]) for _ in squares]
            drawn[-1] = drawn[-1].lower() if rng.random() < 0.3 else drawn[-1]
            tiles = [
                board.get(at, t).upper() if at in board and rng.random() < 0.8 else t
                for at, t in zip(squares, drawn, strict=True)
            ]
            square = f"{chr(65 + column)}{row + 1}" if step[0] else f"{row + 1}{chr(65 + column)}"
            right = brute_force(board, squares, tiles, rack, step, layout, points)
            outcomes[right is None] += 1
            if right is None:
                with pytest.raises(InputError, match="cannot be played"):
                    lexicon.score(position, f"{square} {oracle.shown(tiles)}", held)
            else:
                move = lexicon.score(position, f"{square} {oracle.shown(tiles)}", held)
                invalid = dict.fromkeys("".join(word) for word in right[1] if word not in words)
                assert (move.score, move.invalid_words) == (right[0], list(invalid))
        board = rng.choice(expected)[1]
    assert min(outcomes[True], outcomes[False]) > 30


@pytest.fixture
def lexicon(file_index):
    return make_lexicon(file_index, "at cat cats scat scatter")


def test_an_opening_down_and_a_blank_by_choice(lexicon):
    move = lexicon.score("empty", " h8  cAT ", "cat?")
    assert (move.square, move.played, move.score, move.leave) == ("H8", "cAT", 4, "C")
    assert move.equity == pytest.approx(4 + lexicon.leave_value("C"))
    assert lexicon.score("empty", "8H at", "??Q").leave == "Q"
    assert lexicon.score("empty", "8H [?A][?T]", "??AT").leave == "AT"


def test_the_rack_is_the_positions_or_none(lexicon):
    assert lexicon.score(f"{CAT} QS/", "8H ...S").leave == "Q"
    move = pickle.loads(pickle.dumps(lexicon.score(CAT, "8H ...z"), protocol=0))
    assert (move.score, move.leave, move.equity, move.invalid_words) == (4, None, None, ["CATZ"])


@pytest.mark.parametrize(
    ("position", "move", "rack", "cause"),
    [
        ("empty", "8N CAT", None, "off the scrabble board"),
        ("empty", "1A CAT", None, "must cover the centre"),
        (CAT, "8H DOGS", None, "puts D on H8, which holds C"),
        (CAT, "1A CAT", None, "touches no tile"),
        (CAT, "8H CAT", None, "lays 0 tiles"),
        (CAT, "8H ()", None, "lays 0 tiles"),
        (CAT, "8H CATS", "Q?", "lacks S; a letter in lower case is a blank"),
        (f"{CAT} Q/", "8H CATS", None, "lacks S$"),
        (f"{CAT} ABCDEFGS/", "8H CATS", None, "a rack holds 7"),
        *(("empty", "8H at", rack, "unclear") for rack in (None, "AT", "A??", "Q?")),
        *(("empty", move, None, "not a square and a word") for move in ("", "CAT", "-AB", "8H CAT +10", None)),
    ],
)
def test_a_bad_move_gets_its_cause(lexicon, position, move, rack, cause):
    with pytest.raises(InputError, match=cause):
        lexicon.score(position, move, rack)


def test_through_lists_no_exchange_and_needs_a_square_of_the_board(lexicon):
    assert [move.word for move in lexicon.moves(CAT, "SQ", through="8k", sort="equity")] == ["CATS"]
    assert lexicon.moves(CAT, "SQ", through="A1", sort="equity") == []
    for square in ("P1", "A0", "H", "", 8):
        with pytest.raises(InputError, match="square"):
            lexicon.moves(CAT, "S", through=square)


@pytest.mark.parametrize("name", ["mine", "wwf"])
@pytest.mark.parametrize(
    "head",
    [
        "",
        'base = "wordfeud"',
        'base = "wwf-fast"\nbingo_bonus = 7',
        'base = "super"',
        'least_bag_to_exchange = 99\nending = "last-turn"',
        None,
    ],
)
def test_after_is_all_that_the_next_query_needs(lexicon, tmp_path, name, head):
    rows = ["d.T..t..D", ".q.....d.", "..D.t...T"] * 3
    (file := tmp_path / f"{name}.toml").write_text(f"{head}\nlayout = {rows}")
    options = {"game": "wordfeud", "layout": "/".join(rows)} if head is None else {"game": file}
    after = lexicon.score("empty", "5D CAT", **options).after

    assert ("etl 99; ending last-turn;" in after) is ("ending" in str(head))

    def answers(position, **given):
        moves = lexicon.moves(position, "SCATTER", sort="equity", limit=0, **given)
        return [move.as_dict() for move in moves], lexicon.score(position, "4A SCATTER", **given).score

    assert answers(after) == answers(after.split()[0], **options) == answers(after, game=options["game"])
    assert lexicon.moves(after, "S", layout="/".join(["." * 9] * 9))[0].after.endswith("/.........;")


def test_a_first_move_may_go_down_through_a_square(file_index):
    file_index.import_lexicon(["cat"])
    assert [move.square for move in file_index.lexicon().moves("empty", "cat", through="H10")] == ["H8"]
