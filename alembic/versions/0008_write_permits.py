"""Keep programs of an earlier release from changing lexicons, and mend what the first release's have left stale."""

import json

import sqlalchemy as sa
from alembic import op

# All are stored formats, and so never change.
from wordindex._storage.blocks import POSITIONS_PER_BLOCK, make_blocks
from wordindex._storage.word_rows import rows_of_faces
from wordindex._tiles.tile_set import TileSet

revision = "0008"
down_revision = "0007"

EVENTS = {"insert": "INSERT", "update": "UPDATE OF revision, state", "delete": "DELETE"}
NO_PERMIT = "NOT EXISTS (SELECT 1 FROM write_permits JOIN alembic_version ON schema_revision = version_num)"
REFUSAL = "nothing changed: a newer wordindex has upgraded this database, and only that release may change its lexicons"

# Release 757660d knows no blocks. Its imports have none, and its edits did not reach them.
SUSPECTS = sa.text("""
    SELECT id, tile_set, next_position FROM lexicons
    WHERE state = 'ready' AND (is_edited OR NOT EXISTS (SELECT 1 FROM blocks WHERE lexicon_id = lexicons.id))""")
WORDS = sa.text("SELECT position, word FROM words WHERE lexicon_id = :id AND position >= :start AND position < :end")
POSITIONS_PER_QUERY = 2 * POSITIONS_PER_BLOCK


def upgrade() -> None:
    connection = op.get_bind()
    for lexicon_id, tile_set, next_position in connection.execute(SUSPECTS).all():
        try:
            mend(connection, lexicon_id, TileSet(json.loads(tile_set)), next_position)
        except (ValueError, LookupError, TypeError):
            continue  # a damaged lexicon must not keep the others shut
    op.create_table("write_permits", sa.Column("schema_revision", sa.Text, primary_key=True))
    if connection.dialect.name == "sqlite":
        check = f"WHEN {NO_PERMIT} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
    else:
        op.execute(f"""
            CREATE FUNCTION require_write_permit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF {NO_PERMIT} THEN RAISE '{REFUSAL}'; END IF;
                RETURN NULL;
            END $$""")
        check = "FOR EACH STATEMENT EXECUTE FUNCTION require_write_permit()"
    for name, event in EVENTS.items():
        op.execute(f"CREATE TRIGGER lexicons_{name}_needs_permit BEFORE {event} ON lexicons {check}")


def mend(connection: sa.Connection, lexicon_id: int, tiles: TileSet, next_position: int) -> None:
    def store(table: str, columns: str, rows: list[tuple[object, ...]]) -> None:
        names = ["lexicon_id", *columns.split()]
        if rows:
            target = sa.table(table, *map(sa.column, names))
            connection.execute(sa.insert(target), [dict(zip(names, row, strict=True)) for row in rows])

    for table in ("blocks", "tile_faces"):
        connection.execute(sa.text(f"DELETE FROM {table} WHERE lexicon_id = :id"), {"id": lexicon_id})
    store("tile_faces", "code face shown", [*rows_of_faces(lexicon_id, tiles)])
    for start in range(0, next_position, POSITIONS_PER_QUERY):
        words = connection.execute(WORDS, {"id": lexicon_id, "start": start, "end": start + POSITIONS_PER_QUERY})
        made = make_blocks(tiles, ((position, word, *tiles.tally(word)[:3]) for position, word in words))
        store("blocks", "length number slots positions codes", [(lexicon_id, *block) for block in made])
