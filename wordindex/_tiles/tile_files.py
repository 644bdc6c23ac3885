"""Tile sets from TOML files: the bundled ones and users' own. docs/tiles.md gives the format."""

import os
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from wordindex._errors import InputError
from wordindex._text import printable, quoted
from wordindex._tiles.tile_set import CODES, LetterCase, TileSet

_DATA = Path(__file__).parent / "data"
_MAX_NUMBER = 1000
_MAX_FACE_LENGTH = 8
_DEFAULTS: dict[str, Any] = {
    "name": "",
    "description": "",
    "blanks": 2,
    "bingo_bonus": 50,
    "vowels": [],
    "fold_accents": False,
    "usual_accents": "",
    "encodings": ["cp1252"],
    "tiles": {},
    "folds": {},
    "list_spellings": {},
    "lower_case": {},
    "capitalized_nouns": False,
}
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


def bundled_names() -> list[str]:
    return sorted(path.stem for path in _DATA.glob("*.toml"))


def load_tile_set(name_or_path: str | os.PathLike[str]) -> TileSet:
    source = str(name_or_path)
    path = _DATA / f"{source.lower()}.toml" if source.lower() in bundled_names() else Path(source)
    file_name = f"tile set {printable(source)}"
    try:
        with path.open("rb") as file:
            if path.parent == _DATA:
                given = tomllib.load(file)
            else:
                from wordindex._files.toml_file import read_toml  # slow to import, and `moves` loads a bundled set

                given = read_toml(file, file_name)
    except (OSError, ValueError):
        choices = ", ".join(bundled_names())
        raise InputError(f"{quoted(source)} is neither a readable file nor one of the tile sets: {choices}") from None
    try:
        return TileSet(check_definition({"name": path.stem} | given))
    except (InputError, ValueError) as fault:
        raise InputError(f"{file_name}: {printable(str(fault))}") from None
    except RecursionError:
        raise InputError(f"{file_name}: the file is nested too deeply") from None


def check_definition(given: dict[str, Any]) -> dict[str, Any]:
    """The definition with its defaults filled in and its letters in capitals."""
    for key, value in given.items():
        if key not in _DEFAULTS:
            raise InputError(f"unknown key {quoted(key)}; the keys are {', '.join(_DEFAULTS)}")
        if type(value) is not type(_DEFAULTS[key]):
            raise InputError(f"{key} must be {_KINDS[type(_DEFAULTS[key])]}")
    definition = _DEFAULTS | given
    if not 0 < len(definition["name"]) <= 64 or not definition["name"].isprintable():
        raise InputError("name must be 1 to 64 printable characters")
    _check_number(definition["blanks"], "blanks")
    _check_number(definition["bingo_bonus"], "bingo_bonus")
    case = _check_case(definition["lower_case"])
    for key in ("lower_case", "capitalized_nouns"):
        if not definition[key]:  # leave out an unused key, or the hashes of stored definitions would change
            del definition[key]
    tiles = definition["tiles"] = _check_tiles(definition["tiles"], case)
    definition["vowels"] = list(dict.fromkeys(case.capitals(str(vowel)) for vowel in definition["vowels"]))
    for vowel in definition["vowels"]:
        if vowel not in tiles:
            raise InputError(f"the vowel {quoted(vowel)} is not in [tiles]")
    for table in ("folds", "list_spellings"):
        definition[table] = _check_spellings(definition[table], table, "".join(tiles), case)
    for letter in definition["folds"]:
        if len(letter) != 1 or letter in tiles or not letter.isalpha():
            raise InputError(f"{quoted(letter)} in [folds] must be a single letter that is not a tile")
    _check_encodings(definition["encodings"])
    return definition


def _check_number(value: object, what: str) -> None:
    if type(value) is not int or not 0 <= value <= _MAX_NUMBER:
        raise InputError(f"{what} must be a whole number from 0 to {_MAX_NUMBER}")


def _check_case(pairs: dict[str, Any]) -> LetterCase:
    for capital, small in pairs.items():
        if not (isinstance(small, str) and len(capital) == len(small) == 1 and capital.isupper() and small.islower()):
            raise InputError(f'{quoted(capital)} in [lower_case] must pair a capital with a small letter, as I = "ı"')
    if len(set(pairs.values())) < len(pairs):
        raise InputError("two capitals in [lower_case] have the same small letter")
    return LetterCase(pairs)


def _check_tiles(given: dict[str, Any], case: LetterCase) -> dict[str, Any]:
    if not 1 <= len(given) <= len(CODES):
        raise InputError(f"[tiles] must list 1 to {len(CODES)} kinds of tile, not {len(given)}")
    tiles = {}
    for written, tile in given.items():
        face = case.capitals(written)
        letters = all(unicodedata.category(char)[0] in "LM" or char in "·'" for char in face)
        if not letters or not 0 < len(face) <= _MAX_FACE_LENGTH:
            raise InputError(f"the tile {quoted(written)} must be 1 to {_MAX_FACE_LENGTH} letters")
        if face in tiles:
            raise InputError(f"the tile {quoted(written)} is listed twice")
        if not isinstance(tile, dict) or tile.keys() != {"count", "points"}:
            raise InputError(f"the tile {quoted(written)} must be written as {{ count = 2, points = 3 }}")
        for key, value in tile.items():
            _check_number(value, f"{key} of the tile {quoted(written)}")
        tiles[face] = tile
    return tiles


def _check_spellings(given: dict[str, Any], table: str, letters: str, case: LetterCase) -> dict[str, str]:
    for written, meaning in given.items():
        if not written or not written.isprintable():
            raise InputError(f"{quoted(written)} in [{table}] must be printable text")
        if not isinstance(meaning, str) or not meaning or set(case.capitals(meaning)) - set(letters):
            raise InputError(f"{quoted(written)} in [{table}] must stand for letters of the tiles")
    return {case.capitals(written): case.capitals(meaning) for written, meaning in given.items()}


def _check_encodings(encodings: list[Any]) -> None:
    for encoding in encodings:
        try:
            b"a".decode(str(encoding), "replace")
        except LookupError:
            raise InputError(f"unknown encoding {quoted(encoding)}") from None
