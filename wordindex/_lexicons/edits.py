"""Adding and removing single words, with every index changed in one transaction."""

import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from wordindex._errors import InputError, Message, Option
from wordindex._files.archives import FileSource
from wordindex._files.text_file import TextFile
from wordindex._lexicons.bundled import bundled_words
from wordindex._lexicons.change import Action, Change
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.results import EditSummary
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.summary import NOT_IN_LEXICON, summarise_edit
from wordindex._lists.entries import run_together
from wordindex._lists.list_reader import ListReader, open_list
from wordindex._lists.options import ReadingOptions
from wordindex._lists.sieve import EMPTY, FOREIGN, PHRASE, PUNCTUATION, REPEATED, TOO_LONG
from wordindex._ranges import wrong_value
from wordindex._storage.details import Details
from wordindex._text import check_storable, counted, printable, quoted
from wordindex._tiles.speller import Speller
from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet

MAX_EDITED_WORDS = 200_000  # one transaction, for which other writers must wait
_MAX_PHRASE_LENGTH = 1000
_PHRASES = Option("phrases", True)
_UNUSED = {"add": "already in the lexicon", "update": "already in the lexicon", "remove": NOT_IN_LEXICON}

Words = dict[str, Details]
"""Words in tile codes, in order, each with its details."""


@dataclass(frozen=True)
class EditRequest:
    """`weight` is for the `named` words. Those of the `source` have their own."""

    action: Action
    named: Iterable[str]
    source: FileSource | None
    reading: ReadingOptions
    weight: float | None = None


def edit(handle: Handle, request: EditRequest) -> tuple[int, EditSummary]:
    """Returns how many words were added or removed. Unlike an import, it refuses a word that it cannot spell."""
    lexicon = handle.latest()
    tiles, given = lexicon.tiles, _named_words(lexicon, request)
    if request.source is None:
        change = _apply(handle, tiles, given, request.action)
        summary = EditSummary()
    else:
        with open_list(request.source, tiles, request.reading) as file:
            reader = _strict_reader(file, tiles, request.reading)
            lines = _read_into(given, reader, tiles)
            change = _apply(handle, tiles, given, request.action)
            unused = [word for word in lines if word not in change.moved and word not in change.updated]
            for word in unused:
                reader.reject(lines[word], _UNUSED[request.action], tiles.written(word))
            summary = summarise_edit(reader.account(), len(lines) - len(unused))
    notes = list(summary.notes)
    if request.action == "add" and change.differing:
        have = counted(len(change.differing), "word that was there already has", "words that were there already have")
        advice = Message(Option("update", True), " takes the given ones.")
        notes.append(f"{have} another weight or definition; " + advice)
    return len(change.moved), summary._replace(updated=len(change.updated), notes=tuple(notes))


def _named_words(lexicon: Snapshot, request: EditRequest) -> Words:
    named, weight, spell = request.named, _checked_weight(request.weight), lexicon.notation.speller.spell
    spelled: Words = {}
    for word in named if isinstance(named, Iterable) and not isinstance(named, str) else [named]:
        text = word.strip() if isinstance(word, str) else ""
        codes, phrase = spell(text), None
        if codes is None and request.reading.phrases and text:
            phrase = check_storable(" ".join(text.split()), "a phrase", _MAX_PHRASE_LENGTH)
            codes = spell(run_together(text))
        if not codes or run_together(text).isdigit():
            hint = Message(" (", _PHRASES, " takes it)") if not codes and spell(run_together(text)) else ""
            unfit = f"{quoted(word)} is not a word of 1 to {MAX_WORD_TILES} {printable(lexicon.tiles.name)} tiles"
            raise InputError(unfit, hint, "; nothing changed")
        if fault := _foreign_accent(text, lexicon.notation.speller):
            raise InputError(fault)
        spelled.setdefault(codes, Details(weight=weight, entry=phrase))
        _check_limit(spelled)
    if weight is not None and not spelled and request.source is not None:
        raise InputError(
            Option("weight"), " is for words that are named, and none is; those of a list take the list's weights"
        )
    return spelled


def _foreign_accent(entry: str, speller: Speller) -> str | None:
    """The refusal of an entry that can be spelled only by folding an accent that the language does not write."""
    tiles, letters = speller.tiles, unicodedata.normalize("NFC", run_together(entry))
    foreign = next(filter(tiles.is_foreign, letters), None)
    if foreign is None or (codes := speller.spell(letters)) is None:
        return None
    return (
        f"{quoted(entry)} has {quoted(foreign)}, which the language of the {printable(tiles.name)} tiles does not "
        f"write; nothing changed. If you mean {tiles.written(codes)}, write that"
    )


def _checked_weight(weight: object) -> float | None:
    if weight is None:
        return None
    if isinstance(weight, bool) or not isinstance(weight, int | float) or not abs(weight) <= sys.float_info.max:
        raise wrong_value("weight", "a finite number", weight)
    return float(weight)


def _strict_reader(file: TextFile, tiles: TileSet, options: ReadingOptions) -> ListReader:
    def refuse(line: int, reason: str, entry: str) -> None:
        if reason in (PHRASE, PUNCTUATION, FOREIGN, EMPTY, TOO_LONG):
            if reason != PHRASE and (fault := _foreign_accent(entry, Speller(tiles))):
                raise file.fault(line, fault)
            hint = Message("; ", _PHRASES, " takes such entries") if reason == PHRASE else ""
            raise file.fault(line, f"{quoted(entry)} cannot be spelled ({reason}); nothing changed" + hint)

    return ListReader(file, tiles.strict(), options, False, refuse, english_words=bundled_words)


def _read_into(given: Words, reader: ListReader, tiles: TileSet) -> dict[str, int]:
    """Returns the first line of each word of the list. A repeat lends a word the details that it lacks."""
    lines: dict[str, int] = {}
    for batch in reader.batches():
        for line, word, definition, weight, entry in batch:
            first = given.get(word, Details())
            if word in lines:
                reader.reject(line, REPEATED, tiles.written(word))
            else:
                lines[word], first = line, first._replace(entry=first.entry or entry)
            given[word] = first.filled_from(Details(definition, weight))
        _check_limit(given)
    return lines


def _check_limit(spelled: Words) -> None:
    if len(spelled) > MAX_EDITED_WORDS:
        advice = Message("import the list with ", Option("replace", True), " instead")
        raise InputError(f"one edit takes at most {MAX_EDITED_WORDS:,} words; ", advice, option="words")


def _apply(handle: Handle, tiles: TileSet, given: Words, action: Action) -> Change:
    """The rows are worked out before the lock is taken, so that other writers do not wait for that."""

    def prepare(lexicon: Snapshot, connection: Connection) -> Change:
        if lexicon.tiles.code_of != tiles.code_of:
            raise InputError(f"{quoted(lexicon.name)} has just been given other tiles; nothing changed")
        return Change(connection, lexicon, given, action)

    def apply(lexicon: Snapshot, connection: Connection) -> Change:
        change = prepared if prepared.lexicon == lexicon else prepare(lexicon, connection)
        change.apply(connection)
        return change

    handle.database.require_writable()
    prepared = handle.read(prepare)
    return handle.write(apply)
