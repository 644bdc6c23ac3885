import json
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordindex import InputError
from wordindex._board.position import Position
from wordindex._board.situations import read_situation
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_files import load_tile_set

ENGLISH = Notation(load_tile_set("english"))
NUMBERS, LETTERS = [str(number) for number in range(1, 16)], list(ascii_uppercase[:15])
ROWS = ["." * 15] * 7 + [".....QUILT....."] + ["." * 15] * 7


def read(text, rack="A"):
    return read_situation(ENGLISH, text, rack, None, None, None)


def spaced(rows):
    return [" ".join(cell.rjust(2) for cell in row) for row in rows]


def boxed(rows, bar="|", rule="+---+---+"):
    return [rule, *(line for row in rows for line in (bar.join(["", *(f"{cell:^3}" for cell in row), ""]), rule))]


def markdown(rows):
    head, *rest = boxed(rows)[1::2]
    return [head, "|:-:" * len(rows[0]) + "|", *rest]


def engine(rows):
    lines = [f"{number:2}|{' '.join(cell or ' ' for cell in row)}|" for number, row in enumerate(rows, 1)]
    rule = "   " + "-" * 30
    return [
        f"   {' '.join(LETTERS)}   -> ann  AEORSND  28",
        f"{rule}   bob  14",
        f"{lines[0]} Bag: 9",
        *lines[1:],
        rule,
    ]


def joined(separator, cell="{}"):
    return lambda rows: [separator.join(map(cell.format, row)) for row in rows]


def csv_of(rows):
    return "\n".join(joined(",")(rows)).replace(".", "")


# Each way to draw cells, the empty squares that it can have, and whether it can have labels.
STYLES = [
    (joined(""), ".-_ ", False),
    (joined(" "), ". ", False),
    (joined(" "), ".-_", True),
    *((joined(separator), ["", ".", " "], True) for separator in ",;\t"),
    (joined(",", '"{}"'), ["", ".", "TW"], True),
    (spaced, ".-", True),
    (boxed, ["", "."], True),
    (markdown, ["", "."], True),
    (lambda rows: boxed(rows, "│", "├───┼───┤"), ["", "·"], True),
    (lambda rows: ["```text", *joined(",")(rows), "```"], ["", "."], True),
    (engine, ["", ".", "'"], False),
    (lambda rows: json.dumps(rows, indent=1).splitlines(), ["", " ", "."], False),
    (lambda rows: [json.dumps(list(map("".join, rows)))], ". ", False),
    (lambda rows: ["".join(map("".join, rows))], ".- ", False),
]


@settings(max_examples=150, deadline=None)
@given(
    st.dictionaries(st.tuples(st.integers(0, 14), st.integers(0, 14)), st.sampled_from("AEOQSTZet"), max_size=40),
    st.sampled_from(STYLES),
    st.data(),
)
def test_a_drawn_position_reads_back(tiles, style, data):
    tiles[7, 7] = "X"
    draw, empties, takes_labels = style
    empty = data.draw(st.sampled_from(empties))
    rows = [[tiles.get((row, column), empty) for column in range(15)] for row in range(15)]
    if takes_labels:
        down, across = data.draw(st.permutations([NUMBERS, LETTERS]))
        left, right, top, bottom = (data.draw(st.booleans()) for _ in range(4))
        rows = [[label] * left + row + [label] * right for label, row in zip(down, rows, strict=True)]
        heading = [[""] * left + across + [""] * right]
        rows = heading * top + rows + heading * bottom
    codes = tuple("".join(tiles.get((row, column), ".").upper() for column in range(15)) for row in range(15))
    expected = Position(codes, frozenset(square for square, tile in tiles.items() if tile.islower()))
    assert read("\n".join(draw(rows))).position == expected


@pytest.mark.parametrize("line", ["AEINRS?", "aeinrs?", "Rack: ?Aeinrs", "Monday\nAEINRS?", "My club game\n\nAEINRS?"])
def test_a_rack_may_stand_above_or_below_the_board(line):
    for lines in [line, *ROWS], [*ROWS, line], [line, *joined(",")(ROWS)]:
        situation = read("\n".join(lines), None)
        assert (situation.position.rows, sorted(situation.rack)) == (tuple(ROWS), sorted("AEINRS?"))


@pytest.mark.parametrize(
    "text",
    [
        csv_of([row + "." for row in ROWS]),
        csv_of([*ROWS, ROWS[0], ROWS[0]]),
        csv_of([row + "." for row in [ROWS[0], *ROWS]]),
        csv_of([[*row, label, ""] for label, row in zip(NUMBERS, ROWS, strict=True)]),
        csv_of(["." * 19, [".", *LETTERS, *"..."], *([NUMBERS[at], *row, *"..."] for at, row in enumerate(ROWS))]),
        "\n".join(row + "." * (at % 3) for at, row in enumerate(ROWS)).replace(".", " "),
        "\n".join(" ".join(row) + "." * (at % 5) for at, row in enumerate(ROWS)).replace(".", " "),
    ],
    ids=["separator", "rows", "both", "numbers on the right", "labels", "spaces", "spaced"],
)
def test_spare_empty_cells_come_off(text):
    assert read(text).position.rows == tuple(ROWS)


@settings(max_examples=60, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=30), st.tuples(*[st.integers(0, 2)] * 4))
def test_a_padded_board_is_read_rightly_or_refused(squares, padding):
    top, bottom, left, right = padding
    rows = ["".join(".A"[(row, at) in {*squares, (7, 7)}] for at in range(15)) for row in range(15)]
    padded = ["." * left + row + "." * right for row in ["." * 15] * top + rows + ["." * 15] * bottom]
    for text in csv_of(padded).replace(",", "\t"), "\n".join(padded).replace(".", " "):
        try:
            found = read(text).position.rows
        except InputError as refusal:
            found = str(refusal)
        assert found == tuple(rows) or (any(padding) and "it is not clear" in found)


def test_a_board_in_lower_case_has_no_blanks_unless_the_bag_has_enough():
    text = "\n".join(ROWS).lower()
    assert read(text).position == Position(tuple(ROWS))
    assert len(read(text.replace("quilt", ".qi..")).position.blanks) == 2
    assert len(read(text.replace("\n", "/")).position.blanks) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n".join(row.replace(".", " ").rstrip() for row in ROWS), "write a dot for each empty square"),
        ("\n".join(ROWS).replace(".QUILT.....", "QUILT..... "), "row 8 has 14 squares"),
        ("\n".join(joined(",")(ROWS)).replace(".", "").replace(",Q", "Q"), "row 8 has 14 squares"),
        ("\n".join(joined(",")(ROWS)).replace(".", "").replace("Q", "Þ"), '"Þ" at row 8, column F'),
        (csv_of([row + ".." for row in ROWS]).replace(",", "\t"), "15 rows of 17 squares, and it is not clear"),
        ("\n".join(row + "." for row in ROWS).replace(".", " "), "15 rows of 16 squares, and it is not clear"),
        (csv_of(ROWS).replace(",Q", ",,Q"), "row 8 has 16 squares"),
        (csv_of(["." * 21] * 10 + ["QI".rjust(11, ".").ljust(21, ".")] + ["." * 21] * 10), 'try game="super"'),
        ("\n".join(engine(ROWS)).replace(".", " ").replace(" Q ", "Q  "), r"row 8 \(line 10\) has 5 squares"),
        ("\n".join([*ROWS, ROWS[0]]), "16 rows of 15 squares"),
        ("".join(ROWS) + ".", "1 row of 226 squares"),
    ],
)
def test_a_doubtful_grid_is_refused_with_the_place(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("quIlt", "QUiLT"), ("QuIlt", "qUiLT"), ("quilt", "QUILT"), ("QUIlt", "QUIlt"), ("Qu...", "Qu...")],
)
def test_in_a_board_of_small_letters_the_capitals_are_the_blanks(typed, meant):
    position = read("\n".join(ROWS).replace("QUILT", typed)).position
    assert position.blanks == {(7, 5 + at) for at, tile in enumerate(meant) if tile.islower()}
    assert position.rows[7] == ROWS[7].replace("QUILT", meant.upper())


@pytest.mark.parametrize("names", ["TW DL", "tw dl", "3W 2L", "TWS DLS"])
@pytest.mark.parametrize("form", [joined(" "), joined(","), joined(" ", "{:3}"), joined("  ", "{:>3}")])
@pytest.mark.parametrize("is_labelled", [False, True])
@pytest.mark.parametrize("empty", [".", "..", "--", "__"])
def test_premiums_may_be_named_between_spaces_as_between_commas(names, form, is_labelled, empty):
    rows = [[cell.replace(".", empty) for cell in row] for row in ROWS]
    for at in 0, 7, 14:
        rows[at][0], rows[at][11] = names.split()
    if is_labelled:
        rows = [["", *LETTERS], *([number, *row] for number, row in zip(NUMBERS, rows, strict=True))]
    assert read("\n".join(form(rows))).position == Position(tuple(ROWS))
