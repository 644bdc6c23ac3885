"""What a user may say about how a list is to be read."""

from dataclasses import dataclass

from wordindex._errors import InputError
from wordindex._text import quoted


@dataclass(frozen=True)
class ReadingOptions:
    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    member: str | None = None
    min_length: int = 1
    skip_capitalized: bool = False
    weight_column: str | None = None
    header: bool | None = None
    phrases: bool = False
    expand: bool = False
    skip_abbreviations: bool = False
    line_regex: str | None = None
    skip_rows: int | None = None
    definition_column: str | None = None
    decimal_mark: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.encoding, str | None):
            raise InputError(f"encoding must be text, not {quoted(self.encoding)}")
        if self.decimal_mark not in (None, ".", ","):
            raise InputError(f"decimal_mark must be '.' or ',', not {quoted(self.decimal_mark)}")
        for name in ("column", "weight_column", "definition_column", "member"):  # programs pass a number as a number
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, str(value))
