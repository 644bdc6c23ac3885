"""Racks of any size: SQL finds words by their consonants and filters them by letter counts, and Python scores them.

A probe looks up the words that have exactly one set of consonants. The rack CATE needs four: none, C, T and CT.
"""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice
from typing import Any

from wordindex._deadline import check_deadline
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.letter_counts import Consonants, CountFilter, filter_counts
from wordindex._tiles.rack import Play, Rack

_FIRST_PROBES = 24  # in the first statement of `best_plays`
_GROWTH = 3  # each later statement has this many times the probes of the one before
_MOST_CONSONANTS_BOUNDED = 14  # `best_plays` lists every subset of the rack's consonants: 16,384 for this many
_ROWS_PER_DEADLINE_CHECK = 1024

Ranked = list[tuple[int, int, str]]
"""Plays as (-score, position, word), which sorts the highest score first, and ties in list order."""


def plays(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int], consonants: Consonants) -> list[Play]:
    masks = consonants.masks() if consonants.are_few(lexicon.word_count) else None
    ranked = _ranked(lexicon, rack, _filter(rack, lengths), masks, 0)
    return _plays(rack, nsmallest(limit, ranked) if limit else sorted(ranked))


def best_plays(
    lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int], consonants: Consonants, most_probes: float
) -> list[Play] | None:
    """The first `limit` plays, without listing them all. Gives up, with None, past `most_probes` probes.

    Each subset of the rack's consonants has a bound: the most that a word with just those could score. Subsets are
    tried from the highest bound down. Once there are `limit` plays, the score of the last is the floor, and a subset
    whose bound is below the floor need not be tried.
    """
    if consonants.held.bit_count() > _MOST_CONSONANTS_BOUNDED or consonants.count_by_blanks() > most_probes:
        return None
    by, by_blanks, subsets = _filter(rack, lengths), consonants.by_blanks(), _subsets(rack, consonants.held)
    best: Ranked = []
    start, size, floor = 0, max(_FIRST_PROBES // len(by_blanks), 1), 0
    while batch := [subset for bound, subset in subsets[start : start + size] if bound >= floor]:
        start, size = start + len(batch), size * _GROWTH
        if start * len(by_blanks) > most_probes:
            return None
        masks = [subset | others for subset in batch for others in by_blanks]
        best = nsmallest(limit, best + _ranked(lexicon, rack, by, masks, floor, limit == 1))
        floor = -best[-1][0] if len(best) == limit else 0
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


def _filter(rack: Rack, lengths: tuple[int, int]) -> CountFilter:
    return CountFilter(rack.tiles.tally(rack.letters + rack.on_board)[:3], rack.blanks, lengths, "".join(rack.fit))


def _ranked(
    lexicon: Snapshot, rack: Rack, by: CountFilter, masks: list[int] | None, floor: int, is_for_one: bool = False
) -> Ranked:
    """The plays among the words whose consonants are one of `masks`, or among all words, in no order.

    No word scores more than its face value plus the bonus, so SQL leaves out those that cannot reach `floor`.
    `is_for_one` says that only the best play is wanted, so that worse ones may be left out too.
    """
    # SQL counts a tile only up to three, so a rack with EEE lets a word with EEEE through. Those are counted here.
    held = rack.letters + rack.on_board
    many = {tile: count for tile in set(held) if (count := held.count(tile)) >= 3} if by.masks[2] else {}

    def read(rows: Iterator[Any]) -> Ranked:
        ranked: Ranked = []
        while some := list(islice(rows, _ROWS_PER_DEADLINE_CHECK)):
            check_deadline()
            if is_for_one and (rack.blanks or rack.bonus):
                ranked += _best_of(rack, some, floor)
            elif rack.blanks or rack.bonus:
                ranked += [(-score, at, word) for _, at, word in some if (score := rack.score(word)) is not None]
            else:  # with no blank or bonus, a word scores its face value, which the row already has
                for tile, count in many.items():
                    some = [row for row in some if row[2].count(tile) <= count]
                ranked += some
        return ranked

    return filter_counts(lexicon.database, lexicon.id, lexicon.revision, by, masks, floor - rack.bonus, read)


def _best_of(rack: Rack, rows: Ranked, floor: int) -> Ranked:
    """Scores the rows from the highest face value down, and stops when the rest cannot match the best so far."""
    ranked = []
    for negated_points, position, word in sorted(rows):
        if rack.bonus - negated_points < floor:
            break
        if (score := rack.score(word)) is not None and score >= floor:
            floor = score
            ranked.append((-score, position, word))
    return ranked


def _plays(rack: Rack, ranked: Ranked) -> list[Play]:
    return rack.plays(" ".join([word for _, _, word in ranked]), [-negated for negated, _, _ in ranked])
