"""What every reader of a word list is given."""

from collections.abc import Callable
from typing import NamedTuple

from wordindex._files.text_file import TextFile
from wordindex._lists.options import ReadingOptions
from wordindex._tiles.speller import Speller

RejectSink = Callable[[int, str, str], None]
"""Takes the line, the reason and the text of an entry that is left out."""


class ListSource(NamedTuple):
    file: TextFile
    options: ReadingOptions
    speller: Speller
    reject: RejectSink
