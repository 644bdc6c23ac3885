"""The word list that comes with wordindex."""

from pathlib import Path

from wordindex._files.archives import FileSource

_DATA = Path(__file__).parent / "data"


def bundled_list() -> FileSource:
    """A line has a word and its weight."""
    return _DATA / "scowl.txt.xz"
