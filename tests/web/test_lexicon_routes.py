import io
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import quote

import wordindex

from support import TWELVE_CARDS, make_lexicon, random_words, serving, weighted_lexicon


@contextmanager
def admin(*options):
    with serving(*options, WORDINDEX_ADMIN_TOKEN="mellon") as client:
        client.headers["Authorization"] = "Bearer mellon"
        yield client


def valid(client, word):
    return client.get("/api/judge", params={"word": word}).json()["valid"]


def test_every_route_takes_any_name(file_index):
    make_lexicon(file_index, "cat")
    with admin() as client:
        for name in ["test/use", "../v1.2/", " čeština 字", '50%2F?#+"']:
            path = f"/api/lexicons/{quote(name, safe='')}"
            assert client.put(path, content="dog\n").json()["name"] == name
            assert client.post(f"{path}/use").json() == {"name": name, "current": True}
            assert client.post(f"{path}/additions", json={"words": ["emu", "dog"]}).json()["added"] == 1
            assert client.post(f"{path}/removals", json={"words": ["dog", "owl"]}).json()["removed"] == 1
            assert (valid(client, "emu"), client.get(f"{path}/export").text) == (True, "EMU\n")
            assert client.delete(path).json() == {"name": name, "deleted": True}
            assert [info.name for info in file_index.lexicons()] == ["test"]


def test_weights_phrases_and_each_format(file_index):
    lexicon = weighted_lexicon(file_index, {"cat": 1, "año": 2}, "spanish")
    with admin() as client:
        addition = {"words": ["cat", "de nada"], "weight": 7, "phrases": True, "update": True}
        answer = client.post("/api/lexicons/test/additions", json=addition).json()
        assert answer == {"name": "test", "added": 1, "updated": 1}
        assert client.get("/api/lexicons/test/export?format=semicolon").text == "CAT;7\nAÑO;2\nDENADA;7\n"
        for file_format, suffix in [("plain", "txt"), ("csv", "csv"), ("jsonl", "jsonl")]:
            lexicon.export(expected := io.StringIO(), format=file_format)
            response = client.get(f"/api/lexicons/test/export?format={file_format}")
            assert response.text == expected.getvalue()
            assert response.headers["content-disposition"].endswith(f"test.{suffix}")


def test_the_time_limit_cuts_neither_an_export_nor_a_deletion(file_index):
    words = random_words(20_000)
    make_lexicon(file_index, words)
    with admin("--time-limit", 0.001) as client:
        assert len(client.get("/api/lexicons/test/export?format=jsonl").text.splitlines()) == len(words)
        assert client.delete("/api/lexicons/test").status_code == 200
    assert file_index.lexicons() == []


def test_a_damaged_lexicon_can_be_deleted(file_index, db):
    make_lexicon(file_index, "cat")
    with admin() as client, closing(sqlite3.connect(db)) as connection:
        connection.executescript("UPDATE lexicons SET tile_set = '{'")
        assert client.get("/api/lexicons/test/export").status_code == 503
        assert client.delete("/api/lexicons/test").json() == {"name": "test", "deleted": True}
    assert file_index.lexicons() == []


def test_a_refusal_is_in_the_routes_terms_and_changes_nothing(index):
    lexicon = make_lexicon(index, "cat")
    additions = "POST lexicons/test/additions"
    refusals = [
        ("DELETE lexicons/none", None, 404, 'no lexicon "none"'),
        ("DELETE lexicons/test%0A", None, 404, "no lexicon"),
        ("DELETE lexicons/test%00", None, 404, "no lexicon"),
        ("DELETE lexicons/test/", None, 404, 'no lexicon "test/"'),
        ("DELETE lexicons/", None, 405, "the methods"),
        ("DELETE lexicons/test?dry_run=true", None, 422, "takes no parameters"),
        ("POST lexicons//additions", {"words": ["dog"]}, 405, "the methods"),
        ("POST lexicons/english/use", None, 404, 'no lexicon "english"'),
        ("GET lexicons/none/export", None, 404, 'no lexicon "none"'),
        ("GET lexicons/test/export?format=xml", None, 422, "`format` takes 'plain', 'csv'"),
        ("DELETE deals/7", None, 404, "/api/deals lists them"),
        ("DELETE deals/first", None, 422, '`id` takes a whole number, not "first"'),
        (additions, {"words": ["dog", "ice cream"]}, 400, "`phrases=true` takes it"),
        (additions, {"words": ["dog", 3]}, 422, 'the field "words[1]" takes text'),
        (additions, {"words": "dog"}, 422, '`words` takes a list, not "dog"'),
        (additions, {"words": ["dog"], "weight": True}, 422, "`weight` takes a number"),
        (additions, {"words": [], "file": "words.txt"}, 422, 'the field "file" is not one that this route takes'),
        (additions, {}, 422, "`words` is missing"),
        (additions, [], 422, "the body takes a JSON object"),
        ("POST lexicons/test/removals", {"words": ["cat", "c4t"]}, 400, '"c4t" is not a word'),
        ("GET anagrams?text=cat&min_length=x", None, 422, '`min_length` takes a whole number, not "x"'),
        ("GET words?rack=cat&limit=1001", None, 422, '`limit` takes a number of at most 1,000, not "1001"'),
    ]
    with admin() as client:
        for request, body, status, cause in refusals:
            method, path = request.split()
            response = client.request(method, f"/api/{path}", json=body, follow_redirects=True)
            detail = response.json()["detail"]
            assert (response.status_code, cause in detail) == (status, True), (request, detail)
            assert not any(sign in detail for sign in ("--", "wordindex", ".db")), detail
    assert (list(lexicon), len(index.lexicons())) == (["CAT"], 1)


def test_two_servers_on_one_postgresql_see_each_others_changes(postgres_url):
    with wordindex.connect(postgres_url) as index:
        make_lexicon(index, "cat")
        make_lexicon(index, "owl", name="birds")
    with admin() as first, admin() as second:
        assert [valid(first, "dog"), valid(second, "dog")] == [False, False]
        first.post("/api/lexicons/test/additions", json={"words": ["dog"]})
        assert second.get("/api/best?rack=god").json()["word"] == "DOG"
        second.post("/api/lexicons/test/removals", json={"words": ["cat"]})
        assert (valid(first, "cat"), first.get("/api/lexicons/test/export").text) == (False, "DOG\n")
        first.post("/api/lexicons/birds/use")
        assert valid(second, "owl")
        second.delete("/api/lexicons/birds")
        assert first.get("/api/judge?word=owl&lexicon=birds").status_code == 404
        deal = first.post("/api/deals", json={"cards": TWELVE_CARDS.split()}).json()
        assert second.delete(f"/api/deals/{deal['id']}").json()["cards"] == deal["cards"]
        assert first.get("/api/deals").json()["total"] == 0
