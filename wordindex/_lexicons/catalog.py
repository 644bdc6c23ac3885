"""The lexicons of a database, and the life of each: loading, ready, retired, gone."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, insert, select, update

from wordindex._errors import Advice, Message, NotFoundError, StorageError
from wordindex._lexicons.results import LexiconInfo
from wordindex._lexicons.snapshot import Snapshot, lexicon_tiles
from wordindex._storage.bulk import bulk_writer, insert_rows
from wordindex._storage.database import DamageError, Database
from wordindex._storage.pool import reclaiming
from wordindex._storage.schema import LEXICON_TABLES, leave_values, lexicons, tile_faces, words
from wordindex._storage.word_rows import rows_of_faces
from wordindex._text import quoted
from wordindex._tiles.tile_set import TileSet

_IS_READY = lexicons.c.state == "ready"
_REVISION = select(lexicons.c.next_position).filter_by(id=bindparam("id"), revision=bindparam("revision"))


def new_revision() -> int:
    """A random number. A count would repeat after a restore, and running programs would then miss an edit."""
    return secrets.randbits(31)


def import_lock(name: str) -> str:
    """A running import holds this lock. If it is free, a lexicon that is still loading was left by a dead one."""
    return f"import {name}"


def ready_row(connection: Connection, name: str) -> Row[Any] | None:
    return connection.execute(select(lexicons).where(_IS_READY, lexicons.c.name == name)).first()


def is_unchanged(connection: Connection, row: Row[Any]) -> bool:
    """Whether a lexicon is still as it was when its row was read."""
    now = ready_row(connection, row.name)
    return now is not None and (now.id, now.revision) == (row.id, row.revision)


def has_revision(connection: Connection, lexicon: Snapshot) -> bool:
    """Whether a transaction sees the lexicon as the snapshot has it."""
    return connection.execute(_REVISION, {"id": lexicon.id, "revision": lexicon.revision}).first() is not None


def has_all_words(connection: Connection, row: Row[Any]) -> bool:
    return bool(connection.scalar(select(func.count()).where(words.c.lexicon_id == row.id)) == row.word_count)


def lost_words(database: Database, name: str, word_count: int) -> DamageError:
    return DamageError(
        f"{database.name} is damaged: the lexicon {quoted(name)} does not have its {word_count:,} words",
        Message(Advice("`wordindex db check`", python="`Index.check`"), " says how to mend it"),
    )


def next_position(connection: Connection, lexicon: Snapshot) -> int:
    return int(connection.execute(_REVISION, {"id": lexicon.id, "revision": lexicon.revision}).scalar_one())


def describe_all(database: Database) -> list[LexiconInfo]:
    return [describe(database, row) for row in database.read(_ready_rows)]


class Stamp(NamedTuple):
    name: str
    revision: str  # differs whenever the words may, even in another file
    is_current: bool


def stamps(database: Database) -> list[Stamp]:
    return [Stamp(row.name, f"{row.id} {row.revision}", row.is_current) for row in database.read(_ready_rows)]


def _ready_rows(connection: Connection) -> Sequence[Row[Any]]:
    return connection.execute(select(lexicons).where(_IS_READY).order_by(lexicons.c.name)).all()


def describe(database: Database, row: Row[Any]) -> LexiconInfo:
    return LexiconInfo(
        name=row.name,
        tiles=lexicon_tiles(database, row.name, row.tile_set).name,
        words=row.word_count,
        current=row.is_current,
        edited=row.is_edited,
        format=row.source_format,
        encoding=row.source_encoding,
        imported_at=row.imported_at.replace(tzinfo=UTC),
    )


def use(database: Database, name: str) -> None:
    database.write(lambda connection: _make_current(connection, existing_row(connection, name).id))


def remove(database: Database, name: str) -> None:
    def work(connection: Connection) -> None:
        row = existing_row(connection, name)
        _retire(connection, lexicons.c.id == row.id)
        connection.execute(delete(leave_values).filter_by(lexicon=name))
        others = connection.scalars(select(lexicons.c.id).where(_IS_READY)).all()
        # If several lexicons remain, none becomes current. Picking one would silently change what scripts get.
        if len(others) == 1:
            _make_current(connection, others[0])

    database.write(work)
    sweep(database)


def begin_loading(database: Database, **values: Any) -> int:
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    hidden = {
        "state": "loading",
        "revision": new_revision(),
        "is_current": False,
        "is_edited": False,
        "imported_at": now,
    }
    counts = dict.fromkeys(["word_count", "next_position", "source_duplicates", "source_skipped"], 0)

    def work(connection: Connection) -> int:
        connection.execute(insert(lexicons).values(hidden | counts | values))
        return int(connection.execute(select(func.max(lexicons.c.id))).scalar_one())

    return database.write(work)


def loading_row(connection: Connection, lexicon_id: int) -> Row[Any]:
    row = connection.execute(select(lexicons).filter_by(id=lexicon_id, state="loading")).first()
    if row is None:
        raise StorageError("another process cleared this import before it was finished; run it again")
    return row


def publish(connection: Connection, lexicon_id: int, tiles: TileSet, use_it: bool, **columns: Any) -> bool:
    """Make a loaded lexicon visible in place of any of its name. Returns whether it is now current."""
    row = loading_row(connection, lexicon_id)
    others = _ready_rows(connection)
    replaced = next((other for other in others if other.name == row.name), None)
    is_first = not others if row.is_bundled else all(other.is_bundled for other in others)
    is_current = use_it or is_first or (replaced is not None and replaced.is_current)
    if replaced is not None:
        _retire(connection, lexicons.c.id == replaced.id)
    connection.execute(update(lexicons).filter_by(id=lexicon_id).values(state="ready", **columns))
    insert_rows(connection, tile_faces, rows_of_faces(lexicon_id, tiles))
    if is_current:
        _make_current(connection, lexicon_id)
    return is_current


@reclaiming
def sweep(database: Database) -> None:
    """Delete the rows of retired lexicons, and of imports that died."""
    hidden = select(lexicons.c.id, lexicons.c.name, lexicons.c.state).where(~_IS_READY)
    for lexicon_id, name, state in database.read(lambda connection: connection.execute(hidden).all()):
        if state == "loading":
            with database.named_lock(import_lock(name), wait=False) as is_dead:
                if is_dead:
                    abandon(database, name)
        _clear(database, lexicon_id)


def abandon(database: Database, name: str) -> None:
    """Retire unfinished imports of a name. Call it while holding their lock."""
    database.write(_retire, (lexicons.c.name == name) & (lexicons.c.state == "loading"))


class _NotRetiredError(Exception):
    """Another process has cleared the lexicon, or a restore has brought it back."""


def _clear(database: Database, lexicon_id: int) -> None:
    is_retired = (lexicons.c.id == lexicon_id) & (lexicons.c.state == "retired")

    def confirm(connection: Connection) -> None:
        if not connection.execute(select(lexicons.c.id).where(is_retired)).first():
            raise _NotRetiredError

    with suppress(_NotRetiredError):
        with bulk_writer(database, confirm) as writer:
            confirm(writer.connection)
            for table in LEXICON_TABLES:
                writer.clear(table, lexicon_id)
        database.write(lambda connection: connection.execute(delete(lexicons).where(is_retired)))


def existing_row(connection: Connection, name: str) -> Row[Any]:
    row = ready_row(connection, name) if name.isprintable() else None
    if row is None:
        advice = Advice("; `wordindex lexicon list` shows those there are")
        raise NotFoundError(f"there is no lexicon {quoted(name)}", advice)
    return row


def _make_current(connection: Connection, lexicon_id: int) -> None:
    connection.execute(update(lexicons).values(is_current=lexicons.c.id == lexicon_id))


def _retire(connection: Connection, which: ColumnElement[bool]) -> None:
    retired = {"state": "retired", "is_current": False, "revision": new_revision()}
    connection.execute(update(lexicons).where(which).values(retired))
