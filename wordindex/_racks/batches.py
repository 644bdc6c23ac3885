"""The best play of each of many racks."""

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.arrays import has_arrays
from wordindex._lexicons.snapshot import Snapshot
from wordindex._racks import short_racks
from wordindex._racks.plays import all_plays
from wordindex._storage.signatures import SIGNATURE_TILES
from wordindex._tiles.rack import Play, Rack

_RACKS_WORTH_ARRAYS = 200

Answer = Play | InputError | None


def best_of_each(lexicon: Snapshot, texts: list[str], bingo: bool, stop_at_fault: bool) -> list[Answer]:
    """An answer for each rack: its best play, None if it has none, or the error if it cannot be read.

    With `stop_at_fault`, the list ends at the first error, and the racks before it are left unsolved, as None.
    """
    notation, racks = lexicon.notation, {}
    answers: list[Answer] = [None] * len(texts)
    for at, text in enumerate(texts):
        try:
            racks[at] = Rack(notation, notation.rack(text), bingo)
        except InputError as fault:
            answers[at] = fault
            if stop_at_fault:
                return answers[: at + 1]

    by_arrays = len(racks) >= _RACKS_WORTH_ARRAYS or has_arrays(lexicon)
    if by_arrays and (small := [at for at, rack in racks.items() if rack.blanks <= 2 and rack.size <= SIGNATURE_TILES]):
        from wordindex._racks import array_batches

        for at, play in zip(small, array_batches.best_of_each(lexicon, list(map(racks.pop, small))), strict=True):
            answers[at] = play
    for at, rack in racks.items():
        check_deadline()
        if short_racks.is_short(rack):
            answers[at] = short_racks.best(lexicon, rack)
        else:
            answers[at] = next(iter(all_plays(lexicon, rack, 1, None, is_for_best=not by_arrays)), None)
    return answers
