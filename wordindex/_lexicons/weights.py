"""Choosing words by weight."""

from itertools import accumulate

from wordindex._errors import Advice, InputError
from wordindex._lexicons.snapshot import BUNDLED_NAME, Snapshot
from wordindex._ranges import WeightRange, parse_weights
from wordindex._storage import lookups
from wordindex._text import quoted

_FAMILIAR_WORDS = 40_000  # about as many as an adult knows


def weight_bounds(lexicon: Snapshot, weight: WeightRange) -> tuple[float, float]:
    """Refuses a lexicon in which no word could pass."""
    bounds = parse_weights(weight)
    if not lookups.has_weights(lexicon.database, lexicon.id):
        give = ". Give it those of a list with counts or scores, by"
        advice = Advice(
            f"{give} `wordindex lexicon annotate NAME --from FILE`; "
            f"`wordindex lexicon export {BUNDLED_NAME} --format csv` makes such a list for English",
            python=f"{give} `Lexicon.annotate`",
        )
        raise InputError(f"the lexicon {quoted(lexicon.name)} has no weights", advice, option="weight")
    return bounds


def weights_within(lexicon: Snapshot, words: list[str], bounds: tuple[float, float]) -> dict[str, float]:
    weights = lookups.weights_of(lexicon.database, lexicon.id, words)
    return {word: weight for word, weight in weights.items() if bounds[0] <= weight <= bounds[1]}


def least_familiar_weight(lexicon: Snapshot) -> float | None:
    """The weight from which words count as familiar. Each list has its own scale, so this goes by the number of words.

    It is the weight that about 40,000 words reach, or half the words of a smaller list.
    """
    wanted = min(_FAMILIAR_WORDS, lexicon.word_count / 2)
    counts = lookups.highest_weights(lexicon.database, lexicon.id, _FAMILIAR_WORDS)
    admitted = dict(zip(counts, accumulate(counts.values()), strict=True))
    return min(admitted, key=lambda weight: abs(admitted[weight] - wanted), default=None)
