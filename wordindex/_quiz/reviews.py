"""Reading and writing the rows of reviews."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, Integer, select, update

from wordindex._quiz.schedule import PastReview
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import reviews


def reviews_of(connection: Connection, question_ids: Iterable[int]) -> defaultdict[int, list[PastReview]]:
    """The reviews of each question, in no particular order."""
    ids = list(question_ids)
    # For one question, a plain test lets PostgreSQL use the index before it has analysed the table.
    is_wanted = reviews.c.question_id.in_(ids if len(ids) == 1 else one_of(ids, Integer()))
    found = defaultdict(list)
    rows = connection.execute(select(*reviews.c["question_id", *PastReview._fields]).where(is_wanted)).all()
    for question_id, *fields in rows:
        found[question_id].append(PastReview(*fields))
    return found


def update_review(connection: Connection, lexicon_name: str, review: PastReview) -> None:
    connection.execute(update(reviews).filter_by(lexicon=lexicon_name, uuid=review.uuid).values(review._asdict()))
