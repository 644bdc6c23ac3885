"""The route that imports an uploaded list. The request lasts as long as the import."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from anyio import CancelScope, Semaphore, move_on_after, to_thread
from fastapi import FastAPI, Query, Request
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from wordindex._files.archives import MAX_FILE_BYTES
from wordindex._lexicons.loading import check_name
from wordindex._processes import ChildEndedError, ChildPython
from wordindex._web import client
from wordindex._web.import_process import STOPPED, Job, import_upload
from wordindex._web.lexicon_routes import LEXICON_PATH
from wordindex._web.models import Problem
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service
from wordindex._web.settings import PATIENCE_SECONDS
from wordindex._web.upload_models import BODY, ImportSummary, UploadQuery

MOST_IMPORTS = 2  # at once, in each worker
_SECONDS_FOR_A_PLACE = 1  # an import that its client has just dropped takes a moment to end
_LINES = "application/x-ndjson"
_TOO_LARGE = f"the body is over the limit of {MAX_FILE_BYTES // 2**20} MiB"

Event = dict[str, Any]


def add_upload_routes(app: FastAPI, service: Service) -> None:
    places = Semaphore(MOST_IMPORTS)

    @app.put(
        LEXICON_PATH,
        response_model=ImportSummary,
        status_code=201,
        responses={
            200: {"model": ImportSummary, "description": "A dry run, no change, or progress.", "content": {_LINES: {}}},
            409: {"model": Problem, "description": "The name is taken."},
            429: {"model": Problem, "description": f"The worker is running {MOST_IMPORTS} imports already."},
        },
        openapi_extra={"requestBody": BODY},
    )
    @needs(Right.ADMIN, streams_body=True)
    async def import_lexicon(name: str, query: Annotated[UploadQuery, Query()], request: Request) -> Response:
        """Import the body, all or nothing: a list, or a form with the list and its .aff file.

        With `Accept: application/x-ndjson`, the answer is lines of `task` and `done`, and last `summary` or `detail`.
        """
        check_name(name)
        headers, options = request.headers, query.options() | {"name": name}
        if int(headers.get("content-length", 0)) > MAX_FILE_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        job = Job(service.settings.db, headers.get("content-type", ""), query.filename, options)
        events = _events(job, places, request)
        event = await anext(events)
        if _LINES in headers.get("accept", "").lower():
            return StreamingResponse(
                _lines(event, events),
                event.pop("status", 200),
                {"X-Accel-Buffering": "no"},  # or nginx holds the lines back
                _LINES,
                BackgroundTask(events.aclose),  # the client may go before the last line
            )
        while "status" not in event:
            event = await anext(events)
        status = event.pop("status")
        return Response(json.dumps(event.get("summary", event)), status, media_type="application/json")


async def _lines(first: Event, later: AsyncIterator[Event]) -> AsyncIterator[str]:
    yield json.dumps(first) + "\n"
    async for event in later:
        event.pop("status", None)  # too late: the status went with the first line
        yield json.dumps(event) + "\n"


async def _events(job: Job, places: Semaphore, request: Request) -> AsyncGenerator[Event, None]:
    """Run the import, and yield its progress. The last event is the outcome, which comes once the process has ended."""
    async with _running_import(job, places) as child:
        chunks = client.body_chunks(request.receive, MAX_FILE_BYTES, _TOO_LARGE)
        while chunk := await _next_chunk(chunks):
            await to_thread.run_sync(child.send, chunk)
        await to_thread.run_sync(child.send, b"")
        try:
            with client.on_departure(child.hang_up):
                while "status" not in (event := await to_thread.run_sync(child.receive, abandon_on_cancel=True)):
                    yield event
        except ChildEndedError:
            event = dict(STOPPED)
    yield event


async def _next_chunk(chunks: AsyncIterator[bytes]) -> bytes:
    """Empty at the body's end. Only a silence is timed, so a slow client may take as long as it needs."""
    with move_on_after(PATIENCE_SECONDS):
        return await anext(chunks, b"")
    raise HTTPException(408, f"the body stalled: nothing came for {PATIENCE_SECONDS} seconds")


@asynccontextmanager
async def _running_import(job: Job, places: Semaphore) -> AsyncIterator[ChildPython]:
    """However the block ends, the process has ended too, and its place is free."""
    with move_on_after(_SECONDS_FOR_A_PLACE) as waiting:
        await places.acquire()
    if waiting.cancelled_caught:
        busy = f"the limit of {MOST_IMPORTS} imports at once is reached; try again when one has ended"
        raise HTTPException(429, busy, {"Retry-After": "5"})
    try:
        child = ChildPython(import_upload, job)
        try:
            yield child
        finally:
            with CancelScope(shield=True):
                await to_thread.run_sync(_end, child, job)
    finally:
        places.release()


def _end(child: ChildPython, job: Job) -> None:
    child.hang_up()
    with child.stdout:
        child.stdout.read()
    if child.wait() != 0:  # it was killed, or crashed, before it could clear up
        job.clear_up()
