"""A blank is written, and read back as a blank, in any tile set."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex
from wordindex._board.situations import read_situation
from wordindex._cli.board import drawn_position
from wordindex._cli.output import Output
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_files import bundled_names, load_tile_set

from support import make_lexicon, run

# With case; without; with a small letter that is another tile's, or reads back wrongly; small already; signs.
FACES = ["A", "Σ", "CH", "א", "ב", "あ", "גד", "Θ", "ϴ", "ẞ", "İ", "I", "ĸ", "'", "·"]
LAYOUT = "/".join(["....."] * 5)


def tile_file(folder, faces):
    """A tile set in which each of these tiles is worth 1. It has the blanks for a whole word of three."""
    path, rows = folder / "own.toml", "".join(f'"{face}" = {{ count = 4, points = 1 }}\n' for face in faces)
    path.write_text(f"blanks = 3\n[tiles]\n{rows}", "utf-8")
    return path


@settings(max_examples=80)
@given(st.lists(st.sampled_from(FACES), min_size=3, max_size=6, unique=True), st.sets(st.integers(0, 2)))
def test_every_notation_reads_back_the_blanks_that_it_wrote(faces, blanks):
    with tempfile.TemporaryDirectory() as folder:
        tiles = load_tile_set(tile_file(Path(folder), faces))
    notation, word = Notation(tiles), tiles.codes[:3]
    played = "".join(tiles.shown_as_blank[code] if at in blanks else tiles.shown(code) for at, code in enumerate(word))

    def read(text):
        return read_situation(notation, text, "?", None, LAYOUT, None)

    situation = read(f"5/5/1{played}1/5/5")
    position = situation.position
    assert (position.rows[2], position.blanks) == (f".{word}.", {(2, at + 1) for at in blanks})
    assert position.as_cgp(tiles) == f"5/5/1{played}1/5/5"
    assert read(f">a: 3B {played} +1 1").position == position
    assert read("\n".join(drawn_position(Output(), situation, None))).position == position


@pytest.fixture
def hebrew(file_index, tmp_path):
    return make_lexicon(file_index, "אב אבג", tile_file(tmp_path, "אבג"))


def test_a_blank_with_no_case_scores_nothing_in_later_moves(hebrew):
    first = hebrew.moves("empty", "א?", layout=LAYOUT)[0]
    assert (first.played, first.score, first.after) == ("א[?ב]", 1, f"5/5/1א[?ב]2/5/5 / 0/0 0 layout {LAYOUT};")
    second = hebrew.moves(first.after, "ג", layout=LAYOUT)[0]
    assert (second.played, second.score) == ("א[?ב]ג", 2)
    assert hebrew.best("א?").played == "א[?ב]"
    assert [turn.move.score for turn in hebrew.review(">a: א? 8H א[?ב] +2 2\n>b: ג 8H ..ג +2 4")] == [2, 2]


def test_a_lone_question_mark_on_the_board_is_explained(hebrew):
    with pytest.raises(wordindex.InputError, match=r"as \[\?א\]"):
        hebrew.moves("5/5/1א?2/5/5", "ג", layout=LAYOUT)


def test_tiles_with_case_keep_their_notation_and_take_the_mark_too(file_index):
    lexicon = make_lexicon(file_index, "ocho ochos", "spanish")
    for row in ("O[ch]O2", "O[?CH]O2"):
        assert lexicon.moves(f"5/5/{row}/5/5", "S", layout=LAYOUT)[0].played == "O[ch]OS"
    assert lexicon.review(">a: 8H O[?1]O +4 4")[0].move.played == "O[ch]O"  # a list's digit for CH


def test_every_bundled_tile_set_writes_its_blanks_in_lower_case():
    for tiles in map(load_tile_set, bundled_names()):
        assert tiles.shown_as_blank == {code: tiles.case.lower(tiles.shown(code)) for code in tiles.codes}


def test_marked_blanks_are_not_called_lower_case(hebrew):
    done = run("moves", "5/5/[?א][?ב][?ג]2/5/5", "ב", "--layout", LAYOUT)
    assert (done.returncode, done.stderr) == (0, "")
