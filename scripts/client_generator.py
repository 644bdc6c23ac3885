"""Install openapi-python-client inside .venv, for the test that generates a client.

It gets an environment of its own, because it needs older versions of httpx and Typer than constraints.txt pins.
"""

import subprocess
import sys
from pathlib import Path

from environment import VENV

FOLDER_NAME = "client-generator"

if __name__ == "__main__":
    subprocess.run([sys.executable, "-m", "venv", VENV / FOLDER_NAME], check=True)
    pip = [VENV / FOLDER_NAME / "bin" / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, "-r", Path(__file__).with_suffix(".txt")], check=True)
