"""The best play of each of many racks."""

from collections.abc import Callable

from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._racks import costs, short_racks
from wordindex._racks.plays import all_plays
from wordindex._storage.signatures import SIGNATURE_TILES
from wordindex._tiles.rack import Play, Rack

_RACKS_PER_ROUND = 40  # racks looked up together; the probes of more would not fit in the processor's cache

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

    def settle(places: list[int], solve: Callable[[Snapshot, list[Rack]], list[Play | None]]) -> None:
        """Answers the racks at these places, and takes them out of `racks`."""
        check_deadline()
        for at, play in zip(places, solve(lexicon, list(map(racks.pop, places))), strict=True):
            answers[at] = play

    small = [
        at for at, rack in racks.items() if rack.blanks <= 1 and len(rack.letters) + rack.blanks <= SIGNATURE_TILES
    ]
    if costs.is_numpy_worth(costs.saved_by_arrays(lexicon, len(small), any(racks[at].blanks for at in small))):
        from wordindex._racks import array_batches

        settle(small, array_batches.best_of_each)
    short = [at for at, rack in racks.items() if short_racks.is_short(rack)]
    for start in range(0, len(short), _RACKS_PER_ROUND):
        settle(short[start : start + _RACKS_PER_ROUND], short_racks.best_of_each)
    for at, rack in racks.items():
        answers[at] = next(iter(all_plays(lexicon, rack, 1, None)), None)
    return answers
