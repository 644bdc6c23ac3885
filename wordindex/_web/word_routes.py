"""Routes for racks, searches and lexicons."""

from typing import Annotated, Any

from fastapi import FastAPI, Query
from starlette.responses import JSONResponse

import wordindex
from wordindex._api import details
from wordindex._api.answers import best_as_dict, info_as_dict, verdicts_as_dicts
from wordindex._options import declarations
from wordindex._search.search import CountOptions
from wordindex._search.word_info import column_keys
from wordindex._text import quoted
from wordindex._web import models, queries
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service, page
from wordindex._web.settings import MAX_PAGE_ITEMS


def add_word_routes(app: FastAPI, service: Service) -> None:
    @app.get("/api/best", response_model=models.Best)
    @needs(Right.NONE)
    async def best(query: Annotated[queries.BestQuery, Query()]) -> JSONResponse:
        """The best word for a rack; `word` is null if there is none."""
        return await service.lane_for(query).answer(lambda: query.answer(service.lexicon(query.lexicon)))

    @app.post("/api/best", response_model=models.Page[models.Best])
    @needs(Right.NONE)
    async def best_many(asked: queries.Racks) -> JSONResponse:
        """The best word for each of up to 1,000 racks. It stores nothing, so it needs no token."""

        def work() -> dict[str, Any]:
            chosen = service.lexicon(asked.lexicon)
            plays = zip(asked.racks, chosen.best_many(**queries.keywords(asked)), strict=True)
            return {"items": [best_as_dict(rack, chosen.name, play) for rack, play in plays], "total": len(asked.racks)}

        return await service.batches.answer(work)

    @app.get("/api/words", response_model=models.Page[models.Play])
    @needs(Right.NONE)
    async def words(query: Annotated[queries.WordsQuery, Query()]) -> JSONResponse:
        """Every word for a rack, best first."""

        def work() -> dict[str, Any]:
            chosen = service.lexicon(query.lexicon)
            plays = chosen.words(**query.options())
            if query.details:
                return {"items": details.of_plays(chosen, plays[query.shown]), "total": len(plays)}
            return page(plays[query.shown], len(plays))

        return await service.lane_for(query).answer(work)

    @app.get("/api/anagrams", response_model=models.Page[models.Phrase])
    @needs(Right.NONE)
    async def anagrams(query: Annotated[queries.AnagramsQuery, Query()]) -> JSONResponse:
        """The phrases that use all the letters of a text. `total` stops at 1,000, or at the end of the page."""

        def work() -> dict[str, Any]:
            chosen = service.lexicon(query.lexicon)
            found = chosen.anagrams(limit=max(query.shown.stop, MAX_PAGE_ITEMS), **query.options())
            if query.details:
                return {"items": details.of_phrases(chosen, found[query.shown]), "total": len(found)}
            return page(found[query.shown], len(found))

        return await service.puzzles.answer(work)

    @app.get("/api/search", response_model=models.SearchPage)
    @needs(Right.NONE)
    async def search(query: Annotated[queries.ColumnsQuery, Query()]) -> JSONResponse:
        """The words that pass every filter. With `columns`, an item has only those keys."""

        def work() -> dict[str, Any]:
            group = query.options()["group"]
            keys = None if query.columns is None else column_keys(query.columns, group)
            chosen = service.lexicon(query.lexicon)
            found, total = _search_page(chosen, query)
            items = [each.as_dict() if keys is None else {key: getattr(each, key) for key in keys} for each in found]
            if query.details and group:
                for item, hooked in zip(items, details.hooked_words(chosen, found), strict=True):
                    item["hooked"] = hooked
            return {"items": items, "total": total}

        return await service.searches.answer(work)

    @app.get("/api/info", response_model=models.WordWithAnagrams)
    @needs(Right.NONE)
    async def info(query: Annotated[queries.InfoQuery, Query()]) -> JSONResponse:
        """A word's hooks, anagrams, probability and definition."""

        def work() -> dict[str, Any]:
            chosen = service.lexicon(query.lexicon)
            found = chosen.info(**queries.keywords(query))
            if found is None:
                raise wordindex.NotFoundError(f"{quoted(query.word)} is not in {chosen.name}")
            return info_as_dict(found)

        return await service.details.answer(work)

    @app.get("/api/judge", response_model=models.Verdict)
    @needs(Right.NONE)
    async def judge(query: Annotated[queries.JudgeQuery, Query()]) -> JSONResponse:
        """Whether one word is valid."""
        return await service.quick.answer(lambda: query.answer(service.lexicon(query.lexicon)))

    @app.post("/api/judge", response_model=models.Page[models.Verdict])
    @needs(Right.NONE)
    async def judge_many(asked: models.Words) -> JSONResponse:
        """Whether each of up to 1,000 words is valid. It stores nothing, so it needs no token."""

        def work() -> dict[str, Any]:
            return {"items": verdicts_as_dicts(service.lexicon(asked.lexicon), asked.words), "total": len(asked.words)}

        return await service.quick.answer(work)

    @app.get("/api/complete", response_model=models.Page[str])
    @needs(Right.NONE)
    async def complete(query: Annotated[queries.CompleteQuery, Query()]) -> JSONResponse:
        """The words that start with a prefix: highest weight first, then by alphabet. `total` stops at `limit`."""

        def work() -> dict[str, Any]:
            query.limit = query.limit or MAX_PAGE_ITEMS
            found = service.lexicon(query.lexicon).complete(**queries.keywords(query))
            return {"items": found, "total": len(found)}

        return await service.details.answer(work)

    @app.get("/api/lexicons", response_model=models.Page[models.Lexicon])
    @needs(Right.NONE)
    async def lexicons(query: Annotated[models.Paging, Query()]) -> JSONResponse:
        """The lexicons. The `current` one answers when a request names none."""

        def work() -> dict[str, Any]:
            found, served = service.index.lexicons(), service.settings.lexicon
            found = [info._replace(current=info.name == served) if served else info for info in found]
            return page(found[query.shown], len(found))

        return await service.quick.answer(work)

    @app.get("/api/tiles", response_model=models.Tiles)
    @needs(Right.NONE)
    async def tiles(query: Annotated[queries.TilesQuery, Query()]) -> JSONResponse:
        """A lexicon's tiles, with their points."""

        def work() -> dict[str, Any]:
            chosen = service.lexicon(query.lexicon)
            return {"name": chosen.tiles, "points": chosen.points} | (details.of_tiles(chosen) if query.details else {})

        return await (service.details if query.details else service.quick).answer(work)


def _search_page(lexicon: wordindex.Lexicon, query: models.Paging) -> tuple[list[Any], int]:
    """A page of the results, and how many there are in all."""
    options = query.options()
    if query.offset and options.get("sort") == "random" and options["seed"] is None:
        raise wordindex.InputError("to page through sort=random, give each page the same seed, or words would repeat")
    found = lexicon.search(limit=query.size, offset=query.offset, **options)
    if len(found) < query.size and (found or not query.offset):
        return found, query.offset + len(found)
    return found, lexicon.count(**{key: options[key] for key in options.keys() & declarations(CountOptions).keys()})
