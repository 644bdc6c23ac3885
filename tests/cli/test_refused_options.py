"""Status 2 means that nothing has changed, so a command refuses its options before it does anything."""

import json

import pytest
import typer

import wordindex
from wordindex._cli.app import build_app

from support import make_lexicon, run

CARDS = ["SP3F", "SR1H", "SG2O"]
# With arguments on which each would succeed. Even a query may write: the bundled lexicon, or a new database.
COMMANDS = {
    "best": ["cat", "--lexicon", "scowl"],
    "words": ["cat", "--lexicon", "scowl"],
    "codingame": [],
    "moves": ["empty", "cat", "--lexicon", "scowl"],
    "score": ["empty", "8H CAT", "--lexicon", "scowl"],
    "games": [],
    "unseen": ["empty", "--lexicon", "scowl"],
    "leaves learn": ["--positions", "100", "--lexicon", "pets"],
    "leaves show": ["ers", "--lexicon", "scowl"],
    "search": ["--probability", "1"],
    "info": ["cat"],
    "judge": ["cat", "--lexicon", "scowl"],
    "complete": ["cat", "--lexicon", "scowl"],
    "review": ["game.gcg", "--lexicon", "scowl"],
    "quiz add": ["cat", "--lexicon", "pets"],
    "quiz run": ["--lexicon", "scowl"],
    "quiz list": ["--lexicon", "scowl"],
    "quiz remove": ["cat", "--lexicon", "scowl"],
    "quiz stats": ["--lexicon", "scowl"],
    "quiz export": ["--db", "empty.db"],
    "quiz import": ["-", "--db", "new.db"],
    "import": ["birds.txt"],
    "lexicon list": ["--db", "empty.db"],
    "lexicon show": ["scowl"],
    "lexicon use": ["other"],
    "lexicon delete": ["other"],
    "lexicon merge": ["both", "pets", "other"],
    "lexicon export": ["scowl"],
    "lexicon diff": ["pets", "scowl"],
    "lexicon add-words": ["pets", "owl"],
    "lexicon remove-words": ["pets", "cat"],
    "tiles": [],
    "set solve": CARDS,
    "set show": [1, "--db", "empty.db"],
    "set history": ["--db", "empty.db"],
    "set delete": [1],
    "set stats": ["--db", "empty.db"],
    "set check": CARDS,
    "set deal": [],
    "set play": [],
    "set label": [1, "new"],
    "anagram": ["cat"],
    "lexicon annotate": ["pets", "--from", "birds.txt"],
    "set export": ["--db", "empty.db"],
    "set import": ["deals.jsonl"],
    "db check": [],
    "db repair": [],
    "db backup": ["copy.db"],
    "db restore": ["backup.db"],
    "db upgrade": ["--db", "new.db"],
}


def taking_both_options(command, *names):
    if {"--json", "--plain"} <= {option for parameter in command.params for option in parameter.opts}:
        yield " ".join(names)
    for name, child in getattr(command, "commands", {}).items():
        yield from taking_both_options(child, *names, name)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", sorted(taking_both_options(typer.main.get_command(build_app()))))
def test_json_with_plain_changes_nothing(command, db, tmp_path):
    with wordindex.connect(db) as index:
        make_lexicon(index, "cat dog", name="pets")
        index.backup(tmp_path / "backup.db")
        make_lexicon(index, "emu", name="other")
        deal = index.solve(CARDS).as_dict() | {"uuid": "0" * 32}
    (tmp_path / "deals.jsonl").write_text(json.dumps(deal))
    (tmp_path / "birds.txt").write_text("owl\n")
    (tmp_path / "game.gcg").write_text(">one: ACT 8H CAT +10 10\n")
    (tmp_path / "empty.db").touch()
    before = files_in(tmp_path)
    result = run(*command.split(), *COMMANDS[command], "--json", "--plain", stdin="1\ncat\ntac\n", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (2, "", "wordindex: choose one of --json and --plain\n")
    after = files_in(tmp_path)
    assert [name for name in before | after if before.get(name) != after.get(name)] == []
