"""Routes for monitors and load balancers."""

from typing import Any

from fastapi import FastAPI
from starlette.responses import Response

import wordindex
from wordindex._api.answers import require_database
from wordindex._web import models
from wordindex._web.refusals import refusal
from wordindex._web.rights import Right, needs
from wordindex._web.service import Lane, Service

_READY_SECONDS = 2


def add_monitor_routes(app: FastAPI, service: Service) -> None:
    probes = Lane(service.index, 2, _READY_SECONDS)  # their own, so that a busy server does not look like a dead one

    @app.get("/api/health")
    @needs(Right.NONE)
    async def health() -> models.Health:
        """Does no database work."""
        return models.Health(status="ok")

    @app.get("/api/ready", response_model=models.Health)
    @needs(Right.NONE)
    async def ready() -> Response:
        """200 if the database answers and has the default lexicon, and else 503."""

        def work() -> dict[str, Any]:
            require_database(service.index)
            service.lexicon(None)
            return {"status": "ok"}

        try:
            return await probes.answer(work)
        except wordindex.NotFoundError as error:
            return refusal(503, str(error))
        except wordindex.TimeLimitError:
            return refusal(503, f"the database did not answer within {_READY_SECONDS} seconds")
