"""Fitting the model to samples.

A rack is worth the equity of its strongest move, which depends on the leave values in turn. So the fit starts with all
values at 0 and is repeated. Each round looks one turn further ahead, and finds no move again.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from wordindex._board.game import RACK_TILES
from wordindex._deadline import check_deadline
from wordindex._learning.self_play import Sample
from wordindex._leaves.model import BALANCES, DECIMALS, Array, Kinds, LeaveValues
from wordindex._moves.equity import leaves_by_number

_ROUNDS = 6
# Ridge regression pulls each term towards 0. A pull of 3 acts like 3 more racks in which the term made no difference.
# These are the pulls that best predicted racks that were held out of the fit.
_PULL_ON_SINGLES = 3
_PULL_ON_PAIRS = 50
_PULL_ON_BALANCES = 10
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
    """The model's terms are numbered. A rack is held as the numbers of its terms: 7 tiles, 21 pairs and a balance."""

    def __init__(self, kinds: Kinds, racks: list[str]) -> None:
        self._kinds, size = kinds, len(kinds.codes)
        upper = np.triu_indices(size)
        first_balance = size + len(upper[0])
        self._pairs = np.zeros((size, size), int)
        self._pairs[upper] = self._pairs.T[upper] = np.arange(size, first_balance)
        self._balances = first_balance + np.arange(np.prod(BALANCES)).reshape(BALANCES)

        tiles = np.array([list(map(kinds.codes.index, rack)) for rack in racks])
        pairs = [self._pairs[tiles[:, one], tiles[:, other]] for one, other in combinations(range(RACK_TILES), 2)]
        vowels, consonants, _ = kinds.classes[tiles].sum(axis=1).T
        self._terms = np.column_stack([tiles, *pairs, self._balances[vowels, consonants]])

        pulls = [_PULL_ON_SINGLES, _PULL_ON_PAIRS, _PULL_ON_BALANCES]
        self._normal = np.diag(np.repeat(pulls, [size, len(upper[0]), self._balances.size])).astype(float)
        for column in self._terms.T:  # count how often each two terms are in one rack
            np.add.at(self._normal, (column[:, None], self._terms), 1)

    def fit(self, equities: Array) -> LeaveValues:
        above_average = np.repeat(equities - equities.mean(), self._terms.shape[1])
        totals = np.bincount(self._terms.ravel(), above_average, len(self._normal))
        terms = np.linalg.solve(self._normal, totals).round(DECIMALS) + 0.0
        return LeaveValues(self._kinds, terms[: len(self._kinds.codes)], terms[self._pairs], terms[self._balances])
