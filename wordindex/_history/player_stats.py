"""What a player's attempts add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from statistics import median
from typing import TypedDict

from wordindex._history.attempt import Attempt
from wordindex._results import FrozenResult
from wordindex._set.cards import FEATURES, differing_features, find_sets


class SetKind(TypedDict):
    dealt: int
    found: int  # without a hint
    median_seconds: float | None  # from the start of the attempt until such a set was found


class PlayerStats(FrozenResult):
    attempts: int
    completed: int
    median_seconds: float | None  # of the completed attempts
    streak: int  # days in a row with a completed attempt
    kinds: dict[int, SetKind]  # by how many of a set's features differ, from 1 to 4


def summarise(attempts: Iterable[Attempt], today: date) -> PlayerStats:
    total, times, days = 0, [], set()
    dealt: Counter[int] = Counter()
    finds = defaultdict(list)
    for attempt in attempts:
        total += 1
        if attempt.completed:
            times.append(attempt.seconds)
            days.add(attempt.started_at.toordinal())
        dealt.update(map(differing_features, find_sets(attempt.cards)))
        for each in attempt.tries:
            if each.outcome == "set" and not each.hinted:
                finds[differing_features(each.cards)].append(each.seconds)
    kinds = {
        kind: SetKind(dealt=dealt[kind], found=len(finds[kind]), median_seconds=_median(finds[kind]))
        for kind in range(1, len(FEATURES) + 1)
    }
    return PlayerStats(total, len(times), _median(times), _streak(days, today.toordinal()), kinds)


def _median(seconds: list[float]) -> float | None:
    return round(median(seconds), 3) if seconds else None


def _streak(days: set[int], today: int) -> int:
    """A streak is not broken until today is over."""
    last = day = today if today in days else today - 1
    while day in days:
        day -= 1
    return last - day
