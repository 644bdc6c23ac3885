"""Every route that is not open to all, against every row of "Who may write" in docs/server.md."""

import asyncio
import os
import pty
import re
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from fastapi import APIRouter, Request
from starlette.responses import PlainTextResponse

from wordindex._web.app import create_api
from wordindex._web.guard import Guard
from wordindex._web.rights import Right, needs_of
from wordindex._web.service import Service
from wordindex._web.settings import Settings

from support import TWELVE_CARDS, make_lexicon, run, serving, sql_client, start

CARDS = TWELVE_CARDS.split()
WRITER, ADMIN = {"WORDINDEX_TOKEN": "sesame"}, {"WORDINDEX_ADMIN_TOKEN": "mellon"}
TOKENS = [None, "wrong", "sesame", "mellon"]

# The statuses for each of TOKENS. OK is any success.
OK = "ok"
OPEN, OFF = [OK, OK, OK, OK], [403, 403, 403, 403]
EITHER, WRITER_ONLY, ADMIN_ONLY = [401, 401, OK, OK], [401, 401, OK, 401], [401, 401, 401, OK]

SERVERS = [  # options and environment; then who may read the quiz and the history, write them, manage lexicons, export
    ("", {}, OPEN, OPEN, OFF, OFF),
    ("", WRITER, WRITER_ONLY, WRITER_ONLY, OFF, OFF),
    ("", ADMIN, OPEN, OPEN, ADMIN_ONLY, ADMIN_ONLY),
    ("", WRITER | ADMIN, EITHER, EITHER, ADMIN_ONLY, ADMIN_ONLY),
    ("--allow-host words.example", {}, OFF, OFF, OFF, OFF),
    ("--allow-host words.example", ADMIN, ADMIN_ONLY, ADMIN_ONLY, ADMIN_ONLY, ADMIN_ONLY),
    ("--cors-origin *", {}, OFF, OFF, OFF, OFF),
    ("--cors-origin *", WRITER | ADMIN, EITHER, EITHER, ADMIN_ONLY, ADMIN_ONLY),
    ("--host 0.0.0.0", {}, OFF, OFF, OFF, OFF),
    ("--host 0.0.0.0", WRITER, WRITER_ONLY, WRITER_ONLY, OFF, OFF),
    ("--host 0.0.0.0", ADMIN, ADMIN_ONLY, ADMIN_ONLY, ADMIN_ONLY, ADMIN_ONLY),
    ("--read-only", {}, OPEN, OFF, OFF, OFF),
    ("--read-only --allow-host words.example", {}, OFF, OFF, OFF, OFF),
    ("--read-only", WRITER, WRITER_ONLY, OFF, OFF, OFF),
    ("--read-only", WRITER | ADMIN, EITHER, OFF, OFF, ADMIN_ONLY),
]

ATTEMPT = {"uuid": str(uuid.UUID(int=1)), "started_at": "2025-01-31T09:30:00Z", "tries": []}
ROUTES = {  # each with a request that succeeds, in this order, once `prepare` has run
    "read": {
        "GET /api/deals": {},
        "GET /api/deals/{id}": {},
        "GET /api/deals/{id}/attempts": {},
        "GET /api/set/stats": {},
        "GET /api/set/player-stats": {},
        "GET /api/quiz/questions": {},
        "GET /api/quiz/next": {},
        "GET /api/quiz/stats": {},
    },
    "write": {
        "POST /api/deals": {"json": {"cards": CARDS}},
        "POST /api/deals/batch": {"json": {"deals": [{"cards": CARDS}]}},
        "POST /api/deals/{id}/label": {"json": {"label": "mine"}},
        "POST /api/deals/{id}/attempts": {"json": ATTEMPT},
        "DELETE /api/deals/{id}": {},
        "POST /api/quiz/questions": {"json": {"words": ["cat"]}},
        "POST /api/quiz/reviews": {"json": {"question": "ACT", "reply": "cat"}},
        "POST /api/quiz/removals": {"json": {"all": True}},
    },
    "admin": {
        "PUT /api/lexicons/{name}": {"content": "dog\nowl\n", "params": {"replace": True, "format": "plain"}},
        "POST /api/lexicons/{name}/additions": {"json": {"words": ["emu"]}},
        "POST /api/lexicons/{name}/removals": {"json": {"words": ["dog"]}},
        "POST /api/lexicons/{name}/use": {},
        "DELETE /api/lexicons/{name}": {},
    },
    "admin_read": {"GET /api/lexicons/{name}/export": {}},
}
OPEN_GETS = """
    health ready best words anagrams search info judge complete lexicons tiles games moves score unseen
    set/check set/solve set/deal page/catalog page/filters
    page/import-choices page/sheet page/unseen
"""
OPEN_POSTS = "best judge review page/position page/tries"


def test_the_table_has_every_route():
    declared = {
        f"{method} {route.path_format}": needs_of(route).right
        for route in create_api(Service(Settings())).routes
        for method in route.methods - {"HEAD"}
        if not route.path.startswith("/static/")
    }
    tested = {route: Right(right) for right, routes in ROUTES.items() for route in routes}
    open_to_all = ["GET /", "GET /openapi.json"]
    open_to_all += [f"GET /api/{path}" for path in OPEN_GETS.split()]
    open_to_all += [f"POST /api/{path}" for path in OPEN_POSTS.split()]
    assert declared == tested | dict.fromkeys(open_to_all, Right.NONE)


def test_a_route_that_declares_nothing_is_closed():
    settings = Settings(token="sesame")
    api, nested = create_api(Service(settings)), APIRouter()

    async def secret(request: Request):
        return PlainTextResponse("the secret")

    api.get("/api/new")(secret)
    api.get("/api/new/{id}")(secret)
    api.delete("/api/new")(secret)
    api.add_route("/plain", secret)
    nested.get("/nested")(secret)
    api.include_router(nested)
    api.mount("/mounted", PlainTextResponse("the secret"))

    async def ask():
        transport = httpx.ASGITransport(Guard(api, settings, api))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            for route in ("GET /api/new", "HEAD /api/new", "GET /api/new/1", "DELETE /api/new", "GET /plain"):
                assert (await client.request(*route.split())).status_code == 401, route
                assert (await client.request(*route.split(), headers={"Authorization": "Bearer sesame"})).is_success
            for path in ("/nested", "/mounted/file"):
                assert (await client.get(path)).is_client_error, path

    with ThreadPoolExecutor() as pool:  # Playwright may have left an event loop running in this thread
        pool.submit(asyncio.run, ask()).result()


def prepare(index):
    """Gives the values for the routes' paths."""
    make_lexicon(index, "dog", name="other")
    index.use_lexicon("test")
    index.lexicon("test").quiz().add(["cat"])
    return {"id": index.solve(CARDS).id, "name": "other"}


@pytest.mark.parametrize("server", SERVERS, ids=lambda server: " ".join([server[0], *server[1]]))
def test_who_may_do_what(file_index, db, server):
    options, environment, *who_may = server
    make_lexicon(file_index, "cat")
    values = prepare(file_index)
    with serving(*options.split(), **environment) as client, sql_client(db) as sql:
        for (right, routes), statuses in zip(ROUTES.items(), who_may, strict=True):
            for token, expected in zip(TOKENS, statuses, strict=True):
                headers = {"Authorization": f"Bearer {token}"} if token else {}
                if right == "read":
                    solved = client.get("/api/set/solve", params={"cards": TWELVE_CARDS}, headers=headers).json()
                    assert solved["earlier_id"] == (values["id"] if expected == OK else None), token
                else:
                    told = client.get("/api/page/catalog", headers=headers).json()["rights"][right]
                    assert (told["granted"], bool(told["off"])) == (expected == OK, expected == 403), (right, token)
                commits = sql.execute("PRAGMA data_version").fetchone()  # it changes when anyone else commits
                for route, request in routes.items():
                    response = client.request(*route.format(**values).split(), headers=headers, **request)
                    assert (OK if response.is_success else response.status_code) == expected, (route, token)
                has_changed = sql.execute("PRAGMA data_version").fetchone() != commits
                assert has_changed == (expected == OK and right in ("write", "admin")), (right, token)
                if has_changed:
                    values = prepare(file_index)
        assert client.post("/api/judge", json={"words": ["cat"]}).status_code == 200
        for path in ("", "openapi.json", "static/app.js", "api/best?rack=cat", "api/set/deal"):
            assert client.get(f"/{path}").status_code == 200, path


def test_the_token_is_checked_before_the_body_is_read_and_other_sites_may_send_it(file_index):
    make_lexicon(file_index, "cat")
    with serving("--cors-origin", "https://club.example", **ADMIN) as client:
        for route in ROUTES["admin"]:
            method, path = route.format(name="test").split()
            with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
                head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 99\r\nExpect: 100-continue"
                connection.sendall(f"{method} {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
                assert connection.recv(12) == b"HTTP/1.1 401", route
            asking = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": "authorization"}
            assert client.options(path, headers=asking | {"Origin": "https://club.example"}).status_code == 200


def test_two_equal_tokens_stop_the_server(db):
    result = run("serve", "--port", 0, env=os.environ | WRITER | {"WORDINDEX_ADMIN_TOKEN": "sesame"})
    assert (result.returncode, "must differ" in result.stderr, "sesame" in result.stderr) == (2, True, False)


@contextmanager
def address_on_a_terminal(*options, **environment):
    screen, terminal = pty.openpty()
    with start("serve", "--port", 0, *options, stderr=terminal, env=os.environ | environment) as process:
        os.close(terminal)
        with open(screen) as lines:
            try:
                yield re.search(r"http://\S+", lines.readline())[0]
            finally:
                process.terminate()
                process.wait()


def test_one_person_at_a_terminal_is_given_an_admin_token(file_index):
    make_lexicon(file_index, "cat")
    with address_on_a_terminal("--workers", 2) as address:
        base, token = address.split("#admin=")
        with httpx.Client(base_url=base, transport=httpx.HTTPTransport(retries=9), trust_env=False) as client:
            assert client.post("/api/deals", json={"cards": CARDS}).status_code == 201
            assert client.delete("/api/lexicons/test").status_code == 401
            assert client.delete("/api/lexicons/test", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    make_lexicon(file_index, "cat")
    with address_on_a_terminal() as address:
        assert address.split("#admin=")[1] != token


@pytest.mark.parametrize(
    ("options", "environment"),
    [
        ("", WRITER),
        ("", ADMIN),
        ("--host 0.0.0.0", {}),
        ("--allow-host words.example", {}),
        ("--cors-origin https://club.example", {}),
        ("--read-only", {}),
    ],
)
def test_no_other_server_prints_a_token(file_index, options, environment):
    make_lexicon(file_index, "cat")
    with address_on_a_terminal(*options.split(), **environment) as address:
        assert address.endswith("/")
