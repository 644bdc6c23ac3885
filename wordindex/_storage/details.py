"""What a list says of a word besides its spelling."""

from typing import NamedTuple


class Details(NamedTuple):
    """The last columns of `words`, in their order. `entry` is a phrase as its list wrote it."""

    definition: str | None = None
    weight: float | None = None
    entry: str | None = None

    def filled_from(self, other: "Details") -> "Details":
        """A copy that takes the other's definition and weight where this has none."""
        weight = other.weight if self.weight is None else self.weight
        return Details(self.definition or other.definition, weight, self.entry)


def plain_number(weight: float | None) -> float | None:
    """A weight as its list wrote it: 90, not 90.0."""
    return int(weight) if weight is not None and weight % 1 == 0 and abs(weight) <= 2**53 else weight
