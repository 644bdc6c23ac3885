"""The shapes of the quiz's requests and responses."""

from datetime import date as Date
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt, StrictStr

from wordindex._options.queries import NewQuestions, QuestionFilters, SittingOptions
from wordindex._search.filters import SearchFilters
from wordindex._web.models import LexiconQuery, Paging
from wordindex._web.queries import takes

Kind = Literal["anagram", "hooks"]


@takes(QuestionFilters)
class QuestionsQuery(Paging, LexiconQuery):
    pass


class TimedQuery(LexiconQuery):
    now: str | None = Field(None, description="A time in ISO 8601, whose offset says when a day begins.")


@takes(SittingOptions)
class NextQuery(TimedQuery):
    pass


class _Write(LexiconQuery):
    uuid: str | None = Field(None, description="The client's own. A write that is sent again with it is stored once.")


@takes(NewQuestions, SearchFilters)
class Addition(_Write):
    words: list[str] | None = None


@takes(QuestionFilters)
class Removal(_Write):
    questions: list[str] | None = None
    all: StrictBool = Field(False, description="In place of `questions`: every question of this kind and length.")
    length: StrictStr | StrictInt | None = Field(None, description="N, A-B or A-: how many tiles the questions have.")


class Reply(_Write, TimedQuery):
    question: str
    kind: Kind | None = None
    reply: str = Field(description="All the answers, with any separator.")


class Added(BaseModel):
    added: int


class Removed(BaseModel):
    removed: int


class Question(BaseModel):
    question: str
    kind: Kind
    answers: int
    due: datetime | None
    reviews: int
    lapses: int


class QuizAnswer(BaseModel):
    word: str
    front_hooks: list[str]
    back_hooks: list[str]
    definition: str | None


class Review(BaseModel):
    uuid: str
    question: str
    kind: Kind
    correct: bool
    missed: list[str]
    wrong: list[str]
    due: datetime
    words: list[QuizAnswer]


class ComingDay(BaseModel):
    date: Date
    due: int


class RecentDay(BaseModel):
    date: Date
    reviews: int
    correct: int


class QuizStats(BaseModel):
    questions: int
    new: int
    set_aside: int
    due: int
    reviews: int
    share_right: float | None
    streak: int
    coming: list[ComingDay]
    recent: list[RecentDay]
    most_missed: list[Question]
