"""A program that reads a workbook on stdin and writes one sheet to stdout, tab-separated. `workbooks` runs it.

Its argument is the sheet's name in JSON, or null. It ends by writing an outcome to stderr, as one line of JSON.
"""

import csv
import io
import json
import sys
from contextlib import suppress
from typing import Any

MAX_MEMORY_BYTES = 2 * 2**30


def export(content: bytes, wanted: str | None) -> dict[str, Any]:
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        names = [name for name in visible if len(visible) == 1 or book.get_sheet_by_name(name).height] or visible[:1]
    else:
        names = [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
    if len(names) != 1:
        return {"choices": names or [sheet.name for sheet in sheets]}
    with open(sys.stdout.fileno(), "w", encoding="utf-8", errors="replace", newline="", closefd=False) as output:
        writer = csv.writer(output, delimiter="\t")
        for row in book.get_sheet_by_name(names[0]).to_python(skip_empty_area=False):
            while row and row[-1] == "":
                row.pop()
            writer.writerow(map(_text, row))
    return {"sheet": names[0]}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()  # a spreadsheet makes these of the words TRUE and FALSE
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        outcome = export(sys.stdin.buffer.read(), json.loads(sys.argv[1]))
    except MemoryError:
        outcome = {}
    except BaseException as error:  # calamine is written in Rust, and `except Exception` would miss its panics
        outcome = {"fault": str(error)[:200]}
    sys.stderr.write(f"\n{json.dumps(outcome)}\n")


if __name__ == "__main__":
    main()
