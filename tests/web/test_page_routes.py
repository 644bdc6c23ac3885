"""The page's private routes."""

import csv
import io

import pytest

from wordindex._api import page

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
    assert page.tile_facts(lexicon)["familiar_weight"] == least


def test_plays_matches_and_phrases_have_weights(index):
    weighted_lexicon(index, {"cat": 9, "cats": 5, "s": 1})
    with serving() as client:
        [play] = client.get("/api/page/plays?rack=s?&fit=?AT*").json()["items"][:1]
        assert (play["played"], play["on_board"], play["weight"]) == ("cATS", [1, 2], 5)
        matches = client.get("/api/page/matches?pattern=C*&limit=1").json()
        assert matches == {"items": [{"word": "CAT", "score": 5, "weight": 9}], "total": 2}
        assert client.get("/api/page/phrases?text=cats&weight=5-").json()["items"] == [[{"word": "CATS", "weight": 5}]]


def test_moves_say_only_whether_there_are_more(file_index, tmp_path):
    every = [move.as_dict() for move in make_lexicon(file_index, "cat act at").moves("empty", "cat")]
    (game := tmp_path / "game.toml").write_text('layout = ["...", "...", "..."]')
    with serving() as client:
        asked = {"position": "empty", "rack": "cat", "offset": 1}
        assert client.get("/api/page/moves", params=asked | {"limit": 2}).json() == {"items": every[1:3], "total": 4}
        assert client.get("/api/page/moves", params=asked).json() == {"items": every[1:], "total": len(every)}
        assert client.get("/api/page/moves", params=asked | {"game": str(game)}).status_code == 400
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
        for path in ("/api/search", "/api/page/families"):
            assert client.get(f"{path}?sort=random").status_code == 200
            assert client.get(f"{path}?sort=random&offset=1&seed=a").status_code == 200
            refused = client.get(f"{path}?sort=random&offset=1")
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
