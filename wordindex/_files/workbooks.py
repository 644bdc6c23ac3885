"""A workbook's sheet as tab-separated UTF-8.

Calamine runs in a process of its own. It reserves memory for the whole rectangle that a sheet's cells span,
and aborts when there is not enough, so one stray cell in a far corner would end the calling program.
"""

import json
import re
import shutil
import zipfile
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NamedTuple

from wordindex._errors import InputError
from wordindex._text import choices, printable, quoted

OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"  # the first bytes of an .xls file, and of an encrypted .xlsx
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class Sheet(NamedTuple):
    format: str
    name: str


def workbook_format(archive: zipfile.ZipFile, name: str) -> str | None:
    """Which kind of workbook a zip file is, or None for an ordinary archive. Other office documents are refused."""
    members = archive.namelist()
    kind = b""
    if "mimetype" in members:
        with archive.open("mimetype") as declared:
            kind = declared.read(100)
    if "word/document.xml" in members or b"opendocument.text" in kind:
        raise InputError(f"{name} is a word-processor document; save it as plain text")
    if any(re.match(r"Index/.*\.iwa$", member) for member in members):
        raise InputError(f"{name} is a Numbers or Pages document; save it as CSV and use that")
    if any(member.startswith("xl/workbook.") for member in members):
        return "xlsx"
    return "ods" if "content.xml" in members else None


def read_sheet(
    workbook: IO[bytes], name: str, wanted: str | None, copy: Callable[[IO[bytes]], IO[bytes]]
) -> tuple[str, IO[bytes]]:
    """The name and the text of the sheet that is wanted, or else of the only one with cells.

    `copy` saves the other process's output to a file that can be read several times.
    """
    from subprocess import PIPE  # slow to load

    from wordindex._processes import ChildPython

    workbook.seek(0)
    with ChildPython("wordindex._files.sheet_export", json.dumps(wanted), stderr=PIPE, RUST_BACKTRACE="0") as process:
        assert process.stderr
        try:
            with suppress(BrokenPipeError), process.stdin:
                shutil.copyfileobj(workbook, process.stdin)
            text, report = copy(process.stdout), process.stderr.read()
        finally:
            process.kill()
    outcome: dict[str, Any] = {}
    with suppress(ValueError, IndexError):
        outcome = json.loads(report.splitlines()[-1])
    if "sheet" not in outcome:
        raise _refusal(name, wanted, outcome)
    return outcome["sheet"], text


def _refusal(name: str, wanted: str | None, outcome: dict[str, Any]) -> InputError:
    if outcome.get("choices"):
        fault = "several sheets" if wanted is None else f"no sheet {quoted(wanted)}"
        return InputError(f"{name} has {fault}; choose {choices(outcome['choices'], wanted)} with --member")
    if "choices" in outcome:
        return InputError(f"{name} has no sheet of cells")
    if "fault" in outcome and "limit exceeded" not in outcome["fault"]:
        return InputError(
            f"cannot read {name} as a workbook: it is damaged, or encrypted with a password "
            f"({printable(outcome['fault'])})"
        )
    return InputError(
        f"cannot read {name}: the workbook is damaged, or its cells span more than fits in the limit of memory; "
        "delete any stray cells far from the list, or save it as CSV"
    )
