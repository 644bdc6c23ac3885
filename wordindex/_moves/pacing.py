"""Long loops and sorts that keep to the time limit. Seven blanks can make a million moves."""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import merge
from itertools import chain, islice
from typing import TypeVar

from wordindex._deadline import check_deadline

T = TypeVar("T")

_ITEMS_PER_CHECK = 1000
_MOST_SORTED_AT_ONCE = 100_000


def paced(items: Collection[T]) -> Iterable[T]:
    """The same items, with a look at the deadline after every thousand."""
    return items if len(items) <= _ITEMS_PER_CHECK else chain.from_iterable(_batches(items, _ITEMS_PER_CHECK))


def paced_sorted(items: Collection[T], key: Callable[[T], int]) -> list[T]:
    """Nothing can interrupt `sorted`, so a very long list is sorted in parts, which are then merged."""
    if len(items) <= _MOST_SORTED_AT_ONCE:
        return sorted(items, key=key)
    parts = [sorted(part, key=key) for part in _batches(items, _MOST_SORTED_AT_ONCE)]
    return list(chain.from_iterable(_batches(merge(*parts, key=key), _ITEMS_PER_CHECK)))


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        check_deadline()
        yield batch
