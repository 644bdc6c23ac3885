"""Import a small Zyzzyva card box, and then answer one of its questions."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from uuid import UUID

import wordindex

DAY, MARCH = 86400, 1772355600  # 2026-03-01T09:00:00Z
CARDS = [
    ("ACT", 3, MARCH, MARCH + 12 * DAY),
    ("ACST", 0, MARCH - 50 * DAY, MARCH + DAY),
    ("AEINRST", 6, MARCH - 20 * DAY, MARCH + 40 * DAY),
    ("DMU", 1, None, None),
    ("IQ", None, None, None),
]

with tempfile.TemporaryDirectory() as scratch, wordindex.connect() as index:
    file = Path(scratch) / "Anagrams.db"
    with closing(sqlite3.connect(file)) as box, box:
        box.execute("CREATE TABLE questions (question, cardbox, last_correct, next_scheduled)")
        box.executemany("INSERT INTO questions VALUES (?, ?, ?, ?)", CARDS)
    index.import_quiz(file, lexicon="learned")
    index.lexicon("learned").quiz().answer("ACT", "act cat", now="2026-03-13T10:00:00Z", uuid=UUID(int=200))
