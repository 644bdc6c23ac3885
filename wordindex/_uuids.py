"""UUIDs, which name a deal, an attempt or a review in every database that holds it."""

from uuid import UUID, uuid4

from wordindex._errors import InputError
from wordindex._text import quoted


def given_or_new(uuid: object) -> str:
    return str(uuid4()) if uuid is None else parse_uuid(uuid)


def parse_uuid(value: object) -> str:
    try:
        return str(UUID(str(value)))
    except ValueError:
        raise InputError(f"{quoted(value)} is not a UUID") from None
