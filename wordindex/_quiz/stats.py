"""A quiz's statistics."""

from collections import Counter
from datetime import timedelta

from sqlalchemy import Connection, Integer, func, select

from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.results import QuizStats
from wordindex._quiz.rows import as_question
from wordindex._quiz.schedule import Clock
from wordindex._quiz.sitting import is_due, misdated_ids
from wordindex._storage.expressions import one_of
from wordindex._storage.schema import questions, reviews

_DAYS = 14
_MOST_MISSED = 10


def stats(clock: Clock, lexicon: Snapshot, connection: Connection) -> QuizStats:
    row, today = questions.c, clock.today
    ours = row.lexicon == lexicon.name
    sums = select(row.queue, func.count(), func.sum(row.reviews), func.sum(row.lapses)).where(ours).group_by(row.queue)
    queues = connection.execute(sums).all()
    sizes = Counter({queue[0]: queue[1] for queue in queues})
    reviewed, lapses = sum(queue[2] for queue in queues), sum(queue[3] for queue in queues)

    learned = ours & (row.queue == "learned")
    is_asked = is_due(clock) | row.id.in_(one_of(misdated_ids(connection, lexicon, clock), Integer()))
    due_now = sizes["missed"] + connection.execute(select(func.count()).where(learned, is_asked)).scalar_one()
    soon = select(row.due).where(learned, ~is_asked, row.due < clock.start_of(today + timedelta(_DAYS)))
    due_on = Counter(max(clock.day_of(due), today + timedelta(1)) for due in connection.scalars(soon))
    due_on[today] = due_now

    past = [today - timedelta(days) for days in reversed(range(_DAYS))]
    lately = select(reviews.c.reviewed_at, reviews.c.is_correct).filter_by(lexicon=lexicon.name)
    lately = lately.where(reviews.c.reviewed_at >= clock.start_of(past[0]))
    marks = Counter((clock.day_of(moment), is_correct) for moment, is_correct in connection.execute(lately))

    worst = select(questions).where(ours, row.lapses > 0).order_by(row.lapses.desc(), row.id).limit(_MOST_MISSED)
    return QuizStats(
        questions=sizes.total(),
        new=sizes["new"],
        set_aside=sizes["aside"],
        due=due_now,
        reviews=reviewed,
        share_right=(reviewed - lapses) / reviewed if reviewed else None,
        streak=_streak(clock, lexicon, connection),
        coming={day: due_on[day] for day in (today + timedelta(days) for days in range(_DAYS))},
        recent={day: (marks[day, True] + marks[day, False], marks[day, True]) for day in past},
        most_missed=list(map(as_question, connection.execute(worst))),
    )


def _streak(clock: Clock, lexicon: Snapshot, connection: Connection) -> int:
    """How many days in a row have a review, up to today. If today has none yet, up to yesterday."""
    moment = reviews.c.reviewed_at
    latest = select(moment).filter_by(lexicon=lexicon.name).order_by(moment.desc()).limit(1)
    streak, day, end = 0, clock.today, clock.start_of(clock.today + timedelta(1))
    while (last := connection.scalar(latest.where(moment < end))) and (day - clock.day_of(last)).days <= 1:
        streak, day = streak + 1, clock.day_of(last)
        end = min(clock.start_of(day), last)
    return streak
