import json
import uuid

import wordindex
from wordindex._results import model_of
from wordindex._web import quiz_models as models

from support import make_lexicon, serving

NOW = "2030-01-01T12:00:00Z"
WRITES = {
    "questions": ({"words": ["cat", "dog"], "length": "3"}, models.Added),
    "reviews": ({"question": "ACT", "reply": "cat", "now": NOW}, model_of(wordindex.Review)),
    "removals": ({"questions": ["dog"]}, models.Removed),
}


def as_documented(response, model):
    assert response.is_success, response.text
    assert model.model_validate_json(response.text).model_dump(mode="json") == response.json()
    return response.json()


def test_a_sitting_in_which_every_write_is_sent_twice(index):
    make_lexicon(index, "cat act dog")
    with serving(WORDINDEX_TOKEN="sesame") as client:
        assert client.get("/api/quiz/next", headers={"Authorization": "Bearer sesame"}).json() is None
        assert {client.post(f"/api/quiz/{path}", json=body).status_code for path, (body, _) in WRITES.items()} == {401}
        client.headers.update({"Authorization": "Bearer sesame", "Content-Type": "application/json"})
        for path, (body, model) in WRITES.items():
            body = body | {"uuid": str(uuid.uuid4())}
            first, second = (as_documented(client.post(f"/api/quiz/{path}", json=body), model) for _ in range(2))
            assert first == second
        question = as_documented(client.get("/api/quiz/next", params={"now": NOW}), model_of(wordindex.Question))
        assert (question["question"], question["reviews"], question["lapses"]) == ("ACT", 1, 1)
        assert client.get("/api/quiz/questions").json() == {"items": [question], "total": 1}
        assert (
            as_documented(client.get("/api/quiz/stats", params={"now": NOW}), model_of(wordindex.QuizStats))["streak"]
            == 1
        )

        for path, (body, _) in WRITES.items():
            for key in [*body, "uuid", "lexicon"]:
                for bad in ("", "\0", "\ud800", ["\0", "\ud800"], [""], "0001-01-01", "a" * 3000):
                    response = client.post(f"/api/quiz/{path}", content=json.dumps(body | {key: bad}))
                    assert response.status_code < 500, (path, key, bad)


def test_kind_length_and_all(file_index):
    quiz = make_lexicon(file_index, "cat cats dog").quiz()
    quiz.add(["cat", "cats", "dog"]), quiz.add(["cat"], kind="hooks")
    with serving() as client:
        assert client.get("/api/quiz/questions?kind=anagram&length=3&limit=1").json()["total"] == 2
        assert client.get("/api/quiz/next?length=4").json()["question"] == "ACST"
        for body in ({}, {"questions": None}, {"length": "3"}, {"all": "yes"}, {"all": True, "questions": []}):
            assert client.post("/api/quiz/removals", json=body).status_code in (400, 422)
        assert client.post("/api/quiz/removals", json={"all": True, "length": 3}).json() == {"removed": 3}
