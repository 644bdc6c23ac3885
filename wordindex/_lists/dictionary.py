"""The words of a hunspell dictionary: its stems, or every form that its .aff file allows."""

import re
from collections.abc import Iterable, Iterator
from sys import getsizeof

from wordindex._errors import Advice, InputError, Message, Option
from wordindex._files.affix_file import Affix, AffixRules, Budget, Conversion, Flags
from wordindex._files.text_file import Line, TextFile
from wordindex._lists.entries import RejectSink, is_ignored
from wordindex._lists.inflection import Inflector, attach
from wordindex._text import counted, quoted

FORBIDDEN = "forbidden by the .aff file"
NEEDS_AFFIX = "no word without an affix"
ONLY_IN_COMPOUNDS = "only a part of compounds"

MAX_FORMS = 50_000_000  # a lexicon's limit of entries
_MOST_REMEMBERED_CHARACTERS = 1_000_000  # of one stem's forms; later repeats are found with those of other stems
_SET_ENTRY_BYTES = 100
_STEMS = Option("expand", False, flag="--stems")
_TRY_STEMS = Message("; ", _STEMS, " reads only the stems, with no inflected forms")
_WHERE = "one of the same name, in the same folder or archive"
_WHERE_AFFIXES_GO = Advice(_WHERE, python=_WHERE, http="send both as multipart/form-data, or in one archive")

_STEM = re.compile(r"(.*?)(?:(?<=[^\\])/([^ \t]*)|\t| \w\w:|$)")
_JOINER = re.compile("['’ʼ‐‑-]")


def declared_language(file: TextFile) -> str | None:
    """What the .aff file's LANG line says, such as sv_SE."""
    return file.affixes.setting("LANG") if file.affixes else None


def read_dictionary(file: TextFile, expand: bool, reject: RejectSink) -> tuple[Iterator[Line], list[str]]:
    """Each word with the line of its stem, and notes for the summary.

    `reject` is given the line, the reason and the text of whatever the .aff file says is no word.
    """
    notes: list[str] = []
    if not expand:
        notes.append(Message("Only the stems were read; without ", _STEMS, ", every inflected form is taken too."))
    if file.affixes is None:
        if expand:
            raise InputError(
                f"the inflected forms need the .aff file that goes with {file.name}: ", _WHERE_AFFIXES_GO, _TRY_STEMS
            )
        notes.append(
            "No .aff file of the same name came with it, so misspellings that the dictionary forbids, "
            "and parts of compounds, may have been kept as words."
        )
        return ((line, stem) for line, stem, _ in _stem_lines(file)), notes

    budget = Budget(file.name, _TRY_STEMS if expand else "")
    rules, name = AffixRules(file.affixes, file.encoding, budget), quoted(file.affixes.name)
    affixes = _unjoined_affixes(rules, name, notes) if expand else _unchanging_affixes(rules, name, notes)
    dictionary = _Dictionary(file, rules, affixes, reject, budget)
    words = dictionary.forms() if expand else dictionary.stems()
    if rules.conversions:
        convert = Conversion(rules.conversions).apply
        words = ((line, convert(word)) for line, word in words)
    return words, notes + rules.notes()


def _unjoined_affixes(rules: AffixRules, name: str, notes: list[str]) -> Iterator[Affix]:
    """French l'eau and Italian dell'arte are two words each, and there are millions of them."""
    used = joining = 0
    try:
        for affix in rules.affixes():
            if _JOINER.search(affix.add):
                joining += 1
            else:
                used += 1
                yield affix
    except InputError as fault:
        raise InputError(fault, _TRY_STEMS) from None
    notes.append(f"The stems were expanded by {counted(used, 'rule')} of {name}, with no compounds.")
    if joining:
        notes.append(f"Not used: {counted(joining, 'rule')} that would add an apostrophe or a hyphen.")


def _unchanging_affixes(rules: AffixRules, name: str, notes: list[str]) -> Iterator[Affix]:
    """A stem that needs an affix is still a word if one that changes nothing fits it, as in French maison/S.()"""
    notes.append(f"{name} was read for the encoding, and for the stems that are no words.")
    try:
        yield from (affix for affix in rules.affixes() if affix.add == affix.strip)
    except InputError as fault:
        notes.append(Message("Its affix rules were passed over from a fault on: ", fault, "."))


def _stem_lines(file: TextFile) -> Iterator[tuple[int, str, str]]:
    """The number, the stem and the flags of each line."""
    is_first = True
    for number, line in file.lines():
        if line.startswith("\t") or is_ignored(line):  # hunspell's own comments start with a tab
            continue
        is_count, is_first = is_first and line.split()[0].isdigit(), False
        if not is_count and (parts := _STEM.match(line)):
            yield number, parts[1].strip().replace("\\/", "/"), parts[2] or ""


class _Dictionary:
    def __init__(
        self, file: TextFile, rules: AffixRules, affixes: Iterable[Affix], reject: RejectSink, budget: Budget
    ) -> None:
        self._file, self._rules, self._reject = file, rules, reject
        self._inflector = Inflector(rules, affixes, budget)
        self._budget = budget
        self._forbidden_stems: dict[str, int] = {}  # each with the first line that forbids it
        self._forbidden_forms: set[str] = set()

    def stems(self) -> Iterator[Line]:
        if self._rules.forbidden:
            for line, stem, flags in self._lines():
                if flags & self._rules.forbidden:
                    self._forbid_stem(line, stem)
        for line, stem, flags in self._lines():
            reason = self._why_unusable(flags) or (FORBIDDEN if self._is_forbidden(line, stem) else None)
            if not reason and flags & self._rules.needs_affix and stem not in self._forms_of(stem, flags):
                reason = NEEDS_AFFIX
            if reason:
                self._reject(line, reason, stem)
            else:
                yield line, stem

    def forms(self) -> Iterator[Line]:
        total, done = self._survey(), 0
        self._budget.steps = 0
        for line, stem, flags in self._lines():
            if reason := self._why_unusable(flags):
                self._reject(line, reason, stem)
                continue
            seen: set[str] = set()
            room = _MOST_REMEMBERED_CHARACTERS
            is_bare = not flags & self._rules.needs_affix
            for done, form in enumerate(self._forms_of(stem, flags), done + 1):  # noqa: B020
                if form in seen:
                    continue
                if room > 0:
                    room -= len(form)
                    seen.add(form)
                self._file.share_done = done / total
                # A word with a line of its own is kept, even if it is also a form of a forbidden stem.
                if self._is_forbidden(line, form) if is_bare and form == stem else form in self._forbidden_forms:
                    self._reject(line, FORBIDDEN, form)
                else:
                    yield line, form
            if not seen:
                self._reject(line, NEEDS_AFFIX, stem)

    def _survey(self) -> int:
        """Count the forms before any is stored, and gather the forbidden ones. Returns how many others there are."""
        total = forbidden = 0
        for line, stem, flags in self._lines():
            is_forbidden = bool(flags & self._rules.forbidden)
            if is_forbidden:
                self._forbid_stem(line, stem)
                self._forbid_form(stem)
            elif flags & self._rules.only_in_compounds:
                continue
            for word, affixes in self._inflector.families(stem, flags):
                total += len(affixes)
                if total > MAX_FORMS:
                    cause = f"its forms so far are over the limit of {MAX_FORMS:,} entries"
                    raise self._file.fault(line, cause + _TRY_STEMS)
                if is_forbidden:
                    forbidden += len(affixes)
                    for affix in affixes:
                        self._forbid_form(attach(word, affix))
        return total - forbidden

    def _forbid_stem(self, line: int, stem: str) -> None:
        if stem not in self._forbidden_stems:
            self._budget.hold(_SET_ENTRY_BYTES + getsizeof(stem))
            self._forbidden_stems[stem] = line

    def _forbid_form(self, form: str) -> None:
        if form not in self._forbidden_forms:
            self._budget.hold(_SET_ENTRY_BYTES + getsizeof(form))
            self._forbidden_forms.add(form)

    def _lines(self) -> Iterator[tuple[int, str, Flags]]:
        ignored = self._rules.ignored
        for line, stem, flags in _stem_lines(self._file):
            stem = stem.translate(ignored) if ignored else stem
            yield line, stem, self._rules.flags(flags if stem else "")  # a bare affix is no word

    def _forms_of(self, stem: str, flags: Flags) -> Iterator[str]:
        return (attach(word, affix) for word, affixes in self._inflector.families(stem, flags) for affix in affixes)

    def _why_unusable(self, flags: Flags) -> str | None:
        if flags & self._rules.forbidden:
            return FORBIDDEN
        return ONLY_IN_COMPOUNDS if flags & self._rules.only_in_compounds else None

    def _is_forbidden(self, line: int, stem: str) -> bool:
        """Of several lines with the same stem, hunspell lets the first decide."""
        return self._forbidden_stems.get(stem, line) < line
