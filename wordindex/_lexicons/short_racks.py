"""Racks of up to seven tiles: score each part of the rack, then look the parts up by signature, best first."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, groupby

from wordindex._lexicons.record import Record
from wordindex._storage.rack_sql import POSITION_DIGITS, probe_signatures
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.tile_set import BINGO_TILES, BLANK

SIGNATURE_TILES = 7  # the longest key in `signatures`; part of the stored format
_MOST_BLANKS = 4  # all but one are tried as every tile in turn

Probes = tuple[list[str], list[int]]
"""Signatures and their scores, best first."""


def is_short(rack: Rack) -> bool:
    return len(rack.letters) + rack.blanks <= SIGNATURE_TILES and rack.blanks <= _MOST_BLANKS and not rack.fit


def signatures_making(signature: str) -> set[str]:
    """The keys under which a word is stored: its signature, and that with each tile in turn as a blank."""
    if len(signature) > SIGNATURE_TILES:
        return set()
    return {signature, *(signature[:at] + signature[at + 1 :] + BLANK for at in range(len(signature)))}


def best(lexicon: Record, rack: Rack) -> Play | None:
    for score, entries in _entries_by_score(lexicon, rack):
        return Play(rack.tiles.written(min(entries)[POSITION_DIGITS:]), score, rack)
    return None


def plays(lexicon: Record, rack: Rack, limit: int, lengths: tuple[int, int] | None) -> list[Play]:
    found: list[Play] = []
    seen: set[str] = set()
    for score, entries in _entries_by_score(lexicon, rack):
        if rack.blanks:  # a word turns up again, for less, with a blank in place of a tile
            entries = list(set(entries) - seen)
            seen.update(entries)
        if lengths:
            entries = [entry for entry in entries if lengths[0] <= len(entry) - POSITION_DIGITS <= lengths[1]]
        entries.sort()
        found += [Play(entry[POSITION_DIGITS:], score, rack) for entry in entries]
        if 0 < limit <= len(found):
            del found[limit:]
            break
    if not rack.tiles.codes_are_faces:
        for play in found:
            play.word = rack.tiles.written(play.word)
    return found


def _entries_by_score(lexicon: Record, rack: Rack) -> Iterator[tuple[int, list[str]]]:
    """All the entries of each score, from the highest down. Work stops when the caller does."""
    for signatures, scores in _many_blank_probes(rack) if rack.blanks > 1 else [_probes(rack)]:
        score, group = -1, []
        for index, entries in probe_signatures(lexicon.database, lexicon.id, lexicon.revision, signatures):
            if scores[index] == score:
                group += entries.split()
            else:
                if group:
                    yield score, group
                score, group = scores[index], entries.split()
        if group:
            yield score, group
        else:
            lexicon.confirm()


def _parts(codes: str, points: dict[str, int]) -> dict[str, int]:
    """Each sub-multiset of the sorted codes, with its score."""
    parts = {"": 0}
    for code in codes:
        worth = points[code]
        for part, score in list(parts.items()):
            parts[part + code] = score + worth
    return parts


def _probes(rack: Rack) -> Probes:
    whole = rack.letters + BLANK * rack.blanks
    parts = _parts(whole, rack.tiles.points)
    if len(whole) >= BINGO_TILES:
        parts[whole] += rack.bonus
    return sorted(parts, key=parts.__getitem__, reverse=True), sorted(parts.values(), reverse=True)


def _many_blank_probes(rack: Rack) -> Iterator[Probes]:
    """One batch a score, since each holds dozens of signatures and the first usually settles `best`."""
    uses = [
        (score + (rack.bonus if len(part) + blanks >= BINGO_TILES else 0), part, blanks)
        for part, score in _parts(rack.letters, rack.tiles.points).items()
        for blanks in range(rack.blanks + 1)
    ]
    uses.sort(reverse=True)
    for score, equals in groupby(uses, key=lambda use: use[0]):
        signatures = []
        for _, part, blanks in equals:
            if blanks:
                fillings = combinations_with_replacement(rack.tiles.codes, blanks - 1)
                signatures += ["".join(sorted((*part, *filling))) + BLANK for filling in fillings]
            else:
                signatures.append(part)
        yield signatures, [score] * len(signatures)
