"""A Boggle grid, and which words lie along its paths.

It goes by letters, not tiles, so the cells C and H spell a Spanish word with the tile CH. Each letter of the grid is a
spot, numbered in reading order. The cell [QU] is two spots: a path enters it at the Q, and leaves it from the U.
A set of spots is a number with a bit for each.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, product

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._text import counted, quoted
from wordindex._tiles.notation import MAX_TEXT_LENGTH, Notation

MAX_CELLS = 100
_PLAIN_STEPS = 200  # for one word; real words on real grids take about ten
_MOST_WORK = 5_000_000  # spots looked at for the words that need more: a few seconds
_CELL = re.compile(r"\[([^][]*)\]|([^\s,])")


def read_grid(notation: Notation, text: str) -> "Grid":
    """Rows are joined by / or by line breaks. Spaces and commas between cells are ignored."""
    if not isinstance(text, str):
        raise InputError(f"the grid must be text, not {quoted(text)}")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the grid has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}")
    lines = [line.strip() for line in re.split(r"[/\r\n]", unicodedata.normalize("NFC", text)) if line.strip()]
    rows = [_cells(notation, line, number) for number, line in enumerate(lines, 1)]
    if not any(rows):
        raise InputError("the grid is empty")
    if len(rows) == 1 and re.search(r"[\s,]", lines[0]):  # these may have been meant to part rows
        raise InputError(f"the grid {quoted(text)} needs a / between its rows, as in SERS/PATG/LINE/[QU]ERS")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {number} of the grid {quoted(text)} has {counted(len(row), 'cell')}, but row 1 has "
                f"{len(rows[0])}; a cell of several letters goes in brackets, as in [QU]"
            )
    if (size := len(rows) * len(rows[0])) > MAX_CELLS:
        raise InputError(f"the grid has {size} cells; the limit is {MAX_CELLS}")
    return Grid(rows)


def _cells(notation: Notation, line: str, number: int) -> list[str]:
    cells: list[str] = []
    for match in _CELL.finditer(line):
        letters = "".join(map(notation.fold, match[2] or match[1]))
        letters = notation.speller.other_spellings.get(letters, letters)
        if not letters or not notation.speller.letters.issuperset(letters):
            fault = {"[": 'is never closed by "]"', "]": "closes nothing", "": "has no letter"}.get(
                letters, f"cannot be written with the {notation.tiles.name} tiles"
            )
            raise InputError(f"{quoted(match[0])} in row {number}, column {len(cells) + 1} of the grid {fault}")
        cells.append(letters)
    return cells


class Grid:
    """Make one for each search, since it counts its work."""

    def __init__(self, rows: list[list[str]]) -> None:
        cells, height, width = [cell for row in rows for cell in row], len(rows), len(rows[0])
        self.letters = "".join(cells)
        self.after = [[spot + 1] for spot in range(len(self.letters))]  # where a path may go from each spot
        firsts = [0, *accumulate(map(len, cells))]
        for cell, (y, x) in enumerate(product(range(height), range(width))):
            around = product(range(max(y - 1, 0), min(y + 2, height)), range(max(x - 1, 0), min(x + 2, width)))
            self.after[firsts[cell + 1] - 1] = [firsts[b * width + a] for b, a in around if a != x or b != y]
        self._firsts = sum(1 << spot for spot in firsts[:-1])
        self._lasts = sum(1 << spot - 1 for spot in firsts[1:])
        self._starts = self._by_letter(firsts[:-1])
        self._steps = list(map(self._by_letter, self.after))
        self._pruning: _Pruning | None = None

    def _by_letter(self, spots: list[int]) -> dict[str, list[int]]:
        grouped: dict[str, list[int]] = {}
        for spot in spots:
            grouped.setdefault(self.letters[spot], []).append(spot)
        return grouped

    def has(self, word: str) -> bool:
        """Whether a path of neighbouring cells, each used once, spells the word. It tries each path in turn."""
        steps, size = self._steps, len(word)
        paths = []  # of each: its last spot, how many spots it has, and which
        for spot in self._starts.get(word[0], ()):
            paths.append((spot, 1, 1 << spot))
        for _ in range(_PLAIN_STEPS):
            if not paths:
                return False
            last, length, used = paths.pop()
            if length < size:
                for spot in steps[last].get(word[length], ()):
                    if not used >> spot & 1:
                        paths.append((spot, length + 1, used | 1 << spot))
            elif self._lasts >> last & 1:
                return True
        self._pruning = self._pruning or _Pruning(self.letters, self.after, self._firsts, self._lasts)
        return self._pruning.has(word)


class _Pruning:
    """For words with too many paths to try: on a grid of As with one B, AAAAAAAAAAAABAB has billions of false starts.

    It keeps the spots that each of the word's letters could be on. It puts the letter that has the fewest on each of
    them in turn, and strikes out what that makes impossible. No method is quick for every word, so its work is limited.
    """

    def __init__(self, letters: str, after: list[list[int]], firsts: int, lasts: int) -> None:
        self._firsts, self._lasts, self._work = firsts, lasts, 0
        self._spots_of: dict[str, int] = defaultdict(int)
        # For a set of spots, those that may come next and those that may come before. Larger sets are added as met.
        self._next = {1 << spot: sum(1 << other for other in others) for spot, others in enumerate(after)}
        self._previous = dict.fromkeys(self._next, 0)
        for spot, letter in enumerate(letters):
            self._spots_of[letter] |= 1 << spot
            for other in after[spot]:
                self._previous[1 << other] |= 1 << spot

    def has(self, word: str) -> bool:
        choices, needed = [self._spots_of[letter] for letter in word], Counter(word)
        choices[0] &= self._firsts
        choices[-1] &= self._lasts
        trials = [iter([(choices, list(range(len(word))))])]
        while trials:
            if (trial := next(trials[-1], None)) is None:
                trials.pop()
                continue
            check_deadline()
            if self._work > _MOST_WORK:
                raise InputError(f"the grid has too many paths that nearly spell words such as {quoted(word)}")
            choices, unplaced = trial
            usable = self._narrow(choices)
            if all((usable & self._spots_of[letter]).bit_count() >= count for letter, count in needed.items()):
                if not unplaced:
                    return True
                trials.append(_placings(choices, unplaced))
        return False

    def _narrow(self, choices: list[int]) -> int:
        """Strikes out each spot that touches no choice for the letter before, or after. Returns all that are left."""
        self._work += 4 * len(choices)
        for place in range(1, len(choices)):
            choices[place] &= self._beside(choices[place - 1], self._next)
        usable = choices[-1]
        for place in reversed(range(len(choices) - 1)):
            choices[place] &= self._beside(choices[place + 1], self._previous)
            usable |= choices[place]
        return usable

    def _beside(self, spots: int, known: dict[int, int]) -> int:
        if spots not in known:
            self._work += spots.bit_count()
            beside = 0
            for spot in _each(spots):
                beside |= known[spot]
            known[spots] = beside
        return known[spots]


def _placings(choices: list[int], unplaced: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """Each way to place the letter that has the fewest choices: the choices then, and the letters still to place."""
    place = min(unplaced, key=lambda place: choices[place].bit_count())
    rest = [other for other in unplaced if other != place]
    for spot in _each(choices[place]):
        yield [spot if other == place else spots & ~spot for other, spots in enumerate(choices)], rest


def _each(spots: int) -> Iterator[int]:
    """Each spot, as a set of one."""
    while spots:
        yield (lowest := spots & -spots)
        spots ^= lowest
