"""What the quiz returns."""

from datetime import date, datetime
from typing import Literal, TypedDict

from wordindex._results import FrozenResult
from wordindex._search.word_info import WordInfo

Kind = Literal["anagram", "hooks"]


class QuizAnswer(TypedDict):
    word: str
    front_hooks: list[str]
    back_hooks: list[str]
    definition: str | None


class ComingDay(TypedDict):
    date: date
    due: int


class RecentDay(TypedDict):
    date: date
    reviews: int
    correct: int


class Question(FrozenResult):
    question: str
    kind: Kind
    answers: int  # how many it has; a question with none is set aside
    due: datetime | None  # None if it is new
    reviews: int
    lapses: int  # the reviews that were misses


class Review(FrozenResult):
    """A reply, marked and stored."""

    uuid: str
    question: str
    kind: Kind
    correct: bool
    missed: list[str]
    wrong: list[str]
    due: datetime
    words: list[WordInfo]  # all the answers

    @property
    def _words_json(self) -> list[QuizAnswer]:
        return [
            QuizAnswer(word=w.word, front_hooks=w.front_hooks, back_hooks=w.back_hooks, definition=w.definition)
            for w in self.words
        ]


class QuizStats(FrozenResult):
    questions: int
    new: int
    set_aside: int
    due: int  # the missed and learned questions that would be asked now
    reviews: int
    share_right: float | None
    streak: int  # days in a row with a review, up to today or yesterday
    coming: dict[date, int]  # how many questions are due on each day; today's count includes the overdue
    recent: dict[date, tuple[int, int]]  # reviews, and how many of them were right
    most_missed: list[Question]

    @property
    def _coming_json(self) -> list[ComingDay]:
        return [{"date": day, "due": due} for day, due in self.coming.items()]

    @property
    def _recent_json(self) -> list[RecentDay]:
        return [{"date": day, "reviews": n, "correct": right} for day, (n, right) in self.recent.items()]
