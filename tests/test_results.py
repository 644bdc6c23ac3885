"""What all results share."""

import json
import pickle

import anyio
import httpx
import pytest
from fastapi import FastAPI

import wordindex
from wordindex._results import Result, model_of

from support import TWELVE_CARDS, as_file, make_lexicon

RECORD = ">ann: ACTVVWW 8G CAT +10 10\n>bob: SVVWWXZ - +0 0\n"


@pytest.fixture
def results(file_index, tmp_path):
    """At least one result of each public class."""
    dry_run = file_index.import_lexicon(as_file("cat act c4t at"), dry_run=True)
    make_lexicon(file_index, "cat", name="old")
    lexicon, edits = make_lexicon(file_index, "cat act at cats"), []
    lexicon.add_words(file=as_file("tat"), report=edits.append)
    lexicon.add_words(["ta"], report=edits.append)
    quiz = lexicon.quiz()
    quiz.add(["cat"])
    review = quiz.answer(quiz.next_question(), "cat", now="2026-03-31T18:30:00.25+02:00")
    deal = file_index.solve(TWELVE_CARDS, label="first")
    tries = [{"seconds": 1, "cards": [1, 2, 3]}, {"seconds": 2, "cards": [1, 2, 4]}]
    attempt = file_index.store_attempt(deal.id, uuid=deal.uuid, started_at="2026-03-31T18:30+02:00", tries=tries)
    (tmp_path / "game.gcg").write_text(RECORD)
    games = lexicon.review_games([tmp_path / "game.gcg"])
    return [
        *(lexicon.best("ca?"), lexicon.info("cat"), lexicon.diff("old"), *lexicon.anagrams("cat")),
        *(lexicon.search(group="alphagram")[0], lexicon.moves("empty", "cat")[0], *lexicon.review(RECORD)),
        *(games, *games.players, *games.turns),
        *(dry_run, dry_run.last_word, file_index.import_lexicon(as_file("dog"), name="new"), *edits),
        *(file_index.lexicons()[0], review, *quiz.questions(), quiz.stats(now="2026-03-31T20:00Z")),
        *(deal, file_index.stats(), attempt, *attempt.tries, file_index.player_stats()),
        wordindex.check_set("SP3F", "SR1H"),
    ]


def public_class(result):
    return getattr(
        wordindex, next(each.__name__ for each in type(result).__mro__ if each.__name__ in wordindex.__all__)
    )


def test_every_result_is_a_dict_that_its_model_describes(results):
    public = {each for name in wordindex.__all__ if isinstance(each := getattr(wordindex, name), type)}
    others = {wordindex.Index, wordindex.Lexicon, wordindex.Quiz}
    assert set(map(public_class, results)) == {each for each in public - others if not issubclass(each, Exception)}
    for result in results:
        assert list(dict(result).items()) == list(result.as_dict().items())
        text = json.dumps(dict(result))
        described = model_of(public_class(result)).model_validate_json(text, strict=True)
        assert described.model_dump(mode="json", exclude_unset=True) == json.loads(text)
        assert pickle.loads(pickle.dumps(result, protocol=0)) == result
        with pytest.raises(KeyError):
            result["as_dict"]
        with pytest.raises(TypeError, match="not iterable"):
            iter(result)


def test_a_users_own_route_can_return_any_result(results):
    def returning(value):
        return lambda: value

    app = FastAPI()
    for number, result in enumerate(results):
        app.get(f"/plain/{number}")(returning(result))
        app.get(f"/typed/{number}", response_model=public_class(result) | None)(returning(result))
        app.get(f"/list/{number}", response_model=list[public_class(result)])(returning([result]))
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
    for number, result in enumerate(results):
        wanted = json.loads(json.dumps(result.as_dict()))
        answers = [anyio.run(client.get, f"/{way}/{number}").json() for way in ("plain", "typed", "list")]
        assert answers == [wanted, wanted, [wanted]]
    schemas = app.openapi()["components"]["schemas"]
    assert schemas["Play"]["required"] == ["word", "score", "played", "leave", "bingo"]
    assert schemas["Attempt"]["properties"]["tries"]["items"] == {"$ref": "#/components/schemas/Try"}


def test_a_play_has_only_its_slots():
    assert not hasattr(wordindex.Play(), "__dict__")
    assert (Result.__slots__, type(wordindex.Play)) == ((), type)
