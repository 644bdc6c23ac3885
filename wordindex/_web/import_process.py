"""Importing one upload, in a child process so that the server's worker keeps answering.

The child receives the body's chunks, and then an empty chunk. It sends events: the progress, and last a `status` with
a `summary` or a `detail`.

Its stdin stays open for as long as the import is wanted. The worker closes it if the client goes, and the system does
if the worker dies. Either way this process stops, and clears what it has stored. If it is killed, the worker does.
Its temporary files have no names, so they go however it ends.
"""

import _thread
import gc
import logging
import os
import signal
import sys
import threading
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from wordindex._errors import InputError, NotFoundError, StorageError, worded
from wordindex._lexicons import catalog
from wordindex._lexicons.imports import ImportRequest, NameTakenError, import_list
from wordindex._processes import from_parent, to_parent
from wordindex._storage.location import locate
from wordindex._web.refusals import in_route_terms
from wordindex._web.upload_body import uploaded_file

STOPPED = {"status": 503, "detail": "the import was stopped before its end; send the file again", "option": None}
_UNAVAILABLE = "the database or the disk is unavailable, full, locked or read-only; the server's log says which"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    db: str | None = field(repr=False)  # it may hold a password
    content_type: str
    filename: str | None
    options: dict[str, Any]  # the keywords of an `ImportRequest`

    def clear_up(self) -> None:
        """Delete the rows and the lock file of an unfinished import. If this fails, the next import does it."""
        if not self.options["dry_run"]:
            with suppress(StorageError, NotFoundError), closing(locate(self.db)) as database:
                catalog.sweep(database)


class _Import:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._is_stopped = False
        self._last_report: dict[str, Any] = {}

    def outcome(self) -> dict[str, Any]:
        try:
            try:
                for number in (signal.SIGINT, signal.SIGTERM):  # a service manager signals every process of a service
                    signal.signal(number, self._interrupt)
                return self._run()
            finally:
                self._is_stopped = True  # so that nothing interrupts the clearing
        except (KeyboardInterrupt, EOFError):  # the second means that stdin ended within the body
            return STOPPED
        except (StorageError, NotFoundError) as error:
            _log.error("%s", worded(error, "cli"))  # it names the database, which is none of a client's business
            return {"status": 503, "detail": _UNAVAILABLE, "option": None}
        except InputError as error:
            status = 409 if isinstance(error, NameTakenError) else 400
            return {"status": status, "detail": in_route_terms(error), "option": error.option}

    def _run(self) -> dict[str, Any]:
        job, chunks = self._job, iter(from_parent, b"")
        with uploaded_file(chunks, job.content_type, job.filename) as file, closing(locate(job.db)) as database:
            threading.Thread(target=_interrupt_when_unwanted, daemon=True).start()
            summary = import_list(database, ImportRequest(file, **job.options), self._report)
        summary = summary._replace(
            notes=tuple(map(in_route_terms, summary.notes)),
            rejections=tuple(each._replace(reason=in_route_terms(each.reason)) for each in summary.rejections),
        )
        return {"status": 200 if summary.dry_run or summary.unchanged else 201, "summary": summary.as_dict()}

    def _interrupt(self, *signal_and_frame: object) -> None:
        if not self._is_stopped:
            self._is_stopped = True
            raise KeyboardInterrupt

    def _report(self, task: str, done: float) -> None:
        if self._is_stopped:  # Python drops an interrupt that lands in a destructor
            raise KeyboardInterrupt
        if (report := {"task": task, "done": int(done * 100) / 100}) != self._last_report:
            self._last_report = report
            _tell(report)


def _interrupt_when_unwanted() -> None:
    os.read(sys.stdin.fileno(), 1)
    _thread.interrupt_main()


def _tell(event: dict[str, Any]) -> None:
    with suppress(OSError):  # the worker has died
        to_parent(event)


def import_upload(job: Job) -> None:
    gc.set_threshold(50_000)  # reading a list makes many objects, but little garbage
    logging.basicConfig(format="%(levelname)s: %(message)s", level=logging.ERROR)
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # a malformed form is the client's error
    outcome = _Import(job).outcome()
    if "summary" not in outcome:
        job.clear_up()
    _tell(outcome)
