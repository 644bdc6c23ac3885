"""Every legal move, found in the lexicon's arrays and not in a word graph.

1. `squares`: one statement finds which tiles make a valid cross word on each square.
2. `spans`: the board is cut into the stretches that one move could fill.
3. `fitting`: the words of each length are fitted to the spans of that length, and scored.

With a limit, a span is passed over once its highest possible score, or equity, could not make the list.
"""

import sys
from collections.abc import Callable, Iterator

import numpy as np

from wordindex._board import rules
from wordindex._board.game import RACK_TILES, Square
from wordindex._board.move import Exchange, Move, Situation
from wordindex._board.position import Position
from wordindex._board.unseen import most_exchanged
from wordindex._errors import InputError
from wordindex._lexicons.arrays import arrays_of
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import weight_bounds, weights_within
from wordindex._moves.equity import leaves_by_number
from wordindex._moves.fitting import Found, fit
from wordindex._moves.spans import Spans
from wordindex._moves.squares import Array, Squares
from wordindex._ranges import WeightRange
from wordindex._tiles.tile_set import BLANK

MAX_MOVES = 1_000_000  # bounds the memory
_LOWEST = -(1 << 62)  # below every score and every equity
_AFTER_EVERY_CODE = chr(sys.maxunicode)


def spans_of(lexicon: Snapshot, situation: Situation, through: Square | None = None) -> Spans:
    """The situation's spans. Finding them is half the work of a search, so several searches can share them."""
    opens_down = through is not None and through[0] != situation.game.centre[0]  # no first move across gets there
    return Spans(situation, Squares(lexicon, situation, opens_down), through)


def find_moves(
    lexicon: Snapshot, situation: Situation, limit: int, weight: WeightRange | None = None, spans: Spans | None = None
) -> list[Move]:
    """Highest score first. A `limit` of 0 means all. `weight` applies to the main word."""
    return list(_best_plays(lexicon, situation, limit, weight, None, spans).as_moves(situation))


def find_strongest(
    lexicon: Snapshot, situation: Situation, limit: int, weight: WeightRange | None = None, spans: Spans | None = None
) -> list[Move]:
    """As `find_moves`, but highest equity first, and with exchanges. The situation must come from `with_equity`."""
    assert situation.worths is not None
    leaves = leaves_by_number(situation.rack)
    worths = np.full(1 << len(situation.rack), _LOWEST)
    worths[list(leaves)] = [situation.worths[leave] for leave in leaves.values()]
    plays = _best_plays(lexicon, situation, limit, weight, worths, spans)

    must_cover_a_square = spans is not None and spans.through is not None  # which no exchange does
    least_kept = len(situation.rack) - (0 if must_cover_a_square else most_exchanged(situation))
    exchanged = [number for number, leave in leaves.items() if number and len(leave) >= least_kept]
    exchanged.sort(key=lambda number: leaves[number].replace(BLANK, _AFTER_EVERY_CODE))
    # The sort is stable, so a tie keeps this order: the plays, and then the exchanges by their leaves.
    order = np.argsort(-np.concatenate((plays.merits(worths), worths[exchanged])), kind="stable")[: limit or None]
    moves = list(plays.as_moves(situation))

    def exchange(number: int) -> Move:
        return Exchange(situation, rules.leave(situation.rack, leaves[number]))

    return [moves[at] if at < len(moves) else exchange(exchanged[at - len(moves)]) for at in order.tolist()]


def _best_plays(
    lexicon: Snapshot,
    situation: Situation,
    limit: int,
    weight: WeightRange | None,
    worths: Array | None,
    spans: Spans | None,
) -> Found:
    """The best moves, ranked by `Found.merits`."""
    weights = None if weight is None else weight_bounds(lexicon, weight)
    spans = spans or spans_of(lexicon, situation)
    ceilings = spans.score_ceilings() if worths is None else spans.equity_ceilings(worths)
    kept: list[Found] = []
    count, floor = 0, _LOWEST  # the floor is the least merit that can still make the list

    def can_make_the_list() -> Array:
        return np.asarray(ceilings >= floor)

    for found in _moves_in(lexicon, spans, can_make_the_list):
        if floor > _LOWEST:
            found = found.only(found.merits(worths) >= floor)
        if weights:
            found = _with_weights(lexicon, found, weights)
        kept.append(found)
        count += len(found.scores)
        if limit and count > min(2 * limit, max(limit, MAX_MOVES)):
            best = Found.joined(kept).best(limit, worths)
            kept, count, floor = [best], limit, best.merits(worths)[-1]
        if count > MAX_MOVES:
            raise InputError(f"the position has over {MAX_MOVES:,} moves for this rack, which is too many to list")
    return Found.joined(kept).best(limit, worths)


def best_score_by_leave(lexicon: Snapshot, situation: Situation) -> tuple[dict[str, int], Position | None]:
    """The highest score of a play for each leave, and the position after the best of them, if there is one.

    A leave is in codes, sorted, with blanks last. One that no play keeps is left out.
    """
    spans = spans_of(lexicon, situation)
    highest = np.full(1 << RACK_TILES, -1)
    best: list[Found] = []
    for found in _moves_in(lexicon, spans, lambda: spans.laid > 0):
        np.maximum.at(highest, found.subracks, found.scores)
        if len(found.scores) and found.scores.max() == highest.max():
            best.append(found.only(found.scores == highest.max()))
    scores = highest.tolist()
    by_leave = {leave: scores[at] for at, leave in leaves_by_number(situation.rack).items() if scores[at] >= 0}
    move = next(Found.joined(best).best(1).as_moves(situation), None)
    return by_leave, None if move is None else move._position_after


def find_bingo_words(lexicon: Snapshot, spans: Spans) -> list[str]:
    """The words that lay a whole rack, each once, in the order of their best moves."""
    best = [_best_of_each_word(found) for found in _moves_in(lexicon, spans, lambda: spans.laid == RACK_TILES)]
    return list(map(lexicon.tiles.written, dict.fromkeys(Found.joined(best).best().words.tolist())))


def _moves_in(lexicon: Snapshot, spans: Spans, is_wanted: Callable[[], Array]) -> Iterator[Found]:
    """The moves in the wanted spans, a batch at a time. `is_wanted` is asked again for each length of word."""
    for length in sorted(set(spans.lengths.tolist())):
        [chosen] = (is_wanted() & (spans.lengths == length)).nonzero()
        if len(chosen):
            for part in arrays_of(lexicon, length, length):
                yield from fit(spans, chosen, part)


def _with_weights(lexicon: Snapshot, found: Found, bounds: tuple[float, float]) -> Found:
    words = found.words.tolist()
    within = weights_within(lexicon, list(set(words)), bounds)
    return found.only(np.fromiter(map(within.__contains__, words), bool))


def _best_of_each_word(found: Found) -> Found:
    found = found.best()
    return found.only(np.unique(found.positions, return_index=True)[1])
