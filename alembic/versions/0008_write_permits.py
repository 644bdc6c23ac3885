"""Keep programs of an earlier release from changing lexicons, and mend what the first release's have left stale."""

import json

import sqlalchemy as sa
from alembic import context, op

from wordindex._tiles.tile_set import TileSet  # its definition and its codes are stored, and so never change

revision = "0008"
down_revision = "0007"

EVENTS = {"insert": "INSERT", "update": "UPDATE OF revision, state", "delete": "DELETE"}
NO_PERMIT = "NOT EXISTS (SELECT 1 FROM write_permits JOIN alembic_version ON schema_revision = version_num)"
REFUSAL = "nothing changed: a newer wordindex has upgraded this database, and only that release may change its lexicons"

# The first release knows no blocks. Its imports have none, and its edits did not reach them.
SUSPECTS = sa.text("""
    SELECT id, tile_set, next_position FROM lexicons
    WHERE state = 'ready' AND (is_edited OR NOT EXISTS (SELECT 1 FROM blocks WHERE lexicon_id = lexicons.id))""")
WORDS = sa.text("SELECT position, word FROM words WHERE lexicon_id = :id AND position >= :start AND position < :end")
POSITIONS_PER_QUERY = 2**19  # the positions of two whole blocks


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
    make_blocks = context.script.get_revision("0004").module.make_blocks

    def store(table: str, rows: list[dict[str, str]]) -> None:
        if rows:
            target = sa.table(table, *map(sa.column, ["lexicon_id", *rows[0]]))
            connection.execute(sa.insert(target), [{"lexicon_id": lexicon_id, **row} for row in rows])

    for table in ("blocks", "tile_faces"):
        connection.execute(sa.text(f"DELETE FROM {table} WHERE lexicon_id = :id"), {"id": lexicon_id})
    store("tile_faces", rows_of_faces(tiles))
    for start in range(0, next_position, POSITIONS_PER_QUERY):
        words = connection.execute(WORDS, {"id": lexicon_id, "start": start, "end": start + POSITIONS_PER_QUERY})
        store("blocks", make_blocks(tiles, ((position, word, *masks(tiles, word)) for position, word in words)))


def rows_of_faces(tiles: TileSet) -> list[dict[str, str]]:
    return [
        {"code": code, "face": face, "shown": face if len(face) == 1 else f"[{face}]"}
        for code, face in tiles.face_of.items()
        if code != face
    ]


def masks(tiles: TileSet, word: str) -> tuple[int, int, int]:
    """The bits of the tiles that the word has at least once, twice and three times."""
    once = twice = thrice = 0
    for bit in map(tiles.bits.__getitem__, word):
        once, twice, thrice = once | bit, twice | once & bit, thrice | twice & bit
    return once, twice, thrice
