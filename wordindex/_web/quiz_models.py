"""The shapes of the quiz's requests and responses."""

from datetime import date as Date
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt, StrictStr, create_model

from wordindex._web.models import FILTER_FIELDS, LexiconQuery, Paging

Kind = Literal["anagram", "hooks"]
_LENGTH = "N, A-B or A-: only the questions with this many tiles."


class _Selection(LexiconQuery):
    kind: Kind | None = None
    length: str | None = Field(None, description=_LENGTH)


class QuestionsQuery(Paging, _Selection):
    pass


class TimedQuery(LexiconQuery):
    now: str | None = Field(None, description="A time in ISO 8601, whose offset says when a day begins.")


class NextQuery(TimedQuery, _Selection):
    new: int = Field(20, ge=0, description="The most new questions in a day.")


class _Write(LexiconQuery):
    uuid: str | None = Field(None, description="The client's own. A write that is sent again with it is stored once.")


class _Addition(_Write):
    words: list[str] | None = None
    kind: Kind = "anagram"
    sort: Literal["alpha", "length", "score", "probability", "weight", "list", "random"] | None = None
    reverse: bool = False
    seed: str | None = None
    limit: int = Field(0, ge=0, description="Take only the first so many words.")
    probability_blanks: int = Field(2, description="0, 1 or 2.")


if TYPE_CHECKING:
    Addition = _Addition
else:
    Addition = create_model("Addition", __base__=_Addition, **FILTER_FIELDS)


class Removal(_Write):
    questions: list[str] | None = None
    all: StrictBool = Field(False, description="In place of `questions`: every question of this kind and length.")
    kind: Kind | None = None
    length: StrictStr | StrictInt | None = Field(None, description=_LENGTH)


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
