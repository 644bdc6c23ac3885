"""Adding and removing single words, with every index changed in one transaction."""

from collections.abc import Iterable
from contextlib import closing

from sqlalchemy import Connection

from wordindex._errors import InputError
from wordindex._files.archives import FileSource
from wordindex._lexicons.change import Change
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lists.list_reader import spelled_batches
from wordindex._lists.options import ReadingOptions
from wordindex._storage.word_rows import Details
from wordindex._text import printable, quoted
from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet

MAX_EDITED_WORDS = 200_000  # one transaction, for which other writers must wait

Words = dict[str, Details]
"""Words in tile codes, in order, each with its details."""


def spell_words(lexicon: Snapshot, written: Iterable[str], source: FileSource | None, options: ReadingOptions) -> Words:
    """Unlike an import, an edit skips nothing: a word that cannot be spelled is an error."""
    spelled: Words = {}
    for word in written if isinstance(written, Iterable) and not isinstance(written, str) else [written]:
        codes = lexicon.notation.speller.spell(word.strip()) if isinstance(word, str) else None
        if codes is None or word.strip().isdigit():
            tiles = printable(lexicon.tiles.name)
            raise InputError(f"{quoted(word)} is not a word of 1 to {MAX_WORD_TILES} {tiles} tiles; nothing changed")
        spelled[codes] = Details()
    return _within_limit(spelled if source is None else spelled | _read_words(lexicon, source, options))


def _read_words(lexicon: Snapshot, source: FileSource, options: ReadingOptions) -> Words:
    spelled: Words = {}
    with closing(spelled_batches(source, lexicon.tiles, options, strict=True)) as batches:
        for batch in batches:
            for _, codes, definition, weight, entry in batch:
                first = spelled.get(codes, Details(entry=entry))
                spelled[codes] = Details(
                    first.definition or definition, weight if first.weight is None else first.weight, first.entry
                )
            _within_limit(spelled)
    return spelled


def _within_limit(spelled: Words) -> Words:
    if len(spelled) > MAX_EDITED_WORDS:
        raise InputError(f"one edit takes at most {MAX_EDITED_WORDS:,} words; import the list with --replace instead")
    return spelled


def edit(handle: Handle, tiles: TileSet, given: Words, is_adding: bool) -> int:
    """Returns how many words changed. The rows are worked out before the lock is taken, so that others get in."""

    def plan(lexicon: Snapshot, connection: Connection) -> Change:
        if lexicon.tiles.code_of != tiles.code_of:
            raise InputError(f"{quoted(lexicon.name)} has just been given other tiles; nothing changed")
        return Change(connection, lexicon, given, is_adding)

    def apply(lexicon: Snapshot, connection: Connection) -> int:
        return (planned if planned.lexicon == lexicon else plan(lexicon, connection)).apply(connection)

    handle.database.require_writable()
    planned = handle.read(plan)
    return handle.write(apply)
