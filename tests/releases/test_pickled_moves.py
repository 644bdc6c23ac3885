"""A move that a release pickled still opens."""

import os
import pickle
import subprocess
import sys

from support import make_lexicon

PROGRAM = """
import io, pickle, sys, wordindex
with wordindex.connect("released.db") as index:
    index.import_lexicon(io.BytesIO(b"cat\\nat"), "test")
    pickle.dump(index.lexicon("test").moves("empty", "ca?s"), sys.stdout.buffer)
"""


def test_a_released_move_is_a_play_with_no_equity(released_code, file_index, tmp_path):
    settings = os.environ | {"PYTHONPATH": str(released_code("2c74d59"))}
    released = pickle.loads(subprocess.check_output([sys.executable, "-c", PROGRAM], env=settings, cwd=tmp_path))
    assert released == make_lexicon(file_index, "cat at").moves("empty", "ca?s")
    assert {(move.kind, move.as_dict()["equity"]) for move in released} == {("play", None)}
