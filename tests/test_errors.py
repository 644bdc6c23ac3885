"""An error names its options as data, and each front end words them in its own terms."""

import io
import json
import pickle

import pytest

import wordindex
from wordindex._errors import Advice, InputError, Message, Option, about, either, worded

from support import run

TERMS = ("python", "cli", "http")


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (Option("skip_rows"), ["`skip_rows`", "--skip-rows", "`skip_rows`"]),
        (Option("format", "words"), ['format="words"', "--format words", "`format=words`"]),
        (Option("column", "*"), ['column="*"', "--column '*'", "`column=*`"]),
        (Option("weight_column", 0), ["weight_column=0", "--weight-column 0", "`weight_column=0`"]),
        (Option("header", True), ["header=True", "--header", "`header=true`"]),
        (Option("header", False), ["header=False", "--no-header", "`header=false`"]),
        (Option("expand", False, flag="--stems"), ["expand=False", "--stems", "`expand=false`"]),
        (Advice("`wordindex tiles`", http="/api/tiles"), ["", "`wordindex tiles`", "/api/tiles"]),
        (either([Option(name) for name in "abc"]), ["`a`, `b` or `c`", "--a, --b or --c", "`a`, `b` or `c`"]),
        ("my --list.txt", ["my --list.txt"] * 3),
    ],
)
def test_a_part_is_worded_for_each_front_end_after_wrapping_and_pickling(part, expected):
    error = pickle.loads(pickle.dumps(InputError("<", InputError("(" + Message(part) + ")"), ">")))
    assert [worded(error, terms) for terms in TERMS] == [f"<({text})>" for text in expected]
    assert str(error) == f"<({expected[0]})>"


def test_the_option_is_the_one_given_or_else_the_first_named_or_else_that_of_the_block():
    def option_of(error):
        with pytest.raises(InputError) as caught, about("rack"):
            raise error
        return pickle.loads(pickle.dumps(caught.value)).option

    assert InputError("no").option is None
    assert option_of(InputError("no")) == "rack"
    assert option_of(InputError(Option("column"), Option("format"))) == "column"
    assert option_of(InputError(Option("column"), option="format")) == "format"
    assert option_of(InputError("line 3: ", InputError("no", option="tiles"))) == "tiles"


def test_an_import_speaks_in_the_terms_of_whoever_asked(tmp_path):
    (file := tmp_path / "birds.txt").write_text("owl\nemu\nhen\nbarn owl\njay\n")
    db = tmp_path / "words.db"
    told = run("import", file, "--json", "--db", db)
    assert "--phrases keeps" in told.stderr
    assert json.loads(told.stdout)["notes"][0].startswith("--phrases keeps")
    with wordindex.connect(db) as index:
        assert index.import_lexicon(file, "again").notes[0].startswith("phrases=True keeps")
        with pytest.raises(InputError, match="say replace=True") as caught:
            index.import_lexicon(io.BytesIO(b"cat"), "birds")
    assert caught.value.option == "replace"
