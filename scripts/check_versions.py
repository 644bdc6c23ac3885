"""Run part of the tests with the lowest, or the newest, versions of the dependencies that pyproject.toml allows.

Usage: check_versions.py lowest|newest [PYTEST OPTION...]
"""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import ROOT

EXTRAS = ["server", "postgres"]
TEST_TOOLS = ["httpx", "hypothesis", "pytest", "pytest-xdist"]
PINNED = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
# The tests that lean hardest on a dependency's behaviour.
CORE_TESTS = [
    "tests/cli/test_commands.py",
    "tests/cli/test_completion.py",
    "tests/cli/test_failures.py",
    "tests/cli/test_terminal.py",
    "tests/lists/test_containers.py",
    "tests/lists/test_encodings.py",
    "tests/quiz/test_schedule.py",
    "tests/storage/test_postgres.py",
    "tests/test_regexes.py",
    "tests/web/test_connections.py",
    "tests/web/test_openapi.py",
    "tests/web/test_process.py",
    "tests/web/test_routes.py",
    "tests/web/test_uploads.py",
]
# The whole suite runs with constraints.txt, which is close to the newest. The lowest are further off, so they get more.
WIDER_TESTS = ["tests/cli", "tests/history", "tests/lists", "tests/storage/test_upgrades.py", "tests/web"]


def lowest_versions() -> dict[str, str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = [requirement for extra in EXTRAS for requirement in project["optional-dependencies"][extra]]
    lowest = {}
    for requirement in project["dependencies"] + optional:
        bound = re.match(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)", requirement) or sys.exit(f"{requirement} needs a >= bound")
        lowest[bound[1].lower()] = bound[2]
    return lowest


def lowest_constraints() -> list[str]:
    """Our dependencies at their lowest versions, and every other package as in constraints.txt.

    A package that must match one of ours, as pydantic_core must match pydantic, is left for pip to choose.
    """
    lowest = lowest_versions()
    others = [line for line in PINNED if not line.lower().startswith(tuple(lowest))]
    return others + [f"{name}=={version}" for name, version in lowest.items()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("versions", choices=["lowest", "newest"])
    arguments, pytest_options = parser.parse_known_args()
    if arguments.versions == "lowest":
        constraints = lowest_constraints()
        tests = WIDER_TESTS + [test for test in CORE_TESTS if not test.startswith(tuple(WIDER_TESTS))]
    else:  # what a user's `pip install` takes; only the tools that run the tests stay pinned
        constraints = [line for line in PINNED if line.partition("==")[0] in TEST_TOOLS]
        tests = CORE_TESTS
    with tempfile.TemporaryDirectory() as scratch:
        python, pins = Path(scratch) / "bin" / "python", Path(scratch) / "constraints.txt"
        subprocess.run([sys.executable, "-m", "venv", scratch], check=True)
        pins.write_text("\n".join(constraints), "utf-8")
        pip = [python, "-m", "pip", "--disable-pip-version-check"]
        project = f".[{','.join(EXTRAS)}]"
        subprocess.run([*pip, "install", "-q", "-c", pins, "-e", project, *TEST_TOOLS], cwd=ROOT, check=True)
        subprocess.run([*pip, "freeze", "--exclude-editable"], check=True)  # so that a failure's log shows the versions
        pytest = [python, "-m", "pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", *pytest_options]
        return subprocess.run([*pytest, *tests], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
