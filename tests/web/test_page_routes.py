"""The page's private routes, and the details that it asks of the public ones."""

import csv
import io

import pytest

from wordindex._api import details, page
from wordindex._web import models

from support import TWELVE_CARDS, as_file, make_lexicon, random_words, serving, weighted_lexicon


def test_the_catalog_shows_each_change_of_words(index):
    with serving() as client:
        seen = []
        for change in (
            lambda: make_lexicon(index, "cat"),
            lambda: index.lexicon("test").add_words(["dog"]),
            lambda: make_lexicon(index, "cow dog"),
            lambda: index.delete_lexicon("test"),
        ):
            change()
            seen.append(client.get("/api/page/catalog").json()["lexicons"].get("test"))
    assert len(set(seen)) == 4
    assert seen[-1] is None


@pytest.mark.parametrize(
    ("weights", "least"),
    [([9, 9, 5, 1], 9), ([9, 5, 5, 1, 1, 1], 5), ([-1.5, -2.5], -1.5), ([3, None, None], 3), ([None], None)],
)
def test_about_half_of_a_small_list_is_familiar(index, weights, least):
    lexicon = weighted_lexicon(index, dict(zip(random_words(20), weights, strict=False)))
    assert details.of_tiles(lexicon)["familiar_weight"] == least


def test_details_are_given_only_when_asked_for(index):
    weighted_lexicon(index, {"cat": 9, "cats": 5, "s": 1})
    cat = {"word": "CAT", "front_hooks": [], "back_hooks": ["S"]}
    with serving() as client:
        for address, model, added in (
            ("words?rack=s?&fit=?AT*", models.Play, {"on_board": [1, 2], "weight": 5}),
            ("words?rack=cat", models.Play, {"on_board": [], "weight": 9}),
            ("anagrams?text=cats&words=2", models.Phrase, {"weights": [9, 1]}),
            ("search?group=alphagram&length=3", models.Family, {"hooked": [cat]}),
            ("search?length=3", models.Word, {}),
        ):
            plain, full = (client.get(f"/api/{address}&details={flag}").json() for flag in ("false", "true"))
            assert plain == client.get(f"/api/{address}").json()
            assert not added.keys() & plain["items"][0].keys()
            assert (full["items"][0], full["total"]) == (plain["items"][0] | added, plain["total"])
            assert models.Page[model].model_validate(full).model_dump() == full
        assert list(client.get("/api/tiles").json()) == ["name", "points"]
        tiles = client.get("/api/tiles?details=true").json()
        assert models.Tiles.model_validate(tiles).model_dump() == tiles
        assert tiles["tiles"][0] == {"face": "A", "points": 1, "shown": "A", "as_blank": "a"}


def test_uncounted_moves_say_only_whether_there_are_more(file_index, tmp_path):
    every = [move.as_dict() for move in make_lexicon(file_index, "cat act at").moves("empty", "cat")]
    (game := tmp_path / "game.toml").write_text('layout = ["...", "...", "..."]')
    with serving() as client:
        asked = {"position": "empty", "rack": "cat", "offset": 1, "count": False}
        assert client.get("/api/moves", params=asked | {"limit": 2}).json() == {"items": every[1:3], "total": 4}
        assert client.get("/api/moves", params=asked).json() == {"items": every[1:], "total": len(every)}
        assert client.get("/api/moves", params=asked | {"game": str(game)}).status_code == 400
        assert client.post("/api/page/position", json={"text": "empty", "game": str(game)}).status_code == 400


def test_a_sheet_keeps_definitions_as_text(file_index):
    file_index.import_lexicon(as_file(["at\t=1+1", 'cat\ta "pet", furry', "cats"]))
    with serving() as client:
        rows = list(csv.DictReader(io.StringIO(client.get("/api/page/sheet?length=2-3").json()["csv"])))
    assert [(row["word"], row["front_hooks"], row["definition"]) for row in rows] == [
        ("AT", "C", "'=1+1"),
        ("CAT", "", 'a "pet", furry'),
    ]


def test_the_parts_of_a_shuffled_sheet_have_each_word_once(file_index, monkeypatch):
    words = {word.upper() for word in random_words(200)}
    lexicon = make_lexicon(file_index, " ".join(words))
    monkeypatch.setattr(page, "SHEET_PART_LINES", 30)
    text, offset = "", 0
    while offset is not None:
        part = page.sheet_part(lexicon, offset, sort="random", seed=None)
        text, offset = text + part["csv"], part["next_offset"]
    listed = [row["word"] for row in csv.DictReader(io.StringIO(text))]
    assert listed != sorted(listed) == sorted(words)


def test_a_later_page_of_a_random_order_needs_a_seed(file_index):
    make_lexicon(file_index, "cat dog emu")
    with serving() as client:
        for path in ("/api/search?", "/api/search?group=alphagram&details=true&"):
            assert client.get(f"{path}sort=random").status_code == 200
            assert client.get(f"{path}sort=random&offset=1&seed=a").status_code == 200
            refused = client.get(f"{path}sort=random&offset=1")
            assert (refused.status_code, "seed" in refused.json()["detail"]) == (400, True)


def test_a_read_only_server_reads_positions_and_judges_tries(file_index):
    make_lexicon(file_index, "cat")
    with serving("--read-only") as client:
        text = "15/" * 7 + "6DoG6" + "/15" * 7
        read = client.post("/api/page/position", json={"text": f"{text} TAC/ 0/0 0 bb 35; etl 1;"}).json()
        assert (read["position"], read["rack"], read["unknown_words"]) == (
            f"{text} / 0/0 0 bb 35; etl 1;",
            "TAC",
            ["8G DOG"],
        )
        tries = [{"seconds": 1, "cards": [1, 2, 3]}, {"seconds": 2, "cards": [1, 2, 4]}]
        judged = client.post("/api/page/tries", json={"cards": TWELVE_CARDS.split(), "tries": tries}).json()
        assert [each["outcome"] for each in judged["tries"]] == ["set", "wrong"]
