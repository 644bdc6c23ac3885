"""Hunspell's OCONV table, which turns a dictionary's private spelling into the usual one."""

from itertools import product


class Conversion:
    """Dutch has `OCONV ĳ ij`. A pattern such as _ab fits only at a word's start, and ab_ only at its end."""

    def __init__(self, table: dict[str, str]) -> None:
        self._replacements = {
            (letters.replace("_", " "), pattern.startswith("_"), pattern.endswith("_")): new.replace("_", " ")
            for pattern, new in table.items()
            if (letters := pattern.removeprefix("_").removesuffix("_"))
        }
        self._initials = {letters[0] for letters, _, _ in self._replacements}
        self._lengths = sorted({len(letters) for letters, _, _ in self._replacements}, reverse=True)

    def apply(self, word: str) -> str:
        if self._initials.isdisjoint(word):
            return word
        parts, start = [], 0
        while start < len(word):
            part, start = self._longest_match(word, start)
            parts.append(part)
        return "".join(parts)

    def _longest_match(self, word: str, start: int) -> tuple[str, int]:
        """What to write for the letters from `start` on, and where those letters end."""
        for length in self._lengths if word[start] in self._initials else ():
            if (end := start + length) <= len(word):
                for at_end, at_start in product((end == len(word), False), (start == 0, False)):
                    if new := self._replacements.get((word[start:end], at_start, at_end)):
                        return new, end
        return word[start], start + 1
