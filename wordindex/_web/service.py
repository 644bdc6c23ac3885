"""The index behind the routes, and the threads that run its queries."""

from collections.abc import Callable
from typing import Any

from anyio import CapacityLimiter, Semaphore, WouldBlock, move_on_after, to_thread
from pydantic import TypeAdapter
from starlette.responses import JSONResponse

import wordindex
from wordindex._deadline import abandonable
from wordindex._text import quoted
from wordindex._web import client, queries
from wordindex._web.settings import Settings

_ANY: TypeAdapter[Any] = TypeAdapter(Any)


class _QuickJSON(JSONResponse):
    def render(self, content: Any) -> bytes:
        return _ANY.dump_json(content)  # four times as fast as the standard library


class Lane:
    """A few threads for one kind of work, so that no kind can hold up another."""

    def __init__(self, index: wordindex.Index, threads: int, seconds: float) -> None:
        self._index = index
        self._seconds = seconds
        self._places = Semaphore(threads)
        self._threads = CapacityLimiter(threads)

    async def answer(self, work: Callable[[], Any], status: int = 200) -> JSONResponse:
        try:
            self._places.acquire_nowait()
        except WouldBlock:
            await self._wait_for_place()
        try:
            with self._index.time_limit(self._seconds):
                return await self._run(lambda: _QuickJSON(work(), status))
        finally:
            self._places.release()

    async def _run(self, work: Callable[[], JSONResponse]) -> JSONResponse:
        return await to_thread.run_sync(work, limiter=self._threads)

    async def _wait_for_place(self) -> None:
        """Wait for a free thread. Give up at the time limit, or if the client disconnects."""
        with move_on_after(self._seconds) as waiting, client.on_departure(waiting.cancel):
            await self._places.acquire()
        if waiting.cancelled_caught:
            raise wordindex.TimeLimitError("the server is busy with other queries like this one; try again")


class SlowLane(Lane):
    """A lane for queries that may be long. A running query is stopped if its client disconnects."""

    async def _run(self, work: Callable[[], JSONResponse]) -> JSONResponse:
        with abandonable() as abandon, client.on_departure(abandon):
            return await super()._run(work)


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.index = wordindex.connect(settings.db, read_only=settings.read_only)
        self.quick = Lane(self.index, 6, settings.time_limit)
        self.long_racks = SlowLane(self.index, 2, settings.time_limit)
        self.batches = SlowLane(self.index, 2, settings.time_limit)
        self.boards = SlowLane(self.index, 2, settings.time_limit)
        self.searches = SlowLane(self.index, 2, settings.time_limit)
        self.details = Lane(self.index, 2, settings.time_limit)
        self.puzzles = SlowLane(self.index, 1, settings.time_limit)
        self.history = Lane(self.index, 2, settings.time_limit)
        self.reviews = SlowLane(self.index, 1, settings.time_limit)
        self.quizzes = Lane(self.index, 2, settings.time_limit)
        self.writes = Lane(self.index, 2, settings.time_limit)

    def lexicon(self, name: str | None) -> wordindex.Lexicon:
        """Looked up for each request, so that a new import is seen at once."""
        name = name or self.settings.lexicon
        try:
            return self.index.lexicon(name, import_bundled=False)
        except wordindex.NotFoundError:
            raise no_lexicon(name) from None

    def lane_for(self, query: queries.RackQuery) -> Lane:
        return self.quick if query.is_quick() else self.long_racks


def no_lexicon(name: str | None) -> wordindex.NotFoundError:
    """In place of the API's own error, which may name the database's file."""
    missing = "no lexicon is current" if name is None else f"there is no lexicon {quoted(name)}"
    return wordindex.NotFoundError(f"{missing}; /api/lexicons lists those that there are")


def page(items: list[Any], total: int) -> dict[str, Any]:
    return {"items": [item.as_dict() for item in items], "total": total}
