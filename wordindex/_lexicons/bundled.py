"""The word list that comes with wordindex."""

import io
import lzma
from pathlib import Path

from wordindex._files.archives import FileSource

_DATA = Path(__file__).parent / "data"


def bundled_list() -> FileSource:
    """A line has a word and its weight, which is 0 for a slur or an obscenity.

    The zeros are not in scowl.txt.xz itself, because migrations need the weights that earlier releases gave.
    """
    offensive = set((_DATA / "offensive.txt").read_bytes().split())
    weighted = io.BytesIO()
    for line in io.BytesIO(lzma.decompress((_DATA / "scowl.txt.xz").read_bytes())):
        word = line.partition(b" ")[0]
        weighted.write(word + b" 0\n" if word in offensive else line)
    weighted.seek(0)
    return weighted
