"""What the command line and the server need of a lexicon beyond the public API. None of it is promised to programs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from wordindex._errors import InputError, StorageError
from wordindex._options import checked

if TYPE_CHECKING:
    from wordindex._api.index import Index
    from wordindex._api.lexicon import Lexicon
    from wordindex._board.move import Situation
    from wordindex._board.situations import RecordSource
    from wordindex._history.results import Deal
    from wordindex._moves.analysis import Analysis
    from wordindex._search.word_info import WordInfo
    from wordindex._set.deal_files import DealsSource
    from wordindex._tiles.notation import Notation
    from wordindex._tiles.rack import Play
    from wordindex._times import Moment

_NO_PLAY = {"word": None, "score": 0, "played": None, "leave": None, "bingo": False}


def best_as_dict(rack: str, lexicon: str, play: Play | None) -> dict[str, Any]:
    return {"rack": rack, "lexicon": lexicon, **(_NO_PLAY if play is None else play.as_dict())}


def best_or_faults(lexicon: Lexicon, racks: list[str], **options: Any) -> list[Play | InputError | None]:
    """The best play of each rack, or the error that it raised, so that a stream can go on past a bad rack."""
    bingo = options.pop("bingo", False)
    if all(value is None for value in options.values()):  # a batch takes no other option
        from wordindex._racks.batches import best_of_each

        try:
            return lexicon._handle.run(lambda snapshot: best_of_each(snapshot, racks, bingo, stop_at_fault=False))
        except InputError as fault:  # the lexicon has been deleted
            return [fault] * len(racks)
    answers: list[Play | InputError | None] = []
    for rack in racks:
        try:
            answers.append(lexicon.best(rack, bingo=bingo, **options))
        except InputError as fault:
            answers.append(fault)
    return answers


def board_analysis(lexicon: Lexicon, position: RecordSource, rack: str | None, **options: Any) -> Analysis:
    """What `Lexicon.moves` finds, with the position to draw and the words on it that the lexicon lacks."""
    from wordindex._moves.analysis import analyse
    from wordindex._options.queries import MoveOptions

    return analyse(lexicon._handle, position, rack, checked(MoveOptions, options), checks_board=True)


def unseen_in(
    lexicon: Lexicon, position: RecordSource, rack: str | None, **options: Any
) -> tuple[Situation, dict[str, int]]:
    """What `Lexicon.unseen` counts, with the position that was read."""
    from wordindex._moves.analysis import count_unseen
    from wordindex._options.queries import PositionOptions

    return count_unseen(lexicon._handle, position, rack, checked(PositionOptions, options))


def solve_each(
    index: Index, deals: DealsSource, label: str | None, date: Moment | None, save: bool
) -> Iterator[list[Deal]]:
    """`Index.solve_many` in little memory. Every deal is checked now, and each turn's are yielded once stored."""
    from wordindex._files.spool import spooled_objects
    from wordindex._history.batches import solve_in_turns

    return solve_in_turns(index._database, deals, label, date, save, index._progress, spooled_objects)


def require_database(index: Index) -> None:
    """Raise if the SQLite file is gone. A query may not notice, as an open connection can still read a deleted file."""
    if not index._database.exists():
        raise StorageError(f"{index._database.name} has been deleted or moved")


def last_notation(lexicon: Lexicon) -> Notation:
    """The notation that the lexicon's last query was read in. It runs no statement, so call it after that query."""
    return lexicon._handle.run(lambda snapshot: snapshot.notation, is_own_proof=True)


def verdict_as_dict(lexicon: Lexicon, word: str) -> dict[str, Any]:
    is_valid = lexicon.judge(word)
    return {"word": last_notation(lexicon).tiles.case.upper(word.strip()), "valid": is_valid, "lexicon": lexicon.name}


def verdicts_as_dicts(lexicon: Lexicon, words: list[str]) -> list[dict[str, Any]]:
    verdicts = zip(words, lexicon.judge_many(words), strict=True)
    upper, name = last_notation(lexicon).tiles.case.upper, lexicon.name
    return [{"word": upper(word.strip()), "valid": is_valid, "lexicon": name} for word, is_valid in verdicts]


def info_as_dict(info: WordInfo) -> dict[str, Any]:
    return info.as_dict() | {"anagrams": info.anagrams}


def leave_values(lexicon: Lexicon, leaves: list[str], game: str | None) -> list[tuple[str, float]]:
    """`Lexicon.leave_value` for several leaves, each with its tiles in order."""
    from wordindex._leaves.values import valued_leaves

    return lexicon._handle.run(valued_leaves, leaves, game)


def learn_leaves(lexicon: Lexicon, game: str | None, positions: int | None, seed: str | None) -> dict[str, Any]:
    """`Lexicon.learn_leaves`, with a summary."""
    from wordindex._learning.learn import learn

    return learn(lexicon._handle, game, positions, seed)
