"""Fetch old SQLite libraries from conda-forge into .venv, and make this Python able to load them. For Linux."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping

from environment import VENV, copy_from_conda_forge

# wordindex supports SQLite from 3.31. conda-forge has no 3.31, so these are the builds on either side of it.
SUPPORTED, TOO_OLD = "3.32.3", "3.30.1"
FOLDER = VENV / "old-sqlite"
_LIBRARY, _STUB = "libsqlite3.so.0", "stub.so"
# Python's sqlite3 module will not load without these newer functions, so a stub supplies them. wordindex calls none.
_MISSING = ("sqlite3_serialize", "sqlite3_deserialize", "sqlite3_changes64", "sqlite3_total_changes64")
_PROBE = """
import sqlite3
print(*sqlite3.connect(":memory:").execute("SELECT sqlite_version() FROM json_each('[1]')").fetchone())
"""


def is_prepared(version: str) -> bool:
    return (FOLDER / version / _STUB).exists()


def variables(version: str) -> dict[str, str]:
    """The environment in which a new Python process loads that version."""
    # The stub goes by its bare name, since LD_PRELOAD splits a path at spaces.
    return {"LD_LIBRARY_PATH": str(FOLDER / version), "LD_PRELOAD": _STUB}


def loaded_version(environment: Mapping[str, str]) -> str:
    """The version of SQLite that a new Python process loads. Fails if that build lacks the JSON functions."""
    return subprocess.check_output([sys.executable, "-c", _PROBE], env=environment, text=True).strip()


def prepare(version: str) -> None:
    folder = FOLDER / version
    folder.mkdir(parents=True, exist_ok=True)
    copy_from_conda_forge(f"sqlite={version}", f"lib/{_LIBRARY}", folder)
    source = "".join(f"void {name}(void) {{ __builtin_trap(); }}\n" for name in _MISSING)
    compile_stub = ["gcc", "-shared", "-fPIC", "-nostdlib", "-x", "c", "-o", folder / _STUB, "-"]
    subprocess.run(compile_stub, input=source, text=True, check=True)


def main() -> None:
    for version in (SUPPORTED, TOO_OLD):
        if not is_prepared(version):
            if missing := [program for program in ("micromamba", "gcc") if not shutil.which(program)]:
                sys.exit(f"Install {' and '.join(missing)} first.")
            prepare(version)
        if (loaded := loaded_version(os.environ | variables(version))) != version:
            sys.exit(f"This Python loads SQLite {loaded}, not {version}: it has its own built in.")
        print(f"SQLite {version} is ready.")


if __name__ == "__main__":
    main()
