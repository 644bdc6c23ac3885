"""An upload's body as the file to import: the body itself, or the parts of a multipart form."""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import IO, cast

from python_multipart.exceptions import FormParserError
from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from wordindex._errors import InputError
from wordindex._files.archives import WithAffixes
from wordindex._files.spool import no_room, spooled
from wordindex._text import printable, quoted

_FORM = "multipart/form-data"
_PLAIN_CODINGS = ("", "binary", "8bit", "7bit")
_MOST_PARTS = 10  # of each kind, files and fields; it bounds the memory and the open files


@contextmanager
def uploaded_file(chunks: Iterable[bytes], content_type: str, filename: str | None) -> Iterator[IO[bytes]]:
    """The whole body is spooled first. A file's name serves only for its suffix, and in messages."""
    with ExitStack() as stack:
        if content_type.partition(";")[0].strip().lower() != _FORM:
            yield _named(stack.enter_context(spooled(chunks)), filename)
            return
        lists: list[IO[bytes]] = []
        affixes: list[IO[bytes]] = []
        for field, part in _files_of_form(chunks, content_type):
            content = stack.enter_context(part.file)
            if field == "aff" or (part.filename or "").lower().endswith(".aff"):
                affixes.append(_named(content, part.filename))
            else:
                lists.append(_named(content, filename or part.filename))
        if len(lists) != 1 or len(affixes) > 1:
            raise InputError("the form must have one file, and for hunspell also its .aff file")
        yield cast("IO[bytes]", WithAffixes(lists[0], affixes[0], affixes[0].name)) if affixes else lists[0]


class _FormParser(MultiPartParser):
    """`Request.form` accepts a form that is cut off, and silently drops the unfinished file. This notes the end."""

    is_whole = False

    def on_end(self) -> None:
        self.is_whole = True


def _files_of_form(chunks: Iterable[bytes], content_type: str) -> Iterator[tuple[str, UploadFile]]:
    """Each file, with the name of its field."""

    async def stream() -> AsyncGenerator[bytes, None]:
        for chunk in chunks:
            yield chunk

    parser = _FormParser(
        Headers({"content-type": content_type}), stream(), max_files=_MOST_PARTS, max_fields=_MOST_PARTS
    )
    try:
        form = asyncio.run(parser.parse())
    except (MultiPartException, FormParserError) as error:
        raise InputError(f"the body is not valid {_FORM} with one or two files: {printable(str(error))}") from None
    except OSError as error:
        raise no_room(error) from None
    if not parser.is_whole:
        raise InputError("the body was cut off before the form's last boundary")
    for field, part in form.multi_items():
        if isinstance(part, str):
            raise InputError(f"the form's part {quoted(field)} has no file name; options go in the query")
        if (coding := part.headers.get("content-transfer-encoding", "").strip().lower()) not in _PLAIN_CODINGS:
            raise InputError(f"the form's part {quoted(field)} is encoded as {quoted(coding)}; send the file as it is")
        if part.filename or part.size:  # a browser sends an empty part for an input with no file chosen
            yield field, part


def _named(content: IO[bytes], filename: str | None) -> IO[bytes]:
    """A stream under the client's name for it, without any folder."""
    content.seek(0)
    name = re.split(r"[/\\]", filename or "")[-1] or "the upload"
    return cast("IO[bytes]", SimpleNamespace(name=name, read=content.read))
