"""Racks of any size: SQL finds words by their consonants and filters them by letter counts, and Python scores them.

A probe looks up the words that have exactly one set of consonants. The rack CATE needs four: none, C, T and CT.
"""

from bisect import insort
from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice
from typing import Any

from wordindex._deadline import check_deadline
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.letter_counts import Consonants, CountFilter, filter_counts, most_probes
from wordindex._tiles.rack import Play, Rack

_FIRST_PROBES = 24  # in the first statement
_GROWTH = 3  # each later statement has this many times the probes of the one before
_MOST_CONSONANTS = 16  # every subset of the rack's consonants is listed: 65,536 for this many
_ROWS_PER_TURN = 256

Ranked = list[tuple[int, int, str]]
"""Plays as (-score, position, word), which sorts the highest score first, and ties in list order."""


def plays(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int]) -> list[Play]:
    """The first `limit` plays, or all for 0.

    Each subset of the rack's consonants has a bound: the most that a word with just those could score. Subsets are
    tried from the highest bound down. Once there are `limit` plays, the score of the last is the floor, and a subset
    whose bound is below the floor need not be tried. If it takes too many probes, the whole lexicon is scanned.
    """
    by = CountFilter(rack.tiles.tally(rack.letters + rack.on_board)[:3], rack.blanks, lengths, "".join(rack.fit))
    consonants = Consonants(rack.tiles, rack.on_board, rack.letters, rack.blanks)
    limit, most_subsets = limit or lexicon.word_count, most_probes(lexicon.word_count) // consonants.count_by_blanks()
    if not most_subsets or consonants.held.bit_count() > _MOST_CONSONANTS:
        return _plays(rack, _best(lexicon, rack, by, None, limit, 0))
    by_blanks, subsets = consonants.by_blanks(), _subsets(rack, consonants.held)
    best: Ranked = []
    start, size, floor = 0, max(_FIRST_PROBES // len(by_blanks), 1), 0
    while batch := [subset for bound, subset in subsets[start : start + size] if bound >= floor]:
        start, size = start + len(batch), size * _GROWTH
        if start > most_subsets:
            return _plays(rack, _best(lexicon, rack, by, None, limit, floor))
        masks = [subset | others for subset in batch for others in by_blanks]
        best = nsmallest(limit, best + _best(lexicon, rack, by, masks, limit, floor))
        floor = -best[-1][0] if best and len(best) == limit else 0
    return _plays(rack, best)


def _subsets(rack: Rack, held: int) -> list[tuple[int, int]]:
    """A (bound, mask) for each subset of the held consonants, the highest bound first.

    With the rack QATE, the bound is 13 for QT, 12 for Q, 3 for T, and 2 for no consonant.
    """
    tiles = rack.tiles
    subsets = [(tiles.score(rack.letters + rack.on_board) + rack.bonus, held)]
    for tile in set(rack.letters):
        if (bit := tiles.bits[tile]) & held:
            worth = tiles.points[tile] * rack.letters.count(tile)
            subsets += [(bound - worth, subset - bit) for bound, subset in subsets]
    return sorted(subsets, reverse=True)


def _best(lexicon: Snapshot, rack: Rack, by: CountFilter, masks: list[int] | None, limit: int, floor: int) -> Ranked:
    """The first `limit` plays among the words whose consonants are one of `masks`, or among all words.

    No word scores more than its face value, or the rack's, plus the bonus. So SQL leaves out those that cannot reach
    `floor`, and Python scores only those that could come before the last play so far.
    """
    whole_rack = -rack.tiles.score(rack.letters + rack.on_board)

    def read(rows: Iterator[Any]) -> Ranked:
        best: Ranked = []
        while some := sorted(islice(rows, _ROWS_PER_TURN)):
            check_deadline()
            for face_value, position, word in some:  # negated, as in `Ranked`
                if len(best) == limit and (max(face_value, whole_rack) - rack.bonus, position) > best[-1]:
                    if face_value - rack.bonus > best[-1][0]:
                        break
                elif (score := rack.score(word)) is not None:
                    insort(best, (-score, position, word))
                    del best[limit:]
        return best

    return filter_counts(lexicon.database, lexicon.id, lexicon.revision, by, masks, floor - rack.bonus, read)


def _plays(rack: Rack, ranked: Ranked) -> list[Play]:
    return rack.plays(" ".join([word for _, _, word in ranked]), [-negated for negated, _, _ in ranked])
