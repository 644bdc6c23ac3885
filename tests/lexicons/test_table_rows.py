"""An import stores the same rows word by word or from arrays, and in one run or in many."""

import json
import random
import subprocess
import sys

import pytest

from wordindex._lexicons import staged_words, table_rows
from wordindex._storage import blocks, bulk

from support import as_file, random_words

WIDE = [chr(code) for code in (*range(ord("A"), ord("Z") + 1), *range(ord("Ђ"), ord("Я") + 1))][:63]
ALPHABETS = {"english": "AAEEEINRSTQZ", "polish": "AĄCĆEŁŃÓZŹŻ", "wide": [*WIDE[:3], *WIDE[-12:]]}


def random_records(seed, letters):
    rng = random.Random(seed)
    lengths = [(1, 2, 3, 4, 5, 6, 7, 7, 8, 9, 15, 64), (1, 2, 3), (8, 12)][seed % 3]
    words = ["".join(rng.choices(letters, k=rng.choice(lengths))) for _ in range(400)]
    words[200:200] = rng.choices(words[:200], k=150)  # a whole run of repeats
    for word in words:
        details = {"weight": rng.choice([None, 3, 0.5]), "definition": rng.choice([None, None, "a sense"])}
        yield json.dumps({"word": word} | (details if seed % 2 else {}))


def stored_rows(index, name):
    rows = index._database.rows
    [(number,)] = rows(f"SELECT id FROM lexicons WHERE name = '{name}'")
    stored = {
        table: {tuple(row[1:]) for row in rows(f"SELECT * FROM {table} WHERE lexicon_id = {number}")}
        for table in ("words", "letter_counts", "blocks")
    }
    keyed = ((*key.split(":"), sorted(entries.split(" "))) for key, entries in rows("SELECT * FROM signatures"))
    return stored | {"signatures": {key: entries for owner, key, entries in keyed if owner == str(number)}}


@pytest.mark.parametrize(("seed", "tiles"), list(enumerate(["english", "polish", "wide", "wide", "english", "polish"])))
def test_every_way_stores_the_same_rows(index, monkeypatch, tmp_path, seed, tiles):
    records = list(random_records(seed, ALPHABETS[tiles]))
    if tiles == "wide":
        tiles = tmp_path / "wide.toml"
        lines = (f'"{face}" = {{ count = {1 + at % 5}, points = {at} }}' for at, face in enumerate(WIDE))
        tiles.write_text("\n".join(["[tiles]", *lines]), "utf-8")
    for module in (blocks, table_rows):
        monkeypatch.setattr(module, "POSITIONS_PER_BLOCK", 30)
    monkeypatch.setattr(bulk, "_ROWS_PER_TRANSACTION", 250)
    stored = []
    for worth_numpy, blocks_at_once in [(10**6, 100), (0, 100), (10**6, 2), (0, 2)]:
        monkeypatch.setattr(table_rows, "_WORDS_WORTH_NUMPY", worth_numpy)
        monkeypatch.setattr(table_rows, "_MOST_BLOCKS_AT_ONCE", blocks_at_once)
        summary = index.import_lexicon(as_file(records), str(len(stored)), tiles)
        stored.append(stored_rows(index, summary.name))
        assert (len(stored[-1]["words"]), summary.skipped) == (summary.words, 0)
        assert stored[-1] == stored[0]
    index.check()


def test_a_list_of_many_pages_passes_the_check(index):
    words = random_words(20_000)
    assert len(words) > table_rows._WORDS_WORTH_NUMPY
    index.import_lexicon(as_file(words), "long")
    assert list(index.lexicon("long")) == [word.upper() for word in words]
    index.check()


def test_a_repeat_is_found_after_more_words_than_are_remembered(index, monkeypatch):
    monkeypatch.setattr(staged_words, "_MOST_WAITING", 100)
    words = random_words(3000)
    summary = index.import_lexicon(as_file([*words, words[0]]), "long")
    assert (summary.words, summary.duplicates) == (len(words), 1)


@pytest.mark.usefixtures("db")
def test_a_short_list_does_not_load_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "wordindex", "import", "-"]
    result = subprocess.run(command, input="\n".join(random_words(5000)), capture_output=True, text=True, check=True)
    assert "numpy" not in {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
