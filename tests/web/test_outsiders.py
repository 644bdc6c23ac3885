"""On loopback, a request that shows a proxy or another site needs a token."""

import pytest

import nginx
from support import TWELVE_CARDS, make_lexicon, serving

ADMIN = {"Authorization": "Bearer mellon"}
SIGNS = [
    {"Forwarded": "for=127.0.0.1"},
    {"X-Forwarded-For": "127.0.0.1"},
    {"X-Forwarded-Proto": "https"},
    {"X-FORWARDED-PREFIX": ""},
    {"X-Real-IP": "127.0.0.1"},
    {"Via": "1.1 proxy"},
    {"Origin": "https://words.example"},
    {"Origin": "null"},
    {"Origin": "http://localhost:3000", "Host": "localhost:8000"},
    {"Origin": "http://localhost", "Host": "localhost:443"},
    {"Origin": "http://localhost.example", "Host": "localhost"},
    {"Origin": "http://club.example"},
]
NO_SIGNS = [
    {},
    {"Origin": "http://localhost:8000", "Host": "LOCALHOST:8000"},
    {"Origin": "http://localhost", "Host": "localhost:80"},
    {"Origin": "http://[::1]:8000", "Host": "[::1]:8000"},
    {"Origin": "https://club.example"},
]


@pytest.fixture(autouse=True)
def quiz(file_index):
    file_index.solve(TWELVE_CARDS)
    quiz = make_lexicon(file_index, "cat").quiz()
    quiz.add(["cat"])
    return quiz


def outcomes(client, headers):
    """The statuses of a read and of wiping the quiz; and what two open routes tell."""
    return (
        client.get("/api/deals", headers=headers).status_code,
        client.post("/api/quiz/removals", json={"all": True}, headers=headers).status_code,
        client.get("/api/set/solve", params={"cards": TWELVE_CARDS}, headers=headers).json()["earlier_id"],
        client.get("/api/page/catalog", headers=headers).json()["rights"]["write"]["granted"],
    )


ADMITTED, OFF, ASKED = (200, 200, 1, True), (403, 403, None, False), (401, 401, None, False)


def test_with_no_token_set_each_sign_closes_the_quiz_and_the_history(quiz):
    with serving("--cors-origin", "https://club.example") as client:
        for sign in SIGNS:
            assert outcomes(client, sign) == OFF, sign
            assert client.get("/api/best?rack=tac", headers=sign).json()["word"] == "CAT"
        assert quiz.count() == 1
        detail = client.get("/api/quiz/next", headers=SIGNS[0]).json()["detail"]
        assert ("proxy" in detail, "WORDINDEX_TOKEN" in detail) == (True, True)
        for headers in NO_SIGNS:
            assert outcomes(client, headers) == ADMITTED, headers


def test_a_token_admits_a_request_with_any_sign():
    with serving(WORDINDEX_ADMIN_TOKEN="mellon") as client:
        for sign in SIGNS:
            assert (outcomes(client, sign), outcomes(client, sign | ADMIN)) == (ASKED, ADMITTED), sign


@pytest.mark.parametrize(
    "directives",
    ["proxy_http_version 1.0;", "proxy_http_version 1.1; proxy_set_header X-Forwarded-For $remote_addr;"],
)
def test_behind_an_nginx_that_rewrites_the_host(quiz, tmp_path, directives):
    with serving() as direct:
        port = nginx.free_port()
        location = f"location / {{ proxy_pass http://127.0.0.1:{direct.base_url.port}; {directives} }}"
        settings = f"server {{ listen 127.0.0.1:{port}; {location} }}"
        with nginx.running(settings, tmp_path, base_url=f"http://127.0.0.1:{port}") as client:
            assert (outcomes(client, {"Host": "words.example"}), quiz.count()) == (OFF, 1)
        assert outcomes(direct, {}) == ADMITTED


def test_the_documented_nginx_shows_itself_even_if_a_stranger_names_localhost(quiz, tmp_path):
    with serving() as direct, nginx.in_front_of(direct.base_url.port, direct.base_url.port, tmp_path) as client:
        assert (outcomes(client, {"Host": "localhost"}), quiz.count()) == (OFF, 1)
