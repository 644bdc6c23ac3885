"""Measure wordindex against its baselines, and print the tables of docs/benchmarks.md."""

import argparse
import os
import platform
import re
import sqlite3
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from harness import Result, Workspace

SECTIONS = {
    "racks": "Racks, in the API",
    "commands": "Whole processes",
    "study": "Searches and history, in the API",
    "service": "The server",
    "scale": "Polish, against every tenth line of it",
}
PACKAGES = "wamerican-huge wpolish an wrk time"
DOCS = Path(__file__).parent.parent / "docs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}; else all")
    parser.add_argument("--write-docs", action="store_true", help="rewrite the figures and the plot in docs/")
    arguments = parser.parse_args()
    if set(arguments.sections) - SECTIONS.keys() or (arguments.sections and arguments.write_docs):
        parser.error("name known sections, or none with --write-docs")
    lines, results = [_machine()], []
    print(lines[0])
    try:
        with tempfile.TemporaryDirectory() as folder:
            space = Workspace(Path(folder))
            for section in arguments.sections or SECTIONS:
                lines.append(
                    f"\n### {SECTIONS[section]}\n\n| work | wordindex | against | result | target |\n{'|---' * 5}|"
                )
                print(lines[-1])
                for result in import_module(section).measure(space):
                    results.append(result)
                    lines.append(result.row())
                    print(lines[-1], flush=True)
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing. On Debian: apt install {PACKAGES}")
    if arguments.write_docs:
        page = DOCS / "benchmarks.md"
        before, _, after = re.split("(?s)(?<=<!-- figures -->\n)(.*)(?=<!-- end -->)", page.read_text("utf-8"))
        page.write_text(before + "\n".join(lines) + "\n\n" + after, "utf-8")
        _plot([result for result in results if result.unit == "× as fast" and result.target])


def _machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    versions = f"Python {platform.python_version()}; SQLite {sqlite3.sqlite_version}"
    return f"{os.cpu_count()} cores of {models[0]}; {system}; {versions}."


def _plot(results: list[Result]) -> None:
    from matplotlib.figure import Figure

    labels = [
        f"{result.work.partition(' of ')[0]}  vs {result.theirs.split('`')[1]}".replace("`", "") for result in results
    ]
    figure = Figure(figsize=(9, 6), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(labels, [result.value for result in results], color="#17657d", log=True)
    axes.bar_label(bars, [f"{result.value:,.{int(result.value < 100)}f}×" for result in results], padding=4)
    axes.scatter(
        [result.target for result in results], labels, marker="|", s=200, color="#e8890c", label="target", zorder=2
    )
    axes.set(xlabel="times as fast as the baseline (log scale)", xlim=(0.8, 4000))
    axes.invert_yaxis()
    axes.legend(loc="lower right")
    figure.savefig(DOCS / "speed.png", dpi=100)


if __name__ == "__main__":
    main()
