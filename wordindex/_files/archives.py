"""A user's file or stream as plain bytes that can be read several times."""

import bz2
import gzip
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

from wordindex._errors import InputError, Option
from wordindex._files.affix_file import AffixFile
from wordindex._files.spool import spooled
from wordindex._files.workbooks import OLD_WORKBOOK_START, WORKBOOK_SUFFIXES, Sheet, read_sheet, workbook_format
from wordindex._text import choices, printable, quoted

FileSource = str | os.PathLike[str] | IO[bytes]

MAX_FILE_BYTES = 512 * 2**20
MAX_AFFIX_BYTES = 64 * 2**20
_MOST_WRAPPINGS = 3
_MOST_TAR_MEMBERS = 20_000
_CHUNK_BYTES = 2**20
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)
_NOT_A_LIST = re.compile(r"(^|/)(__MACOSX/|\.[^./]|(read.?me|licen[cs]e|copying|changelog)[^/]*$)|\.aff$|/$", re.I)
_LIKELY_LIST = re.compile(r"\.(txt|lst|list|csv|tsv|dic|jsonl?)$", re.I)

Members = dict[str, Callable[[], Any]]
"""The files of an archive or a folder by name, each with a function that opens it."""


class Unpacked(NamedTuple):
    """A file with every archive and compression taken off."""

    name: str  # safe to put in a message
    suffix: str  # of the innermost file, in lower case: ".csv" for words.CSV.gz
    content: IO[bytes]
    sheet: Sheet | None = None  # for a workbook, the sheet that `content` holds as tab-separated text
    affixes: AffixFile | None = None  # for a hunspell .dic file, the .aff file beside it


class WithAffixes:
    """A hunspell .dic file and its .aff file, both open in binary mode. An import takes the pair as its source."""

    def __init__(self, dictionary: IO[bytes], affixes: IO[bytes], affix_name: str = "the .aff file") -> None:
        self.name, self.read = source_name(dictionary), dictionary.read
        self.dictionary, self.affixes, self.affix_name = dictionary, affixes, affix_name


def source_name(source: FileSource) -> str:
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return "standard input" if name == "<stdin>" else name if isinstance(name, str) else "the input"


def bare_name(source: FileSource) -> PurePosixPath:
    """The file's name without its folder or a compression suffix."""
    return PurePosixPath(re.sub(r"\.(gz|bz2|xz|zip)$", "", os.path.basename(source_name(source)), flags=re.I))


def files_read(source: object) -> list[object]:
    """The paths or streams that unpacking the source may read: itself, and a dictionary's .aff file."""
    if isinstance(source, WithAffixes):
        return [source.dictionary, source.affixes]
    return [source, *_affix_names(os.fsdecode(source))] if isinstance(source, str | os.PathLike) else [source]


@contextmanager
def unpacked(source: FileSource, member: str | None = None, max_bytes: int = MAX_FILE_BYTES) -> Iterator[Unpacked]:
    with ExitStack() as stack:
        yield _Unpacking(stack, printable(source_name(source)), member, max_bytes).unpack(source)


class _Unpacking:
    """Takes off one wrapping after another, as gzip and then tar for words.tar.gz. `stack` closes what is opened."""

    def __init__(self, stack: ExitStack, name: str, member: str | None, max_bytes: int) -> None:
        self._stack, self._name, self._member, self._max_bytes = stack, name, member, max_bytes

    def unpack(self, source: FileSource) -> Unpacked:
        try:
            if isinstance(source, str | os.PathLike):
                path = os.fsdecode(source)
                beside = {name: partial(open, name, "rb") for name in _affix_names(path) if os.path.isfile(name)}
                file = self._open(path, {path: partial(open, path, "rb"), **beside})
            else:
                file = Unpacked(self._name, bare_name(source).suffix.lower(), self._copy(source))
                if isinstance(source, WithAffixes):
                    file = file._replace(affixes=_read_affixes(source.affixes, source.affix_name))
        except (OSError, ValueError) as error:
            name = printable(str(getattr(error, "filename", None) or self._name))
            raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None
        for _ in range(_MOST_WRAPPINGS + 1):
            try:
                inner = None if file.sheet else self._unwrapped(file)
            except _DAMAGE as error:
                raise InputError(f"cannot unpack {self._name}: {printable(str(error))[:200]}") from None
            if inner is None:
                break
            file = inner
        else:
            raise InputError(f"{self._name} is packed more than {_MOST_WRAPPINGS} times over")
        if self._member is not None:
            raise InputError(
                Option("member"), f" chooses a file in an archive or a sheet in a workbook, and {self._name} is neither"
            )
        return file

    def _unwrapped(self, file: Unpacked) -> Unpacked | None:
        content = file.content
        start = content.read(512)
        content.seek(0)
        if start.startswith(_ZIP):
            archive = self._stack.enter_context(zipfile.ZipFile(content))
            if kind := workbook_format(archive, self._name):
                if sum(member.file_size for member in archive.infolist()) > self._max_bytes:
                    raise _too_large(self._name, self._max_bytes)
                return self._sheet(content, kind)
            return self._choose({name: partial(archive.open, name) for name in archive.namelist()})
        if start.startswith(OLD_WORKBOOK_START):
            return self._sheet(content, "xls")
        if start[257:263] in (b"ustar\0", b"ustar ") and b"\0" in start[:257]:
            return self._choose(self._tar_members(content))
        for magic, decompress in _COMPRESSIONS.items():
            if re.match(magic, start):
                return file._replace(content=self._copy(self._stack.enter_context(decompress(content))))
        return None

    def _copy(self, stream: IO[bytes]) -> IO[bytes]:
        return self._stack.enter_context(spooled(_chunks(stream, self._name, self._max_bytes)))

    def _open(self, chosen: str, members: Members) -> Unpacked:
        content, affixes = self._copy(self._stack.enter_context(members[chosen]())), None
        if name := next((name for name in _affix_names(chosen) if name in members), None):
            with members[name]() as stream:
                affixes = _read_affixes(stream, name)
        return Unpacked(self._name, bare_name(chosen).suffix.lower(), content, affixes=affixes)

    def _sheet(self, workbook: IO[bytes], kind: str) -> Unpacked:
        wanted, self._member = self._member, None
        name, content = read_sheet(workbook, self._name, wanted, self._copy)
        return Unpacked(self._name, ".tsv", content, Sheet(kind, name))

    def _tar_members(self, content: IO[bytes]) -> Members:
        archive = self._stack.enter_context(tarfile.TarFile(fileobj=content))
        members = list(islice(archive, _MOST_TAR_MEMBERS + 1))
        if len(members) > _MOST_TAR_MEMBERS:
            raise InputError(f"the archive {self._name} is over the limit of {_MOST_TAR_MEMBERS:,} files")
        return {each.name.removeprefix("./"): partial(archive.extractfile, each) for each in members if each.isfile()}

    def _choose(self, members: Members) -> Unpacked:
        wanted = self._member
        lists = [name for name in members if not _NOT_A_LIST.search(name)]
        if wanted is None:
            # An .oxt or .xpi file has manifests and hyphenation patterns beside its dictionary.
            found = [name for name in lists if any(each in members for each in _affix_names(name))] or lists
        else:
            found = [wanted] if wanted in members else [name for name in members if name.endswith("/" + wanted)]
        if len(found) == 1:
            self._member = None
            return self._open(found[0], members)
        if not found and len(lists) == 1 and lists[0].lower().endswith(WORKBOOK_SUFFIXES):
            return self._open(lists[0], members)  # the only file is a workbook, so --member names one of its sheets
        if not members:
            raise InputError(f"{self._name} is an empty archive")
        fault = "several files" if found else "no list" if wanted is None else f"no {quoted(wanted)}"
        names = sorted(found or members, key=lambda name: not _LIKELY_LIST.search(name))
        raise InputError(
            f"the archive {self._name} holds {fault}; choose {choices(names, wanted)} with ", Option("member")
        )


def _affix_names(name: str) -> list[str]:
    """Where the .aff file would be, if this is a hunspell dictionary."""
    dictionary = re.fullmatch(r"(.*)\.dic(\.(gz|bz2|xz))?", name, re.I)
    return [dictionary[1] + suffix for suffix in (".aff", ".AFF")] if dictionary else []


def _read_affixes(stream: IO[bytes], name: str) -> AffixFile:
    return AffixFile(os.path.basename(name), b"".join(_chunks(stream, printable(name), MAX_AFFIX_BYTES)))


def _chunks(stream: IO[bytes], name: str, max_bytes: int) -> Iterator[bytes]:
    if not hasattr(stream, "read"):
        raise InputError(f"expected a path or a binary file, not {quoted(type(stream).__name__)}")
    size = 0
    while chunk := stream.read(_CHUNK_BYTES):
        if not isinstance(chunk, bytes):
            raise InputError(f'{name} must be opened in binary mode ("rb")')
        if (size := size + len(chunk)) > max_bytes:
            raise _too_large(name, max_bytes)
        yield chunk


def _too_large(name: str, max_bytes: int) -> InputError:
    return InputError(f"{name} is over the limit of {max_bytes // 2**20} MiB, which also applies once unpacked")
