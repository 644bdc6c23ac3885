"""Weights, phrases, exports, and the summary that shows them."""

import io
import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordindex
from wordindex._lexicons.fingerprint import earlier_fingerprint
from wordindex._lexicons.snapshot import write_tiles
from wordindex._lists.list_reader import ListReader, open_list
from wordindex._lists.options import ReadingOptions
from wordindex._text import csv_text, guarded_cell
from wordindex._tiles.tile_files import load_tile_set

from support import run

ENGLISH = load_tile_set("english")
BIRDS = "rank,word,count,meaning\n1,wren,120,a small songbird\n2,barn owl,45,a pale owl\n3,emu,7,\n4,wren,1,\n"


def rows(text, **options):
    """The word, definition, weight and entry of each."""
    options = ReadingOptions(**options)
    with open_list(io.BytesIO(text.encode()), ENGLISH, options) as file:
        return [each[1:] for batch in ListReader(file, ENGLISH, options, False, None).batches() for each in batch]


def weights(text, **options):
    return [weight for _, _, weight, _ in rows(text, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("owl 30\ncat 20\nemu\n", [30, 20, None]),
        ("  30 owl\n  20 cat\n", [30, 20]),
        ("1 owl 30\n2 cat 20\n", [30, 20]),
        ("owl (30)\ncat (20)\n", [30, 20]),
        ("owl: 30\ncat: 20\n", [30, 20]),
        ("owl;50\ncat;50\n", [50, 50]),
        ("owl\t-2.5\ncat\t1e-3\nemu\t−4\n", [-2.5, 0.001, -4]),
        ("owl 1,234,567\ncat 1,200\nemu 7\n", [1234567, 1200, 7]),
        ("owl 1 234 567\ncat 1 200\nemu 7\n", [1234567, 1200, 7]),
        ("owl 1\u202f234\ncat 1'200\n", [1234, 1200]),
        ("owl;1.234.567\ncat;1.200\nemu;0,5\n", [1234567, 1200, 0.5]),
        ("owl;1,234\ncat;0,75\n", [1.234, 0.75]),
        ("owl;1.234\ncat;987\n", [1234, 987]),
        ("owl 4.125\ncat 3.875\n", [4.125, 3.875]),
        ('word,count\nowl,"1,200"\ncat,1,100\nemu,N/A\n', [1200, 1100, None]),
        ("owl\t(1.5)\ncat\t2.5-\nemu\t４．５\n", [-1.5, -2.5, 4.5]),
        ("owl,#DIV/0!\ncat,5\nemu,2\n", [None, 5, 2]),
        ("owl,about 9\ncat,5\nemu,4\nyak,2\n", [None, 5, 4, 2]),
        ("rank,word,count\n#N/A,owl,5\n2,cat,3\n", [5, 3]),
        ("word,count\nowl,1e999\ncat,2\n", [None, 2]),
        ("id,word,length,zipf\n7,owl,3,4.5\n3,wren,4,3.5\n", [4.5, 3.5]),
        ("rank word freq\n5 owl 30\n2 cat 20\n", [30, 20]),
        ("word,score\nowl,1\ncat,2\nemu,3\n", [1, 2, 3]),
        ('{"owl": 5, "cat": 0.25, "emu": "a bird"}', [5, 0.25, None]),
        ('{"owl": 1.234, "cat": 987}', [1.234, 987]),
        ('{"owl": {"frequency": 5, "definition": "a bird"}, "cat": {"frequency": 2}}', [5, 2]),
        ('[{"word": "owl", "id": 9, "count": 5}, {"word": "cat", "id": 4, "count": 2}]', [5, 2]),
        ('[["owl", 5], ["cat", 2]]', [5, 2]),
    ],
)
def test_weights(text, expected):
    assert weights(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1 owl\n2 wren\n3 eagle\n",
        "owl,0\nwren,1\neagle,2\n",
        "owl,3\neagle,5\nwren,4\n",
        "word,frequency rank\nowl,70\nwren,12\neagle,33\n",
    ],
)
def test_numbers_that_are_no_weights(text):
    assert weights(text) == [None] * 3
    assert None not in weights(text, weight_column=1 if text[0] == "1" else 2)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [(BIRDS, "meaning", "column of numbers"), (BIRDS, "votes", 'no column "votes"'), ("owl\ncat\n", 2, "no column")],
)
def test_a_weight_column_must_hold_numbers(text, column, cause):
    with pytest.raises(wordindex.InputError, match=cause):
        weights(text, weight_column=column)


@pytest.mark.parametrize("layout", ["{}", "{};50", "{} 50", "{}\ta thing", "{}: a thing", "{},a thing", "- {}"])
def test_phrases(layout):
    entries = ["Rock 'n' Roll", "ice cream", "yo-yo", "piece of cake", "owl", "catch 22"]
    found = rows("\n".join(map(layout.format, entries)), phrases=True)
    assert [word for word, *_ in found] == ["ROCKNROLL", "ICECREAM", "YOYO", "PIECEOFCAKE", "OWL"]
    assert [entry for *_, entry in found] == [*entries[:4], None]


def test_punctuation_comes_off_a_phrase():
    found = rows("Dr. No;5\nYES, SIR;6\nWHO, ME?;7\nOH NO!;8\nB.B. 8;9\n", phrases=True)
    assert [word for word, *_ in found] == ["DRNO", "YESSIR", "WHOME", "OHNO"]


def test_row_numbers_are_no_weights_whatever_their_heading():
    assert weights("freq,word\n1,owl\n2,cat\n3,emu\n4,yak\n") == [None] * 4


TEXTS = st.none() | st.text("ab '\"=-,;#\t\r\n\x85\u2028é5", min_size=1, max_size=8)
EXPORTED = st.tuples(
    st.sampled_from(["WORD", "TOTAL", "NULL", "TRUE", "A", "ENTRY"]),
    TEXTS,
    st.none() | st.integers(0, 3) | st.just(1.234) | st.floats(allow_nan=False, allow_infinity=False),
    TEXTS,
)


@given(st.lists(EXPORTED, min_size=1, unique_by=lambda row: row[0]))
def test_an_export_comes_back_exactly(exported):
    keys = ["word", "entry", "weight", "definition"]
    guarded = [[guarded_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in exported]
    as_csv = "".join(csv_text([row]).removesuffix("\r\n") + "\n" for row in [keys, *guarded])
    as_jsonl = "".join(json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False) + "\n" for row in exported)
    expected = [(word, definition, weight, entry) for word, entry, weight, definition in exported]
    assert rows(as_csv) == rows(as_jsonl) == expected


def test_an_export_that_a_spreadsheet_rearranged():
    text = "Entry;Word;Weight;Mine;Definition\nbarn owl;BARNOWL;2,5;x;'=pale\n;EMU;1;;\n;Total;3,5;;\n"
    assert rows(text) == [("BARNOWL", "=pale", 2.5, "barn owl"), ("EMU", None, 1, None)]


def test_the_summary_shows_what_was_chosen(index):
    summary = index.import_lexicon(io.BytesIO(BIRDS.encode()), phrases=True)
    assert [kept.word for kept in summary.first_words] == ["WREN", "BARNOWL", "EMU"]
    assert summary.last_word == wordindex.KeptWord(4, "EMU", 7, None, None)
    assert (summary.word_column, summary.weight_column) == ('2 ("word")', '3 ("count")')
    assert (summary.weights, summary.definitions, summary.phrases) == (3, 2, 1)
    assert 'Not kept: column 1 ("rank")' in summary.notes[1]
    assert (index.lexicon().info("barnowl").entry, index.lexicon().info("wren").weight) == ("barn owl", 120)


def test_a_list_that_is_mostly_skipped_says_so(file_index):
    summary = file_index.import_lexicon(["a1", "b2", "c3", "d4", "owl"], tiles="english")
    assert "Most of the entries were skipped" in summary.notes[-1]


def test_a_dry_run_tells_the_same_and_stores_nothing(db, tmp_path):
    rehearsed = run("import", "-", "--dry-run", stdin=BIRDS.encode())
    assert rehearsed.stdout.splitlines()[1].split()[:3] == ["2", "WREN", "120"]
    assert not db.exists()
    imported = run("import", "-", stdin=BIRDS.encode())
    assert 'Words from column 2 ("word"): WREN, EMU' in imported.stderr
    assert rehearsed.stderr.splitlines()[1:-1] == imported.stderr.splitlines()[1:-1]


def test_force_reads_again(file_index, db):
    def import_birds(**options):
        return file_index.import_lexicon(io.BytesIO(BIRDS.encode()), **options)

    import_birds()
    assert import_birds(replace=True).notes == ()
    with open_list(io.BytesIO(BIRDS.encode()), ENGLISH, ReadingOptions()) as file:
        as_released = earlier_fingerprint(file, write_tiles(ENGLISH), ReadingOptions())
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE words SET weight = NULL")
        connection.execute("UPDATE lexicons SET fingerprint = ?", (as_released,))
    assert "replace=True reads it again" in import_birds().notes[0]
    assert import_birds(replace=True).weights == 2


def test_any_iterable_of_words(file_index):
    summary = file_index.import_lexicon((word for word in ["Words", "", "owl\n", "ice\ncream"]), phrases=True)
    assert list(file_index.lexicon(summary.name)) == ["WORDS", "OWL", "ICECREAM"]
    with pytest.raises(wordindex.InputError, match="must be text"):
        file_index.import_lexicon(["owl", None], "other")


def test_edits_take_the_reading_options(file_index):
    lexicon = file_index.lexicon(file_index.import_lexicon(["cat"]).name)
    assert lexicon.add_words(file=io.BytesIO(BIRDS.encode()), phrases=True, weight_column="rank") == 3
    assert (lexicon.info("barnowl").weight, lexicon.info("barnowl").entry) == (2, "barn owl")
