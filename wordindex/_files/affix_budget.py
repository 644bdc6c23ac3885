"""Limits on the time and memory of a hunspell dictionary, since a few rules can multiply into billions of forms."""

from wordindex._errors import InputError

MAX_STEPS = 50_000_000  # of trying affixes, whether or not they fit
MAX_HELD_BYTES = 150_000_000


class Budget:
    """`advice` ends the message of each refusal."""

    def __init__(self, name: str, advice: str = "") -> None:
        self._name, self._advice = name, advice
        self.steps = 0
        self._held_bytes = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise self._refusal(f"{MAX_STEPS:,} tries of its affix rules")

    def hold(self, size: int) -> None:
        """Count about how many bytes something takes that stays in memory until the reading ends."""
        self._held_bytes += size
        if self._held_bytes > MAX_HELD_BYTES:
            raise self._refusal(f"{MAX_HELD_BYTES // 10**6} MB of memory for its rules and forbidden forms")

    def _refusal(self, limit: str) -> InputError:
        return InputError(f"{self._name} is over the limit of {limit}{self._advice}")
