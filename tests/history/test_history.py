import csv
import io
import json
from datetime import UTC, date, datetime

import pytest

import wordindex

from support import TWELVE_CARDS, as_file

LABELS = [None, "Café daily", "100% [hard]", "=1+1", 'a "b",\nc\x1b[2J\u2028']


@pytest.fixture
def deals(index):
    return [
        index.solve(
            wordindex.deal_cards(12 + n % 2 * 3, seed=n), label=LABELS[n % 5], date=date(2026, 1, 1 + n * 7 % 20)
        )
        for n in range(30)
    ]


def exported(index, **options):
    text = io.StringIO()
    index.export_history(text, **options)
    return text.getvalue()


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({}, lambda deal: True),
        ({"since": "2026-01-15"}, lambda deal: deal.solved_at.day >= 15),
        ({"since": "2026-01-14T23:30-02:00"}, lambda deal: deal.solved_at.day > 15),
        ({"card": "sp3f"}, lambda deal: "SP3F" in deal.cards),
        ({"sets": (2, 4)}, lambda deal: 2 <= len(deal.sets) <= 4),
        ({"label": "CAFÉ"}, lambda deal: deal.label == LABELS[1]),
        ({"label": "% [", "sets": "3-9999"}, lambda deal: deal.label == LABELS[2] and len(deal.sets) >= 3),
    ],
)
def test_filters(index, deals, filters, passes):
    expected = sorted(filter(passes, deals), key=lambda deal: (deal.solved_at, deal.id), reverse=True)
    assert index.history(0, **filters) == expected != []
    assert index.history(2, offset=1, **filters) == expected[1:3]
    stats = index.stats(**filters)
    assert stats.deals == index.count_deals(**filters) == len(expected)
    counts = [len(deal.sets) for deal in expected]
    assert stats.histogram == {count: counts.count(count) for count in counts}
    assert stats.mean_sets == pytest.approx(sum(counts) / len(counts))
    assert sum(stats.histogram_of_twelve.values()) == sum(len(deal.cards) == 12 for deal in expected)


def test_the_same_cards_are_recognised_and_counted_once(index):
    first, again = index.solve(TWELVE_CARDS), index.solve(TWELVE_CARDS.split()[::-1])
    assert (first.earlier_id, again.earlier_id) == (None, first.id)
    assert (len(index.history()), index.stats().deals) == (2, 1)


def test_an_id_is_never_used_again(index):
    deal = index.solve(TWELVE_CARDS)
    index.delete_deal(deal.id)
    assert list(index._database.rows("SELECT * FROM deal_cards")) == []
    assert index.solve(TWELVE_CARDS).id > deal.id
    for missing in (deal.id, 10**30):
        with pytest.raises(wordindex.NotFoundError):
            index.deal(missing)


@pytest.mark.parametrize(
    "options", [{"label": "x" * 1001}, {"label": "a\0"}, {"label": "\udcff"}, {"date": "01/02/2026"}]
)
def test_bad_labels_and_dates_store_nothing(index, options):
    with pytest.raises(wordindex.InputError):
        index.solve(TWELVE_CARDS, **options)
    assert index.history() == []


def test_a_history_moves_whole_and_only_once(index, deals, tmp_path):
    index.solve(TWELVE_CARDS, date=datetime(2026, 3, 4, 5, 6, 7, 890, UTC))
    content = exported(index).encode()
    with wordindex.connect(tmp_path / "other.db") as other:
        assert other.import_history(io.BytesIO(content + content)) == 31
        assert other.import_history(io.BytesIO(content)) == 0
        assert other.history(0) == index.history(0)


@pytest.mark.parametrize(
    "change",
    [
        {"uuid": "7"},
        {"cards": ["SP3F"]},
        {"cards": 7},
        {"solved_at": "soon"},
        {"solved_at": None},
        {"sets": []},
        {"label": 7},
    ],
)
def test_a_bad_row_adds_nothing(index, change):
    good = [index.solve(TWELVE_CARDS, save=False).as_dict() for _ in range(600)]
    with pytest.raises(wordindex.InputError, match="line 601"):
        index.import_history(as_file(map(json.dumps, [*good, good[0] | change])))
    assert index.history() == []


def test_a_uuid_of_other_cards_is_refused(index, monkeypatch):
    monkeypatch.setattr("wordindex._history.history_file._DEALS_PER_TURN", 2)
    stored = index.solve(TWELVE_CARDS)
    one, two = (index.solve(TWELVE_CARDS, save=False).as_dict() for _ in range(2))
    other = {"cards": stored.cards[1:], "sets": None}
    for rows in [one, one | other], [one, two, one | other], [one, two, stored.as_dict() | other]:
        with pytest.raises(wordindex.InputError, match=f"line {len(rows)}: .*other cards; nothing was imported"):
            index.import_history(as_file(map(json.dumps, rows)))
    assert index.import_history(as_file([json.dumps(stored.as_dict() | {"label": "edited"})])) == 0
    assert [deal.uuid for deal in index.history()] == [stored.uuid]


def test_labels_stay_text_in_csv(index, deals):
    rows = list(csv.DictReader(io.StringIO(exported(index, format="csv"))))
    assert [row["label"] for row in rows[:5]] == ["", "Café daily", "100% [hard]", "'=1+1", 'a "b",\\nc\\x1b[2J\\u2028']
    assert [row["cards"].split() for row in rows] == [deal.cards for deal in deals]
