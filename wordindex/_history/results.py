"""What the history returns."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any


@dataclass(frozen=True)
class Deal:
    """A solved deal. `id` is None if it was not stored.

    `earlier_id` is set only by `Index.solve`: the latest deal before it that had the same cards in any order.
    """

    id: int | None
    uuid: str
    solved_at: datetime
    label: str | None
    cards: list[str]
    sets: list[tuple[str, str, str]]
    earlier_id: int | None = field(default=None, compare=False)

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "uuid": self.uuid,
            "solved_at": self.solved_at.isoformat().replace("+00:00", "Z"),
            "label": self.label,
            "cards": list(self.cards),
            "sets": list(map(list, self.sets)),
        }
