"""From bytes to text. chardet names the encoding, and a TextIOWrapper reads it."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from typing import IO, Any

from wordindex._errors import InputError, Option
from wordindex._files.archives import Unpacked
from wordindex._text import quoted

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_BLOCK_BYTES = 2**16
_SAMPLE_BYTES = 2**20
_PLAIN_START = re.compile(rb"\A(?:[\x01-\x7f]{4})+(?=[\x01-\x7f])")
_PIECE_CHARACTERS = 2**18
_DOCUMENT_STARTS = ("%PDF-", "{\\rtf")
_BAD_BYTES = "\udcff"  # half of a surrogate pair, which no text holds
_NOT_TEXT = re.compile(f"[\x01-\x08\x0e-\x19{_BAD_BYTES}]")

# Bytes that cannot be decoded become _BAD_BYTES. An exception would not tell us which line they are on.
codecs.register_error("wordindex.mark", lambda fault: (_BAD_BYTES, fault.end))


def detected_encoding(file: Unpacked, code_pages: Sequence[str]) -> str:
    """The file's encoding: a form of Unicode, or one of the code pages.

    If none fits, the answer is UTF-8. Reading the file then fails, with the line of the first bad byte.
    """
    if not (sample := _sample(file.content)):
        return "utf-8"  # it is all ASCII
    import chardet  # slow to load
    from chardet.registry import lookup_encoding

    guess = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=[*_UNICODE, *filter(lookup_encoding, code_pages)],
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return codecs.lookup(guess["encoding"] or "utf-8").name.removesuffix("-sig")


def named_encoding(name: str) -> str:
    """Python's name for an encoding that the user chose."""
    try:
        b"a".decode(name, "replace")
        if re.search("escape|utf.?7|idna|punycode", codecs.lookup(name).name):
            raise LookupError  # these are not encodings of text files, and can yield lone surrogates
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {quoted(name)}; try utf-8, utf-16, cp1252 or cp1250") from None
    return codecs.lookup(name).name


def decoded(file: Unpacked, encoding: str, newline: str | None = None) -> Iterator[str]:
    """The text in pieces. Every kind of line end becomes "\\n", unless `newline` is ""."""
    line = 1
    with io.TextIOWrapper(io.BufferedReader(_Pass(file.content)), encoding, "wordindex.mark", newline) as text:
        try:
            while piece := text.read(_PIECE_CHARACTERS):
                _require_text(file, encoding, piece, line)
                line += _line_ends(piece)
                yield piece
        except UnicodeError:  # UTF-16 or UTF-32 with no byte-order mark
            raise _undecodable(file, encoding, line) from None


def _sample(content: IO[bytes]) -> bytes:
    """The lines that are not ASCII. chardet looks only at the start of its input, and an accent may come late."""
    content.seek(0)
    sample = b""
    while len(sample) < _SAMPLE_BYTES and (block := content.read(_BLOCK_BYTES) + content.readline(_BLOCK_BYTES)):
        if b"\0" in block:  # UTF-16 or UTF-32, whose lines do not end at a single byte
            sample += block
        elif not block.isascii():
            sample += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
    # chardet would take a sample that starts with BM for a bitmap, and it expects spaces between words, as in prose.
    return _PLAIN_START.sub(b"", sample).translate(bytes.maketrans(b"\r\n", b"  "))


class _Pass(io.RawIOBase):
    """A reader with its own position in the content, so that several can read the same file at once."""

    def __init__(self, content: IO[bytes]) -> None:
        self._content = content
        self._offset = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._content.seek(self._offset)
        chunk = self._content.read(len(buffer))
        buffer[: len(chunk)] = chunk
        self._offset += len(chunk)
        return len(chunk)


def _require_text(file: Unpacked, encoding: str, piece: str, line: int) -> None:
    if line == 1 and piece.lstrip("\ufeff").startswith(_DOCUMENT_STARTS):
        raise InputError(f"{file.name} is a binary file or a document, not text (line 1); save it as plain text")
    if (at := piece.find("\0")) >= 0:
        line += _line_ends(piece[:at])
        if _NOT_TEXT.search(piece):
            raise InputError(f"{file.name} is a binary file, not text (line {line} has a NUL)")
        raise InputError(f"{file.name}, line {line}: text cannot hold a NUL; if NULs end its lines, make them newlines")
    if (at := piece.find(_BAD_BYTES)) >= 0:
        raise _undecodable(file, encoding, line + _line_ends(piece[:at]))


def _line_ends(text: str) -> int:
    return text.count("\n") or text.count("\r")


def _undecodable(file: Unpacked, encoding: str, line: int) -> InputError:
    return InputError(
        f"{file.name}, line {line}: the bytes are not valid {encoding}; the file may be in another encoding, mix "
        "several, or be binary. Save it as UTF-8, or for a word list give ",
        Option("encoding"),
    )
