"""Slurs and obscenities have the weight 0 in the bundled lexicon, whichever release imported it."""

import hashlib
import io
import json
import lzma
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wordindex

DATA = Path("wordindex", "_lexicons", "data")
BUNDLED = Path(wordindex.__file__).parents[1] / DATA
OFFENSIVE = set((BUNDLED / "offensive.txt").read_text("utf-8").upper().split())
LINES = lzma.decompress((BUNDLED / "scowl.txt.xz").read_bytes()).decode().splitlines()
ORIGINAL = {word.upper(): int(weight) for word, weight in map(str.split, LINES)}
WITH_ZEROS = ORIGINAL | dict.fromkeys(OFFENSIVE, 0)
CONFIRMED_LINES = (BUNDLED / "confirmed.txt").read_text("utf-8").splitlines()
CONFIRMED = {word.upper(): int(weight) for word, weight in map(str.split, CONFIRMED_LINES)}

WORD_EDITS = "scowl.remove_words(['cat', 'crab']); scowl.add_words(['crab', 'zzyzx'])"
NEW_WEIGHT = "scowl.annotate(io.BytesIO(b'word,weight\\ncrab,7\\n'))"


def weights(lexicon):
    lexicon.export(file := io.StringIO(), format="jsonl")
    return {row["word"]: row["weight"] for row in map(json.loads, file.getvalue().splitlines())}


@pytest.fixture
def imported_by(released_code, location, tmp_path):
    """Has a release import its `scowl` and edit it. To be quick, its list is cut to the words in CRA, and CAT."""

    def import_and_edit(commit, edits):
        code = shutil.copytree(released_code(commit) / "wordindex", tmp_path / "code" / "wordindex").parent
        (code / "alembic").symlink_to(released_code(commit) / "alembic")
        lines = lzma.decompress((code / DATA / "scowl.txt.xz").read_bytes()).splitlines(keepends=True)
        some = [line for line in lines if line.startswith(b"cra") or line.split()[0] == b"cat"]
        (code / DATA / "scowl.txt.xz").write_bytes(lzma.compress(b"".join(some)))
        program = f"import io, sys, wordindex; scowl = wordindex.connect(sys.argv[1]).lexicon('scowl'); {edits}"
        settings = os.environ | {"PYTHONPATH": str(code)}
        subprocess.run([sys.executable, "-c", program, location], env=settings, cwd=code, check=True)

    return import_and_edit


def test_the_files_that_migrations_read_are_as_released():
    lines = [*LINES, *(BUNDLED / "offensive.txt").read_text("utf-8").splitlines()]
    assert hashlib.sha256("\n".join(lines).encode()).hexdigest().startswith("dcc4f90c1bb8e15d")


def test_a_new_import(file_index):
    scowl = file_index.lexicon("scowl")
    assert list(weights(scowl).items()) == sorted((WITH_ZEROS | CONFIRMED).items())
    assert all(CONFIRMED[word] > 0 for word in ("AA", "AB", "ED", "HM", "OP", "BIO", "MAX"))
    assert CONFIRMED["SPIK"] == CONFIRMED["CUM"] == 0
    assert not CONFIRMED.keys() & {*ORIGINAL, "HQ", "GOVT", "IOWA"}
    assert {"CRAP", "CRAPPED", "CRAPPIEST"} <= OFFENSIVE <= ORIGINAL.keys()
    assert not OFFENSIVE & {"SPICES", "SPICY", "SPIKED", "COCKED", "TITTER", "ASSESS", "CRAPES", "ESCORT", "KUMQUAT"}
    assert "crap" in scowl
    assert [play.word for play in scowl.words("crap", length=4, weight="1-")] == ["CARP"]


@pytest.mark.parametrize(
    ("commit", "edits", "follows"),
    [
        ("757660d", WORD_EDITS, True),
        ("2c74d59", "", True),
        ("2c74d59", WORD_EDITS, True),
        ("2c74d59", NEW_WEIGHT, False),
    ],
    ids=["first, words edited", "second", "second, words edited", "second, weight changed"],
)
def test_an_earlier_import_follows_unless_its_weights_were_changed(imported_by, location, commit, edits, follows):
    imported_by(commit, edits)
    with wordindex.connect(location) as index:
        stored = weights(index.lexicon("scowl"))
    assert stored["CRAP"] == (0 if follows else ORIGINAL["CRAP"])
    untouched = stored.keys() - {"CRAB", "ZZYZX"}
    assert [word for word in untouched if stored[word] != (WITH_ZEROS if follows else ORIGINAL)[word]] == []
