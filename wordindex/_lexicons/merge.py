"""Making one lexicon of several. It works like an import whose list is the sources, one after another."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row

from wordindex._errors import InputError, Message, Option, StorageError
from wordindex._lexicons import catalog
from wordindex._lexicons.loading import MAX_WORDS, HiddenLexicon, check_name, turn_to_load
from wordindex._lexicons.results import LexiconInfo
from wordindex._lexicons.snapshot import lexicon_tiles
from wordindex._progress import Progress
from wordindex._storage.database import Database
from wordindex._storage.pool import reclaiming
from wordindex._text import printable, quoted
from wordindex._tiles.tile_set import TileSet

_STAGING_SHARE = 0.25  # of a merge's time
_NO_FILE = {"is_bundled": False, "fingerprint": "", "source_format": "merged", "source_encoding": ""}


@reclaiming
def merge(database: Database, name: str, source_names: Sequence[str], replace: bool, progress: Progress) -> LexiconInfo:
    database.require_writable()
    check_name(name)
    if not source_names:
        raise InputError("name at least one lexicon to merge")
    with turn_to_load(database, name):
        sources = [database.read(catalog.existing_row, each) for each in dict.fromkeys(source_names)]
        tiles, check = _shared_tiles(database, sources), partial(_check, name=name, sources=sources, replace=replace)
        database.read(check)
        database.read(_require_whole, database, sources)
        hidden = HiddenLexicon(
            database,
            tiles,
            partial(progress, f"Merging into {name}"),
            name=name,
            tile_set=sources[0].tile_set,
            is_edited=any(source.is_edited and source.name == name for source in sources),
            **_NO_FILE,
        )
        with hidden.staging() as staging:
            staging.add_union([source.id for source in sources])
            if staging.count > MAX_WORDS:
                raise InputError(f"together they are over the limit of {MAX_WORDS:,} words")
            hidden.store(staging, _STAGING_SHARE)
        hidden.publish(check, word_count=staging.count, next_position=staging.count)
        return catalog.describe(database, database.read(catalog.existing_row, name))


def _shared_tiles(database: Database, sources: list[Row[Any]]) -> TileSet:
    """The first source's tile set. The others must play like it."""
    first, *others = (lexicon_tiles(database, source.name, source.tile_set) for source in sources)
    for source, other in zip(sources[1:], others, strict=True):
        if not other.plays_like(first):
            raise InputError(
                f"{quoted(sources[0].name)} and {quoted(source.name)} have different tile sets "
                f"({printable(first.name)} and {printable(other.name)}); "
                "export one, and import it with the other's ",
                Option("tiles"),
            )
    return first


def _require_whole(connection: Connection, database: Database, sources: list[Row[Any]]) -> None:
    for source in sources:
        if catalog.is_unchanged(connection, source) and not catalog.has_all_words(connection, source):
            raise catalog.lost_words(database, source.name, source.word_count)


def _check(connection: Connection, name: str, sources: list[Row[Any]], replace: bool) -> None:
    """Refuses a merge that would lose a lexicon, or a change to one."""
    if old := catalog.ready_row(connection, name):
        if not replace:
            advice = Message("say ", Option("replace", True), ", or give another name")
            raise InputError(f"there is a lexicon {quoted(name)} already; ", advice)
        if old.is_edited and all(source.name != name for source in sources):
            raise InputError(
                f"{quoted(name)} was edited by hand; name it as a source to keep its words, or delete it first"
            )
    for source in sources:
        if not catalog.is_unchanged(connection, source):
            raise StorageError(f"{quoted(source.name)} was changed during the merge, so nothing was made; run it again")
