"""The formats of word lists, as data."""

import re

from wordindex._errors import Message, Option

# Why a line gives no entry. The summary has a note for each of the first three, and counts the others as skipped.
COMMENT = "a comment"
REPEATED_HEADER = "a repeat of the header"
WORDLESS = "a part of the format that holds no word"
OUTSIDE = "text around the list"
NO_MATCH = Message("no match for ", Option("line_regex"))

DELIMITERS = {"tsv": "\t", "semicolon": ";", "csv": ",", "pipe": "|", "colon": ":", "columns": " "}
SEPARATORS = ",;|\t"  # between the words of the format `words`
ANY_SEPARATOR = SEPARATORS + " "  # where a very long line of words may be cut
MARKDOWN_SUFFIXES = (".md", ".markdown")

Patterns = tuple[re.Pattern[str], ...]
"""The first that matches a line reads it, by its groups `word`, `definition` and `weight`."""


def _patterns(*texts: str) -> Patterns:
    return tuple(map(re.compile, texts))


_WHOLE = r"(?P<word>.*)"
_FIRST_WORD = r"(?P<word>[^\t]*[^\t:](?=:*\t)|\S*[^\s:]|\S+):*\s*(?:[-–—=:] [-–—=: ]*)?(?P<definition>.*)"

LINE_FORMATS: dict[tuple[str, str], Patterns] = {
    # cat, perhaps with a remark after # or a definition after a tab
    ("plain", ""): _patterns(r"(?P<word>\S*)$", r"(?P<word>[^\t]*?)(?: (?:#|//) [^\t]*)?(?:\t(?P<definition>.*))?$"),
    # cat a pet
    ("definitions", ""): _patterns(_FIRST_WORD),
    # ice cream: a dessert
    ("definitions", "set off"): _patterns(
        r"""(?P<word>.{1,80}?)(?::\s|\s(?:[-–—=:→]|--|::|[-=]>)\s)(?![\[(]["'])(?P<definition>.*)""", _WHOLE
    ),
    # ICE CREAM a dessert. Collins starts some definitions in capitals, but then with a comma or a bracket.
    ("definitions", "capitals"): _patterns(
        r"(?P<word>\w+(?:(?: [A-Z]{2,})+(?=$| (?:a|an|the|to) )|(?: [A-Z]{3,})+(?= [a-z])))(?P<definition>.*)",
        _FIRST_WORD,
    ),
    # ice cream n. a dessert. A bracket or a slash, as around a pronunciation, ends a phrase too.
    ("definitions", "tagged"): _patterns(
        r"(?P<word>\S+(?: (?!(?:an?|the|to) )[^\s,;:]+){0,3}?)\s+(?P<definition>"
        r"(?:[(\[/]|(?:n|v|vb|vt|vi|adj|adv|prep|pron|conj|det|interj|exclam|noun|verb|adjective|adverb)[.,:]).*)",
        _FIRST_WORD,
    ),
    # ice cream a dessert
    ("definitions", "article"): _patterns(
        r"(?P<word>[^\s:]+(?: [^\W\d]+)??)\s+(?P<definition>(?i:an?|the|to) .*)", _FIRST_WORD
    ),
    # Zyzzyva's: a line `Q: ACT`, and then a line `A: CAT` for each answer
    ("quiz", ""): _patterns(r"Q:\s", rf"A:\s+(?=[^\sa-z]+(?:\s|$)){_FIRST_WORD}", rf"(?:A:\s+)?{_WHOLE}"),
    # word=cat,f=120,flags=
    ("android", ""): _patterns(r"(?!.*not_a_word=true)word=(?P<word>[^,]*)(?:,f=(?P<weight>\d+))?", r"[\w-]+=", _WHOLE),
    # CAT=a pet;1, where the number is a category
    ("scrabble3d", ""): _patterns(r"(?P<word>[^=;]*)=?(?P<definition>.*?)(?:;\d*)?$"),
    # CAT  K AE1 T, and CAT(1) for another way to say it
    ("cmudict", ""): _patterns(r";;;|\S+\(\d+\)\s", r"(?P<word>\S+)"),
}

# How a format announces itself: a pattern that the file's first lines match, without indents or empty lines.
# The group `preamble` has the lines above the words, and `replacements` has lines such as 2=NY.
SIGNATURES = {
    "android": r"(?:dictionary=.*\n)?word=[^,\n]*,f=\d",
    "scrabble3d": (
        r"(?ms)(?P<preamble>(?>.*?^\[Header\]$)(?>.*?^\[Replace\]$(?P<replacements>[^\[]*))?.*?^\[Words\]\n)"
    ),
    "quiz": r"(?P<preamble>(?:.*\n){0,20}?)(?:Q:\s.*\n)+A:\s",
    "cmudict": r"(?:;;;.*\n)*\S+ +(?:[A-Z]{1,2} )*(?:A[AEHOWY]|E[HRY]|I[HY]|O[WY]|U[HW])[012]\b",
}

SHEET_FORMATS = ["xlsx", "xls", "ods"]
TABLE_FORMATS = [*DELIMITERS, "markdown", *SHEET_FORMATS]
JSON_FORMATS = ["json", "jsonl"]
FORMATS = [
    *dict.fromkeys(name for name, _ in LINE_FORMATS),
    *("frequency", "words", "hunspell", "regex"),
    *TABLE_FORMATS,
    *JSON_FORMATS,
]
