"""What a search shows, and that it works out nothing else."""

import anyio
import httpx
import pytest
from typer.testing import CliRunner

from wordindex._cli.app import build_app
from wordindex._search.facts import Facts
from wordindex._web.app import create_api
from wordindex._web.service import Service
from wordindex._web.settings import Settings

from support import on_terminal, serving, weighted_lexicon


@pytest.mark.parametrize(
    ("options", "shows_weight"), [(["--sort", "weight"], True), (["--weight", "1-"], True), ([], False)]
)
def test_a_search_by_weight_shows_the_weight(file_index, options, shows_weight):
    weighted_lexicon(file_index, {"cat": 77.5, "dog": None})
    screen = on_terminal("search", "--length", "3", *options, NO_COLOR="1")
    assert "Rank" in screen
    assert ("Weight" in screen, "77.5" in screen, "None" in screen) == (shows_weight, shows_weight, False)


def test_the_route_gives_only_the_columns_asked_for(file_index):
    weighted_lexicon(file_index, {"cat": 70, "act": 60, "cats": 50})
    with serving() as client:

        def search(**parameters):
            return client.get("/api/search", params={"length": 3, "limit": 1, "offset": 1, **parameters})

        items = [{"word": "CAT", "back_hooks": ["S"], "anagrams": ["ACT"]}]
        assert search(columns="word, back-hooks,anagrams").json() == {"items": items, "total": 2}
        assert search(columns="words", group="alphagram", offset=0).json()["items"] == [{"words": ["ACT", "CAT"]}]
        assert len(search().json()["items"][0]) == 10
        refused = search(columns="word,_facts")
        assert refused.is_client_error
        assert "there is no column" in refused.text


def test_ranks_and_hooks_are_worked_out_only_if_shown(file_index, db, monkeypatch):
    weighted_lexicon(file_index, {"cat": 70})
    asked = set()
    for fact in ("probability_rank", "front_hooks", "back_hooks"):
        monkeypatch.setattr(Facts, fact, lambda self, word, fact=fact: asked.add(fact), raising=False)
    service = Service(Settings(db=str(db)))
    client = httpx.AsyncClient(transport=httpx.ASGITransport(create_api(service)), base_url="http://localhost")
    with service.index:
        for options in (["--sort", "weight"], ["--columns", "word,weight"]):
            assert "CAT" in CliRunner().invoke(build_app(["search"]), ["search", "--length", "3", *options]).stdout
        for address in ("/api/search?columns=word,weight", "/api/search?pattern=C*&columns=word,score,weight"):
            assert "CAT" in anyio.run(client.get, address).text
        assert asked == set()
        anyio.run(client.get, "/api/search?columns=probability_rank")
        assert asked == {"probability_rank"}
