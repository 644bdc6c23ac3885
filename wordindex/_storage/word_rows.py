"""The rows that store a lexicon's words. Imports, edits and checks all get them here."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Table

from wordindex._storage.blocks import blocks_of_arrays
from wordindex._storage.schema import blocks, letter_counts, signatures, words
from wordindex._storage.signatures import entries_of_arrays
from wordindex._tiles.tile_set import TileSet

Rows = dict[Table, Iterable[tuple[Any, ...]]]


def rows_of_faces(lexicon_id: int, tiles: TileSet) -> list[tuple[int, str, str, str]]:
    return [(lexicon_id, code, face, tiles.shown(code)) for code, face in tiles.face_of.items() if code != face]


def stored_writing(tiles: TileSet, word: str) -> str | None:
    """A word's value in the column `written`."""
    written = tiles.written(word)
    return None if written == word else written


def rows_of_words(
    lexicon_id: int, tiles: TileSet, positions: Sequence[int], spelled: str, by_word: bool = False
) -> Rows:
    """Each table's rows for these words, which `spelled` has in codes with spaces between them.

    The rows are made as they are read, in the order of the table's key, which is the quickest to store. Those of
    `words` stop short of the columns of `Details`, and of `written` too if the tiles' faces are their codes. With
    `by_word`, they come in alphabetical order instead.
    """
    if not positions:
        return dict.fromkeys((words, letter_counts, signatures, blocks), ())
    from wordindex._storage.word_arrays import WordArrays, stable_order  # NumPy is slow to load

    arrays = WordArrays(tiles, positions, spelled)
    word, signature, length, position = arrays.words, arrays.signatures, arrays.lengths, arrays.positions
    once, twice, thrice = (arrays.masks(tiles.bits, times) for times in (1, 2, 3))
    consonants, points = once & tiles.consonant_mask, arrays.points
    by_signature = arrays.order(signature)
    by_consonants = by_signature[stable_order(consonants[by_signature])]
    order = arrays.alphabetical_order() if by_word else arrays.order(word)
    listed = arrays.rows(lexicon_id, order, length, word, position, signature, consonants, points)
    return {
        words: listed if tiles.codes_are_faces else ((*row, stored_writing(tiles, row[2])) for row in listed),
        letter_counts: arrays.rows(
            lexicon_id, by_consonants, consonants, length, signature, position, once, twice, thrice, points, word
        ),
        signatures: entries_of_arrays(lexicon_id, arrays),
        blocks: ((lexicon_id, *block) for block in blocks_of_arrays(tiles, arrays)),
    }


def rows_of_placed(lexicon_id: int, tiles: TileSet, placed: Sequence[tuple[int, str]]) -> Rows:
    """`rows_of_words` for pairs of a position and a word."""
    return rows_of_words(lexicon_id, tiles, [each[0] for each in placed], " ".join(each[1] for each in placed))
