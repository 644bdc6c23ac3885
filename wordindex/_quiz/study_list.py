"""The words of a list that is to be learned."""

from functools import partial

from wordindex._files.archives import FileSource
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.lookup_list import LookupList
from wordindex._lexicons.results import EditSummary
from wordindex._lexicons.summary import NOT_IN_LEXICON, summarise_edit
from wordindex._lists.list_reader import open_list
from wordindex._lists.options import ReadingOptions
from wordindex._lists.sieve import REPEATED
from wordindex._quiz.questions import known_words


def read_study_list(
    handle: Handle, source: FileSource, options: ReadingOptions, kind: str
) -> tuple[list[str], EditSummary]:
    """A list may be made for another lexicon, so a word that this one lacks is skipped and counted."""
    lexicon = handle.latest()
    kept: dict[str, None] = {}  # in the list's order
    with open_list(source, lexicon.tiles, options) as file:
        listed = LookupList(file, lexicon, options)
        for batch in listed.batches():
            known = handle.read(partial(known_words, [each[1] for each in batch], kind))
            for line, word, *_ in batch:
                if word in known and word not in kept:
                    kept[word] = None
                else:
                    listed.reader.reject(
                        line, REPEATED if word in kept else NOT_IN_LEXICON, lexicon.tiles.written(word)
                    )
        return list(map(lexicon.tiles.written, kept)), summarise_edit(listed.reader.account(), len(kept))
