"""Run part of the tests with each dependency at the lowest version that pyproject.toml admits."""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import ROOT

EXTRAS = ["server", "postgres"]
TEST_TOOLS = ["httpx", "hypothesis", "pytest", "pytest-xdist"]
TESTS = [
    "tests/cli",
    "tests/history",
    "tests/lists",
    "tests/storage/test_postgres.py",
    "tests/storage/test_upgrades.py",
    "tests/web",
]


def lowest_versions() -> dict[str, str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = [requirement for extra in EXTRAS for requirement in project["optional-dependencies"][extra]]
    lowest = {}
    for requirement in project["dependencies"] + optional:
        bound = re.match(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)", requirement) or sys.exit(f"{requirement} needs a >= bound")
        lowest[bound[1].lower()] = bound[2]
    return lowest


def constraints() -> list[str]:
    """Our dependencies at their lowest versions, and every other package as in constraints.txt.

    A package that must match one of ours, as pydantic_core must match pydantic, is left for pip to choose.
    """
    lowest = lowest_versions()
    pinned = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    others = [line for line in pinned if not line.lower().startswith(tuple(lowest))]
    return others + [f"{name}=={version}" for name, version in lowest.items()]


with tempfile.TemporaryDirectory() as scratch:
    python, pins = Path(scratch) / "bin" / "python", Path(scratch) / "constraints.txt"
    subprocess.run([sys.executable, "-m", "venv", scratch], check=True)
    pins.write_text("\n".join(constraints()), "utf-8")
    pip = [python, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", pins, "-e", f".[{','.join(EXTRAS)}]", *TEST_TOOLS], cwd=ROOT, check=True)
    pytest = [python, "-m", "pytest", "-q", "--numprocesses=auto", "--maxprocesses=4"]
    sys.exit(subprocess.run([*pytest, *TESTS], cwd=ROOT).returncode)
