"""Writing and checking the table of learned values. `values` reads it, without SQLAlchemy."""

from sqlalchemy import Connection, delete, insert, select

from wordindex._leaves.model import LeaveValues, read_stored, write_model
from wordindex._lexicons.snapshot import write_tiles
from wordindex._storage.schema import leave_values
from wordindex._text import printable


def store_values(connection: Connection, lexicon: str, game: str, values: LeaveValues) -> None:
    key, tile_set = {"lexicon": lexicon, "game": game}, write_tiles(values.kinds.tiles)
    connection.execute(delete(leave_values).filter_by(**key))
    connection.execute(insert(leave_values).values(**key, tile_set=tile_set, model=write_model(values)))


def leave_faults(connection: Connection) -> list[str]:
    return [
        printable(f"the leave values of {row.lexicon} for {row.game} cannot be read (`leaves learn` replaces them)")
        for row in connection.execute(select(leave_values))
        if read_stored(row.tile_set, row.model) is None
    ]
