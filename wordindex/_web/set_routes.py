"""Routes for Set: the solver, the history and attempts."""

from typing import Annotated, Any

from fastapi import FastAPI, Query, Request
from pydantic import Field
from starlette.responses import JSONResponse

import wordindex
from wordindex._options.queries import HistoryFilters
from wordindex._results import model_of
from wordindex._web import models
from wordindex._web.caller import Caller
from wordindex._web.queries import DealsQuery, takes
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service, page


@takes(HistoryFilters)
class DealFilters(models.Request):
    pass


def add_set_routes(app: FastAPI, service: Service) -> None:
    index = service.index

    @app.get("/api/deals", response_model=models.Page[models.Deal])
    async def deals(query: Annotated[DealsQuery, Query()]) -> JSONResponse:
        """The history, newest first."""

        def work() -> dict[str, Any]:
            filters = query.options()
            return page(index.history(query.size, offset=query.offset, **filters), index.count_deals(**filters))

        return await service.history.answer(work)

    @app.post("/api/deals", response_model=models.Deal, status_code=201)
    async def store_deal(new: models.NewDeal) -> JSONResponse:
        """Solve a deal and keep it."""
        return await service.writes.answer(
            lambda: index.solve(new.cards, label=new.label, date=new.date, uuid=new.uuid).as_dict(), 201
        )

    @app.post("/api/deals/batch", response_model=list[models.Deal], status_code=201)
    async def store_deals(new: models.NewDeals) -> JSONResponse:
        """Solve several deals and keep them, all or nothing."""
        return await service.writes.answer(
            lambda: [deal.as_dict() for deal in index.solve_many(new.model_dump()["deals"])], 201
        )

    @app.get("/api/deals/{id}", response_model=models.Deal)
    async def deal(id: int, query: Annotated[models.Request, Query()]) -> JSONResponse:
        """One deal from the history."""
        return await service.quick.answer(lambda: index.deal(id).as_dict())

    @app.delete("/api/deals/{id}", response_model=models.Deal)
    async def delete_deal(id: int) -> JSONResponse:
        """Delete a deal with its attempts, and give it as it was."""
        return await service.writes.answer(lambda: index.delete_deal(id).as_dict())

    @app.post("/api/deals/{id}/label", response_model=models.Deal)
    async def label_deal(id: int, new: models.NewLabel) -> JSONResponse:
        """Change a deal's label, or take it away."""
        return await service.writes.answer(lambda: index.label_deal(id, new.label).as_dict())

    @app.get("/api/set/check", response_model=model_of(wordindex.SetCheck))
    @needs(Right.NONE)
    async def check(query: Annotated[models.CheckQuery, Query()]) -> JSONResponse:
        """Whether three cards are a set, or which card completes two."""
        return JSONResponse(wordindex.check_set(**query.model_dump()).as_dict())

    @app.get("/api/set/stats", response_model=model_of(wordindex.Stats))
    async def stats(query: Annotated[DealFilters, Query()]) -> JSONResponse:
        """The history's set counts, and the exact odds for 12 cards."""
        return await service.history.answer(lambda: index.stats(**query.model_dump()).as_dict())

    @app.get("/api/set/solve", response_model=models.SolvedText)
    @needs(Right.NONE)
    async def solve(query: Annotated[models.SolveQuery, Query()], request: Request) -> JSONResponse:
        """Solve a deal, given as text, without keeping it."""
        may_read = Caller(service.settings, request.scope).has(Right.READ)

        def work() -> dict[str, Any]:
            solved = index.solve(query.cards, save=False)
            return {
                "cards": solved.cards,
                "sets": solved.sets,
                "titles": solved.titles,
                "earlier_id": solved.earlier_id if may_read else None,
            }

        return await service.quick.answer(work)

    @app.get("/api/set/deal", response_model=models.Cards)
    @needs(Right.NONE)
    async def deal_cards(query: Annotated[models.DealingQuery, Query()]) -> JSONResponse:
        """A random deal, with exactly `sets` sets if that is given."""
        lane = service.quick if query.sets is None else service.puzzles
        return await lane.answer(lambda: {"cards": wordindex.deal_cards(**query.model_dump())})


class NewTry(models.Request):
    seconds: float = Field(description="Since the start.")
    cards: list[str | int] | None = Field(None, description="Three codes, or numbers on the table from 1.")
    hint: bool = Field(False, description="In the place of cards.")


class NewAttempt(models.Request):
    uuid: str = Field(description="The client's own. Send it again, with more tries, as the game goes on.")
    started_at: str = Field(description="In ISO 8601, with the player's time zone.")
    tries: list[NewTry] = Field([], description="Every try and hint so far, in order.")
    seconds: float | None = Field(None, description="How long it has lasted, if beyond the last try.")


class PlayerQuery(DealFilters):
    now: str | None = Field(None, description="The player's date or time, at which the streak ends.")


def add_attempt_routes(app: FastAPI, service: Service) -> None:
    index = service.index

    @app.get("/api/deals/{id}/attempts", response_model=models.Page[models.Attempt])
    async def attempts(id: int, query: Annotated[models.Paging, Query()]) -> JSONResponse:
        """The attempts at a deal, in the order in which they were stored."""

        def work() -> dict[str, Any]:
            every = index.attempts(id)
            return page(every[query.shown], len(every))

        return await service.history.answer(work)

    @app.post("/api/deals/{id}/attempts", response_model=models.Attempt, status_code=201)
    async def store_attempt(id: int, new: NewAttempt) -> JSONResponse:
        """Judge an attempt as far as it has got, and keep it."""
        return await service.writes.answer(lambda: index.store_attempt(id, **new.model_dump()).as_dict(), 201)

    @app.get("/api/set/player-stats", response_model=model_of(wordindex.PlayerStats))
    async def player_stats(query: Annotated[PlayerQuery, Query()]) -> JSONResponse:
        """What the attempts add up to."""
        return await service.history.answer(lambda: index.player_stats(**query.model_dump()).as_dict())
