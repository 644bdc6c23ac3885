"""A small TOML file of a user's: a tile set or a game."""

import io
import tomllib
from typing import IO, Any

from wordindex._errors import InputError
from wordindex._files.archives import Unpacked
from wordindex._files.text_file import TextFile
from wordindex._text import printable

MAX_TOML_BYTES = 64 * 1024


def read_toml(file: IO[bytes], name: str) -> dict[str, Any]:
    content = file.read(MAX_TOML_BYTES + 1)
    if len(content) > MAX_TOML_BYTES:
        raise InputError(f"{name}: the file is over the limit of {MAX_TOML_BYTES // 1024} KiB")
    # No code page is guessed: TOML is Unicode, and nothing would show that a tile was misread.
    text = "".join(TextFile(Unpacked(name, ".toml", io.BytesIO(content))).pieces())
    try:
        return tomllib.loads(text)
    except ValueError as fault:
        raise InputError(f"{name}: {printable(str(fault))}") from None
    except RecursionError:
        raise InputError(f"{name}: the file is nested too deeply") from None
