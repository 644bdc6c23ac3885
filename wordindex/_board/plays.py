"""A play as GCG writes it, such as 8H Ca.S, and whether it may be laid on a position. Its words are not judged here."""

import re
import unicodedata

from wordindex._board import rules
from wordindex._board.game import RACK_TILES, Game, Square
from wordindex._board.game_files import bundled_design, bundled_names, games_to_try
from wordindex._board.position import SQUARE_NAME, Placement, Position, square_name, start_named
from wordindex._errors import InputError
from wordindex._text import quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import BLANK, TileSet

_THROUGH = "."
_PLAY = re.compile(rf"\s*({SQUARE_NAME})\s+(\S{{1,500}})\s*")


def read_proposal(notation: Notation, game: Game, position: Position, rack: str, move: str) -> Placement:
    """The play that a player proposes. If `rack` is empty, the player may lay any tiles."""
    parts = _PLAY.fullmatch(unicodedata.normalize("NFC", move)) if isinstance(move, str) else None
    if not parts:
        examples = 'in one pair of quotes, as "8H CAT" across or "H8 CAT" down'
        raise InputError(f"the move {quoted(move)} is not a square and a word {examples}")
    square, written = parts[1].upper(), parts[2]
    try:
        placement = read_play(notation, game, position, square, written)
    except InputError as cause:
        raise unplayable(square, written, cause) from None
    laid, tiles = rules.tiles_laid(position, placement), notation.tiles
    missing = lacking(rack, laid) if rack else ""
    if written.islower() and _THROUGH not in written and BLANK not in written and placement.blanks:
        holds_a_letter = any(placement.word[at] in rack for at in placement.blanks)
        if not rack or missing or holds_a_letter:
            raise InputError(
                f"the move {quoted(move)} is unclear, as lower case means a blank: write tiles in capitals,"
                " or if they are all blanks, write each as [?A]"
            )
    if missing:
        hint = "; a letter in lower case is a blank" if BLANK in missing or BLANK in rules.leave(rack, laid) else ""
        raise unplayable(square, written, f"the rack {quoted(tiles.shown(rack))} lacks {tiles.shown(missing)}{hint}")
    return placement


def unplayable(square: str, written: str, cause: str | InputError) -> InputError:
    return InputError(f"{quoted(written)} at {square} cannot be played: ", cause)


def read_play(notation: Notation, game: Game, position: Position, square: str, written: str) -> Placement:
    """The whole word, even if the tiles at its ends are not written. An illegal play raises its cause."""
    tiles, faces = notation.tiles, split_faces(written.replace("(", "").replace(")", ""), notation.speller.long_faces)
    row, column, is_down = start_named(square)
    squares = Placement(row, column, is_down, _THROUGH * len(faces)).squares()
    if not all(map(position.is_on_board, squares[:1] + squares[-1:])):
        raise InputError(f"it is off the {game.name} board", _other_games(position, squares))
    word = "".join([_tile_at(tiles, position, at, face) for at, face in zip(squares, faces, strict=True)])
    stated = Placement(row, column, is_down, word)
    new = rules.new_squares(position, stated)
    if not 0 < len(new) <= RACK_TILES:
        raise InputError(f"it lays {len(new)} tiles, and a play lays 1 to {RACK_TILES}")
    after = position.after(stated)
    whole = after.word_through(new[0], is_down)
    if len(whole.word) == 1:
        whole = after.word_through(new[0], not is_down)
    if position.is_empty():
        if game.centre not in new:
            centre = square_name(*game.centre, is_down)
            raise InputError(f"the first play must cover the centre, {centre}", _other_games(position, squares))
    elif len(whole.word) == len(new) and not rules.cross_words(position, whole):
        raise InputError("it touches no tile on the board")
    if len(whole.word) == 1:
        raise InputError("a word has 2 tiles or more")
    blanks = {at for at, face in zip(squares, faces, strict=True) if at in new and tiles.read_blank(face)[1]}
    if not blanks:
        return whole
    return whole._replace(blanks=tuple(at for at, each in enumerate(whole.squares()) if each in blanks))


def _tile_at(tiles: TileSet, position: Position, square: Square, face: str) -> str:
    there = position.tile(square)
    if face == _THROUGH:
        if there is None:
            raise InputError(f"it plays through {square_name(*square, True)}, which is empty")
        return there
    code = tiles.code_of.get(face) or code_of(tiles, tiles.read_blank(face)[0])
    if there not in (None, code):
        raise InputError(f"it puts {face} on {square_name(*square, True)}, which holds {position.shown(square, tiles)}")
    return code


def _other_games(position: Position, squares: list[Square]) -> str:
    """Advice for a play that would fit on a board of another size."""

    def fits(rows: int, columns: int) -> bool:
        is_on_board = all(0 <= row < rows and 0 <= column < columns for row, column in squares)
        return is_on_board and ((rows // 2, columns // 2) in squares or not position.is_empty())

    return games_to_try([name for name in bundled_names() if fits(*bundled_design(name).size)])


def split_faces(written: str, bare_faces: list[str]) -> list[str]:
    """Split text into tiles. A longer tile is in brackets, or is one of `bare_faces` in upper or lower case."""
    longer = [re.escape(form) for face in bare_faces for form in (face, face.lower())]
    return re.findall("|".join([r"\[[^\[\]]+\]", *longer, r"\S"]), written)


def code_of(tiles: TileSet, face: str) -> str:
    """The code of a tile. No accent is folded, as an Ę in a record means that the game had other tiles."""
    capitals = tiles.case.capitals(face.strip("[]"))
    if code := tiles.code_of.get(tiles.definition["list_spellings"].get(capitals, capitals)):
        return code
    raise InputError(f"{quoted(face)} is not a tile in the lexicon's {tiles.name} set")


def lacking(rack: str, laid: str) -> str:
    """The tiles of `laid` that the rack does not have."""
    for tile in rack:
        laid = laid.replace(tile, "", 1)
    return laid
