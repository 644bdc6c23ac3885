import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordindex import InputError
from wordindex._board.position import Position
from wordindex._board.situations import as_cgp, read_situation
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_files import load_tile_set

NOTATIONS = {name: Notation(load_tile_set(name)) for name in ("english", "spanish", "catalan", "turkish")}
SMALL = "..../..../...."
CAT = Position(("....", ".CAT", "...."), frozenset({(1, 2)}))


def read(text, rack="A", tiles="english", game=None, layout=SMALL, turn=None):
    return read_situation(NOTATIONS[tiles], text, rack, game, layout, turn)


@pytest.mark.parametrize(
    "text",
    [
        "4/1CaT/4",
        " 4/1CaT/4 AB/ 0/0 0 lex CSW21; novel a b;\r\n\n",
        "4/1CaT/4 lex CSW21;",
        "4/1CaT/4 / -5/12",
        "..../.CaT/....",
        "....\n.CaT\n....",
        "# my game\n\n  - - - -\n  - C a T\n  - - - -\n",
        "____\r\n_CaT\r\n____",
        "  ABCD\n1 ....\n2 .CaT\n3 ....",
        "   a b c d\n 1 . . . . 1\n 2 . C a T 2\n 3 . . . . 3\n   a b c d",
        "1....\n2.CaT\n3....",
        "1. ....\n2. .CaT\n3. ....",
        "01: ----\n02: -CaT\n03: ----",
        "   A B C D\n  --------\n1|= . ' .|\n2|. C a[T]|\n3|- . \" .|\n  --------",
        "------\n|....|\n|.CaT|\n|....|\n------",
        "====\n....\n.CaT\n....\n====",
        "|A|B|C|D|\n|-|-|-|-|\n|.|.|.|.|\n|.|C|a|T|\n|.|.|.|.|",
        "----\n.CaT\n----",
        "  A B C D\n1 = . . .\n2 . C a[T]\n3 . . . .\n\n= word x3  [ ] best move\n\nRack T\n2B  CaT  4",
        "+----+\n|....|\n|.CaT|\n|....|\n+----+",
        "┌────┐\n│····│\n│·CaT│\n│….│\n└────┘",
        ".,.,.,.\n.\tC\ta\tT\n.;.;.;.",
    ],
)
def test_the_ways_to_write_a_position(text):
    assert read(text).position == CAT


@pytest.mark.parametrize(
    ("tiles", "row", "cgp"),
    [
        ("spanish", "[CH]O[ll]A", "[CH]O[ll]A"),
        ("spanish", "CHOllA", "[CH]O[ll]A"),
        ("spanish", "CHÓn\u0303", "CHOñ"),
        ("catalan", "COL·LA", "CO[L·L]A"),
        ("catalan", "[l.l]quNY.", "[l·l][qu][NY]1"),
        ("turkish", "ıiIİ", "ıiIİ"),
    ],
)
def test_longer_tiles_may_be_bare(tiles, row, cgp):
    for text in (f"4/{row}/4", f"....\n{row}\n...."):
        assert read(text, tiles=tiles).position.as_cgp(NOTATIONS[tiles].tiles) == f"4/{cgp}/4"


def test_the_rack_is_the_movers_unless_one_is_given():
    assert read("4/4/4 AB?/XYZ 0/0 0", None).rack == read("4/4/4 ab?", None).rack == "AB?"
    assert read("4/4/4 AB?/XYZ 0/0 0", "q").rack == read("Empty", "q").rack == "Q"
    spanish = read("4/4/4 ACHEIOUS/", None, "spanish")
    assert spanish.tiles.shown(spanish.rack) == "A[CH]EIOUS"


def test_the_bonus_in_cgp_yields_to_a_named_game():
    line = "4/4/4 A/ 0/0 0 lex X; bb 35;"
    assert (read(line).game.bingo_bonus, read(line, game="wordfeud").game.bingo_bonus) == (35, 40)


@pytest.mark.parametrize(
    "operations",
    ["bdn CrossplayGame; var classic; ld english; bb 35;", "-lex CSW21 -bdn CrossplayGame -bb 35 -ld english"],
)
@pytest.mark.parametrize("fields", ["", "A/", "A/ 0/0 0"])
def test_cgp_chooses_its_game(fields, operations):
    line = f"cgp {'/'.join(['15'] * 15)} {fields} {operations}"
    situation = read(line, layout=None)
    assert (situation.game.name, situation.game.bingo_bonus) == ("crossplay", 35)
    assert read(as_cgp(situation), layout=None) == situation
    assert read(line, game="scrabble", layout=None).game.name == "scrabble"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("4/4/4 A/ 0/0 0 bdn HexGame;", {}, '"HexGame" is not known'),
        ("4/4/4 A/ 0/0 0 -var wordsmog", {"game": "scrabble"}, 'variant "wordsmog"'),
        ("4/4/4 A/ 0/0 0 lex X; ld polish;", {}, 'tile set "polish"'),
        ("4/4/4 A/ 0/0 0 bb 35; bb 40;", {}, "bb twice"),
        ("4/4/4 A/ 0/0 0 bdn;", {}, "bdn needs a value"),
        ("/".join(["11"] * 11), {"layout": None}, '11 rows of 11 squares, .* 15 of 15; try game="wwf-fast"'),
        ("\n".join(["." * 15] * 15), {"layout": None, "game": "super"}, 'try game="crossplay" or game="scrabble" or'),
        ("4/3/4", {}, "row 2 has 3 squares"),
        ("ABCD\n....\n.....\n....", {}, r"row 2 \(line 3\) has 5 squares"),
        ("4/1CÞT/4", {}, '"Þ" at row 2, column C is not a tile'),
        ("....\n.[CH]..\n....", {}, r'"\[CH\]" at row 2, column B'),
        ("....\n.?..\n....", {}, "a blank on the board is its letter in lower case"),
        ("....\n.\x1b..\n....", {}, r'"\\x1b" at row 2'),
        ("1 ....\n3 ....\n4 ....", {}, "line 2 is numbered 3, but should be row 2"),
        ("4/4/4\n4/4/4", {}, "line 2 follows a line of CGP"),
        ("4/4/4 AB CD/ 0/0 0", {}, "followed by the scores"),
        ("4/4/4 A/ 0/0 0 bb 1001;", {}, 'from 0 to 1000, not "1001"'),
        ("4/4/4 A/ 0/0 0 bb x;", {}, 'from 0 to 1000, not "x"'),
        ("4/4/4 A/ 0/0 0 etl -1;", {"game": "wwf"}, 'etl, must be a whole number from 0 to 9999, not "-1"'),
        ("1 ....\n\n2 ....\n\n3 ....\n\n4 ....", {}, "4 rows of 4 squares"),
        ("4/4/4 ab cd", {}, "followed by the scores"),
        ("4/4/4 /AB 0/0 0", {"rack": None}, "there is no rack"),
        ("4/4/4 lex CSW21;", {"rack": None}, "there is no rack"),
        ("empty", {"rack": "abcdefgh"}, "8 tiles, but a rack holds 7"),
        ("empty", {"turn": 1}, "only in a GCG record"),
        ("board.txt", {}, "is not .*CGP, a grid or a GCG record"),
        (" \n", {}, "no text"),
        ("4/" * 100, {}, "100 rows; the limit is 26"),
    ],
)
def test_a_fault_is_named_and_placed(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@st.composite
def positions(draw):
    name = draw(st.sampled_from(sorted(NOTATIONS)))
    squares = st.just(".") | st.sampled_from(NOTATIONS[name].tiles.codes)
    rows = tuple(draw(st.text(squares, min_size=4, max_size=4)) for _ in range(3))
    filled = [(row, column) for row in range(3) for column in range(4) if rows[row][column] != "."]
    return name, Position(rows, frozenset(square for square in filled if draw(st.booleans())))


@given(positions(), st.sampled_from(".-_"), st.booleans())
def test_a_written_position_reads_back(named, empty, has_labels):
    name, position = named
    tiles = NOTATIONS[name].tiles
    rows = [" ".join(position.shown((row, at), tiles) for at in range(4)).replace(".", empty) for row in range(3)]
    grid = ["A B C D", *(f"{number} {row}" for number, row in enumerate(rows, 1))] if has_labels else rows
    assert read(position.as_cgp(tiles), tiles=name).position == position
    is_lower_case = len(position.blanks) == len("".join(position.rows).replace(".", "")) > tiles.blanks
    assert read("\n".join(grid), tiles=name).position == (Position(position.rows) if is_lower_case else position)


_PIECES = st.sampled_from([*"/\n .-|+[]?;#01249Aaß²٣ŉ\0", "CH", "[ch]", "L·L", "....", "ABCD", " bb 9;", "9" * 5000])


@settings(max_examples=300)
@given(
    st.sampled_from(["", "4/1CaT/4 AB/ 0/0 0 bb 5;", "....\n.CaT\n....", " ABCD\n1....\n2.CaT\n3...."]),
    st.lists(st.tuples(st.integers(0, 25), st.integers(0, 2), _PIECES | st.text(max_size=2)), max_size=4),
    st.sampled_from(sorted(NOTATIONS)),
    st.sampled_from([None, "A"]),
)
def test_any_text_is_a_position_or_is_refused(text, edits, tiles, rack):
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    with contextlib.suppress(InputError):
        position = read(text, rack, tiles).position
        assert list(map(len, position.rows)) == [4, 4, 4]
        assert set("".join(position.rows)) <= {".", *NOTATIONS[tiles].tiles.codes}
        assert all(map(position.tile, position.blanks))
