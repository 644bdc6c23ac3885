"""A workbook's sheet as tab-separated UTF-8.

Calamine runs in a process of its own. It reserves memory for the whole rectangle that a sheet's cells span,
and aborts when there is not enough, so one stray cell in a far corner would end the calling program.
"""

import re
import zipfile
from collections.abc import Callable
from types import SimpleNamespace
from typing import IO, NamedTuple, cast

from wordindex._errors import InputError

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
    from subprocess import DEVNULL  # these are slow to load

    from wordindex._files.sheet_export import TOO_LARGE, export_sheet
    from wordindex._processes import ChildEndedError, ChildPython

    workbook.seek(0)
    with ChildPython(export_sheet, name, wanted, stderr=DEVNULL, RUST_BACKTRACE="0") as child:
        while chunk := workbook.read(2**20):
            child.send(chunk)
        child.send(b"")
        try:
            return child.receive(), copy(cast("IO[bytes]", SimpleNamespace(read=lambda _: child.receive())))
        except ChildEndedError:
            raise InputError(f"cannot read {name}: {TOO_LARGE}") from None
