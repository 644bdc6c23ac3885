"""A count or a title above a list that is read line by line."""

import re

from wordindex._files.text_file import Line
from wordindex._lists.columns import WORD_HEADINGS
from wordindex._lists.entries import cleaned, is_number, is_sorted, looks_like_word, share
from wordindex._lists.lines import separated_words
from wordindex._lists.tables import MOST_TITLE_LINES

_TITLE_WORDS = re.compile(
    r"\b(words?|(word)?lists?|dictionary|lexicon|vocabulary|edition|version|copyright|export(ed)?|generated|report"
    r"|(19|20)\d\d)\b|©",
    re.I,
)


def count_title_lines(sample: list[Line], is_table_file: bool) -> int:
    """How many of the sample's first lines are no entries. The sample has no empty lines or comments."""
    titles = 0
    for at in range(min(MOST_TITLE_LINES, len(sample) - 1)):
        (number, line), below = sample[at], sample[at + 1 : at + 200]
        texts = [text for _, text in below]
        is_set_apart = below[0][0] > number + 1 and (len(below) == 1 or below[-1][0] - below[0][0] < 1.5 * len(below))
        if _is_title(line.strip(), texts, is_set_apart, is_table_file):
            titles = at + 1
        elif looks_like_word(line) and not _is_underline(texts[0]):
            break
        elif len(line.split()) > 1 and share(len(text.split()) > 1 for text in texts) > 0.5:
            break  # an entry like those below it
    return titles


def _is_underline(line: str) -> bool:
    return re.fullmatch(r"[-=_*~]{3,}", line.strip()) is not None


def _is_title(line: str, below: list[str], is_set_apart: bool, is_table_file: bool) -> bool:
    if is_number(line) or _is_underline(line) or line.endswith(":"):
        return True
    head, *rest = line.split()
    heads = [cleaned(text.split()[0]) for text in below if text.split()]
    is_styled_apart = (
        _style(head) not in ("", "lower") and share(_style(h) == _style(head) for h in heads[3:] or heads) == 0
    )
    is_out_of_order = len(heads) > 1 and is_sorted(heads) and cleaned(head).lower() > heads[0].lower()
    if not rest:
        is_heading = cleaned(head).lower() in WORD_HEADINGS
        stands_out = is_styled_apart or (is_out_of_order and len(heads) > 4) or is_set_apart
        return is_heading and (is_table_file or stands_out)
    if all(map(looks_like_word, separated_words(line))):
        return False
    if _is_numbered(line) and share(map(_is_numbered, below)) > 0.5:
        return len(rest) > 2 and _TITLE_WORDS.search(line) is not None
    if _TITLE_WORDS.search(line):
        is_alone = share(len(text.split()) > 1 for text in below[2:] or below) < 0.2 and _style(head) != "upper"
        return is_styled_apart or is_set_apart or is_out_of_order or is_alone
    return is_styled_apart and (is_set_apart or len(rest) > 1)


def _is_numbered(line: str) -> bool:
    tokens = line.split()
    return any(map(is_number, tokens[:1] + tokens[-1:]))


def _style(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "title" if word[:1].isupper() else ""
