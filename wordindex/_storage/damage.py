"""The error that blames a database's contents, and not its disk, its locks or its server."""

from wordindex._errors import StorageError


class DamageError(StorageError):
    """`fault` is the message without its advice, which would mislead if the damaged file is a backup."""

    def __init__(self, fault: str, advice: str = "") -> None:
        super().__init__(f"{fault}; {advice}" if advice else fault)
        self.fault = fault
