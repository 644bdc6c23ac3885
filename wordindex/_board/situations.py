"""From what a player gives, as text or a file in any of the formats, to a game, a position and a rack."""

import os
import re
import unicodedata
from collections.abc import Sequence
from typing import IO

from wordindex._board import cgp, gcg
from wordindex._board.game import RACK_TILES
from wordindex._board.game_files import GameChoice, choose_game
from wordindex._board.gcg_events import read_record
from wordindex._board.grid import read_grid
from wordindex._board.move import Situation
from wordindex._board.position import Position
from wordindex._errors import InputError
from wordindex._text import quoted
from wordindex._tiles.notation import Notation

MAX_RECORD_BYTES = 2**20
_MOST_NOTES_IN_ERROR = 3

RecordSource = str | os.PathLike[str] | IO[bytes]


def read_text(source: RecordSource, code_pages: Sequence[str] = ("cp1252",)) -> str:
    """A `str` is the text itself. `code_pages` are tried for a file that is not Unicode. Lines end in "\\n"."""
    if isinstance(source, str):
        if len(source) > MAX_RECORD_BYTES:
            raise InputError(f"the text has {len(source):,} characters; the limit is {MAX_RECORD_BYTES:,}")
        return re.sub(r"\r\n?", "\n", source.replace("\ufeff", ""))
    if not isinstance(source, os.PathLike) and not hasattr(source, "read"):
        raise InputError(f"expected text, a path or a binary file, not {quoted(source)}")
    from wordindex._files.text_file import open_text  # slow to load, with its archive formats

    with open_text(source, code_pages=code_pages, max_bytes=MAX_RECORD_BYTES) as file:
        return "".join(file.pieces())


EMPTY_BOARD = "empty"


def read_situation(
    notation: Notation,
    text: str,
    rack: str | None,
    game: GameChoice,
    layout: str | None,
    turn: int | None,
    needs_rack: bool = True,
) -> Situation:
    chosen = choose_game(notation.tiles, game, layout)
    held = typed = written = ""
    notes: tuple[str, ...] = ()
    numbered = enumerate(unicodedata.normalize("NFC", text).splitlines(), 1)
    uncommented = [(number, line) for number, line in numbered if not line.lstrip().startswith("#")]
    lines = [(number, line) for number, line in uncommented if line.strip()]
    if gcg.is_gcg(text):
        record = read_record(text)
        chosen, replay = gcg.replayed(record, notation, game, layout)
        position, held = gcg.position_in(record, replay, turn)
        notes = tuple(replay.notes)
    elif turn is not None:
        raise InputError("a turn can be chosen only in a GCG record, and this position is not one")
    elif not lines:
        raise InputError(f'the position has no text; a board with no tiles is "{EMPTY_BOARD}"')
    elif cgp.is_cgp(lines[0][1]):
        if len(lines) > 1:
            raise InputError(f"line {lines[1][0]} follows a line of CGP; give one position, on one line")
        fields = cgp.read_cgp(lines[0][1].strip())
        chosen = fields.game(notation.tiles, game, layout)
        position, typed, written = fields.position(notation, chosen), fields.board, fields.rack
        if fields.layout(notation.tiles, game):
            game = None  # the line's layout is for one game, so the operations must go on naming that
    elif lines[0][1].strip().lower() == EMPTY_BOARD:
        position = Position.empty(chosen)
    elif len(uncommented) > 1 or len(lines[0][1]) >= len("".join(chosen.layout)):
        position, typed, written = read_grid(uncommented, notation, chosen)
    else:
        raise InputError(f'the position {quoted(text.strip())} is not "{EMPTY_BOARD}", CGP, a grid or a GCG record')
    if written and rack is None:
        held, typed = cgp.rack_codes(written, notation), typed + written
    if needs_rack and rack is None and not held:
        why = f". {' '.join(notes[:_MOST_NOTES_IN_ERROR])}" if notes else ""
        raise InputError(f"there is no rack: the position has none for the player to move, so give one{why}")
    codes = checked_rack(notation, held if rack is None else notation.rack(rack)) if needs_rack else held
    # The user's own `game` and `layout` are left out, since whoever gave them keeps them.
    operations = cgp.operations_for(chosen, notation.tiles, game, with_layout=layout is None)
    typed += rack or ""
    return Situation(chosen, notation.tiles, position, codes, typed, operations, notes=notes)


def as_cgp(situation: Situation) -> str:
    """Only the board, unless the position named a game, a bonus, a layout or a rule for exchanges."""
    operations = situation.operations
    return situation.position.as_cgp(situation.tiles) + (operations and f" / 0/0 0{operations}")


def checked_rack(notation: Notation, codes: str) -> str:
    if len(codes) > RACK_TILES:
        shown = quoted(notation.tiles.shown(codes))
        hint = "; a longer tile goes in brackets" if notation.speller.long_faces else ""
        raise InputError(f"the rack {shown} has {len(codes)} tiles, but a rack holds {RACK_TILES}{hint}")
    return codes
