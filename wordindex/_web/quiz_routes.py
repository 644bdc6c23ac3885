"""Routes for the quiz."""

from typing import Annotated, Any

from fastapi import FastAPI, Query
from starlette.responses import JSONResponse

import wordindex
from wordindex._results import model_of
from wordindex._web import quiz_models as models
from wordindex._web.models import LexiconQuery, Page, Question
from wordindex._web.queries import keywords
from wordindex._web.service import Service, page


def add_quiz_routes(app: FastAPI, service: Service) -> None:
    def quiz(query: LexiconQuery) -> "wordindex.Quiz":
        return service.lexicon(query.lexicon).quiz()

    @app.get("/api/quiz/questions", response_model=Page[Question])
    async def questions(query: Annotated[models.QuestionsQuery, Query()]) -> JSONResponse:
        """The questions, in the order in which they were added."""

        def work() -> dict[str, Any]:
            chosen, selection = quiz(query), query.options()
            return page(chosen.questions(query.size, offset=query.offset, **selection), chosen.count(**selection))

        return await service.quizzes.answer(work)

    @app.post("/api/quiz/questions", response_model=models.Added, status_code=201)
    async def add_questions(asked: models.Addition) -> JSONResponse:
        """Add the questions of some words, or of a search's."""
        return await service.writes.answer(lambda: {"added": quiz(asked).add(**keywords(asked))}, 201)

    @app.post("/api/quiz/removals", response_model=models.Removed)
    async def remove_questions(asked: models.Removal) -> JSONResponse:
        """Remove questions, with their reviews."""
        return await service.writes.answer(lambda: {"removed": quiz(asked).remove(**keywords(asked))})

    @app.get("/api/quiz/next", response_model=Question | None)
    async def next_question(query: Annotated[models.NextQuery, Query()]) -> JSONResponse:
        """The question to ask now, or null if the sitting is over."""

        def work() -> dict[str, Any] | None:
            question = quiz(query).next_question(**keywords(query))
            return question.as_dict() if question else None

        return await service.quizzes.answer(work)

    @app.post("/api/quiz/reviews", response_model=model_of(wordindex.Review), status_code=201)
    async def answer_question(asked: models.Reply) -> JSONResponse:
        """Mark a reply and store it."""
        return await service.writes.answer(lambda: quiz(asked).answer(**keywords(asked)).as_dict(), 201)

    @app.get("/api/quiz/stats", response_model=model_of(wordindex.QuizStats))
    async def quiz_stats(query: Annotated[models.TimedQuery, Query()]) -> JSONResponse:
        """The recent days and the coming ones, the share right, the streak and the most missed."""
        return await service.quizzes.answer(lambda: quiz(query).stats(**keywords(query)).as_dict())
