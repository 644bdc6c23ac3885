"""A client may give a write a UUID. If the write is then sent again, it is recognised and not done twice."""

import hashlib
import json
from uuid import UUID

from sqlalchemy import Connection, insert, select

from wordindex._errors import InputError
from wordindex._storage.schema import quiz_receipts
from wordindex._uuids import parse_uuid


def reused(uuid: str) -> InputError:
    return InputError(f"the UUID {uuid} belongs to another write; give each its own")


class Receipt:
    """Remembers an addition or removal, and how many questions it changed. Without a UUID it does nothing."""

    def __init__(self, uuid: UUID | str | None, *request: object) -> None:
        self._uuid = None if uuid is None else parse_uuid(uuid)
        text = "" if uuid is None else json.dumps(request, sort_keys=True, default=str)
        self._digest = hashlib.sha256(text.encode()).hexdigest()

    def earlier_count(self, connection: Connection) -> int | None:
        if not (self._uuid and (row := connection.execute(select(quiz_receipts).filter_by(uuid=self._uuid)).first())):
            return None
        if row.digest != self._digest:
            raise reused(self._uuid)
        return int(row.changed)

    def store(self, connection: Connection, count: int) -> None:
        if self._uuid:
            connection.execute(insert(quiz_receipts).values(uuid=self._uuid, digest=self._digest, changed=count))
