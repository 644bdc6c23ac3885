"""Wrong paths and methods, and a proxy that serves everything under a prefix."""

from urllib.parse import urljoin

import httpx
import pytest

from proxy import proxying
from support import TWELVE_CARDS, make_lexicon, serving


@pytest.fixture(autouse=True)
def _lexicon(file_index):
    make_lexicon(file_index, "cat")


def test_a_405_names_the_methods_of_its_path():
    with serving("--read-only") as client:
        for method, path, allowed in [
            ("POST", "/api/words?rack=cat", "GET, HEAD"),
            ("POST", "/", "GET, HEAD"),
            ("PUT", "/openapi.json", "GET, HEAD"),
            ("PUT", "/api/deals/1", "GET, HEAD, DELETE"),
            ("DELETE", "/api/deals", "GET, HEAD, POST"),
            ("OPTIONS", "/api/deals", "GET, HEAD, POST"),
        ]:
            response = client.request(method, path)
            assert (response.status_code, response.headers["allow"]) == (405, allowed)
            assert response.json()["detail"].endswith(f"are {allowed}")
        for method in ("GET", "HEAD", "POST", "DELETE", "OPTIONS"):
            assert {client.request(method, path).status_code for path in ("/api/lost", "/api/lost/")} == {404}
        head, get = client.head("/api/best?rack=cat"), client.get("/api/best?rack=cat")
        assert (head.status_code, int(head.headers["content-length"])) == (200, len(get.content))


def test_redirects_and_the_description_keep_a_proxys_prefix():
    with (
        serving() as direct,
        proxying(direct, "/words/") as base,
        httpx.Client(base_url=base, follow_redirects=True, trust_env=False) as client,
    ):
        response = client.get("api/best/?rack=ca%3F")
        assert (response.url, response.json()["word"]) == (f"{base}api/best?rack=ca%3F", "CAT")
        assert direct.get("/api/best//").headers["location"] == "../../best"
        assert client.post("api/deals/", json={"cards": TWELVE_CARDS.split()}).status_code == 201
        document = client.get("openapi.json")
        assert [urljoin(str(document.url), server["url"]) for server in document.json()["servers"]] == [base]
