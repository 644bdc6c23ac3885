"""Routes that choose, edit, export and delete a lexicon."""

from codecs import getwriter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from math import inf
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, Literal
from urllib.parse import quote

from fastapi import FastAPI, Query
from pydantic import BaseModel, Field
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.responses import JSONResponse, StreamingResponse
from starlette.types import Receive, Scope, Send

import wordindex
from wordindex._files.spool import no_room
from wordindex._lexicons.snapshot import BUNDLED_NAME
from wordindex._web import models
from wordindex._web.rights import Right, needs
from wordindex._web.service import Lane, Service, SlowLane, no_lexicon

LEXICON_PATH = "/api/lexicons/{name:lexicon}"
_CHUNK_BYTES = 64 * 1024
_SUFFIXES_AND_TYPES = {
    "plain": ("txt", "text/plain"),
    "semicolon": ("txt", "text/plain"),
    "csv": ("csv", "text/csv"),
    "jsonl": ("jsonl", "application/x-ndjson"),
}
_EXPORTED = {media_type: {"schema": {"type": "string"}} for _, media_type in _SUFFIXES_AND_TYPES.values()}


class _LexiconName(PathConvertor):
    """Any text, slashes too. It is never empty, because elsewhere an empty name means the current lexicon."""

    regex = "(?s:.+)"


register_url_convertor("lexicon", _LexiconName())


class WordsToRemove(models.Request):
    words: list[str]
    phrases: bool = Field(False, description="Take an entry with spaces or punctuation, and run it together.")


class WordsToAdd(WordsToRemove):
    weight: float | None = Field(None, strict=True, description="The weight of these words.")
    update: bool = Field(False, description="Give the weight to words that are there already.")


class ExportQuery(models.Request):
    format: Literal["plain", "csv", "jsonl", "semicolon"] = "plain"


class ChosenLexicon(BaseModel):
    name: str
    current: bool


class DeletedLexicon(BaseModel):
    name: str
    deleted: bool


class AddedWords(BaseModel):
    name: str
    added: int
    updated: int


class RemovedWords(BaseModel):
    name: str
    removed: int


class _Download(StreamingResponse):
    """Sends an open file, and closes it even if the client goes before the end."""

    def __init__(self, file: IO[bytes], filename: str, media_type: str) -> None:
        headers = {
            "Content-Length": str(file.tell()),
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(filename, safe='')}",
        }
        file.seek(0)
        self._file = file
        super().__init__(iter(partial(file.read, _CHUNK_BYTES), b""), headers=headers, media_type=media_type)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._file:
            await super().__call__(scope, receive, send)


def add_lexicon_routes(app: FastAPI, service: Service) -> None:
    # The time limit is for queries. To delete or export millions of words takes longer, and must not fail for that.
    changes, exports = Lane(service.index, 2, inf), SlowLane(service.index, 2, inf)

    async def change(name: str, work: Callable[[wordindex.Lexicon], dict[str, Any]]) -> JSONResponse:
        return await changes.answer(lambda: {"name": name} | work(service.lexicon(name)))

    @app.delete(LEXICON_PATH, response_model=DeletedLexicon)
    @needs(Right.ADMIN)
    async def delete_lexicon(name: str) -> JSONResponse:
        """Delete a lexicon. Its quiz is kept."""

        def work() -> dict[str, Any]:
            try:
                service.index.delete_lexicon(name)  # without opening it, as it may be damaged
            except wordindex.NotFoundError:
                raise no_lexicon(name) from None
            return {"name": name, "deleted": True}

        return await changes.answer(work)

    @app.post(f"{LEXICON_PATH}/use", response_model=ChosenLexicon)
    @needs(Right.ADMIN)
    async def use_lexicon(name: str) -> JSONResponse:
        """Make a lexicon the current one. The bundled `scowl` is imported if it is not there."""

        def work() -> dict[str, Any]:
            lexicon = service.index.lexicon(name) if name == BUNDLED_NAME else service.lexicon(name)
            service.index.use_lexicon(lexicon.name)
            return {"name": name, "current": True}

        return await changes.answer(work)

    @app.post(f"{LEXICON_PATH}/additions", response_model=AddedWords)
    @needs(Right.ADMIN)
    async def add_words(name: str, asked: WordsToAdd) -> JSONResponse:
        """Add words at the end of the list. If one cannot be spelled, none is added."""

        def work(lexicon: wordindex.Lexicon) -> dict[str, Any]:
            summaries: list[wordindex.EditSummary] = []
            added = lexicon.add_words(**asked.model_dump(), report=summaries.append)
            return {"added": added, "updated": summaries[0].updated}

        return await change(name, work)

    @app.post(f"{LEXICON_PATH}/removals", response_model=RemovedWords)
    @needs(Right.ADMIN)
    async def remove_words(name: str, asked: WordsToRemove) -> JSONResponse:
        """Remove words. If one cannot be spelled, none is removed."""
        return await change(name, lambda lexicon: {"removed": lexicon.remove_words(**asked.model_dump())})

    @app.get(f"{LEXICON_PATH}/export", response_class=StreamingResponse, responses={200: {"content": _EXPORTED}})
    @needs(Right.ADMIN_READ)
    async def export_lexicon(name: str, query: Annotated[ExportQuery, Query()]) -> StreamingResponse:
        """The whole list, in list order. `csv` and `jsonl` keep all that is known of a word."""
        suffix, media_type = _SUFFIXES_AND_TYPES[query.format]
        with ExitStack() as on_failure:
            # It goes through a file, so that a slow client holds neither a thread nor a transaction.
            try:
                file = on_failure.enter_context(TemporaryFile())
                text = getwriter("utf-8")(file)
                await exports.answer(lambda: service.lexicon(name).export(text, format=query.format))
            except OSError as error:
                raise no_room(error) from None
            on_failure.pop_all()
        return _Download(file, f"{name}.{suffix}", media_type)
