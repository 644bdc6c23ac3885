"""The word list that comes with wordindex."""

import heapq
import io
import lzma
from pathlib import Path

_DATA = Path(__file__).parent / "data"


def bundled_list() -> io.BytesIO:
    """A line has a word and its weight, which is 0 for a slur or an obscenity.

    The zeros and the words of confirmed.txt are not in scowl.txt.xz itself, because migrations need that file as
    earlier releases had it.
    """
    offensive = set((_DATA / "offensive.txt").read_bytes().split())
    weighted = io.BytesIO()
    scowl = io.BytesIO(lzma.decompress((_DATA / "scowl.txt.xz").read_bytes()))
    for line in heapq.merge(scowl, io.BytesIO((_DATA / "confirmed.txt").read_bytes())):
        word = line.partition(b" ")[0]
        weighted.write(word + b" 0\n" if word in offensive else line)
    weighted.seek(0)
    return weighted


def bundled_words() -> list[str]:
    return bundled_list().read().decode().split()[::2]  # each has its weight after it
