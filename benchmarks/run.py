"""Measure wordindex against its baselines. The rows that start with a section's name are for docs/benchmarks.md."""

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

from harness import PACKAGE, Workspace

DEFAULT_SECTIONS = ["imports", "racks", "sets", "commands", "boards", "search", "phrases", "quiz", "server"]
SLOW_SECTIONS = ["polish", "postgres", "uploads", "leaves", "hunspell", "million_deals"]
SECTIONS = DEFAULT_SECTIONS + SLOW_SECTIONS
DEBIAN_PACKAGES = "wamerican-huge an wrk time wpolish postgresql wswedish hunspell-fr-classical"
ROOT = Path(__file__).resolve().parent.parent
HEADER = f"| section | work | wordindex | against | result | target |\n{'|---' * 6}|"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"by default {', '.join(DEFAULT_SECTIONS)}; only when named, {', '.join(SLOW_SECTIONS)}"
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=choices)
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--write-docs", action="store_true", help="renew those sections' rows in docs/benchmarks.md")
    modes.add_argument("--quick", action="store_true", help="check the script on tiny samples; the times mean nothing")
    arguments = parser.parse_args()
    if set(arguments.sections) - set(SECTIONS):
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    sys.path.append(str(ROOT / "scripts"))  # for postgres_cluster
    compileall.compile_dir(PACKAGE, quiet=1)  # as an install would
    print(f"{PACKAGE} on {_machine()}\n\n{HEADER}")
    try:
        with tempfile.TemporaryDirectory() as folder:
            space = Workspace(Path(folder), arguments.quick)
            for section in arguments.sections or DEFAULT_SECTIONS:
                rows = _measure(section, space)
                if arguments.write_docs and rows:
                    _write_rows(ROOT / "docs" / "benchmarks.md", section, rows)
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing. On Debian: apt install {DEBIAN_PACKAGES}")


def _measure(section: str, space: Workspace) -> list[str]:
    """Print every row, and return those of the page."""
    rows = []
    for result in import_module(section).measure(space):
        row = f"| {section if result.is_on_page else ''} {result.row()}"
        print(row, flush=True)
        if result.is_on_page:
            rows.append(row)
    return rows


def _write_rows(page: Path, section: str, rows: list[str]) -> None:
    """Replace one section's rows in the page's table, and keep the others."""
    before, figures, after = re.split("(?s)(?<=<!-- figures -->\n)(.*)(?=<!-- end -->)", page.read_text("utf-8"))
    table = [HEADER]
    for name in SECTIONS:
        table += rows if name == section else [row for row in figures.splitlines() if row.startswith(f"| {name} |")]
    page.write_text("\n".join([before + _machine(), "", *table, "", after]), "utf-8")


def _machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    versions = f"Python {platform.python_version()}; SQLite {sqlite3.sqlite_version}"
    return f"{os.cpu_count()} cores of {models[0]}; {system}; {versions}."


if __name__ == "__main__":
    main()
