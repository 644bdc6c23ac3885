"""The git-ignored environment in .venv, which the scripts beside this one make on their first run."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*extras: str) -> None:
    """Install the project with these extras, at the versions of constraints.txt, unless that is done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"wordindex needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")) + bytes(ROOT)
    stamp = VENV / f"installed-{'-'.join(extras)}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up .venv (only this once)...", file=sys.stderr)
    has_pip = PYTHON.exists() and _succeeds(PYTHON, "-m", "pip", "--version")
    if not has_pip and not _succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    project = f".[{','.join(extras)}]" if extras else "."
    install = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        "-c",
        "constraints.txt",
        "-e",
        project,
    ]
    if subprocess.run(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit("pip could not install the dependencies; its message is above.")
    stamp.touch()


def prepare_page_checks() -> None:
    """Install Biome and axe-core into node_modules, if there is an npm. The tests say what they skip without it."""
    recipe = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()[:12]
    stamp, npm = ROOT / "node_modules" / f".installed-{recipe}", shutil.which("npm")
    if stamp.exists() or not npm:
        return
    print("Setting up node_modules (only this once)...", file=sys.stderr)
    install = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.run(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0:
        stamp.touch()


def copy_from_conda_forge(package: str, file: str, destination: Path) -> None:
    """Take one file, such as bin/geckodriver, out of a package. It needs micromamba."""
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "package"
        create = ["micromamba", "create", "--yes", "--quiet", "--no-deps", "--prefix", str(prefix)]
        subprocess.run([*create, "--override-channels", "--channel", "conda-forge", package], check=True)
        shutil.copy(prefix / file, destination)


def run(*arguments: str) -> None:
    """Run the environment's Python with these arguments, in place of this process."""
    if os.name == "nt":
        sys.exit(subprocess.run([PYTHON, *arguments]).returncode)
    os.execv(PYTHON, [PYTHON, *arguments])


def _succeeds(*command: object) -> bool:
    return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
