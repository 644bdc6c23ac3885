import pytest

from wordindex import InputError
from wordindex._board.declared import declared_game
from wordindex._tiles.tile_files import load_tile_set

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
