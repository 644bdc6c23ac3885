import io
import json
from itertools import count, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import wordindex

from support import make_lexicon, run

WORDS = st.sampled_from(["AT", "CAT", "ACT", "DOG", "ICECREAM", "WORD", "TRUE", "ZA", "PLANETS"])
DETAILS = ("entry", "weight", "definition")
SOURCE = st.dictionaries(
    WORDS,
    st.tuples(st.booleans(), st.sampled_from([None, 0, -3, 2.5, 90]), st.sampled_from([None, "a pet", "a deed"])),
    min_size=2,
)
WEIGHTS = (
    st.none() | st.integers(-(10**6), 10**6) | st.floats(-1e20, 1e20) | st.integers(-9999, 9999).map(lambda n: n / 1000)
)


def exported(lexicon, file_format):
    lexicon.export(file := io.StringIO(), format=file_format)
    return file.getvalue()


def records(lexicon):
    return [json.loads(line) for line in exported(lexicon, "jsonl").splitlines()]


def import_records(index, name, rows):
    text = "".join(json.dumps({"word": None} | dict.fromkeys(DETAILS) | row) + "\n" for row in rows)
    index.import_lexicon(io.BytesIO(text.encode()), name, replace=True, force=True)
    return index.lexicon(name)


def merged_by_brute_force(sources):
    rows = [row for source in sources for row in source]
    return [
        {"word": word}
        | {
            key: next((row[key] for row in rows if row["word"] == word and row[key] is not None), None)
            for key in DETAILS
        }
        for word in dict.fromkeys(row["word"] for row in rows)
    ]


def test_a_merge_agrees_with_brute_force(index):
    numbers = count()

    @settings(max_examples=12)
    @given(st.lists(SOURCE, min_size=1, max_size=3), WORDS, st.booleans())
    @example(
        [{"AT": (False, None, None), "ZA": (True, 0, None)}, {"ZA": (True, 5, "a pet"), "AT": (True, 1, None)}],
        "DOG",
        True,
    )
    def check(sources, removed, is_in_place):
        names = [f"source{number}" for number in range(len(sources))]
        for place, (name, source) in enumerate(zip(names, sources, strict=True)):
            rows = [
                {
                    "word": word,
                    "entry": f"{word[0]}{' -.'[place]}{word[1:]}" if is_phrase else None,
                    "weight": weight,
                    "definition": definition,
                }
                for word, (is_phrase, weight, definition) in source.items()
            ]
            import_records(index, name, rows).remove_words([removed])  # leaves a gap in the positions
        expected = merged_by_brute_force([records(index.lexicon(name)) for name in names])
        name = names[-1] if is_in_place else f"merged{next(numbers)}"
        info = index.merge_lexicons(name, names, replace=is_in_place)
        merged = index.lexicon(name)
        assert records(merged) == expected
        assert (info.name, info.words) == (name, len(expected))
        merged.add_words(["tac"])
        in_order = [row["word"] for row in expected] + ["TAC"]
        assert list(merged) == in_order
        assert {play.word for play in merged.words("cat")} == {"AT", "CAT", "ACT", "TAC"} & set(in_order)

    check()


@pytest.mark.parametrize("name", ["new", "pets"])
def test_a_source_that_changes_meanwhile_loses_nothing(index, location, name):
    pets = make_lexicon(index, ["cat", "dog"], name="pets")
    make_lexicon(index, ["cow"], name="farm")

    def edit(task, done):
        if done == 1:
            pets.add_words(["rat"])

    with (
        wordindex.connect(location, progress=edit) as other,
        pytest.raises(wordindex.StorageError, match="was changed"),
    ):
        other.merge_lexicons(name, ["pets", "farm"], replace=True)
    assert [(info.name, info.words) for info in index.lexicons()] == [("farm", 1), ("pets", 3)]
    assert index.merge_lexicons(name, ["pets", "farm"], replace=True).edited == (name == "pets")
    assert list(index.lexicon(name)) == ["CAT", "DOG", "RAT", "COW"]


def test_an_interrupted_merge_changes_nothing(index, location):
    pets = make_lexicon(index, ["cat", "dog"], name="pets")
    make_lexicon(index, ["cow"], name="farm")

    def interrupt(task, done):
        if 0.5 < done < 1:
            raise KeyboardInterrupt

    with wordindex.connect(location, progress=interrupt) as other, pytest.raises(KeyboardInterrupt):
        other.merge_lexicons("pets", ["farm", "pets"], replace=True)
    assert list(pets) == ["CAT", "DOG"]


@pytest.mark.parametrize(
    ("name", "sources", "replace", "message"),
    [
        ("farm", ["pets"], False, "say replace=True"),
        ("pets", ["farm"], True, "edited by hand"),
        ("new", [], False, "at least one"),
        ("new", ["pets", "zoo"], False, "zoo"),
        (" ", ["pets"], False, "printable"),
        (5, ["pets"], False, "name"),
    ],
)
def test_a_refused_merge_changes_nothing(file_index, name, sources, replace, message):
    make_lexicon(file_index, ["cat"], name="pets").add_words(["dog"])
    make_lexicon(file_index, ["cow"], name="farm")
    before = file_index.lexicons()
    with pytest.raises((wordindex.InputError, wordindex.NotFoundError), match=message):
        file_index.merge_lexicons(name, sources, replace=replace)
    assert file_index.lexicons() == before


def test_the_commands(file_index):
    import_records(file_index, "a", [{"word": "ICECREAM", "entry": "ice cream", "weight": 50}, {"word": "CAT"}])
    import_records(file_index, "b", [{"word": "DOG", "weight": -2.5}, {"word": "ZA", "weight": 1e-7}])
    make_lexicon(file_index, ["cow"], tiles="wwf", name="c")
    assert json.loads(run("lexicon", "merge", "new", "a", "b", "--json").stdout)["words"] == 4
    lines = run("lexicon", "export", "new", "--format", "semicolon").stdout.split()
    assert lines == ["ICECREAM;50", "CAT", "DOG;-2.5", "ZA;0.0000001"]
    refused = run("lexicon", "merge", "other", "a", "c")
    assert refused.returncode == 2
    assert "different tile sets (english and wwf)" in refused.stderr


@settings(max_examples=12)
@given(st.dictionaries(WORDS, WEIGHTS, min_size=1))
@example({"CAT": 4.125, "DOG": 1.5})
@example({"CAT": 4.125, "DOG": 2.375})
@example({"WORD": None, "CAT": 5})
@example({"WORD": 5, "CAT": None})
@example({"AT": None, "ZA": None, "ACT": None, "DOG": None, "PLANETS": None, "CAT": 5})
@example({"AT": 1, "CAT": 2, "DOG": 3, "ZA": 4, "ACT": 5})
def test_a_semicolon_export_imports_back(file_index, weights):
    lexicon = import_records(file_index, "first", [{"word": word, "weight": each} for word, each in weights.items()])
    file = io.BytesIO(exported(lexicon, "semicolon").encode())
    file_index.import_lexicon(file, "again", replace=True)
    assert {row["word"]: row["weight"] for row in records(file_index.lexicon("again"))} == weights


def test_one_weight_deep_in_a_long_semicolon_export_imports_back(file_index):
    lines = ["".join(letters) + "\n" for letters in product("ABCDEFGH", repeat=4)]
    lines[3001] = "ZA;7\n"
    file_index.import_lexicon(io.BytesIO("".join(lines).encode()), "long")
    assert exported(file_index.lexicon("long"), "semicolon") == "".join(lines)


@pytest.mark.parametrize(
    ("text", "options"), [("AT;2\nCAT;3\nPLANETS;7\n", {}), ("AT;1\nCAT;2\nPLANETS;3\n", {"weight_column": 0})]
)
def test_lengths_and_declined_ranks_after_a_semicolon_are_no_weights(file_index, text, options):
    file_index.import_lexicon(io.BytesIO(text.encode()), "bare", **options)
    assert exported(file_index.lexicon("bare"), "semicolon") == "AT\nCAT\nPLANETS\n"


def test_a_usual_semicolon_export_imports_back_with_no_option(file_index):
    weights = {"WORD": 50, "CAT": 4.125, "ICECREAM": 60, "AT": None, "DOG": -3, "ZA": 0, "TRUE": 1000}
    lexicon = import_records(file_index, "first", [{"word": word, "weight": each} for word, each in weights.items()])
    file_index.import_lexicon(io.BytesIO(exported(lexicon, "semicolon").encode()), "again")
    assert records(file_index.lexicon("again")) == records(lexicon)


def test_weights_that_may_be_ranks_get_a_note(tmp_path):
    (tmp_path / "ranks.txt").write_text("THE;1\nOF;2\nAND;3\n")
    summary = run("import", str(tmp_path / "ranks.txt"), "--db", str(tmp_path / "words.db"))
    assert "If they are ranks, --weight-column 0 leaves them out." in summary.stderr
