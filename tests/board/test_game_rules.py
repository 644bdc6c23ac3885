"""Each game's ending, and its right to exchange."""

import pytest

import wordindex
from wordindex._board.game_files import choose_game
from wordindex._tiles.tile_files import load_tile_set

from support import make_lexicon

RACK = "ACQTUVW"


def board_with(lexicon, game, in_bag):
    """A board of the game's own tiles that leaves so many in the bag. The rack can play on a lone A."""
    unseen = lexicon.unseen("empty", RACK, game=game)
    unseen["A"] -= 1
    tiles = "".join(tile.replace("?", "e") * count for tile, count in unseen.items())[7 + in_bag :]
    squares = tiles.ljust(15 * 12 + 7, ".") + "A".ljust(15 * 2 + 8, ".")
    return "/".join(squares[at : at + 15] for at in range(0, 225, 15))


def own_game(tmp_path, rules):
    path = tmp_path / "own.toml"
    path.write_text(f"layout = {['.' * 15] * 15}\n{rules}")
    return path


@pytest.mark.parametrize(
    ("tiles", "game", "least", "ending"),
    [
        ("english", None, 7, "going-out"),
        ("english", "wwf", 1, "going-out"),
        ("english", "wwf-fast", 1, "going-out"),
        ("english", "crossplay", 7, "last-turn"),
        ("wwf", None, 1, "going-out"),
        ("wwf", "scrabble", 7, "going-out"),
        ("spanish", None, 1, "going-out"),
        ("spanish", "wordfeud", 7, "going-out"),
    ],
)
def test_a_game_has_its_rules_and_a_file_takes_those_of_its_base(tmp_path, tiles, game, least, ending):
    for each in game, own_game(tmp_path, f"base = '{game}'" if game else ""):
        chosen = choose_game(load_tile_set(tiles), each)
        assert (chosen.least_bag_to_exchange, chosen.ending) == (least, ending)


@pytest.mark.parametrize(
    ("rules", "operations", "in_bag", "most"),
    [
        ("base = 'wwf'", "", 5, 5),
        ("base = 'wwf'", "", 0, 0),
        ("base = 'wwf'", "etl 7;", 5, 0),
        ("base = 'wwf'\nleast_bag_to_exchange = 6", "", 5, 0),
        ("least_bag_to_exchange = 0", "", 2, 2),
        ("least_bag_to_exchange = 9", "etl 1;", 2, 2),
    ],
)
def test_the_right_to_exchange(file_index, tmp_path, rules, operations, in_bag, most):
    lexicon, game = make_lexicon(file_index, "at cat"), own_game(tmp_path, rules)
    moves = lexicon.moves(f"{board_with(lexicon, game, in_bag)} {operations}", RACK, game=game, sort="equity", limit=0)
    assert {len(move.played) for move in moves if move.kind == "exchange"} == set(range(1, most + 1))


@pytest.mark.parametrize(
    ("rules", "in_bag", "leaves_count"),
    [
        ("base = 'crossplay'", 0, False),
        ("base = 'crossplay'", 1, True),
        ("base = 'crossplay'\nending = 'going-out'", 0, True),
        ("ending = 'last-turn'", 0, False),
    ],
)
def test_on_a_last_turn_only_the_score_counts(file_index, tmp_path, rules, in_bag, leaves_count):
    lexicon, game = make_lexicon(file_index, "at cat"), own_game(tmp_path, rules)
    moves = lexicon.moves(board_with(lexicon, game, in_bag), RACK, game=game, sort="equity", limit=0)
    assert {move.equity != move.score for move in moves} == {leaves_count}


@pytest.mark.parametrize(
    "rule", ["ending = 'soon'", "ending = []", "least_bag_to_exchange = -1", "least_bag_to_exchange = true"]
)
def test_a_bad_rule_is_named(tmp_path, rule):
    with pytest.raises(wordindex.InputError, match=f"own.toml: {rule.split()[0]} must be"):
        choose_game(load_tile_set("english"), own_game(tmp_path, rule))
