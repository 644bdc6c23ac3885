"""What releases have stored since 2c74d59: weights, phrases, blocks, the quiz and attempts, and their exports."""

import io
import json
import shlex
from uuid import UUID

import pytest

from pin_release import RELEASES
from support import run

pytestmark = pytest.mark.parametrize(
    "release", sorted(path.parent.name for path in RELEASES.glob("*/quiz.jsonl")), indirect=True
)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def assert_only_gained_keys(now, released):
    assert [{key: new[key] for key in old} for new, old in zip(now, released, strict=True)] == released


def exported_quiz(index):
    text = io.StringIO()
    index.export_quiz(text)
    return records(text.getvalue())


def test_it_answers_as_its_release_did(release, pinned):
    for query, lines in json.loads((release / "answers.json").read_text("utf-8")).items():
        released = records("\n".join(lines))
        for record in released:
            record.pop("uuid", None)  # a deal has another in each of the two databases
            if "--lexicon english" in query:
                record.pop("equity", None)  # it rests on the leave values that ship, which no database stores
        assert released, query
        assert_only_gained_keys(records(run(*shlex.split(query), "--json").stdout), released)


def test_weights_and_phrases(old):
    weighted = old.lexicon("weighted")
    infos = map(weighted.info, ["ate", "seat", "east", "eats", "icecream", "tac"])
    assert [(info.weight, info.entry, info.definition) for info in infos] == [
        (80.5, None, None),
        (-2, None, 'a chair, or a "place"'),
        (1000, None, None),
        (40, None, "food"),
        (60, "ice cream", "a frozen dessert"),
        (None, None, None),
    ]


def test_a_lexicon_of_two_blocks(old):
    spread = old.lexicon("spread")
    assert (spread.remove_words(["eat"]), spread.add_words(["eta"])) == (1, 1)
    best = spread.best_many(["aet", "aest", "zzzzz??"] * 2000)
    assert {play.word for play in best} == {"TEA", "SEAT", "ZZZZZ"}
    assert [play.word for play in spread.words("aetzzzzz???") if len(play.word) == 3] == ["TEA", "ATE", "ETA"]
    old.check()


def test_the_quiz_goes_on(release, old):
    assert_only_gained_keys(exported_quiz(old), records((release / "quiz.jsonl").read_text("utf-8")))
    quiz, now = old.lexicon("weighted").quiz(), "2026-04-01T12:00:00Z"
    assert (quiz.add(["tea", "cat", "seat", "qi", "icecream", "zzzz"], uuid=UUID(int=1)), len(quiz)) == (6, 7)
    assert quiz.answer("AET", "tea eat ate", uuid=UUID(int=100), now=now).correct
    assert quiz.stats(now=now).reviews == 8
    asked = []
    while question := quiz.next_question(now=now):
        asked.append(question.question)
        hooks = {"EAT": "beat eats seat", "AT": "ate cat eat"}.get(question.question)
        reply = hooks or [info.word for info in old.lexicon("weighted").search(anagram=question.question)]
        assert quiz.answer(question, reply, now=now).correct
    assert sorted(asked) == ["ACCEEIMR", "ACT", "AEST", "AT", "EAT"]
    old.check()


def test_attempts(old):
    [unfinished], [finished] = old.attempts(1), old.attempts(2)
    assert (unfinished.found, unfinished.wrong, unfinished.hints, unfinished.seconds) == (1, 1, 1, 40)
    assert (finished.completed, finished.started_at.isoformat()) == (True, "2026-04-01T23:30:00-05:00")
    assert old.player_stats(now="2026-04-02T09:00:00-05:00").streak == 1


def test_the_exported_quiz_is_read_and_written_again(release, index):
    released = records((release / "quiz.jsonl").read_text("utf-8"))
    counts = len(released), sum(len(question["reviews"]) for question in released)
    assert [index.import_quiz(release / "quiz.jsonl") for _ in range(2)] == [counts, (0, 0)]
    assert_only_gained_keys(exported_quiz(index), released)


@pytest.mark.parametrize("file_format", ["plain", "csv", "jsonl"])
def test_an_exported_lexicon_is_read_and_written_again(release, file_index, file_format):
    file = release / f"weighted.{file_format}"
    file_index.import_lexicon(file)
    assert run("lexicon", "export", "weighted", "--format", file_format).stdout == file.read_bytes().decode()
