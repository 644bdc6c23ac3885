"""Users' text cannot steer a terminal, and a pipe still gets it whole."""

import csv
import io
import json

import pytest

from support import TWELVE_CARDS, as_file, on_terminal, run

# These clear the screen in two ways, ring the bell, go back over the line, and turn the text right to left.
CONTROLS = ["\x1b[2J", "\x9b2J", "\x07", "\rover", "\u202e"]
STEERING = "x" + "".join(CONTROLS)


@pytest.fixture(autouse=True)
def _stored(file_index):
    record = {"word": "CAT", "entry": "c at", "weight": 1, "definition": STEERING}
    file_index.import_lexicon(as_file([json.dumps(record)]), "pets")
    file_index.solve(TWELVE_CARDS, label=STEERING)


@pytest.mark.parametrize(
    "command",
    [
        "lexicon export --format csv",
        "lexicon export --format csv --plain",
        "lexicon export --format jsonl",
        "search --length 3 --json",
        "search --length 3 --columns definition --plain",
        "info cat --plain",
        "set export",
        "set export --format csv",
        "set history --json",
    ],
)
def test_a_terminal_is_sent_control_characters_written_out(command):
    sent = on_terminal(*command.split())
    assert "[2J" in sent
    assert [control for control in CONTROLS if control in sent] == []


def test_a_pipe_gets_the_export_whole():
    exported = run("lexicon", "export", "--format", "csv").stdout
    assert [row["definition"] for row in csv.DictReader(io.StringIO(exported, newline=""))] == [STEERING]
