"""The commonest request, answered before FastAPI sees it."""

from contextlib import suppress

from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

import wordindex
from wordindex._web.guard import PARAMETERS
from wordindex._web.service import Service


class BestShortcut:
    """On SQLite an everyday rack takes less time than routing, validation or a hand-over to a thread would.

    Any other option, and any failure, is left to the route, which gives the same answers.
    """

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_best = scope.get("path") == "/api/best" and scope.get("method") == "GET"
        await ((is_best and self._answer(scope[PARAMETERS])) or self._app)(scope, receive, send)

    def _answer(self, given: dict[str, str]) -> Response | None:
        service, rack = self._service, given.get("rack")
        if rack and given.keys() <= {"rack", "lexicon"} and service.rack_lane(rack, None) is service.quick:
            with suppress(wordindex.Error):
                return JSONResponse(service.best(rack, given.get("lexicon")))
        return None
