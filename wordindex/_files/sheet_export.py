"""What the child process of `workbooks` does: it turns one sheet into tab-separated text."""

import io
import sys
from contextlib import suppress
from typing import IO, Any

from wordindex._errors import InputError, Option
from wordindex._processes import from_parent, to_parent
from wordindex._text import choices, csv_text, printable, quoted

MAX_MEMORY_BYTES = 2 * 2**30
TOO_LARGE = (
    "the workbook is damaged, or its cells span more than fits in the limit of memory; "
    "delete any stray cells far from the list, or save it as CSV"
)
_ROWS_PER_CHUNK = 1000


def export_sheet(name: str, wanted: str | None) -> None:
    """Receive the workbook in chunks. Send the sheet's name, and then its text in chunks. An empty chunk ends each."""
    _limit_memory()
    try:
        workbook = io.BytesIO()
        workbook.writelines(iter(from_parent, b""))
        workbook.seek(0)
        sheet, rows = _read(workbook, name, wanted)
    except InputError:
        raise
    except BaseException as error:  # calamine is written in Rust, and `except Exception` would miss its panics
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise InputError(f"cannot read {name}: {TOO_LARGE}") from None
        cause = printable(str(error)[:200])
        raise InputError(
            f"cannot read {name} as a workbook: it is damaged, or encrypted with a password ({cause})"
        ) from None
    to_parent(sheet)
    for start in range(0, len(rows), _ROWS_PER_CHUNK):
        to_parent(csv_text(map(_cells, rows[start : start + _ROWS_PER_CHUNK]), "\t").encode(errors="replace"))
    to_parent(b"")


def _read(workbook: IO[bytes], name: str, wanted: str | None) -> tuple[str, list[list[Any]]]:
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(workbook)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    if not sheets:
        raise InputError(f"{name} has no sheet of cells")
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        names = [each for each in visible if len(visible) == 1 or book.get_sheet_by_name(each).height] or visible[:1]
    else:
        names = [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
    if len(names) != 1:
        fault = "several sheets" if wanted is None else f"no sheet {quoted(wanted)}"
        offered = choices(names or [sheet.name for sheet in sheets], wanted)
        raise InputError(f"{name} has {fault}; choose {offered} with ", Option("member"))
    return names[0], book.get_sheet_by_name(names[0]).to_python(skip_empty_area=False)


def _cells(row: list[Any]) -> list[str]:
    while row and row[-1] == "":
        row.pop()
    return list(map(_text, row))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()  # a spreadsheet makes these of the words TRUE and FALSE
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
