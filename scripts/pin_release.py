"""Pin a release: have that commit's own code write the files in tests/releases/COMMIT/, which later code must read."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from environment import ROOT
from postgres_cluster import Cluster, programs_folder

RELEASES = ROOT / "tests" / "releases"
INPUTS = RELEASES / "inputs"
EXPORTS = {
    "history.jsonl": "set export",
    "quiz.jsonl": "quiz export",
    "weighted.plain": "lexicon export weighted",
    "weighted.csv": "lexicon export weighted --format csv",
    "weighted.jsonl": "lexicon export weighted --format jsonl",
}


def commands(file: Path) -> list[list[str]]:
    lines = file.read_text("utf-8").splitlines()
    return [arguments for line in lines if (arguments := shlex.split(line, comments=True))]


def unpack(commit: str, folder: Path) -> Path:
    """The code of that commit, for `run_with` or PYTHONPATH."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def run_with(code: Path, database: object, *arguments: str) -> bytes:
    """Run a line of commands.txt with the code in that folder, and return its output."""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("WORDINDEX_")}
    settings |= {"PYTHONPATH": str(code), "WORDINDEX_DB": str(database)}
    program = arguments[1:] if arguments[0] == "python" else ("-m", "wordindex", *arguments)
    return subprocess.check_output([sys.executable, *program], cwd=INPUTS, env=settings)


def _dump(url: str) -> str:
    """Plain SQL that any client can run: no COPY, no commands of psql's, and no settings that vary by version."""
    command = [programs_folder() / "pg_dump", "--no-owner", "--no-privileges", "--rows-per-insert=1000", url]
    lines = subprocess.check_output(command, encoding="utf-8").splitlines()
    return "".join(f"{line}\n" for line in lines if line and not line.startswith(("--", "\\", "SET ")))


def pin(commit: str) -> None:
    name = subprocess.check_output(["git", "rev-parse", "--short=7", f"{commit}^{{commit}}"], cwd=ROOT, text=True)
    target = RELEASES / name.strip()
    if target.exists():
        sys.exit(f"{target.name} is pinned already, and what a release wrote never changes.")
    with tempfile.TemporaryDirectory() as scratch, Cluster() as cluster:
        code, pinned, file = (Path(scratch) / part for part in ("code", "pinned", "words.db"))
        unpack(target.name, code)
        for arguments in commands(INPUTS / "commands.txt"):
            run_with(code, file, *arguments)
            run_with(code, cluster.url, *arguments)
        pinned.mkdir()
        shutil.copy(INPUTS / "commands.txt", pinned)  # a later release may be given more
        shutil.copy(file, pinned / "sqlite.db")  # not a backup: users' files are in WAL mode
        (pinned / "postgresql.sql").write_text(_dump(cluster.url), "utf-8")
        for export, arguments in EXPORTS.items():
            (pinned / export).write_bytes(run_with(code, file, *arguments.split()))
        answers = {
            shlex.join(query): run_with(code, file, *query, "--json").decode().splitlines()
            for query in commands(INPUTS / "queries.txt")
        }
        (pinned / "answers.json").write_text(json.dumps(answers, indent=1, ensure_ascii=False) + "\n", "utf-8")
        shutil.copytree(pinned, target)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: .venv/bin/python scripts/pin_release.py COMMIT")
    pin(sys.argv[1])
