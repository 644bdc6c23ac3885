"""Any rack: SQL filters the words by their letter counts, and Python confirms and scores them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import comb
from typing import Any

from wordindex._deadline import check_deadline
from wordindex._lexicons.record import Record
from wordindex._storage.rack_sql import RANK_PER_POINT, CountFilter, filter_counts
from wordindex._tiles.notation import RUN
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.tile_set import BINGO_TILES, CODES, MAX_WORD_TILES, TileSet

_ROWS_SCANNED_PER_PROBE = 12  # what one probe costs
_MOST_PROBES = 100_000  # bounds the memory of a query
_FIRST_CHUNK, _LARGEST_CHUNK = 64, 8192
_COUNTED_IN_SQL = 3  # once, twice and thrice


def plays(lexicon: Record, rack: Rack, limit: int, lengths: tuple[int, int] | None) -> list[Play]:
    def read(rows: Iterator[Any]) -> dict[int, str]:
        scorer = _Scorer(rack)
        found: dict[int, str] = {}
        size = _FIRST_CHUNK if limit else _LARGEST_CHUNK
        while chunk := list(islice(rows, size)):
            check_deadline()
            found |= scorer.ranked(chunk)
            if 0 < limit <= len(found):
                found = {rank: found[rank] for rank in sorted(found)[:limit]}
                best_left = chunk[-1][0] - rack.bonus * RANK_PER_POINT  # at face value, and as a bingo
                if best_left >= max(found):
                    break
            size = min(2 * size, _LARGEST_CHUNK)
        return found

    by = _filter(lexicon, rack, lengths, best_first=limit > 0)
    found = filter_counts(lexicon.database, lexicon.id, lexicon.revision, by, read)
    if not found:
        lexicon.confirm()
    ranks = sorted(found)
    return rack.plays([found[rank] for rank in ranks], [-(rank // RANK_PER_POINT) for rank in ranks])


def consonant_masks(tiles: TileSet, required: str, optional: str, blanks: int, word_count: int) -> list[int] | None:
    """Every set of consonants that a word from these tiles could have, or None where a scan is quicker."""
    base = tiles.mask(required) & tiles.consonant_mask
    held = tiles.mask(optional) & tiles.consonant_mask & ~base
    others = [bit for bit in tiles.bits.values() if bit & tiles.consonant_mask & ~base & ~held]
    probes = 2 ** held.bit_count() * sum(comb(len(others), count) for count in range(blanks + 1))
    if probes > min(max(word_count // _ROWS_SCANNED_PER_PROBE, 128), _MOST_PROBES):
        return None
    masks = [base]
    for bit in others if blanks else ():
        masks += [mask | bit for mask in masks if (mask ^ base).bit_count() < blanks]
    for bit in tiles.bits.values():
        if bit & held:
            masks += [mask | bit for mask in masks]
    return sorted(masks)


def _filter(lexicon: Record, rack: Rack, lengths: tuple[int, int] | None, best_first: bool) -> CountFilter:
    shortest, longest = lengths or (1, MAX_WORD_TILES)
    shortest = max(shortest, len(rack.on_board) + 1)
    longest = min(longest, len(rack.on_board) + len(rack.letters) + rack.blanks)
    if rack.fit and RUN not in rack.fit:
        shortest, longest = max(shortest, len(rack.fit)), min(longest, len(rack.fit))
    return CountFilter(
        consonant_masks(rack.tiles, rack.on_board, rack.letters, rack.blanks, lexicon.word_count),
        rack.tiles.tally(rack.letters + rack.on_board)[:3],
        rack.blanks,
        (shortest, longest),
        "".join(rack.fit) or None,
        best_first,
    )


class _Scorer(dict[int, int]):
    """A word scores its face value, less the tiles that the rack lacks and blanks must stand for.

    Maps a mask of lacking tiles to their cost: what they add to a rank, plus one for each, so that costs add up.
    """

    def __init__(self, rack: Rack) -> None:
        self._rack = rack
        self._available = Counter(rack.letters + rack.on_board).items()  # a word that fits has the board's tiles
        self._costs = {code: points * RANK_PER_POINT + 1 for code, points in rack.tiles.points.items()}

    def __missing__(self, mask: int) -> int:
        lowest = mask & -mask
        cost = self[mask] = self._costs[CODES[lowest.bit_length() - 1]] + self[mask ^ lowest] if mask else 0
        return cost

    def ranked(self, candidates: list[Any]) -> dict[int, str]:
        """The words that the rack can make, by their rank as played."""
        rack = self._rack
        found = self._paying_for_blanks(candidates) if rack.blanks else self._within_counts(candidates)
        if rack.bonus:
            bonus, bingo_length = rack.bonus * RANK_PER_POINT, BINGO_TILES + len(rack.on_board)
            return {rank - bonus * (len(word) >= bingo_length): word for rank, word in found.items()}
        return found

    def _within_counts(self, candidates: list[tuple[int, str]]) -> dict[int, str]:
        for code, held in self._available:
            if held >= _COUNTED_IN_SQL:
                candidates = [candidate for candidate in candidates if candidate[1].count(code) <= held]
        return dict(candidates)

    def _paying_for_blanks(self, candidates: list[tuple[int, str, int, int | None]]) -> dict[int, str]:
        blanks, found = self._rack.blanks, {}
        for rank, word, lacks_one, lacks_two in candidates:
            cost = self._count_out(word) if lacks_two is None else self[lacks_one] + self[lacks_two]
            if (needed := cost % RANK_PER_POINT) <= blanks:
                found[rank + cost - needed] = word
        return found

    def _count_out(self, word: str) -> int:
        for code, held in self._available:
            if code in word:
                word = word.replace(code, "", held)
        return sum(map(self._costs.__getitem__, word))
