"""Fitting the model to samples.

A rack is worth the equity of its strongest move, which depends on the leave values in turn. So the fit starts with all
values at 0 and is repeated. Each round looks one turn further ahead, and finds no move again.
"""

from collections.abc import Sequence
from itertools import combinations
from math import prod

import numpy as np

from wordindex._board.game import RACK_TILES
from wordindex._deadline import check_deadline
from wordindex._learning.self_play import Sample
from wordindex._leaves.model import BALANCES, DECIMALS, Array, Kinds, LeaveValues, Terms
from wordindex._moves.equity import leaves_by_number

_ROUNDS = 6
# Ridge regression pulls each term towards 0. A pull of 3 acts like 3 more racks in which the term made no difference.
# These are the pulls that best predicted racks that were held out of the fit.
_PULL_ON_SINGLES = 3
_PULL_ON_PAIRS = 70
_PULL_ON_BALANCES = 10
_PULL_ON_COPIES = 40
_PULL_ON_SHARED_COPIES = 1
_PULL_BESIDE_BLANKS = 20
_NO_TERM = 0  # the number that fills a place where a rack has no term
_LEAVES_AT_ONCE = 20_000  # bounds the memory


def fit_values(kinds: Kinds, samples: Sequence[Sample]) -> LeaveValues:
    choices, regression = _Choices(kinds, samples), _Regression(kinds, [sample.rack for sample in samples])
    values = None
    for _ in range(_ROUNDS):
        check_deadline()
        values = regression.fit(choices.best_equities(values))
    assert values
    return values


class _Choices:
    """Every leave that each sample's player could keep, with its highest score. An exchange or a pass scores 0."""

    def __init__(self, kinds: Kinds, samples: Sequence[Sample]) -> None:
        numbers: dict[str, int] = {}  # most leaves come up many times, and are valued only once
        leaves, scores, self._starts = list[int](), list[int](), list[int]()
        for sample in samples:
            self._starts.append(len(leaves))
            for leave in leaves_by_number(sample.rack).values():
                leaves.append(numbers.setdefault(leave, len(numbers)))
                scores.append(sample.scores.get(leave, 0))
        self._leaves, self._scores, distinct = np.array(leaves), np.array(scores), list(numbers)
        firsts = range(0, len(distinct), _LEAVES_AT_ONCE)
        self._counts = [kinds.counts(distinct[first : first + _LEAVES_AT_ONCE]).astype(np.int8) for first in firsts]

    def best_equities(self, values: LeaveValues | None) -> Array:
        kept = np.concatenate([values.of_counts(some) for some in self._counts])[self._leaves] if values else 0
        return np.maximum.reduceat(self._scores + kept, self._starts)


class _Regression:
    """The model's terms are numbered, and a rack is held as the numbers of its terms."""

    def __init__(self, kinds: Kinds, racks: list[str]) -> None:
        self._kinds, size = kinds, len(kinds.codes)
        self._pulls = [1]  # for _NO_TERM
        self._singles = self._new_terms(_PULL_ON_SINGLES, size)
        # Two of a kind are no pair: such a term would grow with the square of their number.
        self._pairs, upper = np.full((size, size), _NO_TERM), np.triu_indices(size, 1)
        self._pairs[upper] = self._pairs.T[upper] = self._new_terms(_PULL_ON_PAIRS, len(upper[0]))
        self._balances = self._new_terms(_PULL_ON_BALANCES, *BALANCES)
        # A copy's term has two parts. One is shared by all vowels or all consonants, so more racks teach it.
        self._copies = self._new_terms(_PULL_ON_COPIES, size, RACK_TILES + 1)
        self._shared_copies = kinds.classes @ self._new_terms(_PULL_ON_SHARED_COPIES, 3, RACK_TILES + 1)
        self._copies[:, :2] = self._shared_copies[:, :2] = _NO_TERM
        self._beside_blanks = np.append(self._new_terms(_PULL_BESIDE_BLANKS, size - 1), _NO_TERM)

        self._terms = self._terms_of(np.array([list(map(kinds.codes.index, rack)) for rack in racks]))
        self._normal = np.diag(self._pulls).astype(float)
        for column in self._terms.T:  # count how often each two terms are in one rack
            np.add.at(self._normal, (column[:, None], self._terms), 1)

    def _new_terms(self, pull: int, *shape: int) -> Array:
        first = len(self._pulls)
        self._pulls += [pull] * prod(shape)
        return np.arange(first, len(self._pulls)).reshape(shape)

    def _terms_of(self, tiles: Array) -> Array:
        """`tiles` has a row for each rack, with the kind of each tile."""
        vowels, consonants, blanks = self._kinds.classes[tiles].sum(axis=1).T
        copy = np.tril(tiles[:, :, None] == tiles[:, None, :]).sum(axis=2)  # 1, 1, 2, 3 for AEEE
        return np.column_stack(
            [
                self._singles[tiles],
                *(self._pairs[tiles[:, one], tiles[:, other]] for one, other in combinations(range(RACK_TILES), 2)),
                self._balances[vowels, consonants],
                self._copies[tiles, copy],
                self._shared_copies[tiles, copy],
                np.where(blanks[:, None] > 1, self._beside_blanks[tiles], _NO_TERM),
            ]
        )

    def fit(self, equities: Array) -> LeaveValues:
        above_average = np.repeat(equities - equities.mean(), self._terms.shape[1])
        totals = np.bincount(self._terms.ravel(), above_average, len(self._normal))
        found = np.append(0, np.linalg.solve(self._normal[1:, 1:], totals[1:]))  # _NO_TERM stays at 0
        copies = found[self._copies] + found[self._shared_copies]
        terms = found[self._singles], found[self._pairs], found[self._balances], copies, found[self._beside_blanks[:-1]]
        return LeaveValues(self._kinds, Terms(*(each.round(DECIMALS) + 0.0 for each in terms)))
