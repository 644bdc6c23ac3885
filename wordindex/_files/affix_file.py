"""The .aff file of a hunspell dictionary: its encoding, its flags, and its prefixes and suffixes."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from wordindex._errors import InputError
from wordindex._text import counted, printable, quoted

MAX_RULE_CHARACTERS = 1000
_FIELD = re.compile(r"[^ \t]+")
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")
_UNREADABLE = re.compile("[\udc80-\udcff]")
_KEYWORD = re.compile("[A-Z_]{2,}")
_NUMBER = re.compile("[0-9]{1,9}")
_VALUED = ("SET", "FLAG", "AF", "IGNORE", "FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND", "CIRCUMFIX")

Flags = frozenset[str]


class AffixFile:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.content = content.removeprefix(codecs.BOM_UTF8)
        declared = self.setting("SET")
        self.encoding = _codec(declared) if declared else None

    def setting(self, key: str) -> str | None:
        """The value of a line such as `LANG sv_SE`. It is ASCII, so it can be read before the encoding is known."""
        line = re.search(rb"(?:^|[\r\n])[ \t]*%b[ \t]+(\S+)" % key.encode(), self.content)
        return line[1].decode("ascii", "replace") if line else None


class Letters(NamedTuple):
    """What a condition allows in one place: these letters or, if `is_negated`, all others."""

    letters: str
    is_negated: bool

    def allows(self, letter: str) -> bool:
        return (letter in self.letters) != self.is_negated


class Affix(NamedTuple):
    """`SFX S y ies/M [^aeiou]y` takes y off a word with the flag S, adds ies, and gives the result the flag M."""

    flag: str
    strip: str
    add: str
    flags: Flags
    condition: tuple[Letters, ...]
    is_prefix: bool
    combines: bool  # whether a word may have both this and an affix at its other end


class AffixRules:
    """What an .aff file says. A fault in it is raised only by `affixes`, since stems can be read without those."""

    def __init__(self, file: AffixFile, encoding: str) -> None:
        """`encoding` is that of the .dic file."""
        self._name = printable(file.name)
        self._encoding = "utf-8" if encoding.startswith("utf") else encoding
        # Some files that declare UTF-8 have single bytes for flags, or Latin-1 in their comments.
        self._lines = [line.decode(self._encoding, "surrogateescape") for line in file.content.splitlines()]
        settings = [fields for _, fields in self._fields() if fields[0] not in ("PFX", "SFX")]
        values = {fields[0]: fields[1] for fields in settings if fields[1:]}
        keys = {fields[0] for fields in settings}
        self._flag_type = values.get("FLAG")
        # AF lines number sets of flags, after a line with their count. Then cat/2 has the second set.
        self._aliases = [self._split(fields[1]) for fields in settings if fields[0] == "AF" and fields[1:]][1:]
        self.forbidden = self._split(values.get("FORBIDDENWORD", ""))
        self.needs_affix = self._split(values.get("NEEDAFFIX") or values.get("PSEUDOROOT", ""))
        self.only_in_compounds = self._split(values.get("ONLYINCOMPOUND", ""))
        self.circumfix = self._split(values.get("CIRCUMFIX", ""))
        self.ignored = dict.fromkeys(map(ord, values.get("IGNORE", "")))
        self.may_strip_all = "FULLSTRIP" in keys
        self.has_two_prefixes = "COMPLEXPREFIXES" in keys

    def flags(self, written: str) -> Flags:
        """The flags that follow a slash, as S and M do in cat/SM."""
        if self._aliases and _NUMBER.fullmatch(written) and 0 < int(written) <= len(self._aliases):
            return self._aliases[int(written) - 1]
        return self._split(written)

    def _split(self, written: str) -> Flags:
        if self._flag_type == "long":  # two bytes each, which in UTF-8 may be one letter
            return frozenset(re.findall("..", written.encode(self._encoding, "surrogateescape").decode("latin-1")))
        if self._flag_type == "num":
            return frozenset(number.lstrip("0") for number in written.split(",") if number)
        return frozenset(written)

    def _fields(self) -> Iterator[tuple[int, list[str]]]:
        for number, line in enumerate(self._lines, 1):
            if (fields := _FIELD.findall(line)) and not fields[0].startswith("#"):
                yield number, fields

    def affixes(self) -> Iterator[Affix]:
        """Each table is a header, such as `SFX S Y 4`, and then as many rules as that says."""
        if not any(_KEYWORD.fullmatch(fields[0]) for _, fields in self._fields()):  # empty, or a web page, say
            raise self._fault(1, "it has no line of an .aff file, such as SET UTF-8 or an SFX rule")
        lines = self._fields()
        for start, header in lines:
            if header[0] not in ("PFX", "SFX"):
                self._check_setting(start, header)
                continue
            if len(header) < 4 or header[2] not in ("Y", "N") or not _NUMBER.fullmatch(header[3]):
                raise self._fault(
                    start,
                    f"expected a header such as {header[0]} A Y 3, with a flag, Y or N, and the number of rules, "
                    f"not {quoted(' '.join(header))}",
                )
            flag, count = self._one_flag(start, header[1]), int(header[3])
            for found in range(count):
                number, fields = next(lines, (start, []))
                if fields[:2] != header[:2]:
                    promise = f"{quoted(' '.join(header[:4]))} announces {counted(count, 'rule')}"
                    raise self._fault(start, f"{promise}, but its table ends after {found:,}")
                yield self._affix(number, fields, flag, combines=header[2] == "Y")

    def _check_setting(self, line: int, fields: list[str]) -> None:
        key = fields[0]
        if "\0" in key:
            raise self._fault(line, "it has a NUL character, so it is not text in an encoding that hunspell reads")
        if key in _VALUED and len(fields) < 2:
            raise self._fault(line, f"{key} needs a value")
        if key == "SET" and not _codec(fields[1]):
            raise self._fault(line, f"unknown encoding {quoted(fields[1])}")
        if key == "FLAG" and fields[1] not in ("long", "num", "UTF-8"):
            raise self._fault(line, f"FLAG must be long, num or UTF-8, not {quoted(fields[1])}")

    def _one_flag(self, line: int, written: str) -> str:
        flags = self._split(written if self._flag_type in ("long", "num") else written[0])
        if len(flags) != 1 or (self._flag_type == "num" and not _NUMBER.fullmatch(written)):
            raise self._fault(line, f"{quoted(written)} is not one flag of the kind FLAG {self._flag_type}")
        return min(flags)

    def _affix(self, line: int, fields: list[str], flag: str, combines: bool) -> Affix:
        if len(fields) < 4:
            raise self._fault(line, "a rule needs the letters to take off and the letters to add, with 0 for none")
        strip, (add, _, flags), condition = fields[2], fields[3].partition("/"), fields[4] if fields[4:] else "."
        if len(strip + add + condition) > MAX_RULE_CHARACTERS:
            raise self._fault(line, f"a rule is over the limit of {MAX_RULE_CHARACTERS:,} characters")
        if _UNREADABLE.search(strip + add + condition):
            raise self._fault(line, f"a rule has bytes that are not {self._encoding}; --encoding names another")
        if self._aliases and flags and not (_NUMBER.fullmatch(flags) and 0 < int(flags) <= len(self._aliases)):
            raise self._fault(line, f"no AF line has the number {quoted(flags)}")
        strip, add = ("" if text == "0" else text for text in (strip, add.translate(self.ignored)))
        places = () if condition == "." else tuple(self._condition(line, condition))
        return Affix(flag, strip, add, self.flags(flags), places, fields[0] == "PFX", combines)

    def _condition(self, line: int, written: str) -> Iterator[Letters]:
        """A condition has only letters, dots, [these] and [^not these]. Any other sign stands for itself."""
        for negation, letters, single in _CONDITION_PART.findall(written):
            if single in ("[", "]"):
                raise self._fault(line, f"the condition {quoted(written)} has an unmatched {single}")
            yield Letters("", True) if single == "." else Letters(single or letters, bool(negation))

    def _fault(self, line: int, cause: str) -> InputError:
        return InputError(f"{self._name}, line {line}: {cause}")


def _codec(declared: str) -> str | None:
    name = declared.lower().removeprefix("microsoft-").removesuffix("-2533")
    try:
        return codecs.lookup(name).name if re.match(r"utf-?8$|iso|koi8|cp|windows|tis", name) else None
    except (LookupError, ValueError):
        return None
