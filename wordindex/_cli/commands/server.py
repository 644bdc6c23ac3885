"""The `serve` command."""

import os
import secrets
import sys
from dataclasses import replace
from importlib.util import find_spec
from typing import Annotated

import typer

import wordindex
from wordindex._cli.failures import tell
from wordindex._cli.inputs import open_index
from wordindex._cli.options import Db, LexiconName
from wordindex._web import settings as web
from wordindex._web.rights import Right


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8000,
    workers: Annotated[int, typer.Option(metavar="N", min=1, help="How many processes.")] = 1,
    read_only: Annotated[bool, typer.Option("--read-only", help="Store nothing.")] = False,
    cors_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="A site whose pages may call the API; repeatable.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A further Host name, such as a proxy's; repeatable.")
    ] = None,
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", min=0.001, max=3600, help="For each query.")] = 10,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log a line for each request to stderr.")] = False,
    metrics_port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="Serve Prometheus metrics on this port.")
    ] = None,
    metrics_host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The address for the metrics; else 127.0.0.1.")
    ] = None,
    lexicon: LexiconName = None,
    db: Db = None,
) -> None:
    """Serve the HTTP API and its page.

    Beyond loopback or behind a proxy, reading or changing the quiz and the history of Set needs a token in
    WORDINDEX_TOKEN. To manage lexicons, a client needs the one in WORDINDEX_ADMIN_TOKEN.
    """
    if not all(map(find_spec, ("fastapi", "granian"))):
        raise wordindex.InputError("serve needs the extra wordindex[server]: in the clone, pip install '.[server]'")
    from wordindex._web import server

    with server.claim_address(host, port) as (host, port), server.claim_metrics(metrics_host, metrics_port) as metrics:
        settings = web.Settings(
            db=db,
            host=host,
            lexicon=lexicon or os.environ.get("WORDINDEX_LEXICON") or None,
            read_only=read_only,
            token=os.environ.get(web.TOKEN_VARIABLE, "").strip() or None,
            admin_token=os.environ.get(web.ADMIN_TOKEN_VARIABLE, "").strip() or None,
            cors_origins=list(map(web.cors_origin, cors_origin or ())),
            allowed_hosts=list(map(web.allowed_host, allow_host or ())),
            time_limit=time_limit,
        )
        with open_index(db, create=True, read_only=read_only) as index:
            if read_only and not index.lexicons():
                tell("Note: the database has no lexicon, and a read-only server imports none.")
            if settings.lexicon or not (read_only or index.lexicons()):
                index.lexicon(settings.lexicon)  # imports the bundled one now, since no request will
        address = _url(host, port)
        if settings.is_personal and sys.stderr.isatty():  # anywhere else, the token would end up in a log
            settings = replace(settings, admin_token=secrets.token_urlsafe(16))
            address += f"#admin={settings.admin_token}"
        tell(f"Serving on {address} (Ctrl-C stops it)")
        if reason := settings.why_off(Right.READ) or settings.why_off(Right.WRITE):
            tell(f"Note: {reason}.")
        if metrics:
            tell(f"Metrics are at {_url(*metrics)}metrics")
        server.serve(settings, port, workers, access_log, metrics)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def register(app: typer.Typer) -> None:
    app.command()(serve)
