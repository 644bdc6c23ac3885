#!/usr/bin/env python3
"""A throwaway PostgreSQL cluster on loopback. Given a command, runs it with the URL in WORDINDEX_TEST_POSTGRES."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self


def programs_folder() -> Path | None:
    """The folder with initdb and PostgreSQL's other programs, which Debian keeps off the PATH."""
    found = [Path(on_path).resolve()] if (on_path := shutil.which("initdb")) else []
    found += sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return found[0].parent if found else None


class Cluster:
    def __enter__(self) -> Self:
        self._programs = programs_folder() or sys.exit("PostgreSQL is not installed. On Debian: apt install postgresql")
        self._folder = Path(tempfile.mkdtemp(prefix="wordindex-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self) -> None:
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=fast")

    def _run(self, program: str, *arguments: str) -> None:
        command = [self._programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    with Cluster() as cluster:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {"WORDINDEX_TEST_POSTGRES": cluster.url}).returncode)
