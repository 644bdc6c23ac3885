import io
import json

import pytest

import wordindex
from wordindex._errors import worded
from wordindex._set.cards import DECK, describe
from wordindex._set.deal_files import read_deals
from wordindex._set.deal_text import read_deal
from wordindex._times import parse_moment

FIRST, SECOND = DECK[:12], DECK[30:42]
A, B = " ".join(FIRST), " ".join(SECOND)


def read(text, encoding="utf-8"):
    return list(read_deals(io.BytesIO(text.encode(encoding))))


def rows(cards, width):
    return "".join(" ".join(cards[start : start + width]) + "\n" for start in range(0, len(cards), width))


UNLABELLED = [
    f"{A}\n{B}\n",
    f"My deals\n\n{A.lower()}\n# and\n{B.replace(' ', ';')}",
    f"99. {A}\n100. {B}",
    f"1:\t{A}\n200\t{B}",
    f"{A}\n{B}".replace(" ", "\t"),
    f"Monday\n{rows(FIRST, 4)},,,\nTuesday\n{rows(SECOND, 1)}",
    f"Cards\n{rows(FIRST, 1)}\n{B}",
    "\n".join(map(describe, FIRST)) + "\n\n" + "\n".join(map(describe, SECOND)).replace(" ", "\t"),
    f"```json\n{json.dumps({'cards': A})}\n{json.dumps(SECOND)}\n```",
    f"cards\n{A}\n{B.replace(' ', ',')}",
    f"{json.dumps(FIRST)}\n\n{json.dumps({'cards': B})}\n",
]
LABELLED = [
    f"Café 18:30: {A}\n=1\t{B}",
    f"1. Café 18:30:\n{rows(FIRST, 3)}=1: {rows(SECOND, 3)}",
    f'"Café 18:30:\t{A}"\n\n=1:\n\n{B}',
    f"sep=;\nLabel;Cards;\nCafé 18:30;{A};\n;;\n'=1;{B};\n",
    f"{json.dumps({'label': 'Café 18:30', 'cards': FIRST})}\n{json.dumps({'label': '=1', 'cards': SECOND})}",
]


@pytest.mark.parametrize("text", UNLABELLED + LABELLED, ids=range(len(UNLABELLED + LABELLED)))
def test_deals_as_people_keep_them(text):
    labels = ["Café 18:30", "=1"] if text in LABELLED else [None, None]
    for saved in read(text), read(text.replace("\n", "\r\n"), "utf-16"), read(text, "cp1252"):
        assert [(deal.cards, deal.label) for deal in saved] == [(FIRST, labels[0]), (SECOND, labels[1])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{A}\n{B} SP4F", 'line 2: "SP4F" is not a card'),
        (f"{A}\nSP4F\t{B}", 'line 2: "SP4F" is not a card'),
        (f"{A}\nXXXX\tDR1O\tDR1H", 'line 2: "XXXX" is not a card'),
        (f"{A}\nnonsense\n{B}", "line 2: .* is not a card"),
        ("nonsense", "line 1: .* is not a card"),
        (f"{A}\n{B} {SECOND[0]}", "line 2: .* is repeated"),
        (f"{A}\nDR1O DR1H\n{B}", "line 2: the deal has 2 cards"),
        (f"Monday:\nTuesday: {B}", "line 1: the deal has 0 cards"),
        (f"1. {rows(FIRST[:9], 9)}2. {rows(SECOND[:9], 9)}", "line 2: .* unclear"),
        (f"Mon: {rows(FIRST[:3], 3)}2: {rows(SECOND[:3], 3)}", "line 2: .* unclear"),
        *((f"{A}\n{start} {B}", "line 2: .* comment") for start in ("#2", "#2.", "# 2:", "#Monday:")),
        (rows(FIRST + SECOND, 4), "line 1: .* unclear"),
        (f"{A}\n{B}{' ' * 5000}", "line 2: .* limit of 5,000"),
        (f'label,cards\n"a\nb",{A}\nc,SP4F {B}', 'line 4: "SP4F"'),
        (f"cards,label\n{A},a,b", "line 2: .* more cells"),
        (f'cards,label\n{A},"a\n{B},b', "line 2: .* not valid CSV"),
        (f"label,cards\na,{A}\nb,", 'line 3: .* no "cards"'),
        (f"{json.dumps(FIRST)}\n[", "line 2: .* JSON"),
        (json.dumps([{"cards": A}, {"cards": B}], indent=1), "line 2: JSON must have one whole deal on each line"),
        (json.dumps([FIRST, SECOND]), "line 1: .* several deals"),
        (f"date,cards\n03/04/2026,{A}", "line 2: .* ambiguous"),
        (f"date,cards\n13/04/2026,{A}\n04/13/2026,{A}\n03/04/2026,{A}", "line 4: .* ambiguous"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_names_the_line_and_the_cause(text, cause):
    with pytest.raises(wordindex.InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("written", "other"),
    [
        ("03/04/2026 18:30", "25/04/2026"),
        ("4/3/26 6:30:00 PM", "4/25/26"),
        ("03.04.2026 18:30", ""),
        ("2026/4/3 20:30+02:00", ""),
        ("2026-04-03 18:30:00", ""),
        ("3-Apr-26 18:30", ""),
        ("April 3, 2026 6:30 pm", ""),
    ],
)
def test_dates_in_a_local_spelling(written, other):
    deal, _ = read(f"date;cards\n{written};{A}\n{other};{B}")
    assert parse_moment(deal.date, "").isoformat() == "2026-04-03T18:30:00+00:00"


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (f"#1: {A}\n#2\t{B}", ["#1", "#2"]),
        (f"2024: {A}\n2025:\n{rows(SECOND, 4)}", ["2024", "2025"]),
        (f"999: {A}\n1000: {B}", [None, None]),
        (f"# {B}\n#{B}\n# old: {B}\n{A}\n{B}", [None, None]),
        (f"1. {rows(FIRST[:5], 5)}2. {rows(FIRST[5:10], 5)}3. {rows(FIRST[10:], 5)}\n{B}", [None, None]),
    ],
    ids=range(5),
)
def test_labels_comments_and_a_lists_numbers(text, labels):
    assert [(deal.cards, deal.label) for deal in read(text)] == [(FIRST, labels[0]), (SECOND, labels[1])]


def test_a_programs_deals():
    given = [FIRST, B, {"cards": A, "label": "a", "date": "2026-04-03", "uuid": "u"}]
    assert list(read_deals(iter(given))) == [
        (FIRST, None, None, None, "deal 1"),
        (SECOND, None, None, None, "deal 2"),
        (FIRST, "a", "2026-04-03", "u", "deal 3"),
    ]
    with pytest.raises(wordindex.InputError, match="deal 2: the deal has 2 cards"):
        list(read_deals([A, FIRST[:2]]))
    with pytest.raises(wordindex.InputError, match="Path"):
        list(read_deals("deals.txt"))


@pytest.mark.parametrize(
    "several",
    [
        f"{A}\n{B}",
        f"{A}\n{A}",
        f"Monday: {A}\nTuesday: {B}",
        f"{rows(FIRST, 4)}\n{rows(SECOND, 1)}",
        f"{json.dumps(FIRST)}\n{json.dumps(SECOND)}",
        json.dumps([FIRST, SECOND]),
        [A, B],
        [f"{A}\n{B}"],
        [FIRST, SECOND],
    ],
    ids=range(9),
)
def test_several_deals_are_never_read_as_one(several):
    with pytest.raises(wordindex.InputError) as refusal:
        read_deal(several)
    assert "--each" in worded(refusal.value, "cli")


def test_one_large_deal():
    for deal in f"{A} {B}", rows(FIRST + SECOND, 6), FIRST + SECOND:
        assert read_deal(deal) == FIRST + SECOND
    assert read_deal(f"{rows(DECK[:12], 12)}\n{rows(DECK[12:21], 3)}") == DECK[:21]
