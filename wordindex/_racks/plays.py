"""Chooses the way to answer a rack: by signature (`short_racks`), by consonants (`long_racks`) or with NumPy
(`array_racks`). All give the same answer, so the choice goes by the estimates in `costs`.
"""

from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import weight_bounds, weights_within
from wordindex._racks import costs, long_racks, short_racks
from wordindex._ranges import LARGEST, WeightRange
from wordindex._storage.letter_counts import Consonants
from wordindex._text import listed, quoted
from wordindex._tiles.rack import Play, Rack

SORTS = ("score", "longest")
_MORE_EACH_TRY = 30  # with a weight to meet, each try fetches this many times the plays of the one before
_FEW_PLAYS = 100  # up to this limit, it pays to look for the best plays first and stop early
_USUAL_SUBSETS = 2  # how many subsets of the rack's consonants `long_racks.best_plays` usually tries
_CHEAPER_BOUNDED = 6  # its probes are this many times cheaper than others, since few words score so high


def best_play(lexicon: Snapshot, text: str, bingo: bool, fit: str | None) -> Play | None:
    rack = Rack(lexicon.notation, lexicon.notation.rack(text), bingo, fit)
    if short_racks.is_short(rack):
        return short_racks.best(lexicon, rack)
    return next(iter(all_plays(lexicon, rack, 1, None)), None)


def all_plays(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int] | None) -> list[Play]:
    """Best first. A `limit` of 0 means all."""
    is_short, is_few = short_racks.is_short(rack), 0 < limit <= _FEW_PLAYS
    if is_short and (rack.blanks <= 1 or (is_few and not lengths)):
        return short_racks.plays(lexicon, rack, limit, lengths)
    possible = rack.lengths(lengths)
    consonants = Consonants(rack.tiles, rack.on_board, rack.letters, rack.blanks)
    by_blocks = costs.of_blocks(lexicon, possible[1])
    by_rows = costs.of_signatures(lexicon, rack.blanks) if is_short else costs.of_probes(lexicon, consonants.count())
    by_bound = _USUAL_SUBSETS * consonants.count_by_blanks() * costs.of_probe(lexicon) if is_few else 0
    if is_few and not costs.is_numpy_worth(min(by_bound, by_rows) - by_blocks):
        most_probes = min(by_rows, by_blocks + costs.numpy_loading()) / costs.of_probe(lexicon) * _CHEAPER_BOUNDED
        best = long_racks.best_plays(lexicon, rack, limit, possible, consonants, most_probes)
        if best is not None:
            return best
    if costs.is_numpy_worth(by_rows - by_blocks):
        from wordindex._racks import array_racks

        return array_racks.plays(lexicon, rack, limit, possible)
    if is_short:
        return short_racks.plays(lexicon, rack, limit, lengths)
    return long_racks.plays(lexicon, rack, limit, possible, consonants)


def chosen_plays(
    lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int] | None, weight: WeightRange | None, sort: str
) -> list[Play]:
    """`all_plays`, kept to a range of weights if one is given, and sorted by score or by length."""
    if sort not in SORTS:
        raise InputError(f"sort must be {listed(SORTS, 'or')}, not {quoted(sort)}")
    enough = limit if sort == "score" else 0
    if weight is None:
        plays = all_plays(lexicon, rack, enough, lengths)
    else:
        plays = _plays_within(lexicon, rack, enough, lengths, weight_bounds(lexicon, weight))
    if sort == "longest":
        plays.sort(key=lambda play: -len(lexicon.notation.codes_of(play.word)))
    return plays[:limit] if limit else plays


def _plays_within(
    lexicon: Snapshot, rack: Rack, enough: int, lengths: tuple[int, int] | None, weights: tuple[float, float]
) -> list[Play]:
    """The best plays whose weights are within the bounds: at least `enough` if there are so many, or all for 0.

    For 2 plays it checks the weights of the best 60, then of the best 1,800, and so on.
    """
    tried = enough
    while True:
        tried = min(tried * _MORE_EACH_TRY, LARGEST)
        plays = all_plays(lexicon, rack, tried, lengths)
        words = [lexicon.notation.codes_of(play.word) for play in plays]
        passing = weights_within(lexicon, words, weights)
        if not tried or len(plays) < tried or len(passing) >= enough:
            return [play for play, word in zip(plays, words, strict=True) if word in passing]
