"""Only the release that knows a database's schema may change its lexicons.

A program of an earlier release may still be running after an upgrade. It would change a lexicon's words and leave a
newer index stale. So triggers refuse to add, revise or delete a row of `lexicons` unless `write_permits` holds the
schema's revision. That row lasts for one statement, and no other transaction ever sees it.
"""

from typing import Any

from sqlalchemy import Connection, CursorResult, Delete, Insert, Update, delete, insert

from wordindex._storage.revisions import REVISIONS
from wordindex._storage.schema import write_permits


def execute_with_permit(connection: Connection, statement: Insert | Update | Delete) -> CursorResult[Any]:
    """Call it within a write transaction."""
    connection.execute(insert(write_permits).values(schema_revision=REVISIONS[-1]))
    result = connection.execute(statement)
    connection.execute(delete(write_permits))
    return result
