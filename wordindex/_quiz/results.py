"""What the quiz returns."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from wordindex._quiz.schedule import as_text
from wordindex._search.word_info import WordInfo


@dataclass(frozen=True)
class Question:
    question: str
    kind: str
    answers: int  # how many it has; a question with none is set aside
    due: datetime | None  # None if it is new
    reviews: int
    lapses: int  # the reviews that were misses

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"due": self.due and as_text(self.due)}


@dataclass(frozen=True)
class Review:
    """A reply, marked and stored."""

    uuid: str
    question: str
    kind: str
    correct: bool
    missed: list[str]
    wrong: list[str]
    due: datetime
    words: list[WordInfo]  # all the answers

    def as_dict(self) -> dict[str, Any]:
        facts = "word", "front_hooks", "back_hooks", "definition"
        words = [{fact: getattr(info, fact) for fact in facts} for info in self.words]
        return vars(self) | {"due": as_text(self.due), "words": words}


@dataclass(frozen=True)
class QuizStats:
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

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "coming": [{"date": str(day), "due": due} for day, due in self.coming.items()],
            "recent": [{"date": str(day), "reviews": n, "correct": right} for day, (n, right) in self.recent.items()],
            "most_missed": [question.as_dict() for question in self.most_missed],
        }
