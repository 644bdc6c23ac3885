"""From written words to tile codes."""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property

from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet

NO_TILE = "!"
_SEPARATOR = "\n"
# While a word is spelled, each longer tile such as CH is replaced by one private-use character, from this one up.
_LONG_TILE_MARK = 0xF0000
_REMEMBERED_CHARACTERS = 4096
# Unicode splits É into E and an accent, but does not split these letters with a stroke or a dot.
_STROKES = {"Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "Ŀ": "L"}


def capitals(text: str) -> str:
    return unicodedata.normalize("NFC", text.upper())


class CharacterTable(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, ordinal: int) -> str:
        result = self._rule(chr(ordinal))
        if len(self) < _REMEMBERED_CHARACTERS:
            self[ordinal] = result
        return result


def _replacer(table: dict[str, str]) -> Callable[[str], str]:
    longest_first = re.compile("|".join(map(re.escape, sorted(table, key=len, reverse=True))))
    return lambda text: longest_first.sub(lambda match: table[match[0]], text)


class Speller:
    """A tile set's spelling rules: letter case, folded accents and longer tiles."""

    def __init__(self, tiles: TileSet) -> None:
        self.tiles = tiles
        self.long_faces = sorted((face for face in tiles.code_of if len(face) > 1), key=len, reverse=True)
        self.letters = set("".join(tiles.code_of))
        self._folding = CharacterTable(self.fold)
        self._without_foreign = CharacterTable(lambda char: NO_TILE if tiles.is_foreign(char) else char)
        self._coding = CharacterTable(lambda char: tiles.code_of.get(char, NO_TILE))
        self._coding[ord(_SEPARATOR)] = _SEPARATOR

        self.other_spellings: dict[str, str] = tiles.definition["list_spellings"]
        marks = {face: chr(_LONG_TILE_MARK + place) for place, face in enumerate(self.long_faces)}
        self._coding.update({ord(mark): tiles.code_of[face] for face, mark in marks.items()})
        plain = self.other_spellings | {f"[{written}]": meaning for written, meaning in self.other_spellings.items()}
        # Two passes. The first turns 1 and [CH] into the letters CH, and the second turns those into the tile. So
        # a word has the same tiles however a list wrote it.
        self._replacements = [table for table in (plain | {f"[{face}]": face for face in marks}, marks) if table]

    @cached_property
    def _replacers(self) -> list[Callable[[str], str]]:
        return list(map(_replacer, self._replacements))

    def fold(self, char: str) -> str:
        """One capital in the tile set's own letters, such as E for É. With no rule for it, it stays as it is."""
        definition = self.tiles.definition
        if char in self.letters:
            return char
        if char in definition["folds"]:
            return str(definition["folds"][char])
        if ord(char) >= _LONG_TILE_MARK:
            return NO_TILE
        if definition["fold_accents"]:
            parts = unicodedata.normalize("NFD", char)
            bare = "".join(_STROKES.get(part, part) for part in parts if not unicodedata.combining(part))
            if bare != char and (bare.isalpha() or not bare):
                return "".join(map(self.fold, bare))
        return char

    def spell_all(self, words: list[str]) -> list[str]:
        """The codes of each word, with NO_TILE for what no tile spells. They are joined into one text, for speed."""
        text = _SEPARATOR.join(words)
        if text.count(_SEPARATOR) >= len(words):
            text = _SEPARATOR.join(word.replace(_SEPARATOR, NO_TILE) for word in words)
        if self.tiles.is_strict and not text.isascii():
            text = unicodedata.normalize("NFC", text).translate(self._without_foreign)
        text = self.tiles.case.capitals(text).translate(self._folding)
        for replacer in self._replacers:
            text = replacer(text)
        return text.translate(self._coding).split(_SEPARATOR) if words else []

    def spell(self, word: str) -> str | None:
        [codes] = self.spell_all([word])
        return codes if 0 < len(codes) <= MAX_WORD_TILES and NO_TILE not in codes else None

    def prefixes(self, text: str) -> list[str]:
        """The codes that a word may start with, if it starts with this text as it is written.

        The text may stop inside a longer tile: in Spanish, OC gives the codes of OC and of O[CH].
        """
        if not text:
            return list(self.tiles.codes)
        found = [self.spell(text)]
        letters = self.tiles.case.capitals(text).translate(self._folding) if self.long_faces else ""
        for face in self.long_faces:
            for typed in range(1, len(face)):
                if letters.endswith(face[:typed]):
                    found.append(self.spell_all([letters[:-typed]])[0] + self.tiles.code_of[face])
        return [codes for codes in found if codes and NO_TILE not in codes]
