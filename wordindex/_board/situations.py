"""From what a player gives, in any of the formats, to a game, a position and a rack."""

import unicodedata
from dataclasses import replace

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
    chosen, held, typed = choose_game(notation.tiles, game, layout), "", ""
    lines = [
        (number, line)
        for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    if gcg.is_gcg(text):
        record = read_record(text)
        chosen = choose_game(notation.tiles, gcg.game_of(record, notation.tiles, game), layout)
        position, held = gcg.position_in(record, notation, chosen, turn)
    elif turn is not None:
        raise InputError("a turn can be chosen only in a GCG record, and this position is not one")
    elif not lines:
        raise InputError(f'the position has no text; a board with no tiles is "{EMPTY_BOARD}"')
    elif cgp.is_cgp(lines[0][1]):
        if len(lines) > 1:
            raise InputError(f"line {lines[1][0]} follows a line of CGP; give one position, on one line")
        position, written, bonus, board = cgp.read_cgp(lines[0][1].strip(), notation, chosen)
        held = cgp.rack_codes(written, notation) if written and rack is None else ""
        typed = board + (written if held else "")
        if bonus is not None and game is None:
            chosen = replace(chosen, bingo_bonus=bonus)
    elif len(lines) > 1:
        position, typed = read_grid(lines, notation, chosen)
    elif lines[0][1].strip().lower() == EMPTY_BOARD:
        position = Position.empty(chosen)
    else:
        raise InputError(f'the position {quoted(text.strip())} is not "{EMPTY_BOARD}", CGP, a grid or a GCG record')
    codes = _checked_rack(notation, rack, held) if needs_rack else held
    return Situation(chosen, notation.tiles, position, codes, typed + (rack or ""))


def as_cgp(situation: Situation, game: GameChoice) -> str:
    """The board as CGP. If the bingo bonus is not the game's own, a `bb` operation follows to keep it."""
    board, bonus = situation.position.as_cgp(situation.tiles), situation.game.bingo_bonus
    return board if bonus == choose_game(situation.tiles, game).bingo_bonus else f"{board} / 0/0 0 bb {bonus};"


def _checked_rack(notation: Notation, given: str | None, held: str) -> str:
    codes = held if given is None else notation.rack(given)
    if not codes:
        raise InputError("there is no rack: the position has none for the player to move, so give one")
    if len(codes) > RACK_TILES:
        shown = quoted(notation.tiles.shown(codes))
        hint = "; a longer tile goes in brackets" if notation.speller.long_faces else ""
        raise InputError(f"the rack {shown} has {len(codes)} tiles, but a rack holds {RACK_TILES}{hint}")
    return codes
