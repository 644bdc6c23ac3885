"""UUIDs, which name a deal, an attempt or a review in every database that holds it."""

import os
import re
import time
from uuid import UUID

from wordindex._errors import InputError
from wordindex._text import quoted

_USUAL_FORM = re.compile("[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")
_VARIANT = dict(zip("0123456789abcdef", "89ab" * 4, strict=True))  # a digit with its first two bits set to 10


def new_uuids(count: int) -> list[str]:
    """UUIDs of version 7 (RFC 9562): the time, and 74 random bits. So new ones lie together in a large index."""
    now = f"{time.time_ns() // 10**6:012x}"
    start = f"{now[:8]}-{now[8:]}-7"
    randoms = os.urandom(10 * count).hex(" ", 10).split()
    return [f"{start}{digits[:3]}-{_VARIANT[digits[3]]}{digits[4:7]}-{digits[8:]}" for digits in randoms]


def given_or_new(uuid: object) -> str:
    return new_uuids(1)[0] if uuid is None else parse_uuid(uuid)


def parse_uuid(value: object) -> str:
    if type(value) is str and _USUAL_FORM.fullmatch(value):
        return value
    try:
        return str(UUID(str(value)))
    except ValueError:
        raise InputError(f"{quoted(value)} is not a UUID") from None
