"""Install the package outside the checkout, from a wheel and from a git URL, and ask each for a word."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT


def check(requirement: str, folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [folder / "bin" / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", ROOT / "constraints.txt", requirement], check=True)
    home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "PATH": os.defpath}
    line = subprocess.check_output([folder / "bin" / "wordindex", "best", "etaenhs"], cwd=folder, env=home, text=True)
    if line.split("\t")[1] != "10":
        sys.exit(f"{requirement}: expected a 10-point word, not {line!r}")
    print(f"Installed from {folder.name}: {line.strip()}")


with tempfile.TemporaryDirectory(suffix=" 100%") as scratch:  # Alembic's settings treat % specially
    wheels = Path(scratch) / "wheels"
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", wheels, ROOT], check=True)
    check(str(next(wheels.glob("*.whl"))), Path(scratch) / "wheel")
    check(f"git+{ROOT.as_uri()}", Path(scratch) / "git")
