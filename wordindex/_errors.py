"""Every failure that the library reports."""


class Error(Exception):
    """The root of all wordindex failures. Its text is fit to show to a user."""


class InputError(Error):
    """A rack, file, card, name or option is wrong. Nothing stored has changed."""


class NotFoundError(InputError):
    """The database, lexicon or deal that was named does not exist."""


class StorageError(Error):
    """The database is locked, full, damaged, read-only, somebody else's or too new."""


class TimeLimitError(StorageError):
    """A query ran past `Index.time_limit`."""
