"""The numbers by which a list is judged."""

from collections.abc import Iterable

from wordindex._lists.entries import share

# The sample.
HEAD_LINES = 200  # from the top of the file
SPREAD_LINES = 1000  # at least, from all through the rest
SAMPLE_CHARACTERS = 2000  # of a line or a cell
MOST_COLUMNS = 100
TOP_LINES = 6  # titles and a header are among these
RECORD_KEYS = 16  # a JSON object with more keys is neither one word's record nor a wrapper around the list

# The signs of a layout are weighed on this scale, as a share of the sample's lines or cells.
RARE = 0.05
SOME = 0.3
HALF = 0.5
MOST = 0.7
NEARLY_ALL = 0.9
GRID_SHARE = 0.8  # of the later cells of a narrow table; up to here, the single words may be short definitions
FEW = 3  # so many rows or entries may be alike by chance
PHRASE_WORDS = 3  # a heading or a phrase seldom has more words, and a definition often has
LETTERS_PER_STRAY_DIGIT = 4  # 1, 2 and 3 are no Spanish tiles where CH, LL and RR are so many times commoner


def half(tests: Iterable[object]) -> bool:
    return share(tests) >= HALF


def over_half(tests: Iterable[object]) -> bool:
    return share(tests) > HALF


def most(tests: Iterable[object]) -> bool:
    return share(tests) >= MOST


def nearly_all(tests: Iterable[object]) -> bool:
    return share(tests) >= NEARLY_ALL
