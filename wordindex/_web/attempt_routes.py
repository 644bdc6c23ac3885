"""Routes for playing Set."""

from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse

from wordindex._web import models
from wordindex._web.service import Service, page


class NewTry(models.Request):
    seconds: float = Field(description="Since the start.")
    cards: list[str | int] | None = Field(None, description="Three codes, or numbers on the table from 1.")
    hint: bool = Field(False, description="In the place of cards.")


class NewAttempt(models.Request):
    uuid: str = Field(description="The client's own. Send it again, with more tries, as the game goes on.")
    started_at: str = Field(description="In ISO 8601, with the player's time zone.")
    tries: list[NewTry] = Field([], description="Every try and hint so far, in order.")
    seconds: float | None = Field(None, description="How long it has lasted, if beyond the last try.")


class PlayerQuery(models.DealFilters):
    now: str | None = Field(None, description="The player's date or time, at which the streak ends.")


class Try(BaseModel):
    outcome: Literal["set", "wrong", "repeat", "hint"]
    cards: list[str]
    reason: str | None
    seconds: float


class Attempt(BaseModel):
    uuid: str
    deal_id: int
    started_at: datetime
    found: int
    sets: int
    wrong: int
    hints: int
    completed: bool
    seconds: float
    tries: list[Try]


class SetKind(BaseModel):
    dealt: int
    found: int
    median_seconds: float | None


class PlayerStats(BaseModel):
    attempts: int
    completed: int
    median_seconds: float | None
    streak: int
    kinds: dict[int, SetKind]


def add_attempt_routes(app: FastAPI, service: Service) -> None:
    index = service.index

    @app.get("/api/deals/{id}/attempts", response_model=models.Page[Attempt])
    async def attempts(id: int, query: Annotated[models.Paging, Query()]) -> JSONResponse:
        """The attempts at a deal, in the order in which they were stored."""

        def work() -> dict[str, Any]:
            every = index.attempts(id)
            return page(every[query.shown], len(every))

        return await service.history.answer(work)

    @app.post("/api/deals/{id}/attempts", response_model=Attempt, status_code=201)
    async def store_attempt(id: int, new: NewAttempt) -> JSONResponse:
        """Judge an attempt as far as it has got, and keep it."""
        return await service.writes.answer(lambda: index.store_attempt(id, **new.model_dump()).as_dict(), 201)

    @app.get("/api/set/player-stats", response_model=PlayerStats)
    async def player_stats(query: Annotated[PlayerQuery, Query()]) -> JSONResponse:
        """What the attempts add up to."""
        return await service.history.answer(lambda: index.player_stats(**query.model_dump()).as_dict())
