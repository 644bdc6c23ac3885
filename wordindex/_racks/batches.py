"""The best play of each of many racks."""

from collections.abc import Iterable
from typing import cast

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.arrays import has_arrays
from wordindex._lexicons.snapshot import Snapshot
from wordindex._racks import short_racks
from wordindex._racks.plays import all_plays
from wordindex._tiles.rack import Play, Rack

_RACKS_WORTH_ARRAYS = 200
_FEWEST_FOR_TABLE = 3  # fewer racks are quicker one by one

Answer = Play | InputError | None


def best_of_each(lexicon: Snapshot, texts: list[str], bingo: bool, stop_at_fault: bool) -> list[Answer]:
    """An answer for each rack: its best play, None if it has none, or the error if it cannot be read.

    With `stop_at_fault`, the list ends at the first error, and racks before it may be left unsolved, as None.
    """
    answers: list[Answer] = [None] * len(texts)
    left: Iterable[int] = range(len(texts))
    by_arrays = len(texts) >= _RACKS_WORTH_ARRAYS or has_arrays(lexicon)
    if by_arrays and len(texts) >= _FEWEST_FOR_TABLE:
        from wordindex._racks import signature_table

        plays, left = signature_table.best_of_each(lexicon, texts, bingo)
        answers = cast(list[Answer], plays)

    racks = {}
    for at in left:
        try:
            racks[at] = Rack(lexicon.notation, lexicon.notation.rack(texts[at]), bingo)
        except InputError as fault:
            answers[at] = fault
            if stop_at_fault:
                return answers[: at + 1]
    for at, rack in racks.items():
        check_deadline()
        if short_racks.is_short(rack):
            answers[at] = short_racks.best(lexicon, rack)
        else:
            answers[at] = next(iter(all_plays(lexicon, rack, 1, None, is_for_best=not by_arrays)), None)
    return answers
