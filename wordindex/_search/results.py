"""What searches and comparisons return, besides words."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Family:
    """Words that share an alphagram."""

    alphagram: str
    words: list[str]

    def as_dict(self) -> dict[str, Any]:
        return {"alphagram": self.alphagram, "words": list(self.words)}


@dataclass(frozen=True)
class Difference:
    """`added` words are only in the other lexicon, and `removed` words only in this one. Both are in alphabet order."""

    added: list[str]
    removed: list[str]
