"""The .aff file of a hunspell dictionary: its encoding, its flags, and its prefixes and suffixes."""

import codecs
import re
from collections.abc import Iterator
from itertools import product
from sys import getsizeof
from typing import NamedTuple

from wordindex._errors import InputError, Message, Option
from wordindex._text import counted, printable, quoted

MAX_STEPS = 50_000_000  # of trying affixes, whether or not they fit
MAX_HELD_BYTES = 150_000_000
MAX_RULE_CHARACTERS = 1000
MAX_CONVERSION_CHARACTERS = 100
MAX_LINE_BYTES = 500_000
_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n|$)")
_FIELD = re.compile(r"[^ \t]+")
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")
_UNREADABLE = re.compile("[\udc80-\udcff]")
_NUMBER = re.compile("[0-9]{1,9}")
_VALUED = ("SET", "FLAG", "AF", "IGNORE", "FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND", "CIRCUMFIX")
_TABLES = ("PFX", "SFX")
# All that hunspell knows. Most are about suggestions and compounds, which make no word here.
_KEYWORD = re.compile(
    "|".join((*_TABLES, *_VALUED))
    + "|AM|BREAK|CHECK(COMPOUND[A-Z]+|NUM|SHARPS)|COMPLEXPREFIXES|COMPOUND[A-Z]+|FORBIDWARN|FORCEUCASE|FULLSTRIP|HOME"
    "|[IO]CONV|KEEPCASE|KEY|LANG|LEMMA_PRESENT|MAP|MAX(CPDSUGS|DIFF|NGRAMSUGS)|NAME|NO(NGRAMSUGGEST|SPLITSUGS|SUGGEST)"
    "|ONLYMAXDIFF|PHONE|REP|SIMPLIFIEDTRIPLE|SUBSTANDARD|SUGSWITHDOTS|SYLLABLENUM|TRY|VERSION|WARN|WORDCHARS"
)

Flags = frozenset[str]


def size_of(flags: Flags) -> int:
    return getsizeof(flags) + sum(map(getsizeof, flags))


class AffixFile:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.content = content.removeprefix(codecs.BOM_UTF8)
        declared = self.setting("SET")
        self.encoding = _codec(declared) if declared else "iso8859-1"  # hunspell's default

    def setting(self, key: str) -> str | None:
        """The value of a line such as `LANG sv_SE`. It is ASCII, so it can be read before the encoding is known."""
        line = re.search(rb"(?:^|[\r\n])[ \t]*%b[ \t]+(\S+)" % key.encode(), self.content)
        return line[1].decode("ascii", "replace") if line else None


class AllowedLetters(NamedTuple):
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
    condition: tuple[AllowedLetters, ...]
    is_prefix: bool
    combines: bool  # whether a word may have both this and an affix at its other end


class Budget:
    """Limits a dictionary's time and memory, since a few rules can multiply into billions of forms.

    `advice` ends the message of each refusal.
    """

    def __init__(self, name: str, advice: str = "") -> None:
        self._name, self._advice = name, advice
        self.steps = 0
        self._held_bytes = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise self._refusal(f"{MAX_STEPS:,} tries of its affix rules")

    def hold(self, size: int) -> None:
        """Count about how many bytes something takes that stays in memory until the reading ends."""
        self._held_bytes += size
        if self._held_bytes > MAX_HELD_BYTES:
            raise self._refusal(f"{MAX_HELD_BYTES // 10**6} MB of memory for its rules and forbidden forms")

    def _refusal(self, limit: str) -> InputError:
        return InputError(f"{self._name} is over the limit of {limit}", self._advice)


class AffixRules:
    """What an .aff file says. Only `affixes` refuses a faulty rule, since the stems can be read without the rules."""

    def __init__(self, file: AffixFile, encoding: str, budget: Budget) -> None:
        """`encoding` is that of the .dic file."""
        self._name, self._content = printable(file.name), file.content
        self._encoding = "utf-8" if encoding.startswith("utf") else encoding
        self._unknown_lines, self._first_unknown = 0, ""
        self.conversions: dict[str, str] = {}
        values, aliases = {}, []
        for _, (key, *rest) in self._fields():
            if key == "AF" and rest:
                budget.hold(getsizeof(rest[0]))
                aliases.append(rest[0])
            elif key == "OCONV" and _is_conversion(rest):
                budget.hold(500 + 2 * sum(map(getsizeof, rest[:2])))
                self.conversions[rest[0]] = rest[1]
            elif key in (*_VALUED, "FULLSTRIP", "COMPLEXPREFIXES"):
                values[key] = rest[0] if rest else ""
        self._flag_type = values.get("FLAG")
        # The first AF line is a count. Each later one is a set of flags, and cat/2 means the second set.
        self._aliases: list[Flags] = []
        for written in aliases[1:]:
            self._aliases.append(self._split(written))
            budget.hold(size_of(self._aliases[-1]))
        self.forbidden = self._split(values.get("FORBIDDENWORD", ""))
        self.needs_affix = self._split(values.get("NEEDAFFIX") or values.get("PSEUDOROOT", ""))
        self.only_in_compounds = self._split(values.get("ONLYINCOMPOUND", ""))
        self.circumfix = self._split(values.get("CIRCUMFIX", ""))
        self.ignored = dict.fromkeys(map(ord, values.get("IGNORE", "")))
        self.may_strip_all = "FULLSTRIP" in values
        self.has_two_prefixes = "COMPLEXPREFIXES" in values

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
        """Each line's number and first five fields. What follows those is grammar or a comment."""
        for number, line in enumerate(_LINE.finditer(self._content), 1):
            if line.end() - line.start() > MAX_LINE_BYTES:
                raise self._fault(number, f"a line is over the limit of {MAX_LINE_BYTES:,} bytes")
            # Some files that declare UTF-8 have single bytes for flags, or Latin-1 in their comments.
            fields = _FIELD.findall(line[1].decode(self._encoding, "surrogateescape"))[:5]
            if fields and not fields[0].startswith("#"):
                yield number, fields

    def _known_fields(self) -> Iterator[tuple[int, list[str]]]:
        for number, fields in self._fields():
            if "\0" in fields[0]:
                raise self._fault(
                    number, "it has a NUL character, so it is not text in an encoding that hunspell reads"
                )
            if _KEYWORD.fullmatch(fields[0]):
                yield number, fields
            else:
                self._unknown_lines += 1
                self._first_unknown = self._first_unknown or f"line {number}, {quoted(' '.join(fields))}"

    def notes(self) -> list[str]:
        """What `affixes` has passed over."""
        if not self._unknown_lines:
            return []
        lines = counted(self._unknown_lines, "unknown line")
        return [f"Passed over: {lines} of {quoted(self._name)}, such as {self._first_unknown}."]

    def affixes(self) -> Iterator[Affix]:
        """Each table is a header, such as `SFX S Y 4`, and then as many rules as that says."""
        if not any(_KEYWORD.fullmatch(fields[0]) for _, fields in self._fields()):  # empty, or a web page, say
            raise self._fault(1, "it has no line of an .aff file, such as SET UTF-8 or an SFX rule")
        lines = self._known_fields()
        number, fields = next(lines)
        while fields:
            start, header, unknown_before = number, fields, self._unknown_lines
            number, fields = next(lines, (start, []))
            if header[0] not in _TABLES:
                self._check_setting(start, header)
                continue
            if not _is_header(header):
                raise self._fault(
                    start,
                    f"expected a header such as {header[0]} A Y 3, with a flag, Y or N, and the number of rules, "
                    f"not {quoted(' '.join(header))}",
                )
            flag, count = self._one_flag(start, header[1]), int(header[3])
            found = 0
            while found < count and fields[:2] == header[:2]:
                if found + self._unknown_lines - unknown_before >= count and _is_header(fields):
                    break  # a second table of the same flag
                yield self._affix(number, fields, flag, combines=header[2] == "Y")
                found += 1
                number, fields = next(lines, (start, []))
            # An unknown line may be one of the rules, mistyped: Debian's mn_MN has SFT for SFX.
            if found + self._unknown_lines - unknown_before < count:
                promise = f"{quoted(' '.join(header[:4]))} announces {counted(count, 'rule')}"
                raise self._fault(start, f"{promise}, but its table ends after {found:,}")

    def _check_setting(self, line: int, fields: list[str]) -> None:
        key = fields[0]
        if key == "OCONV" and not _is_conversion(fields[1:]) and not (fields[1:] and _NUMBER.fullmatch(fields[1])):
            raise self._fault(
                line,
                f"OCONV needs a pattern and its replacement, in {self._encoding} and within "
                f"{MAX_CONVERSION_CHARACTERS} characters",
            )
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
            advice = Message(Option("encoding"), " names another")
            raise self._fault(line, f"a rule has bytes that are not {self._encoding}; " + advice)
        if self._aliases and flags and not (_NUMBER.fullmatch(flags) and 0 < int(flags) <= len(self._aliases)):
            raise self._fault(line, f"no AF line has the number {quoted(flags)}")
        strip, add = ("" if text == "0" else text for text in (strip, add.translate(self.ignored)))
        places = () if condition == "." else tuple(self._condition(line, condition))
        return Affix(flag, strip, add, self.flags(flags), places, fields[0] == "PFX", combines)

    def _condition(self, line: int, written: str) -> Iterator[AllowedLetters]:
        """A condition has only letters, dots, [these] and [^not these]. Any other sign stands for itself."""
        for negation, letters, single in _CONDITION_PART.findall(written):
            if single in ("[", "]"):
                raise self._fault(line, f"the condition {quoted(written)} has an unmatched {single}")
            yield AllowedLetters("", True) if single == "." else AllowedLetters(single or letters, bool(negation))

    def _fault(self, line: int, cause: str) -> InputError:
        return InputError(f"{self._name}, line {line}: ", cause)


def _is_header(fields: list[str]) -> bool:
    return len(fields) >= 4 and fields[2] in ("Y", "N") and bool(_NUMBER.fullmatch(fields[3]))


def _is_conversion(values: list[str]) -> bool:
    """Whether these, after OCONV, are a usable pattern and its replacement, and not the count of such lines."""
    if len(values) < 2 or (_NUMBER.fullmatch(values[0]) and values[1].startswith("#")):
        return False
    text = values[0] + values[1]
    return len(text) <= MAX_CONVERSION_CHARACTERS and not _UNREADABLE.search(text)


def _codec(declared: str) -> str | None:
    name = declared.lower().removeprefix("microsoft-").removesuffix("-2533")
    try:
        return codecs.lookup(name).name if re.match(r"utf-?8$|iso|koi8|cp|windows|tis", name) else None
    except (LookupError, ValueError):
        return None


class Conversion:
    """The OCONV table, which turns a dictionary's private spelling into the usual one, as Dutch ĳ into ij.

    A pattern such as _ab fits only at a word's start, and ab_ only at its end.
    """

    def __init__(self, table: dict[str, str]) -> None:
        self._replacements = {
            (letters.replace("_", " "), pattern.startswith("_"), pattern.endswith("_")): new.replace("_", " ")
            for pattern, new in table.items()
            if (letters := pattern.removeprefix("_").removesuffix("_"))
        }
        self._initials = {letters[0] for letters, _, _ in self._replacements}
        self._lengths = sorted({len(letters) for letters, _, _ in self._replacements}, reverse=True)

    def apply(self, word: str) -> str:
        if self._initials.isdisjoint(word):
            return word
        parts, start = [], 0
        while start < len(word):
            part, start = self._longest_match(word, start)
            parts.append(part)
        return "".join(parts)

    def _longest_match(self, word: str, start: int) -> tuple[str, int]:
        """What to write for the letters from `start` on, and where those letters end."""
        for length in self._lengths if word[start] in self._initials else ():
            if (end := start + length) <= len(word):
                for at_end, at_start in product((end == len(word), False), (start == 0, False)):
                    if new := self._replacements.get((word[start:end], at_start, at_end)):
                        return new, end
        return word[start], start + 1
