import io
import json
import pickle
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

import wordindex
from wordindex import InputError, NotFoundError, StorageError

from support import TWELVE_CARDS

START = datetime(2026, 3, 1, 12, tzinfo=UTC)
ONE_SET = "DR1O DR1H DR1F OP2O"


def play(index, deal, replies, start=START):
    """A reply every ten seconds."""
    attempt = index.start_attempt(deal.id, now=start)
    for number, reply in enumerate(replies, 1):
        attempt = index.continue_attempt(attempt.uuid, reply, now=start + timedelta(seconds=10 * number))
    return attempt


def exported(index, **options):
    index.export_history(text := io.StringIO(), **options)
    return text.getvalue()


def imported(index, text):
    return index.import_history(io.BytesIO(text.encode()))


def test_a_hint_marks_only_the_set_that_it_shows(file_index):
    deal = file_index.solve(TWELVE_CARDS)
    hinted, *others = map(" ".join, deal.sets)
    attempt = play(file_index, deal, ["hint", others[-1], hinted, others[0]])
    assert [each.hinted for each in attempt.tries[1:]] == [False, True, False]
    assert sum(kind["found"] for kind in file_index.player_stats().kinds.values()) == 2


@pytest.mark.parametrize("text", [b"", b"\xef\xbb\xbf\r\n"])
@pytest.mark.parametrize("method", ["import_history", "import_quiz"])
def test_an_empty_export_makes_a_missing_database(tmp_path, method, text):
    with wordindex.connect(tmp_path / "new.db") as index:
        getattr(index, method)(io.BytesIO(text))
    with wordindex.connect(tmp_path / "new.db", create=False) as index:
        assert index.history() == []


def test_a_game(index):
    deal = index.solve(TWELVE_CARDS)
    attempt = play(index, deal, ["1 2 4", "hint", "HINT", "3, dr1o 2", "1 2 3", "hint", "stop"])
    assert [each.outcome for each in attempt.tries] == ["wrong", "hint", "hint", "set", "repeat", "hint"]
    assert "two alike and one different in shape (diamond, diamond, oval), colour" in attempt.tries[0].reason
    assert [each.cards for each in attempt.tries[1:3]] == [["DR1O"], ["DR1O", "DR1H"]]
    assert attempt.tries[-1].cards == [deal.sets[1][0]]
    assert (attempt.found, attempt.sets, attempt.wrong, attempt.hints, attempt.seconds) == (1, 5, 1, 3, 70)
    for reply, cause in [
        ("1 2", "three cards"),
        ("1 2 13", "1 to 12"),
        ("1 DR1O 2", "repeated"),
        ("1 2 SP1O", "no SP1O"),
        ("1 2 SP9O", "number"),
        ("1 " * 200, "limit"),
    ]:
        with pytest.raises(InputError, match=cause):
            index.continue_attempt(attempt.uuid, reply)
    assert index.attempts(deal.id) == [pickle.loads(pickle.dumps(attempt))]
    assert index.continue_attempt(attempt.uuid, "hint", now=START).seconds == 70  # the clock was set back
    index.check()
    index.delete_deal(deal.id)
    with pytest.raises(NotFoundError):
        index.continue_attempt(attempt.uuid, "hint")
    with index._database.connection() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM attempt_tries").scalar() == 0
    with pytest.raises(InputError, match="no set"):
        index.start_attempt(index.solve("DR1O DR1H OP2O").id)


def test_the_record_counts_the_players_own_days(index):
    deal = index.solve(ONE_SET)
    for start, replies in [
        ("2026-03-01T12:00-08:00", ["1 2 3"]),
        ("2026-03-02T12:00-08:00", ["stop"]),
        ("2026-03-03T08:00-08:00", ["hint", "1 2 3"]),
        ("2026-03-04T23:00-08:00", ["1 2 4", "1 2 4", "1 2 3", "stop"]),  # the 5th in UTC
    ]:
        play(index, deal, replies, datetime.fromisoformat(start))
    assert [index.player_stats(now=f"2026-03-0{day}").streak for day in range(1, 7)] == [1, 1, 1, 2, 2, 0]
    stats = pickle.loads(pickle.dumps(index.player_stats()))
    assert (stats.attempts, stats.completed, stats.median_seconds) == (4, 3, 20)
    assert stats.kinds[1] == {"dealt": 4, "found": 2, "median_seconds": 20}
    assert stats.kinds[4] == {"dealt": 0, "found": 0, "median_seconds": None}
    assert [index.player_stats(since="2026-03-03").attempts, index.player_stats(sets=2).attempts] == [2, 0]


def test_an_attempt_that_is_sent_again(index):
    deal, other = index.solve(TWELVE_CARDS), index.solve(TWELVE_CARDS)
    tries = [{"seconds": 1.5, "hint": True}, {"seconds": 4, "cards": [1, 2, "dr1f"]}]
    same = {"uuid": str(uuid4()), "started_at": START}
    assert [len(index.store_attempt(deal.id, tries[:n], **same).tries) for n in (1, 1, 2, 0, 2)] == [1, 1, 2, 2, 2]
    for deal_id, sent, changes, cause in [
        (other.id, tries, {}, "another deal"),
        (deal.id, tries[1:], {}, "other tries"),
        (deal.id, tries, {"started_at": "2026-01-01"}, "another start"),
        (deal.id, tries[::-1], {}, "try 2: it is earlier"),
        (deal.id, tries, {"seconds": 2}, "before its last try"),
        (deal.id, [{"seconds": float("nan"), "hint": True}], {}, "try 1: seconds"),
        (deal.id, tries[:1] * 2001, {}, "2,000"),
    ]:
        with pytest.raises(InputError, match=cause):
            index.store_attempt(deal_id, sent, **same | changes)
    assert index.player_stats().attempts == 1


def test_exports_carry_attempts(index, tmp_path):
    with wordindex.connect(tmp_path / "source.db") as source:
        deal = source.solve(TWELVE_CARDS)
        source.solve(ONE_SET)
        unplayed, csv = exported(source), exported(source, format="csv")
        attempt = play(source, deal, ["hint"], datetime.fromisoformat("2026-03-04T23:00-08:00"))
        midway = exported(source)
        source.continue_attempt(attempt.uuid, "1 2 3", now="2026-03-05T07:01:00.25Z")
        source.store_attempt(deal.id, [{"seconds": 1, "cards": [1, 2, 4]}] * 2000, started_at=START)
        final = exported(source)
        assert (exported(source, format="csv"), len(final) > 100_000) == (csv, True)
    assert ["attempts" in json.loads(line) for line in final.splitlines()] == [True, False]
    assert [imported(index, text) for text in (unplayed, midway, final, final, midway)] == [2, 0, 0, 0, 0]
    assert exported(index) == final
    new = json.dumps(index.solve(ONE_SET, save=False).as_dict()) + "\n"
    for bad, cause in [
        (midway.replace('"hint": true', '"cards": [1, 2, 4]'), "other tries"),
        (midway.replace(deal.uuid, str(uuid4())), "another deal"),
        (midway.replace('"hint": true', '"cards": [1, 2]'), "attempt 1: try 1"),
        (midway.replace('"tries"', '"moves"'), "attempt 1: expected"),
    ]:
        with pytest.raises(InputError, match=f"line 2: .*{cause}.*nothing was imported"):
            imported(index, new + bad)
    assert exported(index) == final


@pytest.mark.parametrize("damage", ["DELETE FROM attempt_tries", "UPDATE attempt_tries SET cards = 'DR1O x'"])
def test_damage_is_found_and_a_backup_mends_it(file_index, tmp_path, damage):
    attempt = play(file_index, file_index.solve(ONE_SET), ["1 2 3"])
    file_index.backup(tmp_path / "copy.db")
    with file_index._database.writing() as connection:
        connection.exec_driver_sql(damage)
    with pytest.raises(StorageError, match="an attempt at deal 1"):
        file_index.check()
    file_index.restore(tmp_path / "copy.db")
    assert file_index.attempts(1) == [attempt]


def test_a_deal_with_too_many_attempts_for_a_line_takes_several(file_index, tmp_path, monkeypatch):
    monkeypatch.setattr("wordindex._files.exports._LONGEST_WRITTEN", 600)
    deal = file_index.solve(ONE_SET)
    played = [play(file_index, deal, ["1 2 3"]) for _ in range(8)]
    file_index.export_history(text := io.StringIO())
    assert max(map(len, text.getvalue().splitlines())) <= 600
    with wordindex.connect(tmp_path / "other.db") as other:
        assert other.import_history(io.BytesIO(text.getvalue().encode())) == 1
        assert other.attempts(1) == played


@pytest.mark.parametrize("wrong", [None, True, 1.0, [1]])
def test_only_an_id_deletes_or_relabels_a_deal(file_index, wrong):
    deal = file_index.solve(ONE_SET, label="kept")
    for destroy in (file_index.delete_deal, lambda id: file_index.label_deal(id, None)):
        with pytest.raises(InputError):
            destroy(wrong)
    assert file_index.history() == [deal]
