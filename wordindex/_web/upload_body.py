"""An upload's body as the file to import: the body itself, or the parts of a multipart form."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import IO, Any, NoReturn, cast

from python_multipart import FormParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, parse_options_header

from wordindex._errors import InputError
from wordindex._files.archives import WithAffixes
from wordindex._files.spool import no_room, spooled
from wordindex._text import quoted

_FORM = "multipart/form-data"
_PARTS = "the form must have one file, and for hunspell also its .aff file"


@contextmanager
def uploaded_file(chunks: Iterable[bytes], content_type: str, filename: str | None) -> Iterator[IO[bytes]]:
    """The whole body is spooled first. A file's name serves only for its suffix, and in messages."""
    media_type, parameters = parse_options_header(content_type)
    with ExitStack() as stack:
        if media_type.lower() != _FORM.encode():
            yield _named(stack.enter_context(spooled(chunks)), filename)
            return
        parts = _parts(chunks, parameters.get(b"boundary"), stack)
        lists, affixes = ([part for part in parts if _is_affix_file(part) == wanted] for wanted in (False, True))
        if len(lists) != 1:
            raise InputError(_PARTS)
        file = _named(lists[0].file_object, filename or _text(lists[0].file_name))
        if affixes:
            rules = _named(affixes[0].file_object, _text(affixes[0].file_name))
            file = cast("IO[bytes]", WithAffixes(file, rules, rules.name))
        yield file


def _parts(chunks: Iterable[bytes], boundary: bytes | None, stack: ExitStack) -> list[File]:
    parts: list[File] = []
    is_whole = False

    def keep(part: File) -> None:
        stack.callback(part.close)
        if part.file_name or part.size:  # a browser sends an empty part for an input with no file chosen
            parts.append(part)
        if len(parts) > 2:
            raise InputError(_PARTS)

    def end() -> None:
        nonlocal is_whole
        is_whole = True

    try:
        parser = FormParser(_FORM, _refuse_field, keep, end, boundary)
        for chunk in chunks:
            parser.write(chunk)
    except FormParserError:
        raise InputError(f"the body is not valid {_FORM}, with the boundary that Content-Type names") from None
    except OSError as error:
        raise no_room(error) from None
    if not is_whole:
        raise InputError("the body was cut off before the form's last boundary")
    return parts


def _refuse_field(field: Field) -> NoReturn:
    raise InputError(f"the form's part {quoted(_text(field.field_name))} has no file name; options go in the query")


def _is_affix_file(part: File) -> bool:
    return part.field_name == b"aff" or _text(part.file_name).lower().endswith(".aff")


def _text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")


def _named(content: Any, filename: str | None) -> IO[bytes]:
    """A stream under the client's name for it, since a temporary file's own name is a path on the server."""
    content.seek(0)
    name = re.split(r"[/\\]", filename or "")[-1] or "the upload"
    return cast("IO[bytes]", SimpleNamespace(name=name, read=content.read))
