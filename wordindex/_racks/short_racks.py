"""Racks of up to seven tiles: score each part of the rack, then look the parts up by signature.

A part is some of the rack's tiles: CAT has the parts A, C, T, AC, AT, CT and ACT.

A probe asks the database for the words of one part. It is a JSON member, `"TAG":"KEY"`. The key is the lexicon's id
and the part. The tag is one character, chr(255 - score). ACT scores 5, so its probe in lexicon 7 is `"ú":"7:ACT"`,
where ú is chr(250). A higher score has a lower tag, so sorting probes as text puts the best first.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, groupby
from operator import itemgetter

from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.signatures import SIGNATURE_TILES, first_word, key_prefix, words_by_tag
from wordindex._tiles.rack import Play, Rack
from wordindex._tiles.tile_set import BINGO_TILES, BLANK, TileSet

_MOST_BLANKS = 4  # the table has keys with one blank; each further blank must be tried as every tile
_FIRST_PROBES = 32  # the best word of most racks is among this many of its highest-scoring parts
_ENDING = b'",'
_TAG_OF_ZERO = 255
_LOWEST_TAG = 128  # the first byte past ASCII, so that a tag is never confused with the rest of its probe
_HIGHEST_SCORE = _TAG_OF_ZERO - _LOWEST_TAG
_TAG_AT = 1  # the tag's index in a probe, after the opening quote


def is_short(rack: Rack) -> bool:
    """Whether this module can answer the rack."""
    is_small = rack.size <= SIGNATURE_TILES and rack.blanks <= _MOST_BLANKS
    return is_small and not rack.fit and _fits_in_bytes(rack)


def _fits_in_bytes(rack: Rack) -> bool:
    """Whether the score fits in a tag, and the tiles' codes in ASCII. Only a user's own tile set can fail this."""
    return rack.tiles.score(rack.letters) + rack.bonus <= _HIGHEST_SCORE and rack.tiles.codes.isascii()


def best(lexicon: Snapshot, rack: Rack) -> Play | None:
    for probes in _best_first(lexicon, rack):
        if hit := first_word(lexicon.database, lexicon.id, lexicon.revision, probes):
            return rack.play(hit[1], _TAG_OF_ZERO - ord(hit[0]))
    return None


def _best_first(lexicon: Snapshot, rack: Rack) -> Iterator[str]:
    """The rack's probes in batches, highest scores first. The first batch that finds a word has the best one."""
    if rack.blanks > 1:
        yield from _many_blank_probes(lexicon, rack)
        return
    probes = _probes(lexicon, rack, rack.blanks).split(",")
    probes.sort()
    cut = _FIRST_PROBES
    # Parts with the same score must go in the same batch, since a tie goes to the word that is first in the list.
    # ROIIUNL makes INRO and LIRI for 4 each. A cut between their parts would find LIRI and never ask for INRO.
    while cut < len(probes) and probes[cut][_TAG_AT] == probes[cut - 1][_TAG_AT]:
        cut += 1
    yield ",".join(probes[:cut])
    if cut < len(probes):
        yield ",".join(probes[cut:])


def plays(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int] | None) -> list[Play]:
    """For at most one blank."""
    shortest, longest = rack.lengths(lengths)
    scores: dict[str, int] = {}
    for tag, words in words_by_tag(lexicon.database, lexicon.id, lexicon.revision, _probes(lexicon, rack, rack.blanks)):
        score = _TAG_OF_ZERO - ord(tag)
        for word in words:
            if word not in scores and shortest <= len(word) <= longest:  # CAT? finds CAT for 5, and later cAT for 2
                scores[word] = score
    return rack.plays(" ".join(list(scores)[: limit or None]), list(scores.values())[: limit or None])


def _probes(lexicon: Snapshot, rack: Rack, blanks: int) -> str:
    """A probe for each part of the rack's letters plus this many blanks, joined by commas.

    Start with the empty part. For each tile, copy the parts so far and add the tile to the copies. A repeated tile is
    added only to the copies just made, so that no part comes twice. For ABB: A adds A; B adds B and AB; the second B
    adds BB and ABB.

    All the probes are one byte string, so no loop runs over them: one `translate` adds the tile's points to every
    tag, and one `replace` puts the tile at the end of every key.
    """
    tiles, extensions = BLANK * blanks + rack.letters, _extensions(rack.tiles)
    probes = extended = b'"%c":"%s",' % (_TAG_OF_ZERO, key_prefix(lexicon.id).encode())
    previous = ""
    for tile in tiles:
        adding_points, ending = extensions[tile]
        extended = (extended if tile == previous else probes).translate(adding_points).replace(_ENDING, ending)
        probes += extended
        previous = tile
    probes = probes[:-1]
    if rack.bonus and len(tiles) >= BINGO_TILES:
        others, comma, whole_rack = probes.rpartition(b",")  # the last probe has had every tile added
        probes = others + comma + whole_rack.translate(_adding(rack.bonus))
    return probes.decode("latin-1")


@lru_cache(maxsize=32)
def _extensions(tiles: TileSet) -> dict[str, tuple[bytes, bytes]]:
    """For each tile: the table that adds its points to a tag, and the ending that adds the tile to a key."""
    return {tile: (_adding(points), tile.encode() + _ENDING) for tile, points in tiles.points.items()}


@cache
def _adding(points: int) -> bytes:
    """A table for `bytes.translate` that adds points to every tag, by lowering its byte. ASCII stays as it is."""
    return bytes(byte if byte < _LOWEST_TAG else max(byte - points, 0) for byte in range(256))


def _many_blank_probes(lexicon: Snapshot, rack: Rack) -> Iterator[str]:
    """For two blanks or more: a batch of probes for each score, from the highest down.

    A key has at most one blank, so the other blanks are spelled out: Q with two blanks asks for ?AQ, ?BQ, ?CQ and
    so on. Batches are made only as they are needed, and `best` seldom needs more than the first.
    """
    prefix = key_prefix(lexicon.id)

    def batch(tag: str, signatures: Iterable[str]) -> str:
        start = f'"{tag}":"{prefix}'
        return start + f'",{start}'.join(signatures) + '"'

    def with_blanks(part: str, blanks: int) -> list[str]:
        if not blanks:
            return [part]
        fillings = combinations_with_replacement(rack.tiles.codes, blanks - 1)
        return [BLANK + "".join(sorted((*part, *filling))) for filling in fillings]

    if rack.bonus and rack.size >= BINGO_TILES:  # only the whole rack earns the bonus, so it is tried first
        yield batch(
            chr(_TAG_OF_ZERO - rack.tiles.score(rack.letters) - rack.bonus), with_blanks(rack.letters, rack.blanks)
        )
    for tag, probes in groupby(sorted(_probes(lexicon, rack, 0).split(",")), itemgetter(_TAG_AT)):
        parts = [probe[:-1].partition(prefix)[2] for probe in probes]
        yield batch(
            tag, [key for part in parts for blanks in range(rack.blanks + 1) for key in with_blanks(part, blanks)]
        )
