"""Weights: numbers as people write them, and the row that adds them up."""

import math
import re
import unicodedata
from collections.abc import Iterator

from wordindex._lists.entries import Entry, cleaned, vocabulary
from wordindex._text import counted, quoted

_MISSING = {"", "-", "–", "—", "?", "na", "n/a", "nan", "inf", "infinity", "null", "none", "unknown"}
SPREADSHEET_ERROR = re.compile(r"#(?:N/A|DIV/0|NULL|NUM|REF|VALUE|NAME)[!?]?(?![\w ])", re.I)
_TOTALS = {"grand total", "i alt"} | vocabulary("""
    total totals sum summe gesamt gesamtergebnis somme totaal totale somma totalt summa suma soma razem yhteensä
    celkem součet toplam итого всего
""")
_ROUNDING = 0.005  # by which a total may differ from the sum of the numbers as they are shown
_DECORATION = re.compile(r"[\s'’_$€£#%():]")
COULD_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def is_missing(text: str) -> bool:
    """Whether it says that there is no number, as N/A does."""
    return text.strip().lower() in _MISSING or SPREADSHEET_ERROR.match(text) is not None


class WeightReader:
    """Reads the numbers of one column. `mark` is the decimal mark of those that do not show their own."""

    def __init__(self, mark: str, brackets_negate: bool = False) -> None:
        self._mark, self._brackets_negate = mark, brackets_negate
        self._faults = 0
        self._first_fault = ""

    def read(self, text: str) -> float | None:
        if text.isdecimal() and len(text) < 300:
            return float(text)
        number = bare_number(text)
        mark = own_decimal_mark(number) or self._mark
        try:
            weight = float(number.replace("," if mark == "." else ".", "").replace(",", "."))
        except ValueError:
            return None
        if self._brackets_negate and text.lstrip().startswith("("):
            weight = -weight
        return weight if math.isfinite(weight) else None

    def weight(self, line: int, text: str) -> float | None:
        """As `read`, but keeps count of the cells that hold something else."""
        weight = self.read(text)
        if weight is None and not is_missing(text):
            self._faults += 1
            self._first_fault = self._first_fault or f"{quoted(text)} on line {line}"
        return weight

    def notes(self) -> list[str]:
        note = f"{counted(self._faults, 'row')} got no weight for want of a number, such as {self._first_fault}."
        return [note] if self._faults else []


def bare_number(text: str) -> str:
    number = _DECORATION.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-").rstrip(".,")
    return "-" + number[:-1] if number.endswith("-") else number


def own_decimal_mark(number: str) -> str | None:
    """The decimal mark that the number itself shows: a comma for 0,5 and 1.234.567, and none for 12 and 1,234."""
    marks = re.findall("[.,]", number)
    if not marks or COULD_BE_THOUSANDS.fullmatch(number):
        return None
    return str(marks[-1]) if marks.count(marks[-1]) == 1 else "," if marks[-1] == "." else "."


def without_total(entries: Iterator[Entry], notes: list[str], is_export: bool) -> Iterator[Entry]:
    """A spreadsheet's last row may add up the others. TOTAL with any other weight, or in an export, is a word."""
    last, total, rows = next(entries, None), 0.0, 0
    if last is None:
        return
    for entry in entries:
        yield last
        total, rows, last = total + (last[3] or 0), rows + 1, entry
    line, word, _, weight, _ = last
    is_sum = rows > 1 and total != 0 and math.isclose(weight or 0, total, rel_tol=_ROUNDING)
    if is_sum and cleaned(word).lower().rstrip(":") in _TOTALS and not (is_export and word.isupper()):
        notes.append(f"Line {line} was read as a total: {quoted(word)}")
    else:
        yield last
