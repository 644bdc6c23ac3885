"""Running the application under Granian."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib import import_module
from multiprocessing.process import BaseProcess
from typing import Any, cast
from urllib.parse import quote, unquote

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from starlette.types import ASGIApp

from wordindex._errors import InputError
from wordindex._text import printable
from wordindex._web.app import create_app
from wordindex._web.settings import PATIENCE_SECONDS, Settings

_ACCESS_LOGGER = "granian.access"
# It has no query string and no header, which is where a token is most likely to be.
_ACCESS_FORMAT = '[%(time)s] %(addr)s "%(method)s %(path)s" %(status)d %(dt_ms).1f ms'


def _hide_tokens(settings: Settings) -> None:
    tokens = [token for token in (settings.token, settings.admin_token) if token]
    # Granian gives the path decoded. The longest goes first, since one token may contain the other.
    secrets = sorted({*tokens, *map(unquote, tokens)}, key=len, reverse=True)

    def clean(record: logging.LogRecord) -> bool:
        fields = cast(dict[str, Any], record.args)
        for name in ("method", "path"):
            for secret in secrets:
                fields[name] = fields[name].replace(secret, "***")
            fields[name] = quote(fields[name], safe="/*")  # or a client could end the line with %0A, and forge another
        return True

    logging.getLogger(_ACCESS_LOGGER).addFilter(clean)


_MAX_HEAD_BYTES = 128 * 1024  # well over MAX_QUERY_BYTES, so that a long query reaches the guard and is told why
_MOST_OPEN_FILES = 2**20  # stands in for a higher limit, or none: Granian panics at a number near 2**63
_STOP_SECONDS = 3  # for requests under way
_METRICS_SECONDS = 1  # how often each worker reports its counts
_SWITCH_SECONDS = 0.0005
_LOGGING = {
    "formatters": {"plain": {"format": "%(levelname)s: %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
        "requests": {"class": "logging.StreamHandler"},
    },
    "loggers": {
        **{name: {"handlers": ["stderr"], "propagate": False} for name in ("_granian", "wordindex")},
        _ACCESS_LOGGER: {"handlers": ["requests"], "level": "INFO", "propagate": False},
    },
}


@contextmanager
def claim_address(host: str, port: int, purpose: str = "listen") -> Iterator[tuple[str, int]]:
    """Check that the port is free, and yield the address and the port. Port 0 becomes a free one.

    Granian does not check: its workers share a port through SO_REUSEPORT, and would share it with another server too.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.socket(family) as claim:
        try:
            with socket.create_server((host, port), family=family) as trial:
                address = trial.getsockname()
            if sys.platform == "linux":
                # Hold the port until the workers listen. They can still bind it, but another server's trial cannot.
                claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)  # old connections may linger
                claim.bind(address)
                claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)
                claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
        except (OSError, UnicodeError, TypeError) as error:
            cause = (getattr(error, "strerror", None) or "no such address").partition(" (while")[0]
            raise InputError(f"cannot {purpose} on {printable(host)}, port {port}: {cause}") from None
        yield address[:2]


def claim_metrics(host: str | None, port: int | None) -> AbstractContextManager[tuple[str, int] | None]:
    if port is None:
        if host is not None:
            raise InputError("--metrics-host needs --metrics-port")
        return nullcontext()
    if sys.platform == "win32":
        raise InputError("--metrics-port does not work on Windows, where Granian has no metrics")
    return claim_address(host or "127.0.0.1", port, "serve metrics")


def serve(settings: Settings, port: int, workers: int, logs_requests: bool, metrics: tuple[str, int] | None) -> None:
    """`metrics` is the address and the port of the Prometheus exporter, if there is to be one."""
    metrics_address, metrics_port = metrics or ("", 0)
    server = Granian(
        "wordindex",
        address=settings.host,
        port=port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,  # if HTTP/2 were allowed too, a client that sends nothing would never time out
        http1_settings=HTTP1Settings(header_read_timeout=PATIENCE_SECONDS * 1000, max_buffer_size=_MAX_HEAD_BYTES),
        websockets=False,
        backpressure=_most_connections(),  # in Granian 2 this counts connections; in 3, only requests
        workers=workers,
        workers_kill_timeout=_STOP_SECONDS,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
        log_dictconfig=_LOGGING,
        log_access=logs_requests,
        log_access_format=_ACCESS_FORMAT,
        metrics_enabled=metrics is not None,
        metrics_address=metrics_address,
        metrics_port=metrics_port,
        metrics_scrape_interval=_METRICS_SECONDS,
    )
    if sys.platform != "win32":  # Granian takes a hang-up as a call to reload, and would outlive its terminal
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    server.serve(target_loader=partial(_start_worker, settings), wrap_loader=False)


def _most_connections() -> int | None:
    """How many clients a worker accepts at once: half of the files it may open, which leaves some for the database."""
    if sys.platform == "win32":
        return None
    limit = os.sysconf("SC_OPEN_MAX")  # "unlimited" is 2**63 - 1 on macOS, and -1 on some other systems
    return (limit if 0 < limit < _MOST_OPEN_FILES else _MOST_OPEN_FILES) // 2


def _start_worker(settings: Settings) -> ASGIApp:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=[parent], daemon=True).start()
    # Python switches threads every 5 ms by default. A rack query would wait that long, often, behind a busy search.
    sys.setswitchinterval(_SWITCH_SECONDS)
    import_module("numpy")  # now, or a request would wait for it
    _hide_tokens(settings)
    return create_app(settings)


def _exit_after(parent: BaseProcess) -> None:
    """A server that is killed cannot stop its workers, which would keep the port."""
    parent.join()
    os._exit(1)
