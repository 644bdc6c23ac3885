"""A tile set, and the codes that stand for its tiles.

Once spelled, a word is a string of codes, with one character for each tile, even for a tile such as [CH].
A tile's face is what is printed on it.
Codes ascend in the tile set's alphabet order, and for English they are the letters themselves.
"""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Any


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


# Every database stores these, so never reorder them. No code needs escaping in JSON, GLOB or a regular expression.
CODES = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzÀÁÂÃÄÅÆÇÈÉÊ"
BLANK = "?"
BINGO_TILES = 7
MAX_WORD_TILES = 64
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"  # printers use these in any language, so they are never foreign


class TileSet:
    """Built from a definition that `tile_files.check_definition` has passed.

    With `is_strict`, an accent that the language does not write is not folded, so a word that has one is not spelled.
    """

    def __init__(self, definition: Mapping[str, Any], is_strict: bool = False) -> None:
        self.definition = definition
        self.is_strict = is_strict
        self.name: str = definition["name"]
        self.blanks: int = definition["blanks"]
        self.bingo_bonus: int = definition["bingo_bonus"]
        self.encodings: list[str] = definition["encodings"]
        self.case = LetterCase(definition.get("lower_case", {}))

        tiles = definition["tiles"]
        self.codes = CODES[: len(tiles)]
        self.code_of: dict[str, str] = dict(zip(tiles, self.codes, strict=True))
        self.face_of = {code: face for face, code in self.code_of.items()}
        self.counts: dict[str, int] = {code: tiles[face]["count"] for code, face in self.face_of.items()}
        self.points: dict[str, int] = {code: tiles[face]["points"] for code, face in self.face_of.items()} | {BLANK: 0}
        self.vowels = "".join(self.code_of[face] for face in definition["vowels"])
        self.bits = {code: 1 << place for place, code in enumerate(self.codes)}
        self.consonant_mask = self.mask(code for code in self.codes if code not in self.vowels)
        self.codes_are_faces = all(code == face for code, face in self.face_of.items())

    @cached_property
    def _faces(self) -> dict[int, str]:
        return str.maketrans(self.face_of)

    @cached_property
    def _bracketed_faces(self) -> dict[int, str]:
        return str.maketrans({code: face if len(face) == 1 else f"[{face}]" for code, face in self.face_of.items()})

    @cached_property
    def shown_as_blank(self) -> dict[str, str]:
        """How a blank is shown for each code: a or [ch], or [?א] for a tile that has no lower case of its own."""
        return {
            code: self.case.lower(self.shown(code)) if self.case.has_lower_case(face) else f"[{BLANK}{face}]"
            for code, face in self.face_of.items()
        }

    @cached_property
    def own_letters(self) -> set[str]:
        """What the language writes beyond ASCII, in both cases: its tiles, and the letters that the set names."""
        letters = "".join(self.code_of) + self.definition["usual_accents"]
        if not letters.isascii():  # English folds Æ, but does not write it: the Danish bær is not BAER
            letters += "".join([*self.definition["folds"], *self.definition["list_spellings"]])
        return {char for char in letters + self.case.lower(letters) if not char.isascii()}

    def is_foreign(self, char: str) -> bool:
        """Whether it is a letter or an accent that the language does not write, as ä is with English tiles."""
        if char.isascii() or char in self.own_letters or char in _LIGATURES:
            return False
        return unicodedata.category(char)[0] in "LM" and self.case.capitals(char) not in self.own_letters

    def strict(self) -> "TileSet":
        """A copy that folds no foreign accent. An edit uses it, so that häst does not pass for the English HAST."""
        return TileSet(self.definition, is_strict=True)

    def plays_like(self, other: "TileSet") -> bool:
        """Whether both have the same tiles, counts and scores. Their names, vowels and spelling rules may differ."""
        facts = attrgetter("code_of", "counts", "points", "blanks", "bingo_bonus")
        return facts(self) == facts(other)

    def read_blank(self, shown: str) -> tuple[str, bool]:
        """The letters of one tile on a board, and whether it is a blank: "[ch]" gives ("ch", True)."""
        letters = shown[1:-1] if len(shown) > 2 and shown.startswith("[") else shown
        if len(letters) > 1 and letters.startswith(BLANK):
            return letters[1:], True
        # Greenlandic ĸ is a small letter with no capital, so it is the tile itself.
        return letters, letters.islower() and letters not in self.code_of

    def written(self, codes: str) -> str:
        """As a word is written: CHOCHO."""
        return codes if self.codes_are_faces else codes.translate(self._faces)

    def shown(self, codes: str) -> str:
        """As tiles are shown: [CH]O[CH]O."""
        return codes if self.codes_are_faces else codes.translate(self._bracketed_faces)

    def score(self, codes: str) -> int:
        return sum(map(self.points.__getitem__, codes))

    def mask(self, codes: Iterable[str]) -> int:
        return sum(map(self.bits.__getitem__, set(codes)))

    def consonants(self, codes: Iterable[str]) -> int:
        return self.mask(codes) & self.consonant_mask

    def tally(self, codes: str) -> tuple[int, int, int]:
        """Three masks, of the tiles that a word has at least once, twice and three times."""
        bits = self.bits
        once = twice = thrice = 0
        for code in codes:
            bit = bits[code]
            if not once & bit:
                once += bit
            elif not twice & bit:
                twice += bit
            else:
                thrice |= bit
        return once, twice, thrice


def signature_of(codes: Iterable[str]) -> str:
    return "".join(sorted(codes))
