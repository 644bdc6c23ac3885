"""Rough costs in seconds, by which the way to answer a rack is chosen. Every way gives the same answer."""

import sys

from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.signatures import SIGNATURE_TILES

_NUMPY_LOADING = 0.12

# The costs are for a list of the usual size. Others grow as a power of the list's size.
_USUAL_WORDS = 250_000
_USUAL_MEDIAN_LENGTH = 9
_MEDIAN_LENGTH_POWER = 0.1
_LENGTH_CURVE_STEEPNESS = 6
_PROBE_POWER = 0.33

# Reading rows. A probe is one search of an index.
_PROBE = 13e-6  # includes reading the rows that it finds
_SCANNED_WORD = 1.5e-6
_PROBES_FOR_TWO_BLANKS = 500  # listing a short rack's plays costs as much as this many probes
_TIMES_FOR_EACH_MORE_BLANK = 5

# Reading blocks into NumPy.
_BLOCK_WORD = 6e-9
_CACHED_BLOCK_WORDS = 300_000  # SQLite's cache holds the blocks of this many words
_UNCACHED_BLOCK_SLOWNESS = 2.8
_REMOTE_BLOCK_SLOWNESS = 5
_BLOCKS_START = 150e-6

# A batch either looks up each rack in SQL, or first builds a table of all the short words in NumPy.
_SHORT_RACK = 25e-6
_REMOTE_RACK_SLOWNESS = 3
_TABLE_START = 2e-3
_TABLE_WORD = 0.25e-6
_TABLE_TIMES_WITH_BLANKS = 5

_forgone = 0.0  # the seconds that NumPy would have saved this process so far


def of_probe(lexicon: Snapshot) -> float:
    return float(_PROBE * (lexicon.word_count / _USUAL_WORDS) ** _PROBE_POWER)


def of_probes(lexicon: Snapshot, probes: int) -> float:
    """Never more than a scan of the whole lexicon, which would be done instead."""
    return min(probes * of_probe(lexicon), lexicon.word_count * _SCANNED_WORD)


def of_signatures(lexicon: Snapshot, blanks: int) -> float:
    """The cost of listing, by signature, all the plays of a short rack with two blanks or more."""
    return float(of_probe(lexicon) * _PROBES_FOR_TWO_BLANKS * _TIMES_FOR_EACH_MORE_BLANK ** (blanks - 2))


def words_up_to(lexicon: Snapshot, length: int) -> float:
    """Estimates how many words have at most this many tiles. A bigger list tends to have longer words."""
    median_length = _USUAL_MEDIAN_LENGTH * (lexicon.word_count / _USUAL_WORDS) ** _MEDIAN_LENGTH_POWER
    return float(lexicon.word_count / (1 + (median_length / max(length, 1)) ** _LENGTH_CURVE_STEEPNESS))


def of_blocks(lexicon: Snapshot, longest: int) -> float:
    words = words_up_to(lexicon, longest)
    local_slowness = _UNCACHED_BLOCK_SLOWNESS if words > _CACHED_BLOCK_WORDS else 1
    slowness = local_slowness if lexicon.database.is_local else _REMOTE_BLOCK_SLOWNESS
    return _BLOCKS_START + words * _BLOCK_WORD * slowness


def saved_by_arrays(lexicon: Snapshot, racks: int, have_blanks: bool) -> float:
    """What NumPy would save on a batch of short racks. Negative if the batch is too small to pay for the table."""
    words = words_up_to(lexicon, SIGNATURE_TILES)
    table = _TABLE_START + words * _TABLE_WORD * (_TABLE_TIMES_WITH_BLANKS if have_blanks else 1)
    return racks * _SHORT_RACK * (1 if lexicon.database.is_local else _REMOTE_RACK_SLOWNESS) - table


def is_numpy_worth(saving: float) -> bool:
    """Whether to use NumPy for a query on which it would save this many seconds.

    Loading NumPy takes time, so a process does without it until the savings that it has missed add up to that time.
    If each query would save 0.05 s, and loading takes 0.12 s, the third query loads it.
    """
    global _forgone
    if saving <= 0:
        return False
    _forgone += saving
    return _forgone > _NUMPY_LOADING or "numpy" in sys.modules


def numpy_loading() -> float:
    """The time to load NumPy, less the savings missed so far. It is 0 once NumPy is loaded."""
    return 0 if "numpy" in sys.modules else max(_NUMPY_LOADING - _forgone, 0)
