"""The shapes of the quiz's requests and responses."""

from pydantic import BaseModel, Field, StrictBool, StrictInt, StrictStr

from wordindex._options.queries import NewQuestions, QuestionFilters, SittingOptions
from wordindex._quiz.results import Kind
from wordindex._search.filters import SearchFilters
from wordindex._web.models import LexiconQuery, Paging
from wordindex._web.queries import takes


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
    reviews: StrictInt | None = Field(
        None, description="The question's `reviews` when it was asked. If that has changed, the reply is refused."
    )


class Added(BaseModel):
    added: int


class Removed(BaseModel):
    removed: int
