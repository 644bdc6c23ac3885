import socket

import pytest

from support import TWELVE_CARDS, make_lexicon, run, serving

DEAL = {"cards": TWELVE_CARDS.split()}
OTHER_SITE = {"Origin": "https://club.example"}


@pytest.fixture(autouse=True)
def _lexicon(file_index):
    make_lexicon(file_index, "cat")


def test_on_loopback_another_sites_page_can_do_nothing(file_index):
    with serving("--host", "127.1") as client:
        for status, hosts in [(200, "localhost:1 [::1]:1"), (400, "club.example localhost.example 127.0.0.1.example")]:
            assert {client.get("/api/health", headers={"Host": host}).status_code for host in hosts.split()} == {status}
        assert (client.head("/api/health").status_code, client.delete("/api/deals").status_code) == (200, 405)
        assert "access-control-allow-origin" not in client.get("/api/health", headers=OTHER_SITE).headers
        for headers in ({"Content-Type": "text/plain"}, {}):
            assert client.post("/api/deals", content='{"cards": []}', headers=headers).status_code == 415
        endless = (b" " * 10_000 for _ in range(10))
        assert (
            client.post("/api/deals", content=endless, headers={"Content-Type": "application/json"}).status_code == 413
        )
    assert file_index.history() == []


def test_beyond_loopback_writes_need_the_token():
    with serving("--host", "0.0.0.0") as client:
        assert client.get("/api/best?rack=cat", headers={"Host": "club.example"}).status_code == 200
        assert client.post("/api/deals", json=DEAL, headers={"Authorization": "Bearer x"}).status_code == 403
    with serving("--host", "0.0.0.0", WORDINDEX_TOKEN="sesame") as client:
        attempts = [{}, {"Authorization": "Bearer open"}, {"Authorization": "Bearer sesame"}]
        assert [client.post("/api/deals", json=DEAL, headers=each).status_code for each in attempts] == [401, 401, 201]


def test_open_to_every_origin_writes_need_the_token():
    with serving("--cors-origin", "*") as client:
        assert client.post("/api/deals", json=DEAL, headers=OTHER_SITE).status_code == 403


def test_behind_a_proxy_writes_need_the_token():
    with serving("--allow-host", "Words.Example:8443") as client:
        assert client.get("/api/best?rack=cat", headers={"Host": "words.example"}).status_code == 200
        assert client.get("/api/best?rack=cat", headers={"Host": "club.example"}).status_code == 400
        assert client.post("/api/deals", json=DEAL).status_code == 403


@pytest.mark.parametrize(
    ("option", "value"), [("--cors-origin", "club.example"), ("--allow-host", "https://club.example")]
)
def test_a_name_that_could_never_match_is_refused(option, value):
    result = run("serve", "--port", 0, option, value)
    assert (result.returncode, option in result.stderr) == (2, True)


def test_read_only_with_a_named_origin_and_two_workers():
    with serving("--read-only", "--cors-origin", "https://Club.example:443/", "--workers", 2) as client:
        assert client.post("/api/deals", json=DEAL).status_code == 403
        response = client.get("/api/info?word=cat", headers=OTHER_SITE)
        assert (response.json()["probability_rank"], response.headers["access-control-allow-origin"]) == (
            1,
            OTHER_SITE["Origin"],
        )


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert (result.returncode, "in use" in result.stderr) == (2, True)
