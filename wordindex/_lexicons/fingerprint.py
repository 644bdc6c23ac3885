"""What tells that a list was imported before. It is stored, so the same import must give the same one for ever."""

import hashlib
import json
from dataclasses import fields

from wordindex._lists.options import ReadingOptions

_FIRST_OPTIONS = ("format", "encoding", "column", "member", "min_length", "skip_capitalized")

READER_MARK = "3:"
"""Stored in front of a fingerprint, to say which reader took the list. Releases up to 2c74d59 stored none.

Raise it in a release that reads lists better: `--replace` then reads again what earlier releases imported.
"""


def without_mark(stored: str) -> str:
    return stored.rpartition(":")[2]


def fingerprint(content_digest: str, tile_set: str, options: ReadingOptions) -> str:
    """An option that a later release added counts only when it is used."""
    chosen = {name: getattr(options, name) for name in _FIRST_OPTIONS}
    for option in sorted(fields(options), key=lambda option: option.name):
        if (value := getattr(options, option.name)) != option.default:
            chosen[option.name] = value
    return hashlib.sha256(json.dumps([content_digest, tile_set, chosen]).encode()).hexdigest()
