"""Routes for boards and game records."""

from typing import Annotated, Any

from fastapi import FastAPI, Query
from pydantic import Field
from starlette.responses import JSONResponse

from wordindex._api import details
from wordindex._board.game_files import bundled_design, bundled_names
from wordindex._options.queries import MoveOptions, PositionOptions
from wordindex._results import model
from wordindex._web import models
from wordindex._web.queries import keywords, takes
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service, page


@takes(PositionOptions)
class PositionQuery(models.LexiconQuery):
    position: str = Field(description="empty, or the text of CGP, a grid or a GCG record.")
    rack: str | None = Field(None, description="1 to 7 tiles; the mover's in the CGP or GCG, if not given.")
    game: str | None = Field(None, description="One of /api/games; the game of the lexicon's tiles, if not given.")


@takes(MoveOptions)
class MovesQuery(models.Paging, PositionQuery):
    count: bool = Field(
        True, description="If false, `total` stops one past the page. With blanks, that may be 30 times as quick."
    )


class ScoreQuery(PositionQuery):
    move: str = Field(description="A play as GCG writes it, such as 8H CaT. Lower case is a blank.")


BundledGame: Any = model(
    "Game",
    name=str,
    rows=int,
    columns=int,
    bingo_bonus=int,
    languages=list[str] | None,
    description=str,
    layout=list[str],
)


def bundled_game(name: str | None) -> str | None:
    """Refuses a name that is not a bundled game's, since the API would open it as a file on the server."""
    return None if name is None else bundled_design(name).name


def add_board_routes(app: FastAPI, service: Service) -> None:
    @app.get("/api/games", response_model=models.Page[BundledGame])
    @needs(Right.NONE)
    async def games(query: Annotated[models.Paging, Query()]) -> JSONResponse:
        """The games. Where `languages` is null, any lexicon plays with its own values."""

        def work() -> dict[str, Any]:
            designs = list(map(bundled_design, bundled_names()))
            return page(designs[query.shown], len(designs))

        return await service.quick.answer(work)

    @app.get("/api/moves", response_model=models.Page[models.Move])
    @needs(Right.NONE)
    async def moves(query: Annotated[MovesQuery, Query()]) -> JSONResponse:
        """Every legal move, highest first. By equity, exchanges are among them."""

        def work() -> dict[str, Any]:
            bundled_game(query.game)
            found = service.lexicon(query.lexicon).moves(
                limit=None if query.count else query.shown.stop + 1, **query.options()
            )
            return page(found[query.shown], len(found))

        return await service.boards.answer(work)

    @app.get("/api/score", response_model=models.Move)
    @needs(Right.NONE)
    async def score(query: Annotated[ScoreQuery, Query()]) -> JSONResponse:
        """Judge and score a play. One that cannot be laid gets 400; one with `invalid_words` is still scored."""

        def work() -> dict[str, Any]:
            bundled_game(query.game)
            return service.lexicon(query.lexicon).score(**keywords(query)).as_dict()

        return await service.boards.answer(work)

    @app.get("/api/unseen", response_model=dict[str, int])
    @needs(Right.NONE)
    async def unseen(query: Annotated[PositionQuery, Query()]) -> JSONResponse:
        """How many of each tile are in the bag or on the opponent's rack, with ? for blanks."""

        def work() -> dict[str, int]:
            bundled_game(query.game)
            return service.lexicon(query.lexicon).unseen(**keywords(query))

        return await service.boards.answer(work)


class GameRecord(models.LexiconQuery):
    record: str = Field(description="The text of a GCG record.")
    game: str | None = Field(None, description="A bundled game; else the record's, or that of the lexicon's tiles.")
    player: str | None = Field(None, description="Only the turns of this nickname.")


ReviewedTurns = model(
    "Page[Turn]",
    items=list[models.Turn],
    total=int,
    game=(str, Field(description="The game by which the moves were scored.")),
    warnings=(list[str], Field(description="Signs that the record was played with another lexicon or game.")),
    worst_turns=(list[int], Field(description="The numbers of up to 10 turns that lost most, worst first.")),
    missed_bingos=list[str],
)


def add_review_routes(app: FastAPI, service: Service) -> None:
    @app.post("/api/review", response_model=ReviewedTurns)
    @needs(Right.NONE)
    async def review(asked: GameRecord) -> JSONResponse:
        """Each turn of a game beside the strongest move. It stores nothing, so it needs no token."""

        def work() -> dict[str, Any]:
            game = bundled_game(asked.game)
            return details.review(service.lexicon(asked.lexicon), asked.record, game, asked.player)

        return await service.reviews.answer(work)
