"""What a search shows, and that it works out nothing else."""

import pytest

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
