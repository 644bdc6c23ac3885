"""Real processes on the old SQLite libraries that long-lived distributions have."""

import json
import os
import shutil
from pathlib import Path

import pytest

import old_sqlite
from pin_release import INPUTS, RELEASES
from support import TWELVE_CARDS, run


def load(version, monkeypatch):
    if not old_sqlite.is_prepared(version):
        pytest.skip("old SQLite tests: run `python3 scripts/old_sqlite.py` to include them")
    for name, value in old_sqlite.variables(version).items():
        monkeypatch.setenv(name, value)
    assert old_sqlite.loaded_version(os.environ) == version


@pytest.fixture
def _supported(db, monkeypatch):
    load(old_sqlite.SUPPORTED, monkeypatch)


@pytest.fixture(params=sorted(RELEASES.glob("*/sqlite.db")), ids=lambda path: path.parent.name)
def pinned(request, db):
    db.parent.mkdir()
    return Path(shutil.copyfile(request.param, db))


def output(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def listed(*arguments, **options):
    """The first field of each line."""
    return " ".join(line.split("\t")[0] for line in output(*arguments, **options).splitlines())


@pytest.mark.usefixtures("_supported")
def test_importing():
    entries = "cat\t\ndog\ta hound\ncat\ta feline\nact\ta deed\ndog\ta later sense\n"
    summary = json.loads(output("import", "-", "--name", "pets", "--format", "definitions", "--json", stdin=entries))
    assert (summary["words"], summary["duplicates"]) == (3, 2)
    found = [json.loads(line) for line in output("search", "--length", 3, "--json").splitlines()]
    assert [info["definition"] for info in found] == ["a deed", "a feline", "a hound"]
    assert listed("words", "ta?") == "CAT ACT"
    output("import", INPUTS / "spanish.txt", "--name", "pets", "--tiles", "spanish", "--replace")
    assert output("best", "[ch]o[rr]u?") == "CHURRO\t15\t[CH]U[RR]O\n"
    assert output("db", "check") == "ok\n"
    output("lexicon", "delete", "pets")
    assert output("lexicon", "list") == ""


@pytest.mark.usefixtures("_supported", "pinned")
def test_racks():
    assert listed("best", "etaenhs", "etaenh?", "ta??", "zyyvae??", "aaannbsx") == "ETHANES ETHANES CAT ZYZZYVA BANANAS"
    assert listed("words", "ta??") == "CAT ACT CATS SCAT AT A QI"
    assert listed("words", "sssssaeep?") == "POSSESSES ASSESSES AT A"
    assert listed("words", "aeinrst", "--fit", "*H*") == "THANES HASTEN THANE"
    assert run("judge", "cat", "tac").stdout == "CAT\tvalid\nTAC\tinvalid\n"


@pytest.mark.usefixtures("_supported", "pinned")
def test_searches():
    for filters, expected in {
        "--anagram aeinrs?": "NASTIER RETAINS RETINAS STAINER",
        "--subanagram stac --sort length": "A AT ACT CAT CATS SCAT",
        "--pattern *AN?S --sort score": "ETHANES THANES BANANAS",
        "--includes sss --excludes p": "ASSESSES",
        "--vowels 5-9": "BOOKKEEPER UNCHARACTERISTICALLY",
        "--anagram-count 4 --group alphagram": "AEINRST",
        "--front-hook e --back-hook s": "THANE",
        "--definition FELINE --in-lexicon edited": "CAT CATS",
        "--not-in-lexicon edited": "ACT ETHANES POSSESSES",
        "--length 8-9 --probability 1 --excludes w": "POSSESSES",
        "--length 7 --probability 4-6 --sort probability": "STAINER ETHANES BANANAS",
        "--pattern Z* --sort random --seed 1": "ZYZZYVA",
    }.items():
        assert listed("search", *filters.split()) == expected, filters
    info = json.loads(output("info", "cat", "--json"))
    assert (info["anagrams"], info["back_hooks"], info["probability_rank"]) == (["ACT"], ["S"], 2)


@pytest.mark.usefixtures("_supported", "pinned")
def test_edits():
    output("lexicon", "add-words", "english", "tac", "cat", "senselessness")
    output("lexicon", "remove-words", "english", "--from", "-", stdin="act\nassesses\n")
    assert listed("words", "ta?") == "CAT AT TAC A"
    assert listed("words", "sssssseeeennla") == "SENSELESSNESS A"
    assert listed("lexicon", "export").endswith("UNCHARACTERISTICALLY TAC SENSELESSNESS")
    output("lexicon", "use", "edited")
    assert listed("best", "etaenhs") == "SHEATEN"
    assert output("db", "check") == "ok\n"


@pytest.mark.usefixtures("_supported", "pinned")
def test_deals(tmp_path):
    assert "as deal 1" in run("set", "solve", *TWELVE_CARDS.split(), "--label", "again").stderr
    output("set", "delete", 2)
    assert listed("set", "history", "--card", "DR1H", "--label", "AGAIN", "--sets", "5", "--since", "2026-01-01") == "5"
    assert json.loads(output("set", "stats", "--json"))["histogram"] == {"0": 1, "5": 1}
    history, other = output("set", "export"), tmp_path / "other.db"
    assert json.loads(output("set", "import", "-", "--json", "--db", other, stdin=history)) == {"added": 3}
    assert listed("set", "history", "--db", other) == "3 1 2"
    assert output("db", "check", "--db", other) == "ok\n"


@pytest.mark.usefixtures("_supported", "pinned")
def test_the_quiz(tmp_path):
    output("quiz", "add", "cat", "mud")
    output("quiz", "add", "thane", "--kind", "hooks")
    shown = output("quiz", "run", "--json", stdin="cat\nmud\nethane thanes\nact cat\n").splitlines()
    marks = [(mark["question"], mark["correct"]) for mark in map(json.loads, shown[1::2])]
    assert marks == [("ACT", False), ("DMU", True), ("THANE", True), ("ACT", True)]
    output("lexicon", "add-words", "english", "tac")
    output("quiz", "remove", "mud")
    stats = json.loads(output("quiz", "stats", "--json"))
    assert (stats["questions"], stats["due"], stats["reviews"]) == (2, 1, 3)
    exported = output("quiz", "export", "--lexicon", "english")
    copied = output("quiz", "import", "-", "--json", "--db", tmp_path / "other.db", stdin=exported)
    assert json.loads(copied) == {"added": 2, "reviews": 3}
    assert output("db", "check") == "ok\n"


@pytest.mark.usefixtures("_supported", "pinned")
def test_playing_set(tmp_path):
    def mine(*options):
        return json.loads(output("set", "stats", "--mine", "--json", *options))

    before = mine()
    *_, end = map(json.loads, output("set", "play", "--deal", 2, "--json", stdin="hint\n1 2 3\n").splitlines())
    assert (end["id"], end["found"], end["hints"]) == (2, 1, 1)
    other = tmp_path / "other.db"
    output("set", "import", "-", "--db", other, stdin=output("set", "export"))
    assert mine("--db", other)["completed"] == before["completed"] + 1
    output("set", "delete", 2)
    assert mine()["completed"] == 0
    assert output("db", "check") == "ok\n"


@pytest.mark.usefixtures("_supported", "pinned")
def test_backup_and_restore(tmp_path):
    output("db", "backup", tmp_path / "copy.db")
    assert output("db", "check", "--db", tmp_path / "copy.db") == "ok\n"
    output("lexicon", "delete", "spanish")
    output("db", "restore", tmp_path / "copy.db")
    assert listed("best", "acñao", "--lexicon", "spanish") == "CAÑA"
    assert output("db", "check") == "ok\n"


def test_an_older_library_is_refused_with_the_version_needed(pinned, tmp_path, monkeypatch):
    load(old_sqlite.TOO_OLD, monkeypatch)
    before, new = pinned.read_bytes(), tmp_path / "new.db"
    for command in (["best", "cat"], ["set", "delete", 1], ["import", INPUTS / "english.txt", "--db", new]):
        result = run(*command)
        assert (result.returncode, "3.31" in result.stderr) == (3, True), result.stderr
    assert (pinned.read_bytes() == before, new.exists()) == (True, False)
