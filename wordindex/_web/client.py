"""Hearing from the client of the running request: its body, and whether it has gone."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from anyio import move_on_after
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive

from wordindex._web.settings import MAX_BODY_BYTES, PATIENCE_SECONDS

RECEIVE: ContextVar[Receive] = ContextVar("receive")
_UNWATCHED_SECONDS = 0.1  # most requests end sooner, and watching every client costs a quarter of the throughput


async def body_chunks(receive: Receive, most_bytes: int, too_large: str) -> AsyncIterator[bytes]:
    size = 0
    try:
        async for chunk in Request({"type": "http"}, receive).stream():
            if (size := size + len(chunk)) > most_bytes:
                raise HTTPException(413, too_large)
            yield bytes(chunk)
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut off") from None


async def whole_body(receive: Receive) -> bytes:
    too_large = f"the body is over the limit of {MAX_BODY_BYTES:,} bytes"
    with move_on_after(PATIENCE_SECONDS):  # Granian's time-out covers the headers, but not the body
        return b"".join([chunk async for chunk in body_chunks(receive, MAX_BODY_BYTES, too_large)])
    raise HTTPException(408, f"the body did not arrive within {PATIENCE_SECONDS} seconds")


def replaying(body: bytes, receive: Receive) -> Receive:
    """A `receive` for the route, once the guard has read the body: it gives that body, and then any later message."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


@contextmanager
def on_departure(action: Callable[[], None]) -> Iterator[None]:
    """Call the action if the client disconnects during the block. Watching starts after `_UNWATCHED_SECONDS`."""

    async def watch() -> None:
        receive = RECEIVE.get()
        while (await receive())["type"] != "http.disconnect":
            pass
        action()

    loop = asyncio.get_running_loop()
    with ExitStack() as ending:
        timer = loop.call_later(_UNWATCHED_SECONDS, lambda: ending.callback(loop.create_task(watch()).cancel))
        ending.callback(timer.cancel)
        yield
