"""From entries to spelled words, with an account of every entry that is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

from wordindex._errors import Advice, InputError, Message, Option
from wordindex._files.text_file import TextFile
from wordindex._lists.entries import Entry, RejectSink, cleaned, run_together
from wordindex._lists.language import Accents
from wordindex._lists.options import ReadingOptions
from wordindex._lists.plan import Plan
from wordindex._lists.spelling_dictionary import ADVICE, Unwanted, has_capitalised_nouns
from wordindex._text import counted, printable, quoted
from wordindex._tiles.speller import NO_TILE, Speller, capitals
from wordindex._tiles.tile_set import MAX_WORD_TILES, signature_of

PHRASE = "more than one word"
PUNCTUATION = "digits or punctuation"
FOREIGN = "a letter with no tile"
EMPTY = "no word"
TOO_LONG = f"over {MAX_WORD_TILES} tiles"
TOO_SHORT = "under the minimum length"
REPEATED = "repeated"

_UNSPELLABLE = (PHRASE, PUNCTUATION, FOREIGN, EMPTY, TOO_LONG)
_TILES, _FORMAT, _COLUMN, _PHRASES = Option("tiles"), Option("format"), Option("column"), Option("phrases", True)
_EXAMPLES = 3
_FEW = 3
_MOST_LABELS, _ROWS_PER_LABEL = 50, 10  # a column with so few different words, each so often, holds labels
_ALPHAGRAM_TILES = 5  # shorter words are often in alphabet order by chance
_BATCH_ENTRIES = 2000
_BATCH_CHARACTERS = 2**20

Spelled = tuple[int, str, str | None, float | None, str | None]
"""A line number, the word in tile codes, its definition, its weight, and the phrase as it was written."""


class Sieve:
    """`doubt_tiles` says that the user did not choose the tile set, so that a list that ill fits it is refused."""

    def __init__(
        self,
        file: TextFile,
        speller: Speller,
        options: ReadingOptions,
        doubt_tiles: bool,
        on_reject: RejectSink | None,
        unwanted: Unwanted,
    ) -> None:
        self._file = file
        self._speller = speller
        self._options = options
        self._unwanted = unwanted
        self._doubt_tiles = doubt_tiles
        self._accents = Accents(file, speller, not doubt_tiles)
        self._on_reject = on_reject
        self._distinct: set[str] = set()  # until there are more than a handful
        self.kept = self._lower_case = self._capitalised = 0
        self.rejected: Counter[str] = Counter()
        self.examples: dict[str, list[tuple[int, str]]] = defaultdict(list)

    def reject(self, line: int, reason: str, entry: str) -> None:
        self.rejected[reason] += 1
        if len(self.examples[reason]) < _EXAMPLES:
            self.examples[reason].append((line, entry))
        if self._on_reject:
            self._on_reject(line, reason, entry)

    def batches(self, entries: Iterator[Entry], plan: Plan) -> Iterator[list[Spelled]]:
        """Each batch is held back until the next is read, so a short list is refused before any of it is handed on."""
        previous: list[Spelled] = []
        while batch := _next_batch(entries):
            if previous:
                yield previous
            previous = self._sieve(batch, plan)
        self._judge_list()
        if plan.is_guess:
            self._judge_guess()
        yield previous

    def _sieve(self, batch: list[Entry], plan: Plan) -> list[Spelled]:
        options = self._options
        lines, written, definitions, weights, phrases = map(list, zip(*batch, strict=True))
        self._accents.add(lines, written)
        spelled = self._speller.spell_all(written)
        doubtful = [at for at, codes in enumerate(spelled) if NO_TILE in codes] if NO_TILE in "".join(spelled) else []
        for at in doubtful:
            written[at] = cleaned(written[at])
            if options.phrases and (letters := run_together(written[at])) not in ("", written[at]):
                phrase = written[at] if written[at].isprintable() else " ".join(written[at].split())
                phrases[at] = phrases[at] or (None if letters.isdigit() else phrase)
        retried = [run_together(written[at]) if phrases[at] else written[at] for at in doubtful]
        for at, codes in zip(doubtful, self._speller.spell_all(retried), strict=True):
            spelled[at] = codes
        if plan.are_digits_stray and re.search(r"\d", "".join(written)):
            spelled = [
                NO_TILE if re.search(r"\d", word) else codes for word, codes in zip(written, spelled, strict=True)
            ]

        kept: list[Spelled] = list(zip(lines, spelled, definitions, weights, phrases, strict=True))
        if left_out := self._reasons(written, spelled):
            for at, reason in sorted(left_out.items()):
                self.reject(lines[at], reason, written[at])
            kept = [each for at, each in enumerate(kept) if at not in left_out]
            written = [word for at, word in enumerate(written) if at not in left_out]
        self._lower_case += sum(map(str.islower, written))
        self._capitalised += sum(map(str.istitle, written))
        self.kept += len(kept)
        if len(self._distinct) <= _MOST_LABELS:
            self._distinct.update(each[1] for each in kept)
        return kept

    def _reasons(self, written: list[str], spelled: list[str]) -> dict[int, str]:
        """Why entries are left out, by their places. Most batches have none, and are not gone through one by one."""
        lengths, reasons = range(self._options.min_length, MAX_WORD_TILES + 1), {}
        is_clean = NO_TILE not in "".join(spelled) and all(length in lengths for length in set(map(len, spelled)))
        if is_clean and not self._unwanted and not any(map(str.isdigit, written)):
            return {}
        for at, (word, codes) in enumerate(zip(written, spelled, strict=True)):
            if NO_TILE in codes or len(codes) not in lengths or word.isdigit():
                reasons[at] = self._reason(word, codes)
            elif reason := self._unwanted.reason(word, codes):
                reasons[at] = reason
        return reasons

    def _reason(self, word: str, codes: str) -> str:
        if not codes:
            return EMPTY
        word = run_together(word) if self._options.phrases else word
        if len(word.split()) > 1:
            return PHRASE
        if NO_TILE in codes or word.isdigit():
            return FOREIGN if capitals(word).isalpha() else PUNCTUATION
        return TOO_LONG if len(codes) > MAX_WORD_TILES else TOO_SHORT

    def _judge_list(self) -> None:
        name, tiles = self._file.name, printable(self._speller.tiles.name)
        self._accents.check()
        if not self.kept:
            raise InputError(f"{name} has no usable word", self._first_fault())
        if self._doubt_tiles and self._is_mostly_unspellable():
            raise InputError(
                Message(f"{name} does not suit the {tiles} tiles", self._first_fault(), ". Choose other tiles with "),
                Message(_TILES, Advice(" (see `wordindex tiles`)"), " or another reading with ", _FORMAT),
                Message(", or say ", Option("tiles", tiles), " to keep what it can"),
            )

    def _judge_guess(self) -> None:
        """Refuse a column of labels, or of alphagrams."""
        found = sorted(self._distinct)
        if len(found) <= _MOST_LABELS and self.kept >= _ROWS_PER_LABEL * max(2, len(found)):
            outcome = f"only {counted(len(found), 'word')} from {self.kept:,} rows"
        elif (
            all(codes == signature_of(codes) for codes in found)
            and sum(len(it) >= _ALPHAGRAM_TILES for it in found) >= _FEW
        ):
            outcome = "only alphagrams"
        else:
            return
        words = ", ".join(map(self._speller.tiles.written, found[:5]))
        raise InputError(
            f"{self._file.name} would give {outcome}, such as {words}; ",
            Message("say where the words are with ", _COLUMN, " or ", _FORMAT),
        )

    def notes(self) -> list[str]:
        """The notes for the summary of a list that was accepted."""
        notes = self._accents.notes()
        notes += [advice for reason, advice in ADVICE.items() if self.rejected[reason]]
        if self._capitalised and self._lower_case and not has_capitalised_nouns(self._speller.tiles):
            skip = Option("skip_capitalized", True)
            notes.append(Message("Capitalized entries were kept, and may be names; ", skip, " leaves them out."))
        if self.rejected[PHRASE]:
            notes.append(Message(_PHRASES, " keeps entries with spaces, hyphens or apostrophes."))
        if self._is_mostly_unspellable():
            advice = Message("try ", _COLUMN, ", ", _FORMAT, " or other ", _TILES)
            notes.append(Message("Most of the entries were skipped; if that is wrong, ", advice, "."))
        return notes

    def _is_mostly_unspellable(self) -> bool:
        unspellable = sum(self.rejected[reason] for reason in _UNSPELLABLE)
        return unspellable > max((self.kept + self.rejected.total()) * 0.5, _FEW)

    def _first_fault(self) -> str:
        if not self.rejected:
            return ""
        [(reason, count)] = self.rejected.most_common(1)
        line, entry = self.examples[reason][0]
        skipped = f": {counted(count, 'entry', 'entries')} skipped ("
        fault = Message(skipped, reason, f"), such as {quoted(entry)} on line {line}")
        if reason == FOREIGN and self._doubt_tiles and not self.kept:
            return Message(fault, "; ", _TILES, " chooses another alphabet")
        if reason == PUNCTUATION and not self.kept:
            return Message(fault, "; ", Option("line_regex"), " reads any layout")
        if reason == PHRASE:
            return Message(fault, "; ", _PHRASES, " keeps those")
        return Message(fault, ". ", ADVICE[reason]) if reason in ADVICE else fault


def _next_batch(entries: Iterator[Entry]) -> list[Entry]:
    """Bounded in characters too, since every entry may be as long as the limit."""
    batch: list[Entry] = []
    characters = 0
    while len(batch) < _BATCH_ENTRIES and characters < _BATCH_CHARACTERS and (some := list(islice(entries, 100))):
        batch += some
        characters += sum(map(len, chain(map(itemgetter(1), some), filter(None, map(itemgetter(2), some)))))
    return batch
