"""A short cut past FastAPI for `best` and `judge`, which take less time than routing them to a thread would."""

from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

import wordindex
from wordindex._web import queries
from wordindex._web.guard import PARAMETERS
from wordindex._web.settings import Settings

_QUERIES: dict[str, type[queries.BestQuery | queries.JudgeQuery]] = {
    "/api/best": queries.BestQuery,
    "/api/judge": queries.JudgeQuery,
}
_AS_JSON = TypeAdapter(dict[str, Any]).dump_json  # a third of the time of `json.dumps`


class QuickQueries:
    """Answers quick queries on the event loop, from an index that fails at once if the database is locked.

    After any failure the request goes on to the ordinary route, which may wait, and which words the refusal.
    """

    def __init__(self, app: ASGIApp, settings: Settings, index: wordindex.Index) -> None:
        self._app = app
        self._settings = settings
        self._index = index

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await ((scope.get("method") == "GET" and self._answer(scope)) or self._app)(scope, receive, send)

    def _answer(self, scope: Scope) -> Response | None:
        if model := _QUERIES.get(scope["path"]):
            with suppress(ValidationError, wordindex.Error):
                query = model.model_validate(scope[PARAMETERS])
                if query.is_quick():
                    lexicon = self._index.lexicon(query.lexicon or self._settings.lexicon, import_bundled=False)
                    return Response(_AS_JSON(query.answer(lexicon)), media_type="application/json")
        return None
