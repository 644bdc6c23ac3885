"""Racks, letters and patterns as users type them.

Each is read into a list of squares. A square is a tile's code, ? for any one tile (ANY), * for any run of tiles (RUN),
or a class of tiles. So "q[ae]?*" is ["Q", "[AE]", "?", "*"], which joined together is a pattern for SQL's GLOB.
A class is typed as a list such as [AE], with ranges such as [A-E], or as @ for the vowels and # for the consonants.
"""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NoReturn

from wordindex._errors import InputError, about
from wordindex._text import listed, quoted
from wordindex._tiles.speller import NO_TILE, CharacterTable, Speller
from wordindex._tiles.tile_set import BLANK, TileSet

ANY = BLANK
RUN = "*"
MAX_RACK_TILES = 64
MAX_TEXT_LENGTH = 1000
BETWEEN_RACKS = "\n"
_BLANK_SIGNS = "?_."
_CLOSERS = {"[": "]", "(": ")"}
_VOWEL, _CONSONANT = "@", "#"


def between_runs(squares: Iterable[str]) -> list[list[str]]:
    """A pattern's squares, cut at each run: RE*A?E* gives RE, A?E and an empty piece."""
    pieces: list[list[str]] = [[]]
    for square in squares:
        if square == RUN:
            pieces.append([])
        else:
            pieces[-1].append(square)
    return pieces


def is_tile(square: str) -> bool:
    return square.isalpha()


def tiles_admitted(square: str, tiles: TileSet) -> str:
    return tiles.codes if square in (ANY, RUN) else square.strip("[]")


class Notation:
    """Reads what users type, in one tile set."""

    def __init__(self, tiles: TileSet) -> None:
        self.tiles = tiles
        self.speller = Speller(tiles)
        # Longer tiles that need no brackets in a rack. Catalan has no Q tile, so QU can only be the one tile.
        self.indivisible_faces = [face for face in self.speller.long_faces if not set(face) <= tiles.code_of.keys()]
        self._simple_rack = CharacterTable(self._simple_rack_tiles)
        self._simple_racks = CharacterTable(self._simple_rack_tiles)
        self._simple_racks[ord(BETWEEN_RACKS)] = BETWEEN_RACKS

    def rack(self, text: str) -> str:
        """The rack's codes and blanks, in the order in which they were typed."""
        if isinstance(text, str) and len(text) <= MAX_TEXT_LENGTH:
            codes = text.translate(self._simple_rack)
            if NO_TILE not in codes and 0 < len(codes) <= MAX_RACK_TILES:
                return codes
        with about("rack"):
            codes = "".join(_Reader(self, text, "the rack", is_rack=True).squares())
        if len(codes) > MAX_RACK_TILES:
            raise InputError(
                f"the rack {quoted(text)} has {len(codes)} tiles; the limit is {MAX_RACK_TILES}", option="rack"
            )
        return codes

    def racks(self, texts: list[str]) -> str:
        """What `rack` gives for each, or NO_TILE for a bad one, joined. An empty or long rack is left to the caller."""
        with suppress(TypeError):  # one is no text
            joined = BETWEEN_RACKS.join(texts)
            if joined.count(BETWEEN_RACKS) < len(texts) and max(map(len, texts)) <= MAX_TEXT_LENGTH:
                codes = joined.translate(self._simple_racks)
                if NO_TILE not in codes:
                    return codes
        return BETWEEN_RACKS.join(map(self._rack_or_no_tile, texts))

    def _rack_or_no_tile(self, text: str) -> str:
        try:
            return self.rack(text)
        except InputError:
            return NO_TILE

    def letters(self, text: str, what: str) -> list[str]:
        """Squares whose order does not matter. As in a rack, CH is a C and an H."""
        return _Reader(self, text, what).squares()

    def pattern(self, text: str, what: str) -> list[str]:
        """Squares in order. As in a word, CH is one tile if the tile set has that tile."""
        return _Reader(self, text, what, ordered=True).squares()

    def codes_of(self, word: str) -> str:
        """The reverse of `TileSet.written`."""
        return word if self.tiles.codes_are_faces else self.speller.spell_all([word])[0]

    def _simple_rack_tiles(self, char: str) -> str:
        """The codes for one character of a rack. NO_TILE, as for a bracket, hands the whole rack to `_Reader`."""
        if char in _BLANK_SIGNS:
            return BLANK
        if _is_ignored(char):
            return ""
        if unicodedata.combining(char):
            return NO_TILE
        codes = (self.tiles.code_of.get(letter, NO_TILE) for letter in self.fold(char))
        return "".join(code if self.tiles.counts.get(code) else NO_TILE for code in codes)

    def fold(self, char: str) -> str:
        """One typed character in the tile set's own capitals: with English tiles, ö is O and æ is AE."""
        return "".join(map(self.speller.fold, self.tiles.case.capitals(char)))

    def folds_in(self, text: str) -> dict[str, str]:
        """The letters of a text that are read as other letters: with English tiles, "smör" gives {"Ö": "O"}."""
        folds = {}
        for char in dict.fromkeys(unicodedata.normalize("NFC", text)):
            capital, folded = self.tiles.case.capitals(char), self.fold(char)
            typed = capital if len(capital) == 1 or capital in self.tiles.code_of else char  # ß has no one capital
            if folded != typed and self.speller.letters.issuperset(folded):
                folds[typed] = folded
        return folds


def _is_ignored(char: str) -> bool:
    return char == "," or char.isspace()


class _Reader:
    """Reads one text into squares. It remembers where each letter was typed, to name the position of a fault."""

    def __init__(self, notation: Notation, text: str, what: str, ordered: bool = False, is_rack: bool = False) -> None:
        if not isinstance(text, str):
            raise InputError(f"{what} must be text, not {quoted(text)}")
        if len(text) > MAX_TEXT_LENGTH:
            raise InputError(f"{what} has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}")
        self._notation, self._tiles, self._what, self._is_rack = notation, notation.tiles, what, is_rack
        self._bare_faces = notation.speller.long_faces if ordered else notation.indivisible_faces
        self._typed = unicodedata.normalize("NFC", text)
        folded = [notation.fold(char) for char in self._typed]
        self._text = "".join(folded)
        self._origins = [place for place, letters in enumerate(folded) for _ in letters]
        self._at = 0

    def squares(self) -> list[str]:
        squares: list[str] = []
        while self._at < len(self._text):
            square = self._square()
            if square and not (square == RUN and squares[-1:] == [RUN]):
                squares.append(square)
        if not squares:
            raise InputError(f"{self._what} is empty")
        return squares

    def _square(self) -> str:
        start, char = self._at, self._text[self._at]
        if code := self._tile(self._bare_faces):
            if self._is_rack and not self._tiles.counts[code]:
                self._fail(start, f"is not in the {self._tiles.name} bag; only a blank (?) can play it")
            return code
        if char in _CLOSERS and not self._is_rack:
            return self._class()
        if char in (_VOWEL, _CONSONANT) and not self._is_rack:
            return f"[{self._vowels_or_consonants()}]"
        self._at += 1
        if char in _BLANK_SIGNS:
            return ANY
        if char == RUN and not self._is_rack:
            return RUN
        if _is_ignored(char):
            return ""
        return self._fail_as_no_tile(start)

    def _tile(self, bare_faces: list[str]) -> str:
        """Take the tile that starts here, if one does."""
        if self._text[self._at] == "[" and (end := self._text.find("]", self._at)) > 0:
            face = self._face_in_brackets(self._text[self._at + 1 : end])
            if face and (len(face) > 1 or self._is_rack):
                self._at = end + 1
                return self._tiles.code_of[face]
        for face in (*bare_faces, self._text[self._at]):
            if self._text.startswith(face, self._at) and face in self._tiles.code_of:
                self._at += len(face)
                return self._tiles.code_of[face]
        return ""

    def _face_in_brackets(self, inside: str) -> str:
        face = self._notation.speller.other_spellings.get(inside, inside)
        return face if face in self._tiles.code_of else ""

    def _class(self) -> str:
        start, closer = self._at, _CLOSERS[self._text[self._at]]
        negated = self._text.startswith("^", start + 1)
        self._at += 1 + negated
        members = set()
        end = self._text.find(closer, self._at)
        if negated and end > 0 and (face := self._face_in_brackets(self._text[self._at : end])):
            members.add(self._tiles.code_of[face])
            self._at = end
        while not self._text.startswith(closer, self._at):
            if self._at == len(self._text):
                self._fail(start, f'is never closed by "{closer}"')
            if _is_ignored(self._text[self._at]):
                self._at += 1
            elif code := self._tile(self._notation.indivisible_faces):
                members.update(self._range_from(code))
            elif self._text[self._at] in (_VOWEL, _CONSONANT):
                members.update(self._vowels_or_consonants())
            else:
                self._fail(self._at, f'cannot stand in a class, which lists tiles and ends with "{closer}"')
        self._at += 1
        admitted = "".join(code for code in self._tiles.codes if (code in members) != negated)
        if not members or not admitted:
            self._fail(start, "starts a class with no tile in it")
        return f"[{admitted}]"

    def _range_from(self, first: str) -> str:
        """The tiles from this one to the one after the hyphen, as in A-E. With no hyphen, this tile alone."""
        hyphen, codes = self._at, self._tiles.codes
        if not self._text.startswith("-", hyphen):
            return first
        self._at += 1
        last = self._tile(self._notation.indivisible_faces) if self._at < len(self._text) else ""
        if not last:
            self._fail(hyphen, "needs a tile after it, as in [A-E]")
        if last < first:
            self._fail(hyphen, f"makes a range that runs backwards in the {self._tiles.name} alphabet")
        return codes[codes.index(first) : codes.index(last) + 1]

    def _vowels_or_consonants(self) -> str:
        """Take the @ or the # that is here."""
        wants_vowels = self._text[self._at] == _VOWEL
        codes = "".join(code for code in self._tiles.codes if (code in self._tiles.vowels) == wants_vowels)
        if not codes:
            kind = "vowel" if wants_vowels else "consonant"
            self._fail(self._at, f"stands for a {kind}, and the {self._tiles.name} set has none")
        self._at += 1
        return codes

    def _fail_as_no_tile(self, at: int) -> NoReturn:
        char = self._text[at]
        if char in _CLOSERS.values() and not self._is_rack:
            self._fail(at, "closes nothing")
        if char == "[":
            self._fail(at, f"does not enclose one of the {self._tiles.name} tiles")
        longer = [face for face in self._notation.indivisible_faces if char in face]
        hint = f" ({listed(longer)} is)" if longer else "; a blank is ?, _ or ." if not char.isalpha() else ""
        self._fail(at, f"is not a tile in the {self._tiles.name} set{hint}")

    def _fail(self, at: int, fault: str) -> NoReturn:
        origin = self._origins[at]
        char = self._typed[origin]
        name = " (apostrophe)" if char in "'’" else ""
        raise InputError(f"{quoted(char)}{name} at position {origin + 1} of {self._what} {quoted(self._typed)} {fault}")
