"""The worker's end of `import_process`: starting it, feeding it an upload, and hearing from it."""

import json
import os
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from subprocess import PIPE, Popen
from typing import IO, Any, cast

STOPPED = {"status": 503, "detail": "the import was stopped before its end; send the file again"}


@dataclass(frozen=True)
class Job:
    db: str | None = field(repr=False)  # it goes through the pipe: any user could read a password on a command line
    content_type: str
    filename: str | None
    options: dict[str, Any]  # the keywords of an `ImportRequest`


class ImportProcess:
    """All but `stop` may block. It is not made by `multiprocessing`, which lets a daemonic worker have no children."""

    def __init__(self) -> None:
        self._process = Popen(
            [sys.executable, "-P", "-m", "wordindex._web.import_process"],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # if the server's whole process group is killed, it lives to clear up
        )
        self._input, self._output = cast("tuple[IO[bytes], IO[bytes]]", (self._process.stdin, self._process.stdout))

    def send(self, message: Job | bytes) -> None:
        with suppress(OSError):  # it has ended early, and `next_event` says why
            pickle.dump(message, self._input)
            self._input.flush()

    def next_event(self) -> dict[str, Any]:
        line = self._output.readline()
        return dict(json.loads(line) if line.endswith(b"\n") else STOPPED)

    def stop(self) -> None:
        with suppress(OSError):
            self._input.close()

    def wait(self) -> None:
        with self._output:
            self._output.read()
        self._process.wait()
