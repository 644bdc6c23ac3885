"""Fixtures that force each way of answering a rack or a board. The tests that use them call only the public API.

When the ways change, change this file: the tests should pass as they are.
"""

import math

import pytest

from wordindex._lexicons import table_rows
from wordindex._racks import array_batches, array_racks, batches, costs, long_racks, plays, short_racks
from wordindex._storage import blocks, signatures, word_arrays

_SMALL_STEPS = [
    (short_racks, "_FIRST_PROBES", 3),
    (long_racks, "_FIRST_PROBES", 1),
    (long_racks, "_ROWS_PER_DEADLINE_CHECK", 7),
    (plays, "_MORE_EACH_TRY", 2),
    (plays, "_FEW_PLAYS", 10),
    (batches, "_RACKS_PER_ROUND", 7),
    (array_batches, "_RACKS_PER_TURN", 7),
    (array_racks, "_WORDS_PER_TURN", 7),
    (blocks, "POSITIONS_PER_BLOCK", 200),
    (table_rows, "POSITIONS_PER_BLOCK", 200),
    (table_rows, "_WORDS_WORTH_NUMPY", 0),
    (signatures, "_KEYS_PER_PAGE", 50),
    (word_arrays, "_ROWS_PER_PAGE", 50),
]


@pytest.fixture(params=["rows", "arrays"])
def each_way(request, monkeypatch):
    """Left alone, the choice would depend on earlier tests, and would never be arrays for lists as short as these."""
    monkeypatch.setattr(costs, "is_numpy_worth", lambda saving: request.param == "arrays")
    monkeypatch.setattr(costs, "numpy_loading", lambda: math.inf)


@pytest.fixture
def small_steps(monkeypatch):
    """A list of a few hundred words is stored as a long one is, and meets the edge of every block, page and batch."""
    for module, name, size in _SMALL_STEPS:
        monkeypatch.setattr(module, name, size)


@pytest.fixture(params=["usual_steps", "small_steps"])
def each_step_size(request):
    if request.param == "small_steps":
        request.getfixturevalue("small_steps")
