"""Measure wordindex against its baselines, and print the tables of docs/benchmarks.md."""

import argparse
import compileall
import os
import platform
import re
import sqlite3
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from harness import Workspace

SECTIONS = {
    "racks": "Racks, in the API",
    "grid": "Every size of rack, in the API",
    "postgres": "Racks on PostgreSQL",
    "boards": "Moves on a board",
    "leaves": "Leave values",
    "commands": "Whole processes",
    "study": "Searches and history, in the API",
    "prefixes": "Prefixes, in the API",
    "quiz": "The quiz, in the API",
    "service": "The server",
    "uploads": "Uploads to a server of one worker",
    "hunspell": "A hunspell dictionary",
    "scale": "Polish, against every tenth line of it",
}
PACKAGES = "wamerican-huge wpolish wswedish hunspell-fr-classical an wrk time postgresql"
DOCS = Path(__file__).parent.parent / "docs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}; else all")
    parser.add_argument("--write-docs", action="store_true", help="rewrite those sections' figures in docs/")
    arguments = parser.parse_args()
    if set(arguments.sections) - SECTIONS.keys():
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    compileall.compile_dir(DOCS.parent / "wordindex", quiet=1)  # as an install would
    print(_machine())
    try:
        with tempfile.TemporaryDirectory() as folder:
            space = Workspace(Path(folder))
            for section in arguments.sections or SECTIONS:
                table = _measure(section, space)
                if arguments.write_docs:
                    _write_docs(section, table)
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing. On Debian: apt install {PACKAGES}")


def _measure(section: str, space: Workspace) -> str:
    lines = [f"{SECTIONS[section]}\n\n| work | wordindex | against | result | target |\n{'|---' * 5}|"]
    print(f"\n### {lines[0]}")
    for result in import_module(section).measure(space):
        lines.append(result.row())
        print(lines[-1], flush=True)
    return "\n".join(lines)


def _write_docs(section: str, table: str) -> None:
    """Put one section's table into the page, and leave the others as they are."""
    page = DOCS / "benchmarks.md"
    before, figures, after = re.split("(?s)(?<=<!-- figures -->\n)(.*)(?=<!-- end -->)", page.read_text("utf-8"))
    by_title = {each.partition("\n")[0]: each.strip() for each in [*figures.split("\n### ")[1:], table]}
    tables = "".join(f"### {by_title[title]}\n\n" for title in SECTIONS.values() if title in by_title)
    page.write_text(f"{before}{_machine()}\n\n{tables}{after}", "utf-8")
    if section == "grid":
        import_module("grid").draw(DOCS / "speed.png")


def _machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    versions = f"Python {platform.python_version()}; SQLite {sqlite3.sqlite_version}"
    return f"{os.cpu_count()} cores of {models[0]}; {system}; {versions}."


if __name__ == "__main__":
    main()
