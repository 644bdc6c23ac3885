"""A player's question about a position, answered from one revision of a lexicon."""

from types import SimpleNamespace
from typing import NamedTuple

from wordindex._board.move import Move, Situation
from wordindex._board.position import Position, square_name
from wordindex._board.situations import RecordSource, read_situation, read_text
from wordindex._board.unseen import unseen_tiles
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.lookups import known_words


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
    from wordindex._moves.finder import find_moves, find_strongest

    text, by_equity = text_of(position, handle), options.sort == "equity"

    def query(lexicon: Snapshot) -> Analysis:
        situation = read_situation(lexicon.notation, text, rack, options.game, options.layout, options.turn)
        situation = with_equity(lexicon, situation, is_required=by_equity)
        moves = (find_strongest if by_equity else find_moves)(lexicon, situation, options.limit, options.weight)
        return Analysis(situation, moves, unknown_words(lexicon, situation.position) if checks_board else [])

    return handle.run(query)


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
    known = known_words(lexicon.database, lexicon.id, [each.word for each in placed])
    unknown = (each for each in placed if each.word not in known)
    return [f"{square_name(*each.start)} {lexicon.tiles.written(each.word)}" for each in unknown]
