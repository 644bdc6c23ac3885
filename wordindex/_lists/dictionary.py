"""The words of a hunspell dictionary: its stems, or every form that its .aff file allows."""

import re
from collections.abc import Iterator

from wordindex._errors import InputError
from wordindex._files.affix_file import Affix, AffixRules, Flags
from wordindex._files.text_file import Line, TextFile
from wordindex._lists.entries import RejectSink, is_ignored
from wordindex._lists.inflection import Inflector, attach
from wordindex._text import counted, quoted

FORBIDDEN = "forbidden by the .aff file"
NEEDS_AFFIX = "no word without an affix"
ONLY_IN_COMPOUNDS = "only a part of compounds"

MAX_FORMS = 50_000_000  # a lexicon's limit of entries
MAX_FORBIDDEN_FORMS = 2_000_000  # these are held in memory
MAX_STEPS = 50_000_000  # of trying affixes, whether or not they fit
_MOST_REMEMBERED_FORMS = 100_000  # of one stem; later repeats are found with those of other stems

_STEM = re.compile(r"(.*?)(?:(?<=[^\\])/([^ \t]*)|\t| \w\w:|$)")
_JOINER = re.compile("['’ʼ‐‑-]")


def declared_language(file: TextFile) -> str | None:
    """What the .aff file's LANG line says, such as sv_SE."""
    return file.affixes.setting("LANG") if file.affixes else None


def read_dictionary(file: TextFile, expand: bool, reject: RejectSink) -> tuple[Iterator[Line], list[str]]:
    """Each word with the line of its stem, and notes for the summary.

    `reject` is given the line, the reason and the text of whatever the .aff file says is no word.
    """
    notes = [] if expand else ["Only the stems were read; --expand takes every inflected form too."]
    if file.affixes is None:
        if expand:
            raise InputError(
                f"--expand needs the .aff file that goes with {file.name}: one of the same name, "
                "in the same folder or archive"
            )
        notes.append(
            "No .aff file of the same name was found beside it, so misspellings that the dictionary forbids, "
            "and parts of compounds, may have been kept as words."
        )
        return ((line, stem) for line, stem, _ in _stem_lines(file)), notes

    rules, name = AffixRules(file.affixes, file.encoding), quoted(file.affixes.name)
    if expand:
        affixes = list(rules.affixes())
        # French l'eau and Italian dell'arte are two words each, and there are millions of them.
        unjoined = [affix for affix in affixes if not _JOINER.search(affix.add)]
        notes.append(f"The stems were expanded by {counted(len(unjoined), 'rule')} of {name}, with no compounds.")
        if joining := len(affixes) - len(unjoined):
            notes.append(f"Not used: {counted(joining, 'rule')} that would add an apostrophe or a hyphen.")
        return _Dictionary(file, rules, unjoined, reject).forms(), notes

    notes.append(f"{name} was read for the encoding, and for the stems that are no words.")
    try:
        # A stem that needs an affix is still a word if one that changes nothing fits it, as in French maison/S.()
        affixes = [affix for affix in rules.affixes() if affix.add == affix.strip]
    except InputError as fault:
        affixes = []
        notes.append(f"Its affix rules were passed over, and --expand would stop at them: {fault}.")
    return _Dictionary(file, rules, affixes, reject).stems(), notes


def _stem_lines(file: TextFile) -> Iterator[tuple[int, str, str]]:
    """The number, the stem and the flags of each line."""
    is_first = True
    for number, line in file.lines():
        if line.startswith("\t") or is_ignored(line):  # hunspell's own comments start with a tab
            continue
        is_count, is_first = is_first and line.split()[0].isdigit(), False
        if not is_count and (parts := _STEM.match(line)):
            yield number, parts[1].strip(), parts[2] or ""


class _Dictionary:
    def __init__(self, file: TextFile, rules: AffixRules, affixes: list[Affix], reject: RejectSink) -> None:
        self._file, self._rules, self._reject = file, rules, reject
        self._inflector = Inflector(rules, affixes, self._spend)
        self._steps = 0
        self._forbidden_stems: dict[str, int] = {}  # each with the first line that forbids it
        self._forbidden_forms: set[str] = set()

    def stems(self) -> Iterator[Line]:
        if self._rules.forbidden:
            for line, stem, flags in self._lines():
                if flags & self._rules.forbidden:
                    self._forbidden_stems.setdefault(stem, line)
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
        self._steps = 0
        for line, stem, flags in self._lines():
            if reason := self._why_unusable(flags):
                self._reject(line, reason, stem)
                continue
            seen: set[str] = set()
            is_bare = not flags & self._rules.needs_affix
            for done, form in enumerate(self._forms_of(stem, flags), done + 1):  # noqa: B020
                if form in seen:
                    continue
                if len(seen) < _MOST_REMEMBERED_FORMS:
                    seen.add(form)
                self._file.share_done = done / total
                # A stem that stands on its own line outranks what affixes make of a forbidden one.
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
                self._forbidden_stems.setdefault(stem, line)
                self._forbidden_forms.add(stem)
            elif flags & self._rules.only_in_compounds:
                continue
            for word, affixes in self._inflector.families(stem, flags):
                total += len(affixes)
                if total > MAX_FORMS:
                    raise self._file.fault(line, f"its forms so far are over the limit of {MAX_FORMS:,} entries")
                if is_forbidden:
                    forbidden += len(affixes)
                    if forbidden > MAX_FORBIDDEN_FORMS:
                        raise self._file.fault(line, f"over the limit of {MAX_FORBIDDEN_FORMS:,} forbidden forms")
                    self._forbidden_forms.update(attach(word, affix) for affix in affixes)
        return total - forbidden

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

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise InputError(f"{self._file.name} is over the limit of {MAX_STEPS:,} tries of its affix rules")
