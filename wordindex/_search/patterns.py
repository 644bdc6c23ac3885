"""Matching squares against many words of one length at once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordindex._tiles.notation import ANY, RUN, is_tile

Flags = NDArray[np.bool_]
Codes = NDArray[np.uint8]


def admits(square: str, codes: Codes) -> Flags:
    """For each code, whether it may stand on the square."""
    if is_tile(square):
        return np.equal(codes, ord(square))
    return np.frombuffer(codes.tobytes().translate(_admitted(square)), np.bool_).reshape(codes.shape)


@lru_cache(maxsize=256)
def _admitted(square: str) -> bytes:
    """A table with a 1 for each code that the square admits."""
    return bytes(square == ANY or (chr(byte) in square) != square.startswith("[^") for byte in range(256))


def match(squares: list[str], codes: Codes) -> Flags:
    """`codes` has a row for each word, and the words' length suits the pattern.

    The runs cut a pattern into pieces: RE*A?E*S has the head RE, the middle piece A?E and the tail S. The head and the
    tail have fixed columns. Each middle piece takes the first place that is left for it, so nothing backtracks.
    """
    count, length = codes.shape
    pieces: list[list[str]] = [[]]
    for square in squares:
        if square == RUN:
            pieces.append([])
        else:
            pieces[-1].append(square)
    head, middle, tail = pieces[0], pieces[1:-1], pieces[-1] if len(pieces) > 1 else []
    passes = np.ones(count, np.bool_)
    for column, square in (*enumerate(head), *enumerate(tail, length - len(tail))):
        if square != ANY:
            passes &= admits(square, codes[:, column])
    if middle:
        text = codes.ravel()  # the words end to end
        starts = np.arange(0, len(text), length)
        reached = starts + len(head)
        for piece in middle:
            places = _places(piece, text)
            reached = places.take(places.searchsorted(reached), mode="clip") + len(piece)
        passes &= reached <= starts + (length - len(tail))
    return passes


def _places(piece: list[str], text: Codes) -> NDArray[np.intp]:
    """Where the piece starts in the text. The last place is past its end, for the words that have no other."""
    is_start = np.ones(len(text) + 1, np.bool_)
    for offset, square in enumerate(piece):
        if square != ANY:
            is_start[: len(text) - offset] &= admits(square, text[offset:])
    return is_start.nonzero()[0]
