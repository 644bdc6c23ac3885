import pytest

from wordindex import InputError
from wordindex._board.declared import declared_game
from wordindex._tiles.tile_files import load_tile_set

from support import make_lexicon

ENGLISH = load_tile_set("english")


@pytest.mark.parametrize(
    ("said", "game"),
    [
        ({}, None),
        ({"board": "standard15", "variant": "classic", "tile_set": "english set"}, "scrabble"),
        ({"board": "CrossplayGame", "tile_set": "English"}, "crossplay"),
        ({"board": "SuperCrosswordGame", "variant": "classic_super", "tile_set": "english_super"}, "super"),
        ({"board": "WWF-fast"}, "wwf-fast"),
        ({"tile_set": "wwf"}, "wwf"),
    ],
)
def test_known_names_choose_the_game_unless_the_user_did(said, game):
    assert declared_game(ENGLISH, None, **said) == game
    assert declared_game(ENGLISH, "wordfeud", **said) == "wordfeud"


@pytest.mark.parametrize(
    ("game", "said", "message"),
    [
        (None, {"board": "Hexagon"}, 'board "Hexagon" is not known'),
        (None, {"board": "CrossplayGame", "tile_set": "english_super"}, "crossplay and super"),
        ("scrabble", {"variant": "wordsmog"}, 'variant "wordsmog"'),
        ("scrabble", {"tile_set": "polish"}, '"polish" is named, but this lexicon has english'),
    ],
)
def test_other_names_are_refused(game, said, message):
    with pytest.raises(InputError, match=message):
        declared_game(ENGLISH, game, **said)


def test_a_chosen_game_overrules_an_unknown_board():
    assert declared_game(ENGLISH, "wwf", board="Hexagon") == "wwf"


@pytest.mark.parametrize("operations", ["", " bb 35;", " bdn crossplay;", " bdn crossplay; bb 50;"])
def test_the_position_after_a_move_keeps_the_game_that_was_named(file_index, operations):
    lexicon, line = make_lexicon(file_index, "at cat"), f"{'/'.join(['15'] * 15)} / 0/0 0{operations}"
    moves = lexicon.moves(line, "at")
    assert {move.after.partition(" ")[2] for move in moves} == {f"/ 0/0 0{operations}"}
    assert lexicon.moves(moves[0].after, "c")[0].after.endswith(f"0/0 0{operations}")
    assert lexicon.moves(line, "at", game="wwf")[0].after.endswith("0/0 0 bdn wwf;")


def test_the_position_after_a_reviewed_move_keeps_the_records_board(file_index):
    [turn] = make_lexicon(file_index, "at cat").review("#board-layout CrossplayGame\n>ann: ACTUUVV 8H AT +2 2")
    assert {move.after.partition(" ")[2] for move in (turn.move, turn.best)} == {"/ 0/0 0 bdn crossplay;"}
