"""Matching squares against many words of one length at once."""

from functools import lru_cache, reduce
from operator import and_

import numpy as np
from numpy.typing import NDArray

from wordindex._tiles.notation import ANY, between_runs, is_tile

Flags = NDArray[np.bool_]
Codes = NDArray[np.uint8]


def admits(square: str, codes: Codes) -> Flags:
    """For each code, whether it may stand on the square."""
    if is_tile(square):
        return np.equal(codes, np.uint8(ord(square)))
    return np.frombuffer(codes.tobytes().translate(_admitted(square)), np.bool_).reshape(codes.shape)


@lru_cache(maxsize=256)
def _admitted(square: str) -> bytes:
    """A table with a 1 for each code that the square admits."""
    return bytes(square == ANY or (chr(byte) in square) != square.startswith("[^") for byte in range(256))


class Pattern:
    """The runs cut a pattern into pieces: RE*A?E*S has the head RE, the middle piece A?E and the tail S.

    The head and the tail have fixed columns. Each middle piece takes the first place that is left for it, so nothing
    backtracks.
    """

    def __init__(self, squares: list[str]) -> None:
        pieces = between_runs(squares)
        head, self._middle, tail = pieces[0], pieces[1:-1], pieces[-1] if len(pieces) > 1 else []
        self._head_size, self._tail_size = len(head), len(tail)
        self._columns = [each for each in (*enumerate(head), *enumerate(tail, -len(tail))) if each[1] != ANY]
        self._middle_squares = {square for piece in self._middle for square in piece}

    def match(self, codes: Codes) -> Flags:
        """`codes` has a row for each word, and the words' length suits the pattern."""
        checks = [admits(square, codes[:, column]) for column, square in self._columns]
        if self._middle:
            checks.append(self._has_middle(codes))
        return reduce(and_, checks) if checks else np.ones(len(codes), np.bool_)

    def _has_middle(self, codes: Codes) -> Flags:
        text, length = codes.ravel(), codes.shape[1]  # the words end to end
        admitted = {square: admits(square, text) for square in self._middle_squares}
        starts = np.arange(0, len(text), length)
        reached = starts + self._head_size
        for piece in self._middle:
            is_start = np.concatenate(
                (admitted[piece[0]], [True])
            )  # a place past the end, for the words that have no other
            for offset, square in enumerate(piece[1:], 1):
                is_start[: len(text) - offset] &= admitted[square][offset:]
            [places] = is_start.nonzero()
            reached = places.take(places.searchsorted(reached), mode="clip") + len(piece)
        return np.asarray(reached <= starts + (length - self._tail_size))
