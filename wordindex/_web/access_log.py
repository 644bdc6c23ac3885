"""Keeping tokens and control characters out of Granian's access log."""

import logging
from typing import Any, cast
from urllib.parse import quote, unquote

from wordindex._web.settings import Settings

LOGGER = "granian.access"
# It has no query string and no header, which is where a token is most likely to be.
FORMAT = '[%(time)s] %(addr)s "%(method)s %(path)s" %(status)d %(dt_ms).1f ms'


def hide_tokens(settings: Settings) -> None:
    tokens = [token for token in (settings.token, settings.admin_token) if token]
    # Granian gives the path decoded. The longest goes first, since one token may contain the other.
    secrets = sorted({*tokens, *map(unquote, tokens)}, key=len, reverse=True)

    def clean(record: logging.LogRecord) -> bool:
        fields = cast(dict[str, Any], record.args)
        for name in ("method", "path"):
            for secret in secrets:
                fields[name] = fields[name].replace(secret, "***")
            fields[name] = quote(fields[name], safe="/*")  # or a client could end the line with %0A, and forge another
        return True

    logging.getLogger(LOGGER).addFilter(clean)
