"""CodinGame's Scrabble puzzle: a count, that many words, and a rack."""

import io
import tempfile
from pathlib import Path
from typing import NamedTuple

from wordindex._api.index import connect
from wordindex._errors import InputError
from wordindex._files.archives import FileSource
from wordindex._files.spool import no_room
from wordindex._files.text_file import Line, TextFile, open_text
from wordindex._lists.entries import cleaned
from wordindex._text import counted, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_files import load_tile_set
from wordindex._tiles.tile_set import BLANK

_MAX_PUZZLE_BYTES = 32 * 2**20  # the words are held in memory, to give the answer as it was spelled


class Solution(NamedTuple):
    word: str | None  # as the input spells it
    rack: str  # as typed
    notation: Notation


def solve_puzzle(source: FileSource) -> Solution:
    """Finds the best word with a throwaway database."""
    notation = Notation(load_tile_set("english"))
    with open_text(source, max_bytes=_MAX_PUZZLE_BYTES) as file:
        words, (rack_line, rack) = _read(file)
    try:
        held = notation.rack(rack)
    except InputError as fault:
        raise file.fault(rack_line, str(fault)) from None
    if not words:
        return Solution(None, rack, notation)
    spellings: dict[str, str] = {}
    for word, codes in zip(words, notation.speller.spell_all(words), strict=True):
        if codes.isalpha():
            spellings.setdefault(codes, word)
    if not spellings:
        raise file.fault(2, f"the list has no usable word: the tiles cannot spell {quoted(words[0])} or any other")
    # Importing is the slow part, so words that are too long, or have a letter that no tile can give, are left out.
    usable = set(notation.tiles.codes if BLANK in held else held)
    spellings = {codes: word for codes, word in spellings.items() if len(codes) <= len(held) and usable >= set(codes)}
    if not spellings:
        return Solution(None, rack, notation)
    try:
        scratch = tempfile.TemporaryDirectory()
    except OSError as error:
        raise no_room(error) from None
    with scratch as folder, connect(Path(folder) / "puzzle.db") as index:
        index.import_lexicon(
            io.BytesIO("\n".join(spellings).encode()), "puzzle", "english", format="plain", header=False
        )
        play = index.lexicon("puzzle").best(rack)
    return Solution(None if play is None else spellings[play.word], rack, notation)


def _read(file: TextFile) -> tuple[list[str], Line]:
    lines = [(number, text.strip()) for number, text in file.lines() if text.strip()]
    if not lines:
        raise file.fault(1, "expected the number of words, but the input is empty")
    (count_line, count), *rest = lines
    if not count.isdecimal() or len(count) > 9:
        raise file.fault(count_line, f"expected the number of words, not {quoted(count)}")
    if len(rest) != int(count) + 1:
        raise file.fault(
            count_line,
            f"the count is {int(count)}, so {counted(int(count), 'word')} and a rack must follow, "
            f"but there {'is' if len(rest) == 1 else 'are'} {counted(len(rest), 'line')} up to line {lines[-1][0]}",
        )
    return [cleaned(word) for _, word in rest[:-1]], rest[-1]
