"""A word's rows in `words` and `letter_counts`: made word by word, or from the arrays of a long list."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sqlalchemy import Table

from wordindex._storage.details import Details
from wordindex._storage.schema import letter_counts, words
from wordindex._tiles.tile_set import TileSet, signature_of

if TYPE_CHECKING:
    from wordindex._storage.word_arrays import WordArrays


def rows_of_faces(lexicon_id: int, tiles: TileSet) -> list[tuple[int, str, str, str]]:
    return [(lexicon_id, code, face, tiles.shown(code)) for code, face in tiles.face_of.items() if code != face]


def rows_of_words(
    lexicon_id: int, tiles: TileSet, placed: list[tuple[int, str, Details]]
) -> dict[Table, list[tuple[Any, ...]]]:
    """From each word's position, codes and details. In the order of the keys, which stores quickest."""
    word_rows, count_rows = [], []
    for position, word, details in placed:
        signature, (once, twice, thrice, points) = signature_of(word), tiles.tally(word)
        consonants = once & tiles.consonant_mask
        word_rows.append((lexicon_id, len(word), word, position, signature, consonants, points, *details))
        count_rows.append((lexicon_id, consonants, len(word), signature, position, once, twice, thrice, points, word))
    return {words: sorted(word_rows), letter_counts: sorted(count_rows)}


def rows_of_arrays(lexicon_id: int, tiles: TileSet, arrays: "WordArrays") -> dict[Table, Iterator[tuple[Any, ...]]]:
    """`rows_of_words` without the details."""
    word, signature, length, position = arrays.words, arrays.signatures, arrays.lengths, arrays.positions
    once, twice, thrice = (arrays.masks(tiles.bits, times) for times in (1, 2, 3))
    consonants, points = once & tiles.consonant_mask, arrays.points
    by_signature = arrays.order(signature)
    by_consonants = by_signature[consonants[by_signature].argsort(kind="stable")]
    return {
        words: arrays.rows(lexicon_id, arrays.order(word), length, word, position, signature, consonants, points),
        letter_counts: arrays.rows(
            lexicon_id, by_consonants, consonants, length, signature, position, once, twice, thrice, points, word
        ),
    }
