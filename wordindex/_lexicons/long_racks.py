"""Any rack: SQL filters the words by their letter counts, and Python confirms and scores them."""

from collections.abc import Iterator
from itertools import islice, repeat
from math import comb
from operator import itemgetter

from wordindex._lexicons.record import Record
from wordindex._storage.deadline import check_deadline
from wordindex._storage.rack_sql import CountFilter, filter_counts
from wordindex._tiles.notation import RUN
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.tile_set import BINGO_TILES, MAX_WORD_TILES, TileSet

_ROWS_SCANNED_PER_PROBE = 12  # what one probe costs
_MOST_PROBES = 100_000  # bounds the memory of a query
_FIRST_CHUNK, _LARGEST_CHUNK = 64, 8192
_COUNTED_IN_SQL = 3  # once, twice and thrice

Scored = tuple[int, int, str]
"""Minus the score, the position and the word, so that the best sorts first."""


def plays(lexicon: Record, rack: Rack, limit: int, lengths: tuple[int, int] | None) -> list[Play]:
    found: list[Scored] = []
    for chunk in _candidates(lexicon, rack, lengths, best_first=limit > 0):
        found += _scored(rack, chunk)
        if 0 < limit <= len(found):
            found.sort()
            del found[limit:]
            if chunk[-1][2] + rack.bonus < -found[-1][0]:  # no word left is worth enough, even at face value
                break
    if not found:
        lexicon.confirm()
    found.sort(key=itemgetter(1))  # two sorts on plain numbers beat one on tuples
    found.sort(key=itemgetter(0))
    written = rack.tiles.written
    return [Play(written(word), -loss, rack) for loss, _, word in found]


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


def _candidates(
    lexicon: Record, rack: Rack, lengths: tuple[int, int] | None, best_first: bool
) -> Iterator[list[tuple[str, int, int]]]:
    shortest, longest = lengths or (1, MAX_WORD_TILES)
    shortest = max(shortest, len(rack.on_board) + 1)
    longest = min(longest, len(rack.on_board) + len(rack.letters) + rack.blanks)
    if rack.fit and RUN not in rack.fit:
        shortest, longest = max(shortest, len(rack.fit)), min(longest, len(rack.fit))
    by = CountFilter(
        consonant_masks(rack.tiles, rack.on_board, rack.letters, rack.blanks, lexicon.word_count),
        rack.tiles.count_masks(rack.letters + rack.on_board),
        rack.blanks,
        (shortest, longest),
        "".join(rack.fit) or None,
    )
    rows = filter_counts(lexicon.database, lexicon.id, lexicon.revision, by, best_first)
    size = _FIRST_CHUNK if best_first else _LARGEST_CHUNK
    while chunk := list(islice(rows, size)):
        yield chunk
        check_deadline()
        size = min(2 * size, _LARGEST_CHUNK)


def _scored(rack: Rack, candidates: list[tuple[str, int, int]]) -> list[Scored]:
    """Those that the rack can make. A word scores its face value, less the tiles that blanks stand for."""
    available = rack.available()
    if not rack.blanks and max(available.values()) < _COUNTED_IN_SQL:
        scored = [(-points, position, word) for word, position, points in candidates]
    else:
        lacking: Iterator[str] = map(itemgetter(0), candidates)
        for code, count in available.items():
            lacking = map(str.replace, lacking, repeat(code), repeat(""), repeat(count))
        worth, blanks = rack.tiles.points.__getitem__, rack.blanks
        scored = [
            (sum(map(worth, lacks)) - points if lacks else -points, position, word)
            for lacks, (word, position, points) in zip(lacking, candidates, strict=True)
            if len(lacks) <= blanks
        ]
    if rack.bonus:
        bingo_length = BINGO_TILES + len(rack.on_board)
        return [(loss - rack.bonus * (len(word) >= bingo_length), position, word) for loss, position, word in scored]
    return scored
