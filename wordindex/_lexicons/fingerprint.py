"""A hash that shows that a list was imported before. It is stored, so every release must compute the same one."""

import hashlib
import json
from dataclasses import asdict

from wordindex._files.text_file import TextFile
from wordindex._lists.options import ReadingOptions

READER_MARK = "3:"
"""Stored in front of a fingerprint, to say which reader took the list.

Raise it in a release that reads lists better: `--replace` then reads again what earlier releases imported.
"""

_FIRST_OPTIONS = ("format", "encoding", "column", "member", "min_length", "skip_capitalized")
_ONCE_OFF_BY_DEFAULT = ("expand", "skip_capitalized", "skip_abbreviations")


def fingerprint(file: TextFile, tile_set: str, options: ReadingOptions) -> str:
    return READER_MARK + _hashed(file.digest(with_affixes=True), tile_set, _chosen(options))


def earlier_fingerprint(file: TextFile, tile_set: str, options: ReadingOptions) -> str:
    """As release 0.1.0 made it, less its mark. That always hashed six options, and had no automatic switch."""
    chosen = {name: value for name, value in _chosen(options).items() if value or name not in _ONCE_OFF_BY_DEFAULT}
    first = {name: getattr(options, name) for name in _FIRST_OPTIONS} | {"skip_capitalized": False}
    return _hashed(file.digest(with_affixes=bool(options.expand)), tile_set, first | chosen)


def without_mark(stored: str) -> str:
    return stored.rpartition(":")[2]


def _chosen(options: ReadingOptions) -> dict[str, object]:
    """An option counts only when it is used, so that a new one changes no fingerprint."""
    defaults = asdict(type(options)())
    return {name: value for name, value in sorted(asdict(options).items()) if value != defaults[name]}


def _hashed(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
