"""The library's messages speak of commands and their options. Here they are put into the routes' terms.

An import's options become parameters. Others, such as --game, stay as releases sent them.
"""

import re
from dataclasses import fields

from wordindex._lists.options import ReadingOptions
from wordindex._tiles.tile_files import bundled_names

_SWITCHES = {
    "replace",
    "force",
    *(option.name for option in fields(ReadingOptions) if option.type in (bool, bool | None)),
}
_PARAMETERS = {"tiles", *_SWITCHES, *(option.name for option in fields(ReadingOptions))}
_PHRASES = {
    **{f"--{off}": f"`{each.name}=false`" for each in fields(ReadingOptions) if (off := each.metadata["off"])},
    "another --name": "another name",
    "--replace --force": "`replace=true` with `force=true`",
    "(--phrases takes it)": "(`phrases` takes it)",
    "`wordindex set history` lists them": "/api/deals lists them",
    " (see `wordindex tiles`)": "",
    "write a tile file (see docs/tiles.md) and pass that as --tiles": "an upload can use no other",
    "one of the same name, in the same folder or archive": "send both as multipart/form-data, or in one archive",
    "of the same name was found beside it": "came with it",
}
# What may follow an option as its value. Any other word goes on with the sentence, as in "--tiles chooses another".
_VALUE = "|".join([r"(?<=--format )(?!or\b)\w+", r"\d+", r"'\*'", "key", "[.,]", *bundled_names()])
_OPTION = rf"(?<![\w-])--(?P<name>[a-z-]+)(?: (?P<value>{_VALUE})(?![\w-]))?"
_QUOTATION = r'"[^"]*"'  # the user's own text: it is matched first, so that nothing within it is reworded
_REWORDED = re.compile("|".join([_QUOTATION, *map(re.escape, _PHRASES), _OPTION]))


def in_route_terms(message: str) -> str:
    """So "try --format words or --phrases" becomes "try `format=words` or `phrases=true`"."""
    return _REWORDED.sub(_reworded, message)


def _reworded(found: re.Match[str]) -> str:
    name = (found["name"] or "").replace("-", "_")
    if name not in _PARAMETERS:
        return _PHRASES.get(found[0], found[0])
    value = (found["value"] or "").strip("'") or ("true" if name in _SWITCHES else "")
    return f"`{name}={value}`" if value else f"`{name}`"
