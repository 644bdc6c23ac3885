"""The route that imports an uploaded list. The request lasts as long as the import."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from anyio import CancelScope, Semaphore, move_on_after, to_thread
from fastapi import FastAPI, Query, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from wordindex._files.archives import MAX_FILE_BYTES
from wordindex._lexicons.loading import check_name
from wordindex._web import client
from wordindex._web.lexicon_routes import LEXICON_PATH
from wordindex._web.models import Problem
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service
from wordindex._web.settings import PATIENCE_SECONDS
from wordindex._web.upload_job import ImportProcess, Job
from wordindex._web.upload_models import BODY, ImportSummary, UploadQuery

MOST_IMPORTS = 2  # at once, in each worker
_SECONDS_FOR_A_PLACE = 1  # an import that its client has just dropped takes a moment to end
_LINES = "application/x-ndjson"
_TOO_LARGE = f"the body is over the limit of {MAX_FILE_BYTES // 2**20} MiB"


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
        return _Upload(job, places, as_lines=_LINES in headers.get("accept", "").lower())


class _Upload(Response):
    """A response that reads the body and runs the import, since it may have to send progress meanwhile."""

    def __init__(self, job: Job, places: Semaphore, as_lines: bool) -> None:
        super().__init__()
        self._job, self._places, self._as_lines = job, places, as_lines
        self._is_started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with _running_import(self._job, self._places) as process:
            await to_thread.run_sync(process.send, self._job)
            async for chunk in _body(receive):
                await to_thread.run_sync(process.send, chunk)
            await to_thread.run_sync(process.send, b"")
            with client.on_departure(process.stop):
                while "status" not in (event := await to_thread.run_sync(process.next_event)):
                    if self._as_lines:
                        await self._send(send, 200, event, is_last=False)
        status = event.pop("status")
        await self._send(send, status, event if self._as_lines else event.get("summary", event), is_last=True)

    async def _send(self, send: Send, status: int, content: dict[str, Any], is_last: bool) -> None:
        """The status counts only with the first line."""
        if not self._is_started:
            self._is_started = True
            media_type = _LINES if self._as_lines else "application/json"
            headers = [(b"content-type", media_type.encode()), (b"x-accel-buffering", b"no")]  # or nginx holds lines
            await send({"type": "http.response.start", "status": status, "headers": headers})
        line = json.dumps(content) + "\n"
        await send({"type": "http.response.body", "body": line.encode(), "more_body": not is_last})


@asynccontextmanager
async def _running_import(job: Job, places: Semaphore) -> AsyncIterator[ImportProcess]:
    """However the block ends, the process has ended too, and its place is free."""
    with move_on_after(_SECONDS_FOR_A_PLACE) as waiting:
        await places.acquire()
    if waiting.cancelled_caught:
        busy = f"the limit of {MOST_IMPORTS} imports at once is reached; try again when one has ended"
        raise HTTPException(429, busy, {"Retry-After": "5"})
    try:
        process = ImportProcess(job)
        try:
            yield process
        finally:
            with CancelScope(shield=True):
                await to_thread.run_sync(process.stop)
                await to_thread.run_sync(process.wait)
    finally:
        places.release()


async def _body(receive: Receive) -> AsyncIterator[bytes]:
    """The body's chunks, none of them empty. Only a silence is timed, so a slow client may take as long as it needs."""
    size, has_more = 0, True
    while has_more:
        with move_on_after(PATIENCE_SECONDS) as waiting:
            message = await receive()
        if waiting.cancelled_caught:
            raise HTTPException(408, f"the body stalled: nothing came for {PATIENCE_SECONDS} seconds")
        if message["type"] != "http.request":
            raise HTTPException(400, "the body was cut off")
        chunk, has_more = bytes(message.get("body", b"")), message.get("more_body", False)
        if (size := size + len(chunk)) > MAX_FILE_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        if chunk:
            yield chunk
