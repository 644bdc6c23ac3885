"""A player's question about a position, answered from one revision of a lexicon."""

from typing import Literal, NamedTuple, get_args

from wordindex._board.game_files import GameChoice
from wordindex._board.move import Move, Situation
from wordindex._board.position import Position, square_name
from wordindex._board.situations import RecordSource, read_situation, read_text
from wordindex._board.unseen import unseen_tiles
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._ranges import WeightRange, parse_count
from wordindex._storage.lookups import known_words
from wordindex._text import quoted

MoveOrder = Literal["score", "equity"]


class Analysis(NamedTuple):
    situation: Situation
    moves: list[Move]
    unknown_words: list[str]  # on the board but not in the lexicon, each with its square: "8H CTA"


def analyse(
    handle: Handle,
    position: RecordSource,
    rack: str | None,
    game: GameChoice,
    layout: str | None,
    turn: int | None,
    limit: int | None,
    weight: WeightRange | None,
    sort: MoveOrder,
    checks_board: bool = False,
) -> Analysis:
    """`unknown_words` costs one more statement, so it stays empty unless `checks_board` asks for it."""
    # These load NumPy, which the rest of this module does not need.
    from wordindex._moves.equity import with_equity
    from wordindex._moves.finder import find_moves, find_strongest

    if sort not in get_args(MoveOrder):
        raise InputError(f"sort must be score or equity, not {quoted(sort)}")
    most = parse_count(limit, "limit")
    text = text_of(position, handle)

    def query(lexicon: Snapshot) -> Analysis:
        situation = read_situation(lexicon.notation, text, rack, game, layout, turn)
        situation = with_equity(lexicon, situation, is_required=sort == "equity")
        moves = (find_strongest if sort == "equity" else find_moves)(lexicon, situation, most, weight)
        return Analysis(situation, moves, unknown_words(lexicon, situation.position) if checks_board else [])

    return handle.run(query)


def count_unseen(
    handle: Handle, position: RecordSource, rack: str | None, game: GameChoice, layout: str | None, turn: int | None
) -> tuple[Situation, dict[str, int]]:
    """The unseen tiles by their faces. If there is no rack, only the board is taken from the bag."""
    text = text_of(position, handle)

    def query(lexicon: Snapshot) -> tuple[Situation, dict[str, int]]:
        situation = read_situation(lexicon.notation, text, rack, game, layout, turn, needs_rack=rack not in (None, ""))
        unseen = unseen_tiles(situation)
        if unseen is None:
            raise InputError(f"the bag of {situation.game.name} is not known, so its unseen tiles cannot be counted")
        return situation, {lexicon.tiles.written(tile): count for tile, count in unseen.items()}

    return handle.run(query)


def text_of(source: RecordSource, handle: Handle) -> str:
    """Read a position or a record. Call it before a query, which may run twice, as a stream can be read only once."""
    # Only a file needs the lexicon's code pages, and looking them up costs a statement.
    return read_text(source) if isinstance(source, str) else read_text(source, handle.latest().tiles.encodings)


def unknown_words(lexicon: Snapshot, position: Position) -> list[str]:
    placed = list(position.words())
    known = known_words(lexicon.database, lexicon.id, [each.word for each in placed])
    unknown = (each for each in placed if each.word not in known)
    return [f"{square_name(*each.start)} {lexicon.tiles.written(each.word)}" for each in unknown]
