"""The .aff file of a hunspell dictionary: its encoding, and the flags that mark a stem as not a word."""

import codecs
import re
from collections.abc import Sequence

_REASONS = {
    "FORBIDDENWORD": "forbidden by the .aff file",
    "NEEDAFFIX": "no word without an affix",
    "PSEUDOROOT": "no word without an affix",  # NEEDAFFIX's older name
    "ONLYINCOMPOUND": "only a part of compounds",
}
NOT_WORDS = frozenset(_REASONS.values())
_SETTING = re.compile(rf"^[ \t]*(SET|FLAG|AF|{'|'.join(_REASONS)})[ \t]+([^ \t\r\n]+)".encode(), re.M)


class AffixFile:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        found = _SETTING.findall(content.removeprefix(codecs.BOM_UTF8))
        self.encoding = _codec(next((value for key, value in found if key == b"SET"), b""))
        # Some files that declare UTF-8 have single bytes for flags.
        lines = [(key.decode(), value.decode(self.encoding or "latin-1", "surrogateescape")) for key, value in found]
        self._flag_type = dict(lines).get("FLAG")
        self._aliases = [value for key, value in lines if key == "AF"][1:]  # the first line is their count
        self._reasons = {flag: _REASONS[key] for key, value in lines if key in _REASONS for flag in self._split(value)}

    def why_no_word(self, flags: str) -> str | None:
        """Why a stem with these flags is not a word, or None if it is one. In the line cat/SM, the flags are SM."""
        # An .aff file may number its sets of flags in AF lines. Then cat/2 has the second set.
        if self._aliases and re.fullmatch("[0-9]{1,9}", flags) and 0 < int(flags) <= len(self._aliases):
            flags = self._aliases[int(flags) - 1]
        return next(filter(None, map(self._reasons.get, self._split(flags))), None)

    def _split(self, flags: str) -> Sequence[str]:
        if self._flag_type == "long":
            return re.findall("..", flags)
        return [number.lstrip("0") for number in flags.split(",")] if self._flag_type == "num" else flags


def _codec(declared: bytes) -> str | None:
    name = declared.decode("ascii", "replace").lower().removeprefix("microsoft-").removesuffix("-2533")
    try:
        return codecs.lookup(name).name if re.match(r"utf-?8$|iso|koi8|cp|windows|tis", name) else None
    except (LookupError, ValueError):
        return None
