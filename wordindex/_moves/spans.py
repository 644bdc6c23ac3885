"""The stretches of a board that a move could fill, and what a word would score in each."""

from collections import Counter
from functools import cache

import numpy as np

from wordindex._board.game import RACK_TILES, Square
from wordindex._board.move import HUNDREDTHS, Situation
from wordindex._moves.equity import sorted_rack
from wordindex._moves.squares import Array, Squares, as_bytes, start_of
from wordindex._storage.blocks import slots_of
from wordindex._tiles.code_tables import by_code
from wordindex._tiles.tile_set import BLANK, TileSet


class Spans:
    """Every span that the rack might fill, shortest first. Each array has an item, or a column, for each span.

    A span is the place of a whole word, with the tiles that are there already. It has no tile just beyond either end,
    and covers an anchor. Given `through`, it covers that square too.
    """

    def __init__(self, situation: Situation, squares: Squares, through: Square | None = None) -> None:
        game, rack = situation.game, sorted_rack(situation.rack)
        self.squares, self.through = squares, through
        self.starts, self.lengths = _stretches(squares, len(rack), max(len(game.layout), len(game.layout[0])))
        if through is not None:
            is_the_square = np.array([start_of(number)[:2] == through for number in squares.start_numbers.tolist()])
            covers = _sums(is_the_square, self.starts, self.starts + self.lengths) > 0
            self.starts, self.lengths = self.starts[covers], self.lengths[covers]
        starts, ends = self.starts, self.starts + self.lengths
        self.laid = _sums(squares.is_empty, starts, ends)  # how many tiles it takes from the rack

        # The place in the word that accepts the fewest tiles. Testing it first rules out most words.
        places = np.minimum(np.arange(self.lengths.max(initial=1)), self.lengths[:, None] - 1)
        self.tightest = squares.choices[starts[:, None] + places].argmin(axis=1)

        # The slots of the rack, those of the span's own tiles, and those of both together.
        letters = rack.replace(BLANK, "")
        self.blanks = rack.count(BLANK)
        self.rack_slots = np.uint64(slots_of(situation.tiles).of_codes(letters))
        self.own_slots, self.all_slots = _slots_by_span(situation.tiles, squares, starts, ends, letters)

        # `rules.score` as a sum: the base, and each new tile's points times its square's factor. A double letter under
        # a triple word has the factor 6, or 8 if it also makes a cross word. There is a row for each tile of the rack,
        # and the rows that a span does not need have the factor 0.
        nth = np.arange(len(rack))[:, None]
        is_laid = nth < self.laid
        [empty] = squares.is_empty.nonzero()
        new = empty[empty.searchsorted(starts) + nth * is_laid]
        word_factor = squares.word_factors[new].prod(axis=0, where=is_laid)
        cross_factors = (squares.word_factors * squares.is_crossed)[new]
        factors = squares.letter_factors[new] * (word_factor + cross_factors) * is_laid
        self._bases = (
            _sums(squares.points, starts, ends) * word_factor
            + _sums(squares.cross_points * squares.word_factors, starts, ends)
            + game.bingo_bonus * (self.laid == RACK_TILES)
        )
        highest_first = np.argsort(-factors, axis=0, kind="stable"), np.arange(len(starts))
        self._factors, self._new_places = factors[highest_first], (new - starts)[highest_first]
        self._points, self._held = by_code(game.points), by_code(Counter(letters), np.uint8)
        self._first_copies = by_code({tile: rack.index(tile) for tile in letters}, np.uint8)
        self._first_blank = len(letters)
        self._is_no_later = np.tri(len(rack), dtype=bool)[:, :, None]
        self._rack_points = self._points[as_bytes(rack)]

    def score_ceilings(self) -> Array:
        """The most that a move in each span could score: the rack's most valuable tiles on its best squares."""
        ceilings: Array = self._bases + np.sort(self._rack_points)[::-1] @ self._factors
        return ceilings

    def equity_ceilings(self, worths: Array) -> Array:
        """The most equity that a move in each span could have, in hundredths. `worths` has one for each subrack."""
        subracks = np.arange(len(worths))
        is_used = subracks[:, None] >> np.arange(len(self._rack_points)) & 1
        dearest_first, sizes = np.sort(is_used * self._rack_points * HUNDREDTHS)[:, ::-1], np.bitwise_count(subracks)
        ceilings: Array = self._bases * HUNDREDTHS
        for laid in set(self.laid.tolist()):
            spans, fit = self.laid == laid, sizes == laid
            ceilings[spans] += (dearest_first[fit] @ self._factors[:, spans] + worths[fit, None]).max(axis=0)
        return ceilings

    def score(self, spans: Array, words: Array) -> tuple[Array, Array, Array]:
        """The score of each word (a row of codes) in its span, its blanks, and its subrack, as `Found` has them.

        If a word repeats a tile and needs a blank for it, the real tiles go where they score most, or else first.
        """
        places, factors = self._new_places.take(spans, axis=1), self._factors.take(spans, axis=1)
        tiles = words.take(places + np.arange(0, words.size, words.shape[1]))
        nth_copy = ((tiles[:, None] == tiles) & self._is_no_later).sum(axis=1, dtype=np.uint8)
        is_laid, is_held = factors > 0, nth_copy <= self._held.take(tiles)
        scores = self._bases[spans] + (self._points.take(tiles) * factors * is_held).sum(axis=0)
        blanks = ((is_laid & ~is_held) << places).sum(axis=0)
        bits = (is_laid & is_held).view(np.uint8) << self._first_copies.take(tiles) + nth_copy - 1
        blank_bits = (1 << np.bitwise_count(blanks)) - 1 << self._first_blank
        return scores, blanks, bits.sum(axis=0, dtype=np.uint8) | blank_bits


def _stretches(squares: Squares, rack_size: int, longest: int) -> tuple[Array, Array]:
    """The start and the length of each span."""
    [starts] = (~squares.is_tile[:-1]).nonzero()
    starts += 1
    ends = np.minimum(starts + np.arange(2, longest + 1)[:, None], len(squares.text))
    laid = _sums(squares.is_empty, starts, ends)
    # One tile that makes a word both ways is listed only as the move across.
    is_across_too = (laid == 1) & (_sums(squares.is_crossed & squares.is_down, starts, ends) > 0)
    rows, columns = np.nonzero(
        (_sums(squares.choices == 0, starts, ends) == 0)  # no edge, and no square that every tile would spoil
        & (_sums(squares.is_anchor, starts, ends) > 0)
        & ~squares.is_tile.take(ends, mode="clip")
        & (laid >= 1)
        & (laid <= rack_size)
        & ~is_across_too
    )
    return starts[columns], rows + 2


def _sums(values: Array, starts: Array, ends: Array) -> Array:
    """sum(values[start:end]) for each start and end."""
    running = np.concatenate(([0], values.cumsum()))
    sums: Array = running[ends] - running[starts]
    return sums


def _slots_by_span(tiles: TileSet, squares: Squares, starts: Array, ends: Array, letters: str) -> Array:
    """Two rows: the slots of each span's own tiles, and of those with the rack's letters."""

    @cache  # many spans hold the same tiles
    def both(own: str) -> tuple[int, int]:
        return slots_of(tiles).of_codes(own), slots_of(tiles).of_codes(own + letters)

    [taken] = squares.is_tile.nonzero()
    on_board = "".join([squares.text[at] for at in taken.tolist()])
    # A span's own tiles are a slice of those on the board. Each different slice is looked at once.
    size = len(taken) + 1
    slices, slice_of_span = np.unique(taken.searchsorted(starts) * size + taken.searchsorted(ends), return_inverse=True)
    slots = [both(on_board[each // size : each % size]) for each in slices.tolist()]
    return np.array(slots, np.uint64).reshape(-1, 2)[slice_of_span].T
