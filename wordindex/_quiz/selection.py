"""The part of a quiz that a caller chose by kind and length, such as the anagrams of seven tiles."""

from sqlalchemy import ColumnElement, Connection, Integer, select

from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.wording import check_kind, lengths_of
from wordindex._ranges import Range, parse_range
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import questions


class Selection:
    def __init__(self, kind: str | None = None, length: Range | None = None) -> None:
        if isinstance(length, bool):
            raise InputError(f"length must be a number or a range, such as 7, 3-5 or 7-, not {length}")
        self.kind = None if kind is None else check_kind(kind)
        self.lengths = None if length is None else parse_range(length, "length")

    def tests(self, connection: Connection, lexicon: Snapshot) -> list[ColumnElement[bool]]:
        """The SQL conditions that a chosen question passes."""
        row = questions.c
        tests = [row.lexicon == lexicon.name]
        if self.kind:
            tests.append(row.kind == self.kind)
        if self.lengths:
            # A question from release 2c74d59 has no stored length until it is checked, which a read-only
            # database cannot do.
            low, high = self.lengths
            unmeasured = select(row.id, row.kind, row.question).where(*tests, row.checked_reviews != row.reviews)
            also = [
                each.id
                for each in connection.execute(unmeasured).all()
                if low <= lengths_of([each.question], each.kind, lexicon.notation)[0] <= high
            ]
            fits = row.length.between(low, high)
            tests.append(fits | row.id.in_(one_of(also, Integer())) if also else fits)
        return tests
