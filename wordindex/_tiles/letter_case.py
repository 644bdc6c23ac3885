"""How a language's letters pair by case."""

import unicodedata
from collections.abc import Mapping


class LetterCase:
    """Pairs capitals with small letters as Unicode does, apart from a language's exceptions.

    Those of Turkish are {"I": "ı", "İ": "i"}.
    """

    def __init__(self, exceptions: Mapping[str, str]) -> None:
        self._exceptions = exceptions

    def upper(self, text: str) -> str:
        if self._exceptions:
            text = unicodedata.normalize("NFC", text)  # î typed as i and an accent must not become İ
        for capital, small in self._exceptions.items():
            text = text.replace(small, capital)
        return text.upper()

    def lower(self, text: str) -> str:
        for capital, small in self._exceptions.items():
            text = text.replace(capital, small)
        return text.lower()

    def capitals(self, text: str) -> str:
        """Upper case, with each letter and its accent joined into one character (NFC), as on a tile."""
        return unicodedata.normalize("NFC", self.upper(text))

    def has_lower_case(self, face: str) -> bool:
        """Whether the tile can be written in small letters that read back as this tile, letter for letter.

        Hebrew א has no small letter. That of ẞ is ß, which reads back as SS. Outside Turkish, that of İ is two
        characters.
        """
        small = self.lower(face)
        return small != face and small.islower() and len(small) == len(face) and self.capitals(small) == face
