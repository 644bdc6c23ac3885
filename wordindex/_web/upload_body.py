"""An upload's body as the file to import: the body itself, or the parts of a multipart form."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import IO, NamedTuple, cast

from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header

from wordindex._errors import InputError
from wordindex._files.archives import WithAffixes
from wordindex._files.spool import no_room, spooled
from wordindex._text import quoted

_FORM = "multipart/form-data"
_PARTS = "the form must have one file, and for hunspell also its .aff file"
_MALFORMED = f"the body is not valid {_FORM}, with the boundary that Content-Type names"


class _Part(NamedTuple):
    filename: str
    is_affix_file: bool
    content: IO[bytes]


@contextmanager
def uploaded_file(chunks: Iterable[bytes], content_type: str, filename: str | None) -> Iterator[IO[bytes]]:
    """The whole body is spooled first. A file's name serves only for its suffix, and in messages."""
    media_type, parameters = parse_options_header(content_type)
    with ExitStack() as stack:
        if media_type.lower() != _FORM.encode():
            yield _named(stack.enter_context(spooled(chunks)), filename)
            return
        parts = _Form(stack).read(chunks, parameters.get(b"boundary"))
        lists, affixes = ([part for part in parts if part.is_affix_file == wanted] for wanted in (False, True))
        if len(lists) != 1:
            raise InputError(_PARTS)
        file = _named(lists[0].content, filename or lists[0].filename)
        if affixes:
            rules = _named(affixes[0].content, affixes[0].filename)
            file = cast("IO[bytes]", WithAffixes(file, rules, rules.name))
        yield file


class _Form:
    """Spools the parts of a form. The library's `FormParser` would too, but to named files, which outlive a kill."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._parts: list[_Part] = []
        self._headers: dict[bytes, bytes] = {}  # of the part that is beginning
        self._header_name, self._header_value = bytearray(), bytearray()  # each may arrive in pieces
        self._is_whole = False

    def read(self, chunks: Iterable[bytes], boundary: bytes | None) -> list[_Part]:
        if not boundary:
            raise InputError(_MALFORMED)
        try:
            parser = MultipartParser(
                boundary,
                {
                    "on_header_field": lambda data, start, end: self._header_name.extend(data[start:end]),
                    "on_header_value": lambda data, start, end: self._header_value.extend(data[start:end]),
                    "on_header_end": self._end_header,
                    "on_headers_finished": self._begin_part,
                    "on_part_data": self._write,
                    "on_part_end": self._end_part,
                    "on_end": self._end,
                },
            )
            for chunk in chunks:
                parser.write(chunk)
        except FormParserError:
            raise InputError(_MALFORMED) from None
        except OSError as error:
            raise no_room(error) from None
        if not self._is_whole:
            raise InputError("the body was cut off before the form's last boundary")
        return self._parts

    def _end_header(self) -> None:
        self._headers[bytes(self._header_name).lower()] = bytes(self._header_value).strip()
        self._header_name.clear()
        self._header_value.clear()

    def _begin_part(self) -> None:
        headers, self._headers = self._headers, {}
        _, names = parse_options_header(headers.get(b"content-disposition"))
        field, filename = _text(names.get(b"name")), _text(names.get(b"filename"))
        if b"filename" not in names:
            raise InputError(f"the form's part {quoted(field)} has no file name; options go in the query")
        if (coding := _text(headers.get(b"content-transfer-encoding")).lower()) not in ("", "binary", "8bit", "7bit"):
            raise InputError(f"the form's part {quoted(field)} is encoded as {quoted(coding)}; send the file as it is")
        content = self._stack.enter_context(spooled([]))
        self._parts.append(_Part(filename, field == "aff" or filename.lower().endswith(".aff"), content))

    def _write(self, data: bytes, start: int, end: int) -> None:
        self._parts[-1].content.write(data[start:end])

    def _end_part(self) -> None:
        part = self._parts[-1]
        part.content.flush()
        if not part.filename and not part.content.tell():  # a browser sends one for an input with no file chosen
            self._parts.pop()
        if len(self._parts) > 2:
            raise InputError(_PARTS)

    def _end(self) -> None:
        self._is_whole = True


def _text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")


def _named(content: IO[bytes], filename: str | None) -> IO[bytes]:
    """A stream under the client's name for it, without any folder."""
    content.seek(0)
    name = re.split(r"[/\\]", filename or "")[-1] or "the upload"
    return cast("IO[bytes]", SimpleNamespace(name=name, read=content.read))
