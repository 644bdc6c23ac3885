"""The names that an option could take, for a message."""

from collections.abc import Sequence

from wordindex._text import listed, quoted

_MOST_SHOWN = 12


def choices(names: Sequence[str], wanted: str | None = None) -> str:
    """The names as '"a", "b" or "c"'. A long list is cut short, so those most like `wanted` come first."""
    if wanted is not None:
        from difflib import get_close_matches

        by_lower_case = {name.lower(): name for name in names}
        close = [by_lower_case[name] for name in get_close_matches(wanted.lower()[:200], by_lower_case, cutoff=0.4)]
        names = list(dict.fromkeys([*close, *names]))
    more = [f"one of {len(names) - _MOST_SHOWN:,} more"] if len(names) > _MOST_SHOWN else []
    return listed([*map(quoted, names[:_MOST_SHOWN]), *more], "or")
