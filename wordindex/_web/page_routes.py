"""The page's own routes. They are private: they change with the page, and store nothing."""

import io
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request
from pydantic import Base64Bytes
from starlette.responses import JSONResponse

from wordindex._api import page
from wordindex._files.archives import MAX_FILE_BYTES
from wordindex._history.attempt import read_tries
from wordindex._lists.formats import FORMATS
from wordindex._search.filters import FILTERS
from wordindex._set.deal_text import read_deal
from wordindex._set.game import Referee
from wordindex._tiles.tile_files import bundled_names
from wordindex._web import models
from wordindex._web.board_routes import bundled_game
from wordindex._web.caller import Caller
from wordindex._web.queries import SearchQuery
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service
from wordindex._web.set_routes import NewTry


class PositionText(models.LexiconQuery):
    text: str = ""
    file: Base64Bytes | None = None  # instead of the text, in whatever encoding it was saved
    game: str | None = None
    layout: str | None = None
    is_pasted: bool = False  # if so, the game and the layout are only those of the previous board


class UnseenQuery(models.LexiconQuery):
    position: str
    rack: str | None = None
    game: str | None = None
    layout: str | None = None


class Tries(models.Request):
    cards: list[str]
    tries: list[NewTry]


def add_page_routes(app: FastAPI, service: Service) -> None:
    routes, settings = APIRouter(prefix="/api/page", include_in_schema=False), service.settings

    @routes.get("/catalog")
    @needs(Right.NONE)
    async def catalog(request: Request) -> JSONResponse:
        """The page asks for this every few seconds, to follow the database.

        For each right, `off` says why no token would give it, if so, and `granted` whether this request has it.
        """
        caller = Caller(settings, request.scope)
        rights = {
            right.value: {"off": caller.why_off(right), "granted": caller.has(right)}
            for right in (Right.WRITE, Right.ADMIN, Right.ADMIN_READ)
        }

        def work() -> dict[str, Any]:
            stamps = page.lexicon_stamps(service.index)
            return {
                "lexicons": {stamp.name: stamp.revision for stamp in stamps},
                "current": settings.lexicon or next((each.name for each in stamps if each.is_current), None),
                "is_current_fixed": bool(settings.lexicon),
                "rights": rights,
            }

        return await service.quick.answer(work)

    @routes.get("/filters")
    @needs(Right.NONE)
    async def filters() -> JSONResponse:
        """The search filters. The Study view builds its form from these, so a new filter needs no change there."""
        keys = ("metavar", "help", "names_lexicon", "is_repeatable")
        return JSONResponse({name: {key: getattr(each, key) for key in keys} for name, each in FILTERS.items()})

    @routes.get("/import-choices")
    @needs(Right.NONE)
    async def import_choices() -> JSONResponse:
        return JSONResponse({"tiles": list(bundled_names()), "formats": FORMATS, "most_bytes": MAX_FILE_BYTES})

    @routes.get("/sheet")
    @needs(Right.NONE)
    async def sheet(query: Annotated[SearchQuery, Query()]) -> JSONResponse:
        """A part of a search as CSV, from `offset`. `next_offset` is null for the last part."""
        return await service.searches.answer(
            lambda: page.sheet_part(service.lexicon(query.lexicon), query.offset, **query.options())
        )

    @routes.post("/position")
    @needs(Right.NONE)
    async def position(asked: PositionText) -> JSONResponse:
        def work() -> dict[str, Any]:
            source = asked.text if asked.file is None else io.BytesIO(asked.file)
            lexicon = service.lexicon(asked.lexicon)
            return page.position(lexicon, source, bundled_game(asked.game), asked.layout, asked.is_pasted)

        return await service.boards.answer(work)

    @routes.get("/unseen")
    @needs(Right.NONE)
    async def unseen(query: Annotated[UnseenQuery, Query()]) -> JSONResponse:
        def work() -> dict[str, Any]:
            lexicon = service.lexicon(query.lexicon)
            return page.unseen(lexicon, query.position, query.rack, bundled_game(query.game), query.layout)

        return await service.boards.answer(work)

    @routes.post("/tries")
    @needs(Right.NONE)
    async def tries(asked: Tries) -> JSONResponse:
        """Judges a game of Set, so that it can be played where it cannot be stored."""

        def work() -> dict[str, Any]:
            cards = read_deal(asked.cards)
            judged = read_tries(cards, [each.model_dump() for each in asked.tries])
            return {"sets": len(Referee(cards).sets), "tries": [each.as_dict() for each in judged]}

        return await service.quick.answer(work)

    app.router.routes += routes.routes  # `include_router` would nest them, and the guard reads only the top level
