from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import wordindex
from wordindex._results import model_of
from wordindex._web.models import Attempt

from support import TWELVE_CARDS, make_lexicon, serving

DEAL = {"cards": TWELVE_CARDS.split(), "uuid": str(uuid4())}
TRIES = [{"seconds": 2, "hint": True}, {"seconds": 5, "cards": [1, 2, "DR1F"]}]
ATTEMPT = {"uuid": str(uuid4()), "started_at": "2026-03-01T09:00:00+09:00", "tries": TRIES}
WRITES = [("deals", DEAL), ("deals/1/attempts", ATTEMPT), ("deals/1/label", {"label": "<b>"})]


def test_writes_sent_again_to_two_servers_at_once_are_stored_once(index):
    make_lexicon(index, "cat")
    with serving() as one, serving() as other, ThreadPoolExecutor(4) as pool:
        for path, body in WRITES:
            sent = [pool.submit(client.post, f"/api/{path}", json=body) for client in (one, other) * 2]
            [(status, text)] = {(each.result().status_code, each.result().text) for each in sent}
            assert status < 300, text
        assert [(deal.uuid, deal.label) for deal in index.history()] == [(DEAL["uuid"], "<b>")]
        [attempt] = one.get("/api/deals/1/attempts").json()["items"]
        assert Attempt(**attempt).model_dump(mode="json") == attempt == index.attempts(1)[0].as_dict()
        stats = one.get("/api/set/player-stats?now=2026-03-01").json()
        assert (model_of(wordindex.PlayerStats)(**stats).model_dump(mode="json"), stats["attempts"]) == (stats, 1)
        assert one.get("/api/set/check?first=SP3F&second=SR1H").json()["third"] == "SG2O"
        for path, body, status, cause in [
            ("deals", DEAL | {"cards": DEAL["cards"][1:]}, 400, "other cards"),
            ("deals", DEAL | {"label": "<b>", "date": "2020-01-01"}, 400, "another date"),
            ("deals", DEAL | {"uuid": "7"}, 400, "not a UUID"),
            ("deals/1/attempts", ATTEMPT | {"tries": TRIES[1:]}, 400, "other tries"),
            ("deals/1/attempts", ATTEMPT | {"tries": [{"seconds": 1}]}, 400, "try 1"),
            ("deals/1/attempts", ATTEMPT | {"seconds": "inf"}, 400, "seconds"),
            ("deals/1/attempts", ATTEMPT | {"started_at": "0001-01-01T00:00+01:00"}, 400, "started_at"),
            ("deals/1/attempts", {"tries": TRIES}, 422, "uuid"),
            (f"deals/{10**30}/attempts", ATTEMPT, 404, "no deal"),
            ("deals/2/label", {"label": None}, 404, "no deal"),
            ("deals/1/label", {"label": "\0"}, 400, "NUL"),
        ]:
            response = one.post(f"/api/{path}", json=body)
            assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text


def test_the_writes_need_the_token(file_index):
    make_lexicon(file_index, "cat")
    with serving(WORDINDEX_TOKEN="sesame") as client:
        for path, body in WRITES:
            assert client.post(f"/api/{path}", json=body).status_code == 401
            assert client.post(f"/api/{path}", json=body, headers={"Authorization": "Bearer sesame"}).is_success
