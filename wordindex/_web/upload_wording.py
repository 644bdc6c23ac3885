"""An import's messages, which speak of the command's options, in the terms of the upload route."""

import re
from dataclasses import fields

from wordindex._lists.options import ReadingOptions
from wordindex._tiles.tile_files import bundled_names

_SWITCHES = {"replace", "force", *(option.name for option in fields(ReadingOptions) if option.default is False)}
_PARAMETERS = {"tiles", *_SWITCHES, *(option.name for option in fields(ReadingOptions))}
_PHRASES = {
    "another --name": "another name",
    "--replace --force": "--replace with --force",
    " (see `wordindex tiles`)": "",
    "write a tile file (see docs/tiles.md) and pass that as --tiles": "an upload can use no other",
    "one of the same name, in the same folder or archive": "send both as multipart/form-data, or in one archive",
    "of the same name was found beside it": "came with it",
}
# What may follow an option as its value. Any other word goes on with the sentence, as in "--tiles chooses another".
_VALUE = "|".join([r"(?<=--format )(?!or\b)\w+", r"\d+", r"'\*'", "key", "[.,]", *bundled_names()])
_QUOTATION_OR_OPTION = re.compile(rf'"[^"]*"|(?<![\w-])--(?P<name>[a-z-]+)(?: (?P<value>{_VALUE})(?![\w-]))?')


def in_route_terms(message: str) -> str:
    """So "try --format words or --phrases" becomes "try `format=words` or `phrases=true`". Quoted text stays."""
    for phrase, ours in _PHRASES.items():
        message = message.replace(phrase, ours)
    return _QUOTATION_OR_OPTION.sub(_as_parameter, message)


def _as_parameter(found: re.Match[str]) -> str:
    name = (found["name"] or "").replace("-", "_")
    if name not in _PARAMETERS:
        return found[0]
    value = (found["value"] or "").strip("'") or ("true" if name in _SWITCHES else "")
    return f"`{name}={value}`" if value else f"`{name}`"
