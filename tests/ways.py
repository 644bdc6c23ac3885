"""Fixtures that force each way of answering a rack. The tests that use them call only the public API.

When the ways change, change this file: the tests should pass as they are.
"""

import math

import pytest

from wordindex._lexicons import arrays, table_rows
from wordindex._moves import fitting
from wordindex._racks import array_racks, batches, long_racks, plays, short_racks, signature_table
from wordindex._storage import blocks, signatures, word_arrays

_SMALL_STEPS = [
    (short_racks, "_FIRST_PROBES", 3),
    (long_racks, "_FIRST_PROBES", 1),
    (long_racks, "_ROWS_PER_TURN", 7),
    (plays, "_MORE_EACH_TRY", 2),
    (signature_table, "_RACKS_PER_TURN", 7),
    (signature_table, "_SIEVE_SPARE_BITS", -3),
    (array_racks, "_GROUPS_PER_TURN", 3),
    (array_racks, "_PLAYS_PER_TURN", 7),
    (fitting, "_PAIRS_TRIED_AT_ONCE", 200),
    (fitting, "_PAIRS_SCORED_AT_ONCE", 20),
    (fitting, "_MOVES_PER_CHECK", 7),
    (blocks, "POSITIONS_PER_BLOCK", 200),
    (table_rows, "POSITIONS_PER_BLOCK", 200),
    (signatures, "_KEYS_PER_PAGE", 50),
    (word_arrays, "_ROWS_PER_PAGE", 50),
]


@pytest.fixture(params=["rows", "arrays"])
def each_way(request, monkeypatch):
    """Every rack and batch goes that way, whatever the rule says. `best` still looks up a short rack's signatures."""
    monkeypatch.setattr(plays, "_goes_by_sql", lambda *_: request.param == "rows")
    monkeypatch.setattr(batches, "_RACKS_WORTH_ARRAYS", math.inf if request.param == "rows" else 0)
    monkeypatch.setattr(batches, "_FEWEST_FOR_TABLE", 1)
    monkeypatch.setattr(arrays, "_QUERIES_WORTH_ARRAYS", 0)


@pytest.fixture
def small_steps(monkeypatch):
    """A list of a few hundred words is stored as a long one is, and meets the edge of every block, page and batch.

    Its arrays pass the memory cap too.
    """
    monkeypatch.setenv("WORDINDEX_MEMORY_MB", "0")
    for module, name, size in _SMALL_STEPS:
        monkeypatch.setattr(module, name, size)


@pytest.fixture(params=["usual_steps", "small_steps"])
def each_step_size(request):
    if request.param == "small_steps":
        request.getfixturevalue("small_steps")
