"""The worker's end of `import_process`: starting it, feeding it an upload, and hearing from it."""

import json
import pickle
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from wordindex._errors import NotFoundError, StorageError
from wordindex._lexicons import catalog
from wordindex._processes import ChildPython
from wordindex._storage.location import locate

STOPPED = {"status": 503, "detail": "the import was stopped before its end; send the file again"}


@dataclass(frozen=True)
class Job:
    db: str | None = field(repr=False)  # it goes through the pipe: any user could read a password on a command line
    content_type: str
    filename: str | None
    options: dict[str, Any]  # the keywords of an `ImportRequest`

    def clear_up(self) -> None:
        """Delete the rows and the lock file of an unfinished import. If this fails, the next import does it."""
        if not self.options["dry_run"]:
            with suppress(StorageError, NotFoundError), closing(locate(self.db)) as database:
                catalog.sweep(database)


class ImportProcess:
    """All but `stop` may block. If the server's whole process group is killed, the process lives to clear up."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._process = ChildPython("wordindex._web.import_process")

    def send(self, message: Job | bytes) -> None:
        with suppress(OSError):  # it has ended early, and `next_event` says why
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def next_event(self) -> dict[str, Any]:
        line = self._process.stdout.readline()
        return dict(json.loads(line) if line.endswith(b"\n") else STOPPED)

    def stop(self) -> None:
        with suppress(OSError):
            self._process.stdin.close()

    def wait(self) -> None:
        with self._process.stdout as output:
            output.read()
        if self._process.wait() != 0:  # it was killed, or crashed, before it could clear up
            self._job.clear_up()
