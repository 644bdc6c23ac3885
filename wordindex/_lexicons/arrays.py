"""The one place that keeps a lexicon's words in memory, as NumPy arrays. Importing this module loads no NumPy.

    for part in arrays_of(lexicon, 2, 8):
        [found] = (part.slots & lacking == 0).nonzero()
        words += part.words(found)

`array_parts.Part` says what a part offers. Use the arrays only in a query of `Handle.run`, and never as its own proof:
they say nothing of whether their revision still stands.

There is no lock, so a fork can leave none held. A length counts as read only once it is whole, and threads that read
the same length at once write the same bytes to the same places.
"""

import os
import weakref
from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Any, cast

from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._text import quoted
from wordindex._tiles.tile_set import MAX_WORD_TILES

if TYPE_CHECKING:
    from wordindex._lexicons.array_parts import Arrays, D, Part

CAP_VARIABLE = "WORDINDEX_MEMORY_MB"
_USUAL_CAP_MB = 160
_QUERIES_WORTH_ARRAYS = 100

_Key = tuple[int, int, int]
_kept: dict[_Key, "Arrays"] = {}
_asked: dict[_Key, int] = {}
_clock = count()


def has_arrays(lexicon: Snapshot) -> bool:
    """Whether this process keeps any words of this revision."""
    arrays = _kept.get(_key(lexicon))
    return arrays is not None and bool(arrays.read)


def arrays_of(lexicon: Snapshot, shortest: int = 1, longest: int = MAX_WORD_TILES) -> Iterator["Part"]:
    """The words of these lengths, shortest first, in parts that are never empty and never split a length.

    There is one part if the words fit under the memory cap. If not, each length is read, yielded and dropped.
    """
    arrays = _kept.get(_key(lexicon)) or _begin(lexicon)
    arrays.last_use = next(_clock)
    if unread := arrays.unread(shortest, longest):
        sizes = {length: arrays.bytes_of(length) for length in unread}
        if not (_make_room(arrays, sizes) or _give_up_indexes(arrays, sizes)):
            for length in [length for length in arrays.counts if shortest <= length <= longest]:
                yield arrays.part_alone(lexicon, length)
            return
        arrays.fill(lexicon, unread)
    if part := arrays.part(lexicon, shortest, longest):
        yield part


def kept_index(lexicon: Snapshot, longest: int, make: Callable[["Part"], "D"]) -> "D | None":
    """`Part.derived` for all the words up to that length, or None if it cannot be kept. Then it is not tried again."""
    arrays, key = _kept.get(_key(lexicon)) or _begin(lexicon), (make, longest)
    arrays.last_use = next(_clock)
    if key not in (derived := arrays.derived):
        kept = None
        if _make_room(arrays, {length: arrays.bytes_of(length) for length in arrays.unread(1, longest)}):
            for part in arrays_of(lexicon, 1, longest):
                part.derived(make)
                kept = arrays.derived.get((make, part.shortest, part.longest))
        derived[key] = kept
    return cast("D | None", derived[key])


def is_asked_often(lexicon: Snapshot) -> bool:
    """Counts a query that arrays would answer sooner. True once there have been enough to pay for loading them."""
    key = _key(lexicon)
    _asked[key] = asked = _asked.get(key, 0) + 1
    return asked > _QUERIES_WORTH_ARRAYS


def forget(lexicon: Snapshot) -> None:
    """Drops the arrays of a revision that has passed."""
    _kept.pop(_key(lexicon), None)
    _asked.pop(_key(lexicon), None)


def _key(lexicon: Snapshot) -> _Key:
    return id(lexicon.database), lexicon.id, lexicon.revision


def _begin(lexicon: Snapshot) -> "Arrays":
    """Arrays with no length read yet. They take the place of the lexicon's earlier ones, and go with their database."""
    from wordindex._lexicons.array_parts import Arrays

    key, arrays = _key(lexicon), Arrays.of(lexicon, _make_room)
    arrays.database = weakref.ref(lexicon.database, lambda _: _kept.pop(key, None))
    for other, earlier in _kept.copy().items():
        if other != key and other[0] == key[0] and earlier.name == lexicon.name:
            _kept.pop(other, None)
    return _kept.setdefault(key, arrays)


def _make_room(arrays: "Arrays", sizes: dict[Any, int]) -> bool:
    """Counts these bytes as the arrays', and drops the least recently used of the others. False if they cannot fit."""
    cap = _cap()
    if sum((arrays.sizes | sizes).values()) > cap:
        return False
    arrays.sizes.update(sizes)
    total = 0
    for key, each in sorted(_kept.copy().items(), key=lambda item: (item[1] is not arrays, -item[1].last_use)):
        total += sum(each.sizes.copy().values())
        if total > cap:
            _kept.pop(key, None)
    return True


def _give_up_indexes(arrays: "Arrays", sizes: dict[int, int]) -> bool:
    """`_make_room` at the cost of the derived indexes, since reading words for each query would be far slower."""
    of_words = {key: size for key, size in arrays.sizes.copy().items() if isinstance(key, int)}
    if sum((of_words | sizes).values()) > _cap():
        return False
    arrays.derived, arrays.sizes = {}, of_words
    return _make_room(arrays, sizes)


def _cap() -> int:
    text = os.environ.get(CAP_VARIABLE, "").strip() or str(_USUAL_CAP_MB)
    if not (text.isdecimal() and len(text) < 10):
        raise InputError(f"{CAP_VARIABLE} must be a whole number of megabytes, such as 500, not {quoted(text)}")
    return int(text) * 10**6
