"""The route that reviews a game."""

from typing import Any, Literal

from fastapi import FastAPI
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse

from wordindex._web import models
from wordindex._web.board_routes import Move, bundled_game
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service, page


class GameRecord(models.LexiconQuery):
    record: str = Field(description="The text of a GCG record.")
    game: str | None = Field(None, description="A bundled game; else the record's, or that of the lexicon's tiles.")
    player: str | None = Field(None, description="Only the turns of this nickname.")


class Turn(BaseModel):
    turn: int
    player: str
    rack: str | None
    kind: Literal["play", "exchange", "pass"]
    move: Move | None
    recorded_score: int
    withdrawn: bool
    invalid_words: list[str]
    best: Move | None
    missed: int | None
    missed_bingos: list[str] | None
    strongest: Move | None
    equity_lost: float | None


def add_review_routes(app: FastAPI, service: Service) -> None:
    @app.post("/api/review", response_model=models.Page[Turn])
    @needs(Right.NONE)
    async def review(asked: GameRecord) -> JSONResponse:
        """Each turn of a game beside the strongest move. It stores nothing, so it needs no token."""

        def work() -> dict[str, Any]:
            game = bundled_game(asked.game)
            turns = service.lexicon(asked.lexicon).review(asked.record, game=game, player=asked.player)
            return page(turns, len(turns))

        return await service.reviews.answer(work)
