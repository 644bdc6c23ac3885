"""Known words in mixed layouts: each file gives exactly those words, or is refused.

For a longer trial: python tests/lists/test_mixed_layouts.py FIRST_SEED FILES
"""

import csv
import io
import json
import random
import re
import sys
from collections import Counter

import pytest

from wordindex import InputError
from wordindex._lists.list_reader import ListReader, open_list
from wordindex._lists.options import ReadingOptions
from wordindex._tiles.tile_files import load_tile_set

ENGLISH = load_tile_set("english")
WORDS = """
    anchor basket cobweb dolphin ember fiddle goblet hammock igloo jacket kettle ladder marble napkin orchard pebble
    quiver ribbon saddle thimble urchin velvet walnut yarn zebra owl cat emu run big house water light stone river
    bread chair cloud dance eagle flame grape honey ivory jelly knife lemon mouse night ocean piano queen robot snake
    tiger uncle voice wheat youth table paper green quick under music money horse field dream crown brush apple
""".split()  # noqa: SIM905
PHRASES = ["ice cream", "hot dog", "barn swallow", "post office"]
MEANINGS = [
    ["a small thing", "an old tool, now rare", "to move about", "the top of a hill", "a kind of bird"],
    ["rough cloth [n]", "sudden noise (rare)", "kept indoors; tame", "part of a ship", "made with flour"],
    ["small animal", "very large", "wooden frame", "move fast", "sweet food"],
]
TITLES = ["My word list", "Club Words (2024)", "Spelling practice, week 3", "Vocabulary", "Animals:", "Top 100"]
HEADERS = [
    {"word": "word", "rank": "rank", "count": "count", "meaning": "definition", "tag": "pos"},
    {"word": "Term", "rank": "No", "count": "Frequency", "meaning": "Meaning", "tag": "Type"},
    {"word": "szo", "rank": "sorszam", "count": "darab", "meaning": "jelentes", "tag": "szofaj"},
]


def lines_of(rng, records):
    pattern = rng.choice(
        ["{word}", "- {word}", "{rank}. {word}", '"{word}",', "{word} {count}", "{count} {word}"]
        + ["{rank} {word} {tag} {count}", "{word} {tag}. {meaning}", "{rank}. {word} - {meaning}"]
        + ["{word}" + joint + "{meaning}" for joint in (" ", ": ", " - ", " = ", "\t")]
    )
    if pattern == "{word} {meaning}":  # where nothing ends a phrase, not even a person can tell it from a word
        records = [it for it in records if " " not in it["word"] or it["meaning"] in MEANINGS[0]]
    return [pattern.format(**record) for record in records]


def table_of(rng, records):
    keys = ["word", *rng.sample(["rank", "count", "meaning", "tag"], rng.randint(1, 3))]
    if rng.random() < 0.4:
        rng.shuffle(keys)
    header = [rng.choice(HEADERS)] if rng.random() < 0.6 else []
    text = io.StringIO()
    writer = csv.writer(text, delimiter=rng.choice(",;\t|"), quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer.writerows([record[key] for key in keys] for record in header + records)
    return text.getvalue().splitlines()


def wrapped(rng, records):
    words, width = [it["word"] for it in records if " " not in it["word"]], rng.choice([2, 3, 5, 8, 12, 100])
    joint = rng.choice([" ", ", ", ",", "\t", "; "])
    return [joint.join(words[at : at + width]) for at in range(0, len(words), width)]


def json_of(rng, records):
    shape = rng.choice(
        [
            lambda some: [it["word"] for it in some],
            lambda some: some,
            lambda some: {it["word"]: it["count"] for it in some},
            lambda some: {it["word"]: it["meaning"] for it in some},
            lambda some: {it["word"]: {"meaning": it["meaning"]} for it in some},
        ]
    )
    size = rng.randint(2, 4)
    groups = {WORDS[at] + "s": shape(records[at : at + size]) for at in range(0, len(records), size)}
    return json.dumps(rng.choice([shape(records), {"version": 2, "words": shape(records)}, groups]), indent=1)


def made_up(seed):
    """A file's text, and its words."""
    rng = random.Random(seed)
    words, meanings = rng.sample(WORDS, rng.choice([5, 8, 20, 60])), rng.choice(MEANINGS)
    entries = words + rng.sample(PHRASES, rng.choice([0, 0, 1, 2]))
    rng.choice([list.sort, rng.shuffle])(entries)
    case = rng.choice([str.lower, str.lower, str.upper, str.capitalize])
    records = [
        {"word": case(entry), "rank": rank, "count": rng.randint(10, 9000), "meaning": rng.choice(meanings)}
        | {"tag": rng.choice(["n", "v", "adj"])}
        for rank, entry in enumerate(entries, 1)
    ]
    expected = [entry.upper() for entry in entries if entry in words]
    layout = rng.choice([lines_of, lines_of, table_of, table_of, wrapped, json_of])
    if layout is json_of:
        return json_of(rng, records), expected
    lines = layout(rng, records)
    for extra in ("", "# checked so far"):
        if rng.random() < 0.2:
            lines.insert(rng.randint(0, len(lines)), extra)
    if rng.random() < 0.3:
        title = rng.choice(TITLES)
        lines[:0] = [title, ""] if rng.random() < 0.6 or title == "Top 100" else [title]
    return rng.choice(["\n", "\r\n"]).join(lines), expected


def outcome(text, expected):
    options = ReadingOptions()
    try:
        with open_list(io.BytesIO(text.encode()), ENGLISH, options) as file:
            batches = ListReader(file, ENGLISH, options, True, None).batches()
            found = [ENGLISH.written(entry[1]) for batch in batches for entry in batch]
    except InputError as error:
        return "refused" if error.option else "refused without an option"
    return "right" if found == expected else "wrong"


def test_each_file_gives_its_words_or_is_refused():
    outcomes = {seed: outcome(*made_up(seed)) for seed in [*range(400), 400076, 403282]}
    assert {seed: made_up(seed)[0] for seed, it in outcomes.items() if it not in ("right", "refused")} == {}
    assert Counter(outcomes.values())["right"] > 0.75 * len(outcomes)


def test_a_title_that_looks_like_the_lines_below_gives_no_word():
    rng = random.Random(0)
    for _ in range(100):
        words, joint = rng.sample(WORDS, 6), rng.choice([" ", ",", ", "])
        defined = "\n\n".join(f"{word} {rng.choice(MEANINGS[1])}" for word in words)
        body = rng.choice([defined, joint.join(words[:3]) + "\n" + joint.join(words[3:])])
        title = rng.choice(["my word list", "spelling test, part two", "Animals, birds and fish"])
        text = f"{title}\n\n{body}"
        assert outcome(text, [word.upper() for word in words]) in ("right", "refused"), text


@pytest.mark.parametrize("line", ["{}", "- {}", "{} 12", "{},a small thing", "{} - a small thing", "{}\t7"])
@pytest.mark.parametrize("heading", ["{}\n", "{}\n\n", "{}\n-----\n"])
@pytest.mark.parametrize("names", ["Animals Plants Tools Food", "ANIMALS PLANTS TOOLS FOOD", "A B C D"])
def test_headings_between_sections_give_no_word(line, heading, names):
    words = WORDS[:24]
    sections = ["\n".join(map(line.format, words[at : at + 6])) for at in range(0, 24, 6)]
    expected = [word.upper() for word in words]
    for mark, allowed in ("", ("right", "refused")), ("# ", ("right",)):
        tops = [mark + heading.format(name).replace("\n-", f"\n{mark}-") for name in names.split()]
        assert outcome("\n\n".join(map(str.__add__, tops, sections)), expected) in allowed


@pytest.mark.parametrize(
    ("line", "end", "result"),
    [
        ("{}", "\n\nEND", "refused"),
        ("{}: a small thing\nExample: it was there", "", "refused"),
        ("{} -> small thing", "\nice cream -> sweet food", "right"),
        ("{} -- small thing", "\nice cream -- sweet food", "right"),
        ("{}: a small thing", "\nice cream—sweet: a food", "right"),
        ("[1] {}", "", "right"),
    ],
)
def test_footers_labels_and_rarer_marks(line, end, result):
    text = "\n".join(line.replace("{}", word) for word in WORDS[:24]) + end
    assert outcome(text, [word.upper() for word in WORDS[:24]]) == result


@pytest.mark.parametrize(
    "text",
    [
        "cat\nOslo\ndog\nemu\nowl\nyak\n\nParis",
        "A\n\nE\n\nI\n\nO\n\nU",
        "cat\ndog\nemu\nowl\nyak\n# added later\nOK",
        "the\nand\nyou\nthat\nwas\n\nI\nhis",
        "word,count\ncat,5\ndog,7\nLondon,\nemu,2\nowl,9\nyak,4",
        'word,definition\ncat,a pet\ndog,a pet\nemu,a bird\nyak,an ox\nowl,"a bird\n of prey"\nEaster,a feast',
    ],
)
def test_a_name_is_no_heading_by_one_sign(text):
    words = [word.upper() for word in re.findall(r"(?m)^\w+", text) if word != "word"]
    assert outcome(text, words) == "right"


if __name__ == "__main__":
    first, files = map(int, sys.argv[1:])
    print(Counter(outcome(*made_up(seed)) for seed in range(first, first + files)))
