"""Letters with no order, such as AEINST? or [AEI]ST*, and the words that they make."""

from collections import Counter

from wordindex._tiles.notation import ANY, RUN, is_tile


class Letters:
    def __init__(self, squares: list[str]) -> None:
        self.fixed = "".join(sorted(filter(is_tile, squares)))
        self.classes = [square for square in squares if square.startswith("[")]
        self.blanks = squares.count(ANY)
        self.is_open = RUN in squares
        self.size = len(self.fixed) + len(self.classes) + self.blanks
        self._fixed_counts = Counter(self.fixed).items()
        self._classes_admitting: Counter[str] = Counter()  # for each tile, a bit for each class that lists it
        for place, square in enumerate(self.classes):
            self._classes_admitting.update(dict.fromkeys(square.strip("[]"), 1 << place))

    def fill_every_class(self, word: str) -> bool:
        """Whether the word has a separate tile for each class, besides the fixed tiles. AE fills A[AE]; AB does not."""
        return self._classes_filled(self._beyond_fixed(word)) == len(self.classes)

    def can_make(self, word: str) -> bool:
        rest = self._beyond_fixed(word)
        return len(rest) <= self.blanks or len(rest) - self._classes_filled(rest) <= self.blanks

    def _beyond_fixed(self, word: str) -> str:
        for code, count in self._fixed_counts:
            word = word.replace(code, "", count)
        return word

    def _classes_filled(self, codes: str) -> int:
        """The most classes that these tiles can fill, with one tile in each.

        If all of a tile's classes are taken, an earlier tile is moved to make room: with [AE][AB], an A in the first
        moves to the second when an E comes. This is bipartite matching by augmenting paths. A class is one bit, and
        `free & -free` is the lowest bit that is set.
        """
        admitting = self._classes_admitting
        holders: dict[int, str] = {}
        taken = tried = 0

        def place(code: str) -> bool:
            nonlocal taken, tried
            if free := admitting[code] & ~taken:
                holders[free & -free] = code
                taken |= free & -free
                return True
            untried = admitting[code] & ~tried
            tried |= untried
            while untried:
                bit = untried & -untried
                if place(holders[bit]):
                    holders[bit] = code
                    return True
                untried ^= bit
            return False

        for code in codes:
            if place(code):
                tried = 0
        return len(holders)
