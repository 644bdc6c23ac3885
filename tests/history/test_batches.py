"""Many deals at once: solving, storing in turns, and deleting."""

import random
import re
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime
from itertools import combinations, product
from pathlib import Path
from uuid import RFC_4122, UUID, uuid4

import pytest

import wordindex
from wordindex._api.answers import solve_each
from wordindex._history import batches, deals
from wordindex._set.cards import describe

from support import sql_client

DECK = list(map("".join, product("DOS", "RPG", "123", "OHF")))


def dealt(count, sizes=(12,)):
    rng = random.Random(count)
    return [rng.sample(DECK, rng.choice(sizes)) for _ in range(count)]


def every_set(cards):
    return [three for three in combinations(cards, 3) if all(len(set(each)) != 2 for each in zip(*three, strict=True))]


@pytest.fixture
def small_turns(monkeypatch):
    monkeypatch.setattr(deals, "ALL_OR_NOTHING", 6)
    monkeypatch.setattr(batches, "_DEALS_PER_TURN", 3)


def test_the_sets_are_those_of_a_brute_force(index):
    given = [*dealt(150, range(3, 22)), DECK]
    expected = [(cards, every_set(cards)) for cards in given]
    unstored = index.solve_many(given, save=False)
    assert ({deal.id for deal in unstored}, index.count_deals()) == ({None}, 0)
    stored = index.solve_many(given)
    for solved in (unstored, stored):
        assert [(deal.cards, deal.sets) for deal in solved] == expected
    assert index.history(0) == stored[::-1]
    uuids = {UUID(deal.uuid) for deal in stored + unstored}
    assert (len(uuids), {(each.version, each.variant) for each in uuids}) == (302, {(7, RFC_4122)})
    index.check()


def test_a_deals_own_label_and_date_hold_unless_some_are_given_for_all(index):
    one, two = dealt(2)
    own = {"cards": one, "label": "own\t\\N", "date": "0987-03-01T02:00:00.25+01:00"}
    solved = index.solve_many([own]) + index.solve_many([own, " ".join(two)], label="all", date="2026-01-01")
    assert [(deal.label, deal.solved_at) for deal in solved] == [
        ("own\t\\N", datetime(987, 3, 1, 1, 0, 0, 250_000, UTC)),
        ("all", datetime(2026, 1, 1, tzinfo=UTC)),
        ("all", datetime(2026, 1, 1, tzinfo=UTC)),
    ]
    assert (index.history(), index.history(since="2026-01-01")) == (solved[::-1], solved[:0:-1])
    assert index.solve_many([]) == []


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ({"cards": ["SP3F", "SP3F", "SR1H"]}, "repeated"),
        ({"label": "x" * 1001}, "the limit is 1,000"),
        ({"date": "soon"}, "2026-03-31"),
        ({"uuid": "x"}, "not a UUID"),
        ({"uuid": str(UUID(int=1))}, "already names deal 1, with other cards"),
        ({"uuid": str(UUID(int=2))}, r"an earlier, different deal \(deal 1\)"),
    ],
)
def test_a_bad_deal_in_the_last_turn_stores_nothing(file_index, small_turns, last, cause):
    file_index.solve(DECK[:3], uuid=str(UUID(int=1)))
    given = [{"cards": DECK[:4], "uuid": UUID(int=2).hex}, *dealt(8), {"cards": DECK[:5]} | last]
    with pytest.raises(wordindex.InputError, match=f"deal 10.*{cause}"):
        file_index.solve_many(given)
    assert file_index.count_deals() == 1


def test_a_deal_with_a_uuid_is_stored_once(index, small_turns):
    given = [{"cards": cards, "uuid": str(uuid4())} for cards in dealt(5)]
    first = index.solve_many([given[0], *given, *given])
    assert [deal.id for deal in first] == [1, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5]
    assert (index.solve_many(given), index.count_deals()) == (first[1:6], 5)


def test_turns_are_reported_and_let_another_writer_in(location, small_turns):
    shares, given = [], dealt(8)
    with wordindex.connect(location, progress=lambda task, done: shares.append(done)) as index:
        ids = []
        for turn in solve_each(index, given, None, None, True):
            assert turn == [index.deal(deal.id) for deal in turn]
            ids.append([deal.id for deal in turn])
            index.solve(DECK[:3])
    assert (ids, shares) == ([[1, 2, 3], [5, 6, 7], [9, 10]], [0.5, pytest.approx(0.8), 1])


@pytest.mark.parametrize(("count", "is_committed", "stored"), [(6, False, 0), (8, False, 3), (8, True, 6)])
@pytest.mark.parametrize("kind", [KeyboardInterrupt, wordindex.StorageError, wordindex.TimeLimitError])
def test_an_interruption_says_how_many_were_stored(
    file_index, small_turns, monkeypatch, kind, count, is_committed, stored
):
    file_index.upgrade()
    commit = file_index._database.commit

    def commit_or_fail(driver):
        is_due = driver.execute("SELECT count(*) FROM deals").fetchone() == (6,)
        if is_committed or not is_due:
            commit(driver)
        if is_due:
            raise kind("stopped")

    monkeypatch.setattr(file_index._database, "commit", commit_or_fail)
    with pytest.raises(kind, match=f"the first {stored} of the 8 deals were stored" if stored else "^stopped$"):
        file_index.solve_many(dealt(count))
    assert file_index.count_deals() == stored


KILLED_BEFORE_THE_SETS_OF_TURN_TWO = """
import os, wordindex
from wordindex._history import batches, deals
deals.ALL_OR_NOTHING = batches._DEALS_PER_TURN = 3
insert_rows, tables = deals.insert_rows, []
def insert_or_die(connection, table, *more, **options):
    tables.append(table.name)
    if tables.count("deal_sets") == 2:
        os._exit(9)
    insert_rows(connection, table, *more, **options)
deals.insert_rows = insert_or_die
wordindex.connect().solve_many(wordindex.deal_cards(21, seed=seed) for seed in range(9))
"""


def test_a_kill_leaves_only_whole_deals(index):
    assert subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_SETS_OF_TURN_TWO], check=False).returncode == 9
    assert [deal.sets == every_set(deal.cards) for deal in index.history()] == [True] * 3
    index.check()


def test_deleting_by_filters(index, small_turns):
    solved = index.solve_many(dealt(40))
    kept = [deal for deal in solved if len(deal.sets) < 3]
    matches = len(solved) - len(kept)
    index.start_attempt(next(deal.id for deal in solved if deal not in kept))
    with pytest.raises(wordindex.InputError, match=f"matches {matches} deals.*all=True"):
        index.delete_deals(sets="3-")
    with pytest.raises(wordindex.InputError, match="empty label"):
        index.delete_deals(all=True, label="")
    assert index.delete_deals(all=True, sets="3-") == matches > 6
    assert (index.history(0), index.player_stats().attempts) == (kept[::-1], 0)
    index.check()
    assert index.delete_deals(all=True) == len(kept)
    assert index.solve_many(dealt(1))[0].id == 41


def test_the_view_has_each_card_with_its_features(index, location):
    index.solve(DECK[::-1])
    with sql_client(location) as client:
        rows = client.execute("SELECT * FROM v_deal_cards ORDER BY place").fetchall()
    assert [row[:3] for row in rows] == [(1, place, card) for place, card in enumerate(DECK[::-1], 1)]
    for _, _, card, shape, colour, number, shading in rows:
        assert describe(card).rstrip("s").split() == [["one", "two", "three"][number - 1], colour, shading, shape]


def test_the_manuals_query_for_the_cards_in_most_sets(index, location):
    manual = (Path(__file__).parents[2] / "docs" / "databases.md").read_text("utf-8")
    [query] = [each for each in re.findall("(?s)```sql(.*?)```", manual) if "v_deal_cards" in each]
    index.solve_many(given := dealt(60))
    counts = Counter(card for cards in given for three in every_set(cards) for card in three)
    with sql_client(location) as client:
        found = [(row[0], row[-1]) for row in client.execute(query)]
    assert found == sorted(counts.items(), key=lambda each: (-each[1], each[0]))[:10]
