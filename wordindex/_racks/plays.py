"""Chooses the way to answer a rack: by SQL (`short_racks`, else `long_racks`), or from memory.

In memory, `signature_table` takes the commonest racks, and `array_racks` the rest. All give the same answer.
"""

from math import inf
from types import SimpleNamespace

from wordindex._lexicons.arrays import has_arrays, is_asked_often
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import weight_bounds, weights_within
from wordindex._racks import long_racks, short_racks
from wordindex._ranges import LARGEST, WeightRange
from wordindex._storage.lookups import weights_of
from wordindex._storage.signatures import SIGNATURE_TILES
from wordindex._tiles.rack import Play, Rack

_MORE_EACH_TRY = 30  # with a weight to meet, each try fetches this many times the plays of the one before


def _goes_by_sql(lexicon: Snapshot, rack: Rack, is_for_best: bool) -> bool:
    if rack.size > SIGNATURE_TILES:
        return is_for_best and not has_arrays(lexicon)
    if is_for_best or rack.blanks > 1:
        return is_for_best
    return not (has_arrays(lexicon) or is_asked_often(lexicon))


def best_play(lexicon: Snapshot, text: str, options: SimpleNamespace) -> Play | None:
    """For `BestOptions`. It gives None if the lexicon has changed meanwhile, so a play is always up to date."""
    rack = Rack(lexicon.notation, lexicon.notation.rack(text), options.bingo, options.fit)
    if options.weight is not None:
        found = chosen_plays(lexicon, rack, 1, None, options.weight, "score")
    elif short_racks.is_short(rack):
        return short_racks.best(lexicon, rack)
    else:
        found = all_plays(lexicon, rack, 1, None, is_for_best=True)
    return found[0] if found and lexicon.is_up_to_date() else None


def rack_plays(lexicon: Snapshot, text: str, options: SimpleNamespace) -> list[Play]:
    """For `WordsOptions`."""
    rack = Rack(lexicon.notation, lexicon.notation.rack(text), options.bingo, options.fit)
    return chosen_plays(lexicon, rack, options.limit, options.length, options.weight, options.sort)


def all_plays(
    lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int] | None, is_for_best: bool = False
) -> list[Play]:
    """Best first. A `limit` of 0 means all."""
    if not _goes_by_sql(lexicon, rack, is_for_best):
        import wordindex._racks.signature_table as signature_table  # it loads NumPy

        is_short = rack.size <= SIGNATURE_TILES
        if not (rack.blanks or rack.fit) and (is_short or (not is_for_best and _is_worth_longer_table(lexicon, rack))):
            if (found := signature_table.plays(lexicon, rack, limit, lengths)) is not None:
                return found
            if is_short:
                return _by_sql(lexicon, rack, limit, lengths)
        import wordindex._racks.array_racks as array_racks

        return array_racks.plays(lexicon, rack, limit, rack.lengths(lengths))
    return _by_sql(lexicon, rack, limit, lengths)


def _is_worth_longer_table(lexicon: Snapshot, rack: Rack) -> bool:
    """Eight tiles need a table of their own. That pays for many lists of plays, but not for a huge list."""
    return rack.size == SIGNATURE_TILES + 1 and lexicon.word_count < 1_000_000 and is_asked_often(lexicon)


def _by_sql(lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int] | None) -> list[Play]:
    if rack.blanks <= 1 and short_racks.is_short(rack):
        return short_racks.plays(lexicon, rack, limit, lengths)
    return long_racks.plays(lexicon, rack, limit, rack.lengths(lengths))


def chosen_plays(
    lexicon: Snapshot, rack: Rack, limit: int, lengths: tuple[int, int] | None, weight: WeightRange | None, sort: str
) -> list[Play]:
    """`all_plays`, kept to a range of weights if one is given, and sorted by score, length or weight."""
    enough = limit if sort == "score" else 0
    if weight is None:
        plays = all_plays(lexicon, rack, enough, lengths)
    else:
        plays = _plays_within(lexicon, rack, enough, lengths, weight_bounds(lexicon, weight))
    if sort == "longest":
        plays.sort(key=lambda play: -len(lexicon.notation.codes_of(play.word)))
    elif sort == "weight":
        codes = {play.word: lexicon.notation.codes_of(play.word) for play in plays}
        weights = weights_of(lexicon.database, lexicon.id, list(codes.values()))
        plays.sort(key=lambda play: -weights.get(codes[play.word], -inf))  # words with no weight come last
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
        plays = all_plays(lexicon, rack, tried, lengths, is_for_best=enough == 1)
        words = [lexicon.notation.codes_of(play.word) for play in plays]
        passing = weights_within(lexicon, words, weights)
        if not tried or len(plays) < tried or len(passing) >= enough:
            return [play for play, word in zip(plays, words, strict=True) if word in passing]
