"""An import stores the same rows in one run or in many, and they are those that the formats describe."""

import json
import random
import struct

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


def assert_rows_follow_from_words(stored, tiles):
    counts, entries, slots = set(), {}, set()
    for length, word, position, *rest in stored["words"]:
        signature, points, consonants = "".join(sorted(word)), tiles.score(word), tiles.consonants(word)
        assert (length, *rest[:3]) == (len(word), signature, consonants, points)
        masks = [tiles.mask(code for code in word if word.count(code) >= times) for times in (1, 2, 3)]
        counts.add((consonants, length, signature, position, *masks, points, word))
        slots.add((position // 30, (position, word), (blocks.slots_of(tiles).of(*masks),)))
        for key in {signature, *("?" + signature.replace(code, "", 1) for code in word)} if length <= 7 else ():
            entries[key] = sorted([*entries.get(key, []), f"{position:08}{word}"])
    assert (stored["letter_counts"], stored["signatures"]) == (counts, entries)
    assert slots == {
        (block.number, *each)
        for block in map(blocks.Block._make, stored["blocks"])
        for each in zip(block.words(), struct.iter_unpack("<Q", block.slots), strict=True)
    }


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
    for blocks_at_once in (100, 2):
        monkeypatch.setattr(table_rows, "_MOST_BLOCKS_AT_ONCE", blocks_at_once)
        summary = index.import_lexicon(as_file(records), str(len(stored)), tiles)
        stored.append(stored_rows(index, summary.name))
        assert (len(stored[-1]["words"]), summary.skipped) == (summary.words, 0)
        assert stored[-1] == stored[0]
    assert_rows_follow_from_words(stored[0], index.lexicon("0")._handle.latest().tiles)
    index.check()


def test_a_list_of_many_pages_passes_the_check(index):
    words = random_words(20_000)
    index.import_lexicon(as_file(words), "long")
    assert list(index.lexicon("long")) == [word.upper() for word in words]
    index.check()


def test_a_repeat_is_found_after_more_words_than_are_remembered(index, monkeypatch):
    monkeypatch.setattr(staged_words, "_MOST_WAITING", 100)
    words = random_words(3000)
    summary = index.import_lexicon(as_file([*words, words[0]]), "long")
    assert (summary.words, summary.duplicates) == (len(words), 1)
