import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex
from wordindex._results import model_of
from wordindex._search.filters import FILTERS
from wordindex._web import models

from support import TWELVE_CARDS, make_lexicon, random_words, serving, weighted_lexicon

CARDS = TWELVE_CARDS.split()


def answer(client, path, model, **parameters):
    """The response, which must be just as the OpenAPI document says."""
    response = client.get(f"/api/{path}", params=parameters)
    assert response.status_code == 200, response.text
    assert model.model_validate_json(response.text).model_dump(mode="json", exclude_unset=True) == response.json()
    return response.json()


def test_word_routes_give_the_apis_answers(index):
    lexicon = make_lexicon(index, "cat act scat cats at")
    with serving() as client:
        best = answer(client, "best", models.Best, rack="sta?")
        assert best == {"rack": "sta?", "lexicon": "test", **lexicon.best("sta?").as_dict()}
        assert answer(client, "best", models.Best, rack="sta?", fit="*") == best  # in a thread
        assert answer(client, "best", models.Best, rack="q", fit="*A*")["word"] is None
        page = answer(client, "words", models.Page[models.Play], rack="stacked?", limit=2, offset=1)
        assert page == {"items": [play.as_dict() for play in lexicon.words("stacked?")[1:3]], "total": 5}
        page = answer(client, "search", models.Page[models.Word], limit=1, **{"back-hook": "S", "length": "2-3"})
        assert page == {"items": [lexicon.info("cat").as_dict()], "total": 1}
        assert answer(client, "search", models.Page[models.Family], group="alphagram", offset=9) == {
            "items": [],
            "total": 3,
        }
        assert answer(client, "info", models.WordWithAnagrams, word="cat")["anagrams"] == ["ACT"]
        assert answer(client, "judge", models.Verdict, word="tac") == {"word": "TAC", "valid": False, "lexicon": "test"}
        assert answer(client, "tiles", models.Tiles)["points"]["Q"] == 10

        make_lexicon(index, "dog")
        make_lexicon(index, "año", "spanish", name="new")
        assert answer(client, "best", models.Best, rack="catdog")["word"] == "DOG"
        assert answer(client, "best", models.Best, rack="oña", lexicon="new")["word"] == "AÑO"
        assert client.get("/api/best?rack=cat&lexicon=scowl").status_code == 404
        assert answer(client, "lexicons", models.Page[models.Lexicon])["total"] == 2


def test_weights_repeated_filters_and_phrases(index):
    weighted_lexicon(index, {"quiz": 3, "quit": 9.5, "it": 8, "quits": 1, "us": 2, "suit": None, "qu": 1})
    with serving() as client:
        page = answer(client, "search", models.Page[models.Word], includes=["q", "t"], sort="weight", reverse=True)
        assert [(item["word"], item["weight"]) for item in page["items"]] == [("QUITS", 1), ("QUIT", 9.5)]
        assert answer(client, "best", models.Best, rack="quitz", weight="5-")["word"] == "QUIT"
        assert (
            answer(client, "words", models.Page[models.Play], rack="quitsz", sort="longest")["items"][0]["score"] == 14
        )
        page = answer(client, "anagrams", models.Page[models.Phrase], text="quit us", limit=1)
        assert page == {"items": [{"words": ["QUIT", "US"]}], "total": 3}
        assert client.get("/api/search?length=2&length=3").status_code == 422


def test_a_batch_of_racks_needs_no_leave_to_write(index):
    make_lexicon(index, "cat retains")
    racks = ["tac", "q", "nastie?"]
    with serving("--read-only", WORDINDEX_TOKEN="sesame") as client:
        singly = [answer(client, "best", models.Best, rack=rack, bingo=True) for rack in racks]
        assert [each["score"] for each in singly] == [5, 0, 56]
        assert client.post("/api/best", json={"racks": racks, "bingo": True}).json() == {"items": singly, "total": 3}
        assert client.post("/api/best", json={"racks": racks[:2] * 500}).json()["items"][-2]["word"] == "CAT"
        for body, status, cause in [
            ({"racks": ["cat", "c4t"]}, 400, "rack 2"),
            ({"racks": ["cat"] * 1001}, 422, "1,000"),
            ({"racks": ["cat"], "lexicon": "lost"}, 404, "lost"),
        ]:
            response = client.post("/api/best", json=body)
            assert (response.status_code, cause in response.json()["detail"]) == (status, True)


def test_a_batch_of_deals_is_all_or_nothing(file_index):
    good = {"cards": CARDS, "label": "x", "date": "2026-01-01"}
    with serving() as client:
        for deals, cause in [([good, {"cards": CARDS[:2]}], "deal 2: "), ([good] * 251, "at most 250")]:
            refused = client.post("/api/deals/batch", json={"deals": deals})
            assert refused.is_client_error
            assert cause in refused.json()["detail"]
        stored = client.post("/api/deals/batch", json={"deals": [good] * 249 + [{"cards": CARDS}]})
    assert (stored.status_code, len(stored.json())) == (201, 250)
    assert stored.json() == [deal.as_dict() for deal in [*file_index.history(0)[:0:-1], file_index.deal(250)]]


def test_set_routes(index):
    make_lexicon(index, "cat")
    with serving() as client:
        stored = client.post("/api/deals", json={"cards": CARDS, "label": "<b>"})
        assert (stored.status_code, stored.json()) == (201, index.deal(1).as_dict())
        assert answer(client, "deals/1", models.Deal) == stored.json()
        assert answer(client, "set/solve", models.SolvedText, cards=TWELVE_CARDS)["sets"] == stored.json()["sets"]
        assert answer(client, "set/solve", models.SolvedText, cards=f"Monday\n{TWELVE_CARDS}")["titles"] == ["Monday"]
        assert answer(client, "deals", models.Page[models.Deal], label="<B") == {"items": [stored.json()], "total": 1}
        assert answer(client, "set/stats", model_of(wordindex.Stats))["deals"] == 1
        assert len(answer(client, "set/deal", models.Cards, cards=15)["cards"]) == 15


def test_bad_requests_name_their_cause(file_index):
    make_lexicon(file_index, "cat")
    with serving() as client:
        for path, status, cause in [
            ("best", 422, "rack"),
            ("best?rack=c4t", 400, "position 2"),
            ("best?rack=" + "a" * 20_000, 414, "limit"),
            ("words?rack=cat&limit=1001", 422, "1,000"),
            ("search?patern=A*", 422, "patern"),
            ("search?pattern=[A", 400, "never closed"),
            ("judge?word=cat&word=dog", 422, '"word" is given twice'),
            ("best?rack=cat&rack=dog", 422, '"rack" is given twice'),
            ("best?rack=cat&lexcon=test", 422, "lexcon"),
            ("best?rack=cat&lexicon=lost", 404, 'no lexicon "lost"'),
            ("set/deal?set=6", 422, "set"),
            ("set/solve?cards=hello", 400, '"hello" is no card'),
            ("deals/7?x=1", 422, "x"),
            ("deals/7", 404, "no deal"),
        ]:
            response = client.get(f"/api/{path}")
            assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
        assert "card 2" in client.post("/api/deals", json={"cards": ["SP3F", "SP9F"]}).json()["detail"]
        assert client.post("/api/deals?label=lost", json={"cards": CARDS}).status_code == 422
        assert client.get("/static/../../pyproject.toml").status_code == 404


def test_no_input_gives_a_500(index):
    make_lexicon(index, "cat act")
    values = st.text(max_size=6) | st.sampled_from(
        ["cat", "*", "?", "\0", "3", "-1", "9" * 30, "1-99999999999", "%", "0001-01-01T00:00+01:00"]
    )
    json_values = st.recursive(st.none() | st.integers() | values, st.lists, max_leaves=4)
    with serving() as client:
        paths = client.get("/openapi.json").json()["paths"]
        gets = {path: methods["get"] for path, methods in paths.items() if "get" in methods}
        names = {path: [p["name"] for p in get.get("parameters", [])] for path, get in gets.items()}
        assert set(FILTERS) < set(names["/api/search"])

        @settings(max_examples=150)
        @given(st.data())
        def fuzz(data):
            path = data.draw(st.sampled_from([path for path in names if names[path]]))
            required = {name: "cat" for name in ("rack", "word") if name in names[path]}
            parameters = required | data.draw(st.dictionaries(st.sampled_from(names[path]), values, max_size=2))
            address = path.format(id="9" * data.draw(st.integers(1, 30)), name="test")
            assert client.get(address, params=parameters).status_code < 500
            body = {"cards": CARDS} | data.draw(
                st.dictionaries(st.sampled_from(["cards", "label", "date", "uuid"]), json_values)
            )
            assert client.post("/api/deals", json=body).status_code < 500
            body = {"uuid": "0" * 32, "started_at": "2026-01-01", "tries": [{"seconds": 1, "cards": [1, 2, 3]}]}
            spoilt = data.draw(st.sampled_from([body, body["tries"][0]]))
            spoilt[data.draw(st.sampled_from([*spoilt, "seconds"]))] = data.draw(json_values)
            assert client.post("/api/deals/1/attempts", json=body).status_code < 500

        fuzz()
        for body in (b"[" * 60_000, b"\xff", b'{"cards": ["\\ud800"]}', b'{"\\ud800": 1}', b""):
            response = client.post("/api/deals", content=body, headers={"Content-Type": "application/json"})
            assert 400 <= response.status_code < 500


def test_a_slow_query_gets_a_503(index):
    make_lexicon(index, random_words(30_000))
    with serving("--time-limit", 0.001) as client:
        for path in ("search?anagram_count=2", "words?rack=" + "?" * 20, "set/deal?cards=20&sets=1"):
            response = client.get(f"/api/{path}")
            assert (response.status_code, "time limit" in response.json()["detail"]) == (503, True)


def test_an_endless_regex_ends_at_the_time_limit_and_holds_up_no_other_request(index):
    make_lexicon(index, ["a" * 60 + "b", "book"])
    with serving("--time-limit", 2) as client, ThreadPoolExecutor() as threads:
        assert client.get("/api/search", params={"regex": "o("}).status_code == 400
        endless = threads.submit(client.get, "/api/search", params={"regex": "(a|a)+$"})
        answered = 0
        while not endless.done():
            assert client.get("/api/judge?word=book").json()["valid"]
            answered += 1
        assert (endless.result().status_code, answered > 10) == (503, True)
        found = client.get("/api/search", params={"regex": [r"(.)\1", "^b"]}).json()
        assert [each["word"] for each in found["items"]] == ["BOOK"]


def test_a_wait_for_another_writer_counts_towards_the_time_limit(index):
    make_lexicon(index, "cat")
    with serving("--time-limit", 0.2) as client, index._database.writing():
        response = client.post("/api/deals", json={"cards": CARDS})
    assert (response.status_code, "time limit" in response.json()["detail"]) == (503, True)
    assert index.history() == []


def test_a_locked_file_does_not_stop_the_server(file_index, tmp_path):
    make_lexicon(file_index, "cat")
    file_index.backup(copy := tmp_path / "copy.db")  # not in WAL mode, so a writer shuts readers out
    with serving("--db", copy, "--time-limit", 0.2) as client, closing(sqlite3.connect(copy)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "time limit" in client.get("/api/best?rack=cat").json()["detail"]
        other.rollback()
        assert client.get("/api/best?rack=cat").json()["word"] == "CAT"


def test_no_answer_names_the_database(file_index, db):
    make_lexicon(file_index, "cat")
    with serving() as client:
        file_index.delete_lexicon("test")
        response = client.get("/api/best?rack=cat")
    assert (response.status_code, db.name in response.text) == (404, False)


def test_racks_are_answered_while_writes_wait(index):
    make_lexicon(index, "cat")
    with serving("--time-limit", 60) as client, ThreadPoolExecutor(12) as pool:
        with index._database.writing():
            waiting = [pool.submit(client.post, "/api/deals", json={"cards": CARDS}) for _ in range(12)]
            assert [client.get("/api/words?rack=tac").json()["total"] for _ in range(20)] == [1] * 20
            assert not any(request.done() for request in waiting)
        assert {request.result().status_code for request in waiting} == {201}
