"""The FastAPI application: the routes, the page, and where every failure becomes a status."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp

import wordindex
from wordindex._api.index import connect_impatiently
from wordindex._errors import worded
from wordindex._web import models
from wordindex._web.board_routes import add_board_routes, add_review_routes
from wordindex._web.guard import Guard
from wordindex._web.lexicon_routes import add_lexicon_routes
from wordindex._web.monitor_routes import add_monitor_routes
from wordindex._web.openapi import describe_operations
from wordindex._web.page_routes import add_page_routes
from wordindex._web.quick import QuickQueries
from wordindex._web.quiz_routes import add_quiz_routes
from wordindex._web.refusals import METHODS, invalid, refusal, unrouted, unrouted_answer
from wordindex._web.rights import Right, needs
from wordindex._web.service import Service
from wordindex._web.set_routes import add_attempt_routes, add_set_routes
from wordindex._web.settings import MAX_BODY_BYTES, MAX_PAGE_ITEMS, MAX_QUERY_BYTES, Settings
from wordindex._web.upload_routes import add_upload_routes
from wordindex._web.word_routes import add_word_routes

_PAGE_FOLDER = Path(__file__).parent / "static"
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_DESCRIPTION = (
    f"Limits: a body of {MAX_BODY_BYTES:,} bytes (413), a query string of {MAX_QUERY_BYTES:,} bytes (414), a page of "
    f"{MAX_PAGE_ITEMS:,} items (422), and the server's time limit for a query (503). `detail` names a refusal's cause."
)
_log = logging.getLogger(__name__)


def create_app(settings: Settings) -> ASGIApp:
    """The whole application. A request passes CORS, `Guard`, `QuickQueries` and then FastAPI.

    The first three wrap FastAPI from outside, because its own middleware would take a tenth of a quick query's time.
    """
    impatient = connect_impatiently(settings.db)
    api = create_api(Service(settings), impatient)
    app: ASGIApp = Guard(QuickQueries(api, settings, impatient) if impatient else api, settings, api)
    if settings.cors_origins:
        methods, headers = METHODS, ["Authorization", "Content-Type"]
        return CORSMiddleware(app, allow_origins=settings.cors_origins, allow_methods=methods, allow_headers=headers)
    return app


def create_api(service: Service, impatient: wordindex.Index | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with service.index, impatient or nullcontext():
            yield

    app = FastAPI(
        title="wordindex",
        version=version("wordindex"),
        description=_DESCRIPTION,
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
        servers=[{"url": "."}],  # relative to /openapi.json, so it holds under any prefix that a proxy adds
        redirect_slashes=False,
        lifespan=lifespan,
        responses={status: {"model": models.Problem} for status in ("4XX", 503)},
        exception_handlers={wordindex.Error: _failed, RequestValidationError: _invalid, HTTPException: _refused},
    )
    app.router.default = unrouted
    describe_operations(app)
    add_monitor_routes(app, service)
    add_word_routes(app, service)
    add_upload_routes(app, service)
    add_lexicon_routes(app, service)
    add_board_routes(app, service)
    add_set_routes(app, service)
    add_attempt_routes(app, service)
    add_review_routes(app, service)
    add_quiz_routes(app, service)
    add_page_routes(app, service)
    for path in _PAGE_FOLDER.rglob("*"):
        if path.suffix in _MEDIA_TYPES:
            _add_page_file(app, path)
    return app


def _add_page_file(app: FastAPI, path: Path) -> None:
    """Give one of the page's files its own route. It is read now, so a request's path never reaches the disk."""
    content = path.read_bytes()

    @needs(Right.NONE)
    async def serve(request: Request) -> Response:
        return Response(content, headers=_PAGE_HEADERS, media_type=_MEDIA_TYPES[path.suffix])

    name = path.relative_to(_PAGE_FOLDER).as_posix()
    app.add_route("/" if name == "index.html" else f"/static/{name}", serve, include_in_schema=False)


async def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, wordindex.InputError):
        return refusal(404 if isinstance(error, wordindex.NotFoundError) else 400, error.message, option=error.option)
    if isinstance(error, wordindex.TimeLimitError):
        return refusal(503, error.message, option=error.option)
    _log.error("%s", worded(error, "cli"))  # it names the database, which is none of a client's business
    return refusal(
        503, "the database is unavailable, locked or read-only; the server's log says which", {"Retry-After": "1"}
    )


async def _refused(request: Request, error: HTTPException) -> Response:
    if error.status_code == 405:  # Starlette's answer would name the methods of only the first route with the path
        return unrouted_answer(request.scope)
    return refusal(error.status_code, error.detail, dict(error.headers or {}))


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    return invalid(error.errors())
