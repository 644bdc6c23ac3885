"""Running the application under uvicorn."""

import json
import os
import socket
import sys
from dataclasses import asdict

import uvicorn
from fastapi import FastAPI

from wordindex._errors import InputError
from wordindex._text import printable
from wordindex._web.app import create_app
from wordindex._web.settings import Settings

_SETTINGS_VARIABLE = "_WORDINDEX_SERVER_SETTINGS"  # how worker processes get them
_SWITCH_SECONDS = 0.0005


def check_address(host: str, port: int) -> tuple[str, int]:
    """The address that the host names, and a free port for 0. Uvicorn would report a failure only in its log."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            address, port, *_ = trial.getsockname()
            return str(address), int(port)
    except (OSError, UnicodeError, TypeError) as error:
        cause = getattr(error, "strerror", None) or "no such address"
        raise InputError(f"cannot listen on {printable(host)}, port {port}: {cause.partition(' (while')[0]}") from None


def serve(settings: Settings, port: int, workers: int) -> None:
    os.environ[_SETTINGS_VARIABLE] = json.dumps(asdict(settings))
    factory = f"{__name__}:{worker_app.__name__}"
    uvicorn.run(factory, factory=True, host=settings.host, port=port, workers=workers, log_level="warning")


def worker_app() -> FastAPI:
    # A rack query waits this long for a busy search thread each time that it needs the interpreter.
    sys.setswitchinterval(_SWITCH_SECONDS)
    return create_app(Settings(**json.loads(os.environ[_SETTINGS_VARIABLE])))
