"""Shell completion, asked for as each shell's script asks."""

import os
import re
import shlex
import subprocess

import pytest

from support import COMMAND, make_lexicon, run


def offered(shell, line):
    asking = {"_WORDINDEX_COMPLETE": f"complete_{shell}"}
    if shell == "bash":
        asking |= {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    else:
        asking |= {"_TYPER_COMPLETE_ARGS": line, "_TYPER_COMPLETE_FISH_ACTION": "get-args"}
    result = run(env=os.environ | asking)
    assert (result.returncode, result.stderr) == (0, "")
    return re.findall(r'(?m)(?:^|\(\()"(.*?)"' if shell == "zsh" else r"(?m)^[^\t\n]+", result.stdout)


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_commands_options_and_names(shell, file_index):
    for name in ("pets", "plants", "birds", r"p\$(date)"):
        make_lexicon(file_index, "cat", name=name)
    assert sorted(offered(shell, "wordindex se")) == ["search", "serve", "set"]
    assert offered(shell, "wordindex search --patt") == ["--pattern"]
    assert offered(shell, "wordindex best -l p") == ["pets", "plants"]
    assert offered(shell, "wordindex import list.txt --tiles po") == ["polish", "portuguese"]


def test_lexicons_come_from_the_database_on_the_line(file_index, db, monkeypatch):
    make_lexicon(file_index, "cat", name="pets")
    monkeypatch.delenv("WORDINDEX_DB")
    assert offered("bash", f"wordindex lexicon use --db {db} ") == ["pets"]
    assert offered("bash", f"wordindex --db {db} lexicon diff pets ") == ["pets"]


def test_completing_creates_nothing_and_runs_nothing(db):
    assert offered("bash", "wordindex lexicon delete ") == []
    assert offered("bash", "wordindex --version ju") == ["judge"]
    assert not db.parent.exists()


def test_bash_completes_with_the_script_that_is_shown(tmp_path):
    program = tmp_path / "wordindex"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    program.chmod(0o755)
    script = """
        eval "$(wordindex --show-completion)"
        COMP_WORDS=(wordindex lexicon ex) COMP_CWORD=2
        _wordindex_completion wordindex && echo "${COMPREPLY[@]}"
    """
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", script], env=environment, text=True) == "export\n"
