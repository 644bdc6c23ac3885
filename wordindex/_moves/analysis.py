"""A player's question about a position, answered from one revision of a lexicon."""

import re
from types import SimpleNamespace
from typing import NamedTuple

from wordindex._board import rules
from wordindex._board.game import Square
from wordindex._board.move import JudgedMove, Move, Situation
from wordindex._board.plays import read_proposal
from wordindex._board.position import SQUARE_NAME, Placement, Position, square_name, start_named
from wordindex._board.situations import RecordSource, checked_rack, read_situation, read_text
from wordindex._board.unseen import unseen_tiles
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.lookups import words_among
from wordindex._text import quoted


class Analysis(NamedTuple):
    situation: Situation
    moves: list[Move]
    unknown_words: list[str]  # on the board but not in the lexicon, each with its square: "8H CTA"


def analyse(
    handle: Handle, position: RecordSource, rack: str | None, options: SimpleNamespace, checks_board: bool = False
) -> Analysis:
    """For `MoveOptions`. Finding `unknown_words` costs one more statement, so only `checks_board` fills them in."""
    # These load NumPy, which the rest of this module does not need.
    from wordindex._moves.equity import with_equity
    from wordindex._moves.finder import find_moves, find_strongest, spans_of

    text, by_equity = text_of(position, handle), options.sort == "equity"

    def query(lexicon: Snapshot) -> Analysis:
        situation = read_situation(lexicon.notation, text, rack, options.game, options.layout, options.turn)
        situation = with_equity(lexicon, situation, is_required=by_equity)
        spans = spans_of(lexicon, situation, _square_named(options.through, situation))
        moves = (find_strongest if by_equity else find_moves)(lexicon, situation, options.limit, options.weight, spans)
        return Analysis(situation, moves, unknown_words(lexicon, situation.position) if checks_board else [])

    return handle.run(query)


def _square_named(name: str | None, situation: Situation) -> Square | None:
    if name is None:
        return None
    if not isinstance(name, str) or not re.fullmatch(SQUARE_NAME, name.strip()):
        raise InputError(f"a square is a column and a row, as H8, and not {quoted(name)}", option="through")
    square = start_named(name.strip())[:2]
    if not situation.position.is_on_board(square):
        raise InputError(f"the square {quoted(name)} is off the {situation.game.name} board", option="through")
    return square


def score_move(handle: Handle, position: RecordSource, move: str, rack: str | None, options: SimpleNamespace) -> Move:
    """For `PositionOptions`. With no rack, here or in the position, no tile is checked and NumPy is not loaded."""
    text, given = text_of(position, handle), None if rack == "" else rack

    def query(lexicon: Snapshot) -> Move:
        notation = lexicon.notation
        situation = read_situation(
            notation, text, given, options.game, options.layout, options.turn, needs_rack=given is not None
        )
        held = checked_rack(notation, situation.rack)
        placement = read_proposal(notation, situation.game, situation.position, held, move)
        if held:
            from wordindex._moves.equity import with_equity

            situation = with_equity(lexicon, situation)
        return judged(lexicon, situation, placement)

    return handle.run(query)


def judged(lexicon: Snapshot, situation: Situation, placement: Placement) -> Move:
    """A player's play, with its score and its invalid words."""
    made = list(dict.fromkeys(each.word for each in rules.words_made(situation.position, placement)))
    known = words_among(lexicon.database, lexicon.id, made)
    return JudgedMove(situation, placement, [lexicon.tiles.written(word) for word in made if word not in known])


def count_unseen(
    handle: Handle, position: RecordSource, rack: str | None, options: SimpleNamespace
) -> tuple[Situation, dict[str, int]]:
    """For `PositionOptions`. The count of each tile that is neither on the board nor on the rack, if there is one."""
    text, needs_rack = text_of(position, handle), rack not in (None, "")

    def query(lexicon: Snapshot) -> tuple[Situation, dict[str, int]]:
        situation = read_situation(
            lexicon.notation, text, rack, options.game, options.layout, options.turn, needs_rack=needs_rack
        )
        unseen = unseen_tiles(situation)
        if unseen is None:
            raise InputError(f"the bag of {situation.game.name} is not known, so its unseen tiles cannot be counted")
        return situation, {lexicon.tiles.written(tile): count for tile, count in unseen.items()}

    return handle.run(query)


def text_of(source: RecordSource, handle: Handle) -> str:
    """Read a position or a record. Call it outside the query: a query may run twice, but a stream reads only once."""
    # Only a file needs the lexicon's code pages, and looking them up costs a statement.
    return read_text(source) if isinstance(source, str) else read_text(source, handle.latest().tiles.encodings)


def unknown_words(lexicon: Snapshot, position: Position) -> list[str]:
    placed = list(position.words())
    known = words_among(lexicon.database, lexicon.id, [each.word for each in placed])
    unknown = (each for each in placed if each.word not in known)
    return [f"{square_name(*each.start)} {lexicon.tiles.written(each.word)}" for each in unknown]
