"""What a game's backend asks for: many verdicts at once, and a search's words without the rest."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordindex
from wordindex._storage import lookups

from support import make_lexicon, serving

WORDS = ["año", "churro", "calle", "oso"]


def test_a_batch_gives_the_verdicts_of_get_in_order(index):
    make_lexicon(index, "cat")
    make_lexicon(index, WORDS, "spanish", name="es")
    odd = st.sampled_from([*WORDS, " Oso\n", "AN\u0303O", "ano", "", "\0", "oso\noso", "[CH]urro", "o" * 99, "cat"])
    with serving("--read-only") as client:

        @given(st.lists(odd | st.text(max_size=4), max_size=5), st.sampled_from([{}, {"lexicon": "es"}]))
        def agrees(words, lexicon):
            each = [client.get("/api/judge", params={"word": word, **lexicon}).json() for word in words]
            batch = client.post("/api/judge", json={"words": words, **lexicon})
            assert batch.json() == {"items": each, "total": len(words)}

        agrees()
        full = client.post("/api/judge", json={"words": ["oso", "sos"] * 500, "lexicon": "es"}).json()
        assert [verdict["valid"] for verdict in full["items"]] == [True, False] * 500


def test_a_bad_batch_is_refused(file_index):
    lexicon = make_lexicon(file_index, "cat")
    with serving(WORDINDEX_TOKEN="not needed") as client:
        for body, status, cause in [
            ('{"words": [' + ",".join(['"a"'] * 1001) + "]}", 422, "at most 1,000"),
            ('{"words": "cat"}', 422, "words"),
            ('{"words": ["cat", 3]}', 422, "words"),
            ('{"words": ["cat", "\\ud800"]}', 422, "words"),
            ('{"words": [], "lexicon": "nope"}', 404, "nope"),
        ]:
            refused = client.post("/api/judge", content=body, headers={"Content-Type": "application/json"})
            assert (refused.status_code, cause in refused.json()["detail"]) == (status, True), refused.text
    for words in ("cat", None, ["cat", 3]):
        with pytest.raises(wordindex.InputError, match="must be"):
            lexicon.judge_many(words)


def test_a_batch_is_judged_again_if_the_lexicon_is_replaced_under_it(index, monkeypatch):
    lexicon, words_among = make_lexicon(index, "cat dog"), lookups.words_among

    def after_a_replacement(*arguments):
        monkeypatch.setattr(lookups, "words_among", words_among)
        make_lexicon(index, "dog emu")
        return words_among(*arguments)

    monkeypatch.setattr(lookups, "words_among", after_a_replacement)
    assert lexicon.judge_many(iter(["cat", "dog", "emu"])) == [False, True, True]


def test_columns_are_those_of_the_whole_answer(file_index):
    make_lexicon(file_index, "cat act cats")
    with serving() as client:
        whole = client.get("/api/search").json()["items"]
        for keys in [*([key] for key in whole[0]), ["score", "word"]]:
            chosen = client.get("/api/search", params={"columns": ",".join(keys)}).json()
            assert chosen == {"items": [{key: word[key] for key in keys} for word in whole], "total": 3}
        assert client.get("/api/search?group=alphagram&columns=words").json()["items"][1] == {"words": ["ACT", "CAT"]}
        assert "colour" in client.get("/api/search?columns=colour").json()["detail"]
