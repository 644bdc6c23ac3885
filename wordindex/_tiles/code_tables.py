"""Tables that give NumPy a number for each tile."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def by_code(numbers: Mapping[str, int], kind: DTypeLike = np.int64, default: int = 0) -> NDArray[Any]:
    """A table to index with the bytes of codes. A byte that is not among them gives the default."""
    table = np.full(256, default, kind)
    table[list(map(ord, numbers))] = np.array(list(numbers.values()), kind)
    return table
