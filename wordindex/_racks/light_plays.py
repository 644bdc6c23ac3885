"""Plays that are quick to make in their thousands.

Python's garbage collector scans each new object of an ordinary class several times, which was half the time of a long
list of plays. A play is never part of a cycle, so the collector can be left out, and msgspec makes such classes.
Only the arrays use it: a single `best` should not wait for msgspec to load.
"""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

from msgspec import Struct

from wordindex._tiles import rack


class Play(rack.Play, Struct, gc=False):
    word: str
    score: int
    _rack: rack.Rack

    __eq__, __hash__ = rack.Play.__eq__, rack.Play.__hash__

    def __rich_repr__(self) -> Any:
        """`rich.print` would otherwise show the fields above, and not what `repr` does."""
        return self.as_dict().items()


def plays_of(held: rack.Rack, spaced_words: str, scores: list[int]) -> Iterable[Play]:
    """What `Rack.play` gives for each word."""
    return map(Play, held.tiles.written(spaced_words).split(), scores, repeat(held))
