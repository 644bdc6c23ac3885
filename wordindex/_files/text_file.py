"""A user's file as numbered lines of bounded length."""

import codecs
import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, repeat

from wordindex._errors import InputError
from wordindex._files.archives import MAX_FILE_BYTES, FileSource, Unpacked, unpacked
from wordindex._files.encodings import decoded, detected_encoding, named_encoding

MAX_ENTRY_CHARACTERS = 100_000
_MOST_ROW_CHARACTERS = 5 * MAX_ENTRY_CHARACTERS  # room for several cells, with their quotes doubled
_RARE_LINE_ENDS = re.compile("[\x85\u2028\u2029]")

Line = tuple[int, str]


class TextFile:
    def __init__(self, file: Unpacked, encoding: str | None = None, code_pages: Sequence[str] = ()) -> None:
        self._file = file
        self.name = file.name
        self.suffix = file.suffix
        self.sheet = file.sheet
        self.affixes = file.affixes
        self.share_done: float | None = None  # set by a reader whose work does not keep pace with the bytes
        is_declared = bool(encoding or (file.affixes and file.affixes.encoding and file.affixes.setting("SET")))
        if file.sheet:
            encoding = "utf-8"
        elif encoding is None and file.affixes and not _starts_with_mark(file):
            encoding = file.affixes.encoding
        self.encoding = detected_encoding(file, code_pages) if encoding is None else named_encoding(encoding)
        self.is_guessed = not is_declared and not self.encoding.startswith("utf")  # only a code page is a guess

    def fault(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {line}: ", cause)

    def too_long(self, line: int) -> InputError:
        return self.fault(line, f"an entry is over the limit of {MAX_ENTRY_CHARACTERS:,} characters")

    @cached_property
    def _content_hash(self) -> "hashlib._Hash":
        content, digest = self._file.content, hashlib.sha256()
        content.seek(0)
        while chunk := content.read(2**20):
            digest.update(chunk)
        return digest

    def digest(self, with_affixes: bool = False) -> str:
        digest = self._content_hash.copy()
        if with_affixes and self.affixes:
            digest.update(hashlib.sha256(self.affixes.content).digest())
        return digest.hexdigest()

    def share_read(self) -> float:
        """How far the latest reading of the file has come, from 0.0 to 1.0."""
        if self.share_done is not None:
            return self.share_done
        content = self._file.content
        place, size = content.tell(), content.seek(0, 2)
        content.seek(place)  # or the next call would find the file at its end
        return place / max(size, 1)

    def pieces(self) -> Iterator[str]:
        """The text, with no byte-order mark and with "\\n" for every kind of line end."""
        return (piece.replace("\ufeff", "") for piece in decoded(self._file, self.encoding))

    def exact_lines(self) -> Iterator[str]:
        """The lines exactly as written, with their line ends."""
        number, last = 1, ""  # a piece's last line may go on in the next piece
        for place, piece in enumerate(decoded(self._file, self.encoding, newline="")):
            text = last + piece if place else piece.removeprefix("\ufeff")
            lines = io.StringIO(text, newline="").readlines() or [""]
            if (longest := max(map(len, lines))) >= _MOST_ROW_CHARACTERS:
                raise self.too_long(number + list(map(len, lines)).index(longest))
            last = lines.pop()
            number += len(lines)
            yield from lines
        if last:
            yield last

    def lines(self, cut_at: str = "", rare_ends: bool = True) -> Iterator[Line]:
        """Each line with its number. With `rare_ends`, Unicode's other line separators end a line too.

        A line over the limit is refused, unless it has one of the separators in `cut_at`. With ", " it comes in parts
        that share its number, each cut after a comma, or failing that after a space.
        """
        return chain.from_iterable(self._runs_of_lines(cut_at, rare_ends))  # so no Python code runs for each line

    def _runs_of_lines(self, cut_at: str, rare_ends: bool) -> Iterator[Iterable[Line]]:
        number, unfinished = 1, ""
        for piece in self.pieces():
            if rare_ends and not piece.isascii():
                piece = _RARE_LINE_ENDS.sub("\n", piece)
            *finished, unfinished = (unfinished + piece).split("\n")
            if max(map(len, finished), default=0) <= MAX_ENTRY_CHARACTERS:
                yield enumerate(finished, number)
            else:
                for line in enumerate(finished, number):
                    yield zip(repeat(line[0]), self._cut(line, cut_at))
            number += len(finished)
            *parts, unfinished = self._cut((number, unfinished), cut_at)
            yield zip(repeat(number), parts)
        if unfinished:
            yield [(number, unfinished)]

    def _cut(self, line: Line, separators: str) -> Iterator[str]:
        number, text = line
        while len(text) > MAX_ENTRY_CHARACTERS:
            ends = (text.rfind(separator, 0, MAX_ENTRY_CHARACTERS) + 1 for separator in separators)
            end = next(filter(None, ends), 0)
            if not end:
                raise self.too_long(number)
            yield text[:end]
            text = text[end:]
        yield text


def _starts_with_mark(file: Unpacked) -> bool:
    file.content.seek(0)
    return file.content.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


@contextmanager
def open_text(
    source: FileSource,
    *,
    encoding: str | None = None,
    code_pages: Sequence[str] = ("cp1252",),
    member: str | None = None,
    max_bytes: int = MAX_FILE_BYTES,
) -> Iterator[TextFile]:
    """Unpack a file and find its encoding. `code_pages` are the encodings to consider if it is not Unicode."""
    with unpacked(source, member, max_bytes) as file:
        yield TextFile(file, encoding, code_pages)
