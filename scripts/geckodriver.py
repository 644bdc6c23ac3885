"""Fetch Firefox's WebDriver server from conda-forge into .venv. Debian has no package of it."""

import shutil
import sys

from environment import VENV, copy_from_conda_forge

VERSION = "0.37.1"
PROGRAM = VENV / f"geckodriver-{VERSION}"

if __name__ == "__main__" and not PROGRAM.exists():
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba first.")
    copy_from_conda_forge(f"geckodriver={VERSION}", "bin/geckodriver", PROGRAM)
