"""The shapes of an upload's query, body and summary."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any, get_type_hints

from pydantic import Field, create_model, field_validator

import wordindex
from wordindex._lists.options import ReadingOptions
from wordindex._results import model
from wordindex._tiles.tile_files import bundled_names
from wordindex._web.models import Request

_READING: dict[str, Any] = {
    option.name: (
        get_type_hints(ReadingOptions)[option.name],
        Field(option.default, description=option.metadata["help"]),
    )
    for option in fields(ReadingOptions)
}
_FILE = {"type": "string", "format": "binary"}
BODY = {
    "required": True,
    "content": {
        "application/octet-stream": {"schema": _FILE},
        "multipart/form-data": {
            "schema": {"type": "object", "properties": {"file": _FILE, "aff": _FILE}, "required": ["file"]}
        },
    },
}


class _ImportOptions(Request):
    tiles: str | None = Field(None, description=f"One of {', '.join(bundled_names())}.")
    filename: str | None = Field(None, max_length=255, description="Its suffix tells the format, as in words.csv.")
    use: bool = Field(False, description="Make it the current lexicon.")
    replace: bool = Field(False, description="Replace a lexicon of this name.")
    force: bool = Field(False, description="With `replace`, discard the words that were added or removed by hand.")
    dry_run: bool = Field(False, description="Say how the list would be read, and store nothing.")

    @field_validator("tiles")
    @classmethod
    def _is_bundled(cls, tiles: str | None) -> str | None:
        """The import would take any other text for a file's path."""
        if tiles is not None and tiles.lower() not in bundled_names():
            raise ValueError(f"it must be one of {', '.join(bundled_names())}")
        return tiles

    def options(self) -> dict[str, Any]:
        """The keywords for an `ImportRequest`."""
        reading = ReadingOptions(**self.model_dump(include=set(_READING)))
        return self.model_dump(exclude={"filename", *_READING}) | {"reading": reading}


if TYPE_CHECKING:
    UploadQuery = _ImportOptions
else:
    UploadQuery = create_model("UploadQuery", __base__=_ImportOptions, **_READING)


ImportSummary = model("ImportSummary", wordindex.ImportSummary)
ImportSummary.__doc__ = """Only a dry run has `dry_run`, `first_words` and the columns.

`plan` says how the list was read, as parameters. It is null if the list was there already.
"""
