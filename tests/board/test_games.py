import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordindex import InputError
from wordindex._board.game import mirrored
from wordindex._board.game_files import bundled_design, bundled_names, choose_game
from wordindex._tiles.tile_files import load_tile_set
from wordindex._tiles.tile_set import TileSet

ENGLISH, WWF = load_tile_set("english"), load_tile_set("wwf")


@pytest.mark.parametrize(
    ("name", "side", "bonus", "b_and_h"),
    [
        ("scrabble", 15, 50, (3, 4)),
        ("super", 21, 50, (3, 4)),
        ("wwf", 15, 35, (4, 3)),
        ("wwf-fast", 11, 35, (4, 3)),
        ("wordfeud", 15, 40, (4, 4)),
        ("crossplay", 15, 40, (4, 3)),
    ],
)
def test_any_english_lexicon_serves_every_game(name, side, bonus, b_and_h):
    game = choose_game(ENGLISH, name, None)
    assert (len(game.layout), game.bingo_bonus, (game.points["B"], game.points["H"])) == (side, bonus, b_and_h)
    assert game.layout == mirrored(game.layout) == game.layout[::-1]
    assert game == choose_game(WWF, name.upper(), None) == choose_game(load_tile_set("super"), name, None)


def test_the_default_is_the_game_of_the_tiles():
    names = [choose_game(load_tile_set(tiles), None, None).name for tiles in ("english", "polish", "wwf", "super")]
    assert names == ["scrabble", "scrabble", "wwf", "super"]


def test_wordfeud_has_a_value_for_each_tile_of_ten_languages():
    languages = bundled_design("wordfeud").as_dict()["languages"]
    assert len(languages) == 10
    for tiles in map(load_tile_set, languages):
        points = choose_game(tiles, "wordfeud", None).points
        assert [face for face, code in tiles.code_of.items() if tiles.counts[code] and not points[code]] == (
            ["W"] if tiles.name == "finnish" else []
        )


def test_a_game_without_the_language_says_so():
    with pytest.raises(InputError, match=r"wwf-fast has no values for .* french tiles, only for .* english"):
        choose_game(load_tile_set("french"), "wwf-fast", None)


def test_a_users_tiles_keep_their_values_and_bonus():
    tiles = TileSet({**WWF.definition, "name": "club", "bingo_bonus": 7})
    for name in (None, "scrabble", "super"):
        game = choose_game(tiles, name, None)
        assert (game.points, game.bingo_bonus) == (WWF.points, 7)


@pytest.mark.parametrize(
    ("more", "bonus", "b"), [("", 50, 3), ('base = "wwf-fast"', 35, 4), ('base = "wordfeud"\nbingo_bonus = 0', 0, 4)]
)
def test_a_game_file(tmp_path, more, bonus, b):
    (path := tmp_path / "mine.toml").write_text(f'layout = ["T.d", ". q ."]\n{more}', encoding="utf-8-sig")
    game = choose_game(ENGLISH, path, None)
    assert (game.name, game.layout, game.bingo_bonus, game.points["B"]) == ("mine", ("T.d", ".q."), bonus, b)


def test_a_layout_goes_under_the_chosen_game():
    game = choose_game(ENGLISH, "wordfeud", "T../.../..q")
    assert (game.layout, game.bingo_bonus) == (("T..", "...", "..q"), 40)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "layout must be a list"),
        ("layout = [\n1 2]", "line 2"),
        ("layout = []", "0 rows; a board has 2 to 26"),
        (f"layout = {['.' * 27] * 3}", "row 1 of the layout has 27 squares"),
        ('layout = ["..", "...", "..."]', "row 1 of the layout has 2 squares, where others have 3"),
        ('layout = ["..", ".x"]', '"x" at row 2, column B'),
        ('layout = ["..", ".."]\nbase = "chess"', "base must be one of"),
        ('layout = ["..", ".."]\nbingo_bonus = true', "bingo_bonus must be"),
        ("bonus = 1", 'unknown key "bonus"'),
        pytest.param("#" * 70_000, "64 KiB", id="large"),
    ],
)
def test_a_malformed_game_file_is_refused(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        choose_game(ENGLISH, str(path), None)


_ROWS = st.lists(st.text(".dtqDTQ x", max_size=3), max_size=3)
_VALUES = _ROWS.map(str) | st.sampled_from([*map(repr, bundled_names()), "''", "-1", "9", "1.5", "{}", "[[]]", "["])
_LINES = st.builds("{} = {}".format, st.sampled_from(["layout", "base", "bingo_bonus", "base.x"]), _VALUES)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(_LINES, max_size=3).map("\n".join).map(str.encode) | st.binary(max_size=20), st.none() | _ROWS)
def test_any_file_is_a_game_or_is_refused(tmp_path_factory, content, rows):
    (path := tmp_path_factory.getbasetemp() / "fuzzed-game.toml").write_bytes(content)
    for choice in (path, None):
        with contextlib.suppress(InputError):
            game = choose_game(ENGLISH, choice, rows and "/".join(rows))
            assert len(set(map(len, game.layout))) == 1


@pytest.mark.parametrize(
    ("tiles", "game", "size"),
    [
        ("english", "scrabble", 100),
        ("french", "scrabble", 102),
        ("wwf", "scrabble", 100),
        ("english", "super", 200),
        ("english", "wwf", 104),
        ("english", "wwf-fast", None),
        ("english", "wordfeud", 104),
        ("german", "wordfeud", 102),
    ],
)
def test_a_game_has_its_bag_and_so_has_a_file_based_on_it(tmp_path, tiles, game, size):
    (path := tmp_path / "super.toml").write_text(f'base = "{game}"\nlayout = ["..", ".."]')
    assert [choose_game(load_tile_set(tiles), each).bag_size for each in (game, path)] == [size, size]
