"""An error names its options as data, and each front end words them in its own terms."""

import ast
import io
import json
import pickle
import re
from pathlib import Path

import pytest

import wordindex
from wordindex._errors import Advice, InputError, Message, Option, about, joined, worded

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
        (joined(" or ", [Option("a"), Option("b")]), ["`a` or `b`", "--a or --b", "`a` or `b`"]),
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


def spelled_out(node):
    """The strings that name a flag or a command, other than docstrings and the texts of `Advice` and `Option`."""
    is_part = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Advice", "Option")
    if is_part or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if isinstance(node, ast.Constant) and re.search(r"(?<![\w-])--([a-z]|$)|`wordindex ", str(node.value)):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from spelled_out(child)


def test_no_message_below_the_command_line_spells_out_a_flag_or_a_command():
    assert list(spelled_out(ast.parse('fail(f"{it}; try --fit", Advice("see `wordindex tiles`"))'))) == ["; try --fit"]
    package = Path(wordindex.__file__).parent
    # The server is started only from the command line, so its own settings are flags to everyone.
    of_commands = ("_cli/", "__main__.py", "_errors.py", "_web/server.py", "_web/settings.py", "_web/guard.py")
    names = [path.relative_to(package).as_posix() for path in package.rglob("*.py")]
    trees = {name: ast.parse((package / name).read_bytes()) for name in names if not name.startswith(of_commands)}
    assert [(name, text) for name, tree in trees.items() for text in spelled_out(tree)] == []


@pytest.mark.parametrize(
    ("option", "arguments"), [("rack", {"rack": "1!"}), ("game", {"game": "x"}), ("layout", {"layout": "x"})]
)
def test_a_bad_value_is_about_its_option(file_index, option, arguments):
    file_index.import_lexicon(["cat"])
    with pytest.raises(wordindex.InputError) as refusal:
        file_index.lexicon().moves("empty", **{"rack": "cat"} | arguments)
    assert refusal.value.option == option
    assert "--min-length must be" in run("anagram", "cat", "--min-length", "-1").stderr
