"""A database of lexicons and Set deals, as programs use it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any, Self, Unpack, cast

from wordindex._api.lexicon import Lexicon
from wordindex._deadline import time_limit
from wordindex._errors import Advice, InputError, NotFoundError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import BUNDLED_NAME, Snapshot, find_snapshot
from wordindex._progress import Progress, silent
from wordindex._ranges import check_flags, parse_count
from wordindex._storage import lookups
from wordindex._storage.database import Database
from wordindex._storage.location import locate, locate_impatiently, named_location
from wordindex._text import listed, quoted

if TYPE_CHECKING:
    from pathlib import Path

    from wordindex._api.keywords import ListOptions
    from wordindex._files.archives import FileSource
    from wordindex._files.exports import Writable
    from wordindex._history.attempt import Attempt
    from wordindex._history.player_stats import PlayerStats
    from wordindex._history.results import Deal, Stats
    from wordindex._lexicons.results import ImportSummary, LexiconInfo
    from wordindex._options.queries import HistoryFilters
    from wordindex._set.deal_files import DealsSource
    from wordindex._set.deal_text import DealSource
    from wordindex._times import Moment


def connect(
    database: str | os.PathLike[str] | None = None,
    *,
    read_only: bool = False,
    create: bool = True,
    progress: Progress | None = None,
) -> Index:
    """Open the database at a path or URL; else at WORDINDEX_DB; else in the user's data folder.

    A missing file is made at its first use. With `read_only`, or if it was named and `create` is false, it is
    an error instead. `progress` is called with a task's description and its share done, from 0.0 to 1.0.
    """
    check_flags(read_only=read_only, create=create)
    located = locate(database, read_only)
    if not located.exists() and (read_only or (not create and named_location(database) is not None)):
        python = "" if read_only else "; create=True creates it"
        how = Advice("; `wordindex db upgrade` creates it, and so does an import", python=python)
        raise NotFoundError(f"the database {located.name} does not exist", how)
    if located.exists():
        located.open()
    return Index(located, progress or silent)


def connect_impatiently(location: str | None) -> Index | None:
    """For an event loop, which must not wait. None if the database cannot be asked without waiting."""
    database = locate_impatiently(location)
    return None if database is None else Index(database, silent)


def _reconnect(location: str, read_only: bool, existed: bool) -> Index:
    database = locate(location, read_only)
    if existed:
        database.require_existing()
    return Index(database, silent)


def _required_name(name: object) -> str:
    """Refuse None. Elsewhere it means the current lexicon, so an unset variable could delete or replace that one."""
    if not isinstance(name, str):
        raise InputError(f"name the lexicon: {quoted(name)} is not a name")
    return name


class Index:
    """Lexicons and a history of Set deals. Get one from `connect`; threads and processes may share it."""

    def __init__(self, database: Database, progress: Progress) -> None:
        self._database = database
        self._progress = progress

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        return _reconnect, (self._database.location, self._database.read_only, self._database.was_opened)

    def __repr__(self) -> str:
        return f"<Index {self._database.name}>"

    # Lexicons

    def lexicon(self, name: str | None = None, *, import_bundled: bool = True) -> Lexicon:
        """The lexicon of that name; else of WORDINDEX_LEXICON; else the current one.

        The bundled lexicon is imported if it is named, or if there is no lexicon at all, unless told not to.
        """
        check_flags(import_bundled=import_bundled)
        name = os.environ.get("WORDINDEX_LEXICON") or None if name is None else name
        snapshot = self._snapshot(name, import_bundled)
        return self._lexicon(snapshot.name, import_bundled, snapshot)

    def _lexicon(self, name: str, import_bundled: bool, snapshot: Snapshot | None = None) -> Lexicon:
        """Unpickling calls this too, so it must run no query: an error in unpickling hangs a `multiprocessing.Pool`."""
        find = partial(self._snapshot, import_bundled=import_bundled)
        handle = Handle(self._database, name, find, self._progress, snapshot)
        return Lexicon(handle, reopen=partial(self._lexicon, name, import_bundled))

    def _snapshot(self, name: str | None, import_bundled: bool) -> Snapshot:
        database = self._database
        if snapshot := find_snapshot(database, name):
            return snapshot
        names = lookups.lexicon_names(database)
        if import_bundled and not database.read_only and (name == BUNDLED_NAME or (name is None and not names)):
            from wordindex._lexicons import imports

            imports.import_bundled(database, self._progress)
        if snapshot := find_snapshot(database, name):  # or another process has just published one
            return snapshot
        pointer = " (docs/free-lists.md has a free list for each language)"
        free_lists = Advice(pointer, python=pointer)
        if not names:
            wanted = "no lexicon" if name is None else f"no lexicon {quoted(name)}, nor any other"
            how = Advice(" with `wordindex import`", python=" with `import_lexicon`")
            raise NotFoundError(f"{database.name} has {wanted}; add one", how, free_lists)
        choices = listed(map(quoted, names), "or")
        if name is None:
            how = Advice(" with --lexicon or `wordindex lexicon use`", python=" by name, or with `use_lexicon`")
            raise NotFoundError(f"no lexicon is current; choose {choices}", how, option="lexicon")
        raise NotFoundError(
            f"there is no lexicon {quoted(name)}; choose {choices}, or import it", free_lists, option="lexicon"
        )

    def lexicons(self) -> list[LexiconInfo]:
        """Every lexicon, by name."""
        from wordindex._lexicons import catalog

        return catalog.describe_all(self._database)

    def import_lexicon(
        self,
        file: FileSource | Iterable[str],
        name: str | None = None,
        tiles: str | os.PathLike[str] | None = None,
        *,
        use: bool = False,
        replace: bool = False,
        force: bool = False,
        rejects: str | os.PathLike[str] | None = None,
        dry_run: bool = False,
        **reading: Unpack[ListOptions],
    ) -> ImportSummary:
        """Import a path, a binary file or any iterable of words, all or nothing. Options are `wordindex import`'s."""
        from wordindex._lexicons.imports import ImportRequest, import_list
        from wordindex._lists.list_reader import WordStream
        from wordindex._lists.options import ReadingOptions
        from wordindex._lists.rejects import check_rejects_path

        check_flags(use=use, replace=replace, force=force, dry_run=dry_run)
        if rejects is not None:
            check_rejects_path(rejects, file, tiles, self._database.uses_file)
        source = cast("FileSource", file)
        if isinstance(file, Iterable) and not isinstance(file, str | bytes | os.PathLike) and not hasattr(file, "read"):
            source, name = cast("FileSource", WordStream(file)), "words" if name is None else name
            reading["format"] = reading.get("format") or "plain"
            reading["header"] = False if reading.get("header") is None else reading["header"]
            reading["encoding"] = "utf-8"
        options = ReadingOptions(**cast(Any, reading))
        request = ImportRequest(source, name, tiles, use, replace, force, rejects, options, dry_run=dry_run)
        return import_list(self._database, request, self._progress)

    def use_lexicon(self, name: str) -> None:
        """Make it the current lexicon."""
        from wordindex._lexicons import catalog

        catalog.use(self._database, self.lexicon(name).name)

    def merge_lexicons(self, name: str, sources: Iterable[str], *, replace: bool = False) -> LexiconInfo:
        """Make one lexicon of others that have the same tile set, with their words in the order given.

        A word takes each of its weight, entry and definition from the first source that has one.
        """
        from wordindex._lexicons.merge import merge

        check_flags(replace=replace)
        given = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
        names = [self.lexicon(_required_name(source)).name for source in given]
        return merge(self._database, _required_name(name), names, replace, self._progress)

    def delete_lexicon(self, name: str) -> None:
        from wordindex._lexicons import catalog

        # A damaged lexicon cannot be opened, but must be deletable. So open only a missing one, to get its error.
        if _required_name(name) not in lookups.lexicon_names(self._database):
            self.lexicon(name, import_bundled=False)
        catalog.remove(self._database, name)

    # Set

    def solve(
        self,
        cards: DealSource,
        *,
        label: str | None = None,
        date: Moment | None = None,
        save: bool = True,
        uuid: str | None = None,
    ) -> Deal:
        """Find every set, and store the deal. `cards` is a list of them, a deal's text, a `Path` or a binary file.

        With a `uuid` of your own, the same call again stores nothing more.
        """
        from wordindex._history import results

        check_flags(save=save)
        deal = results.solve(cards, label, date, uuid)
        if not save and not self._database.exists():
            return deal
        from wordindex._history import deals

        if save:
            return deals.save(self._database, deal, is_dated=date is not None, is_named=uuid is not None)
        return deals.recognise(self._database, deal)

    def solve_many(
        self, deals: DealsSource, *, label: str | None = None, date: Moment | None = None, save: bool = True
    ) -> list[Deal]:
        """Solve and store the deals of a `Path`, a binary file or an iterable, or none of them if one is bad.

        Each item is a list of cards, a deal's text, or a dict with `cards` and perhaps `label`, `date` and `uuid`.
        Up to 20,000 are stored all or nothing. More go in turns, and an interruption says how many were stored.
        """
        from wordindex._history.batches import solve_in_turns

        check_flags(save=save)
        turns = solve_in_turns(self._database, deals, label, date, save, self._progress, set_aside=list)
        return [deal for turn in turns for deal in turn]

    def deal(self, id: int) -> Deal:
        from wordindex._history import deals

        return deals.get(self._database, id)

    def label_deal(self, id: int, label: str | None) -> Deal:
        """Change a deal's label. An empty one, or None, takes it away."""
        from wordindex._history import deals, results

        return deals.relabel(self._database, id, results.read_label(label))

    def delete_deal(self, id: int) -> Deal:
        """Delete a deal with its attempts, and return it."""
        from wordindex._history import deals

        return deals.remove(self._database, id)

    def delete_deals(self, *, all: bool = False, **filters: Unpack[HistoryFilters]) -> int:
        """Delete every deal that `history` has for these filters, and return how many. `all` must be true."""
        from wordindex._history import deals

        check_flags(all=all)
        return deals.remove_matching(self._database, filters, all, self._progress)

    def history(self, limit: int | None = 20, *, offset: int = 0, **filters: Unpack[HistoryFilters]) -> list[Deal]:
        """Deals, newest first, filtered by `since`, `card`, `sets` and `label`. A `limit` of 0 or None means all."""
        from wordindex._history import deals

        page = parse_count(limit, "limit"), parse_count(offset, "offset")
        return deals.find(self._database, filters, *page)

    def count_deals(self, **filters: Unpack[HistoryFilters]) -> int:
        """How many deals `history` has for these filters."""
        from wordindex._history import deals

        return deals.count(self._database, filters)

    def stats(self, **filters: Unpack[HistoryFilters]) -> Stats:
        """A histogram of the set counts of the deals that `history` has for these filters."""
        from wordindex._history import deals

        return deals.stats(self._database, filters)

    def start_attempt(self, deal_id: int, *, now: Moment | None = None) -> Attempt:
        """Start a game on a stored deal, and its clock."""
        from wordindex._history.attempt import local_now

        return self.store_attempt(deal_id, [], started_at=local_now(now))

    def continue_attempt(self, uuid: str, reply: str, *, now: Moment | None = None) -> Attempt:
        """Judge and store a line as `set play` reads it. A mistyped one raises an InputError, and costs nothing."""
        from wordindex._history import attempt, attempts

        return attempts.reply(self._database, uuid, reply, attempt.local_now(now))

    def store_attempt(
        self,
        deal_id: int,
        tries: Sequence[Mapping[str, object]],
        *,
        started_at: Moment,
        seconds: float | None = None,
        uuid: str | None = None,
    ) -> Attempt:
        """Judge and store a game that was timed elsewhere. Each try has `seconds`, and `cards` or `hint`.

        Sent again under a `uuid` of your own, only what it has gained since is stored.
        """
        from wordindex._history import attempt, attempts
        from wordindex._uuids import given_or_new

        sent = attempt.read_attempt(self.deal(deal_id), given_or_new(uuid), started_at, seconds, tries)
        return attempts.save(self._database, sent)

    def attempts(self, deal_id: int) -> list[Attempt]:
        """The attempts at a deal, in the order in which they were stored."""
        from wordindex._history import attempts

        return attempts.of_deal(self._database, deal_id)

    def player_stats(self, *, now: Moment | None = None, **filters: Unpack[HistoryFilters]) -> PlayerStats:
        """What the attempts add up to. The filters choose deals, but `since` goes by an attempt's start."""
        from wordindex._history import attempt, attempts

        return attempts.stats(self._database, filters, attempt.local_now(now))

    def export_history(
        self, file: str | os.PathLike[str] | Writable, *, format: str = "jsonl", **filters: Unpack[HistoryFilters]
    ) -> int:
        """Write the deals to a new file or an open text file, oldest first, as "jsonl" or "csv". Returns how many."""
        from wordindex._history import history_file

        return history_file.export(self._database, file, format, filters, self._progress)

    def import_history(self, file: FileSource) -> int:
        """Add an export's new deals and attempts, or none if a row is bad. Returns how many deals were new."""
        from wordindex._files.text_file import open_text
        from wordindex._history import history_file

        with open_text(file) as text:
            return history_file.import_new(self._database, text, self._progress)

    # The quizzes, which outlive their lexicons

    def export_quiz(self, file: str | os.PathLike[str] | Writable, *, lexicon: str | None = None) -> int:
        """Write every question with its reviews, or one lexicon's, to a new or an open file. Returns how many."""
        from wordindex._quiz import quiz_file

        return quiz_file.export(self._database, file, lexicon)

    def import_quiz(
        self, file: FileSource, *, lexicon: str | None = None, report: Callable[[dict[str, int]], object] | None = None
    ) -> tuple[int, int]:
        """Add what is new in an export or a card box, or nothing if it is bad. Returns how many questions and reviews.

        For a card box, `report` gets the number of questions left out, by reason.
        """
        from wordindex._files.archives import unpacked
        from wordindex._files.text_file import TextFile
        from wordindex._quiz import card_box, quiz_file

        with unpacked(file) as opened:
            if (cards := card_box.read_cards(opened)) is not None:
                lines, left_out = card_box.as_lines(self.lexicon(lexicon)._handle, cards)
                added = quiz_file.store_new(self._database, lines)
                if report:
                    report(left_out)
                return added
            text = TextFile(opened, code_pages=("cp1252",))
            return quiz_file.store_new(self._database, quiz_file.read_lines(text, lexicon))

    # The database

    def time_limit(self, seconds: float) -> AbstractContextManager[None]:
        """Within this block, in this thread or task, a query that runs past the limit raises TimeLimitError."""
        if not (isinstance(seconds, int | float) and seconds >= 0):
            raise InputError(f"a time limit must be a number of seconds, 0 or more, not {quoted(seconds)}")
        return time_limit(seconds)

    def upgrade(self) -> None:
        """Create or migrate the database now, as its first use would."""
        self._database.open()

    def check(self) -> None:
        """Read the whole database, and raise a StorageError that lists whatever is wrong with it."""
        from wordindex._api.upkeep import check

        check(self._database)

    def repair(self) -> list[str]:
        """Rebuild every lexicon's indexes from its words. Returns a note for each lexicon that had lost words."""
        from wordindex._lexicons.repair import repair_all

        return repair_all(self._database, self._progress)

    def backup(self, file: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Copy a SQLite database, even one in use, into a single file that opens anywhere."""
        from wordindex._storage.backup import back_up

        check_flags(replace=replace)
        back_up(self._database, file, replace)

    def restore(self, file: str | os.PathLike[str]) -> Path | None:
        """Put a backup's contents in the place of a SQLite database, even one in use, once they are found sound.

        Returns the path of a copy of what was replaced, if there was anything.
        """
        from wordindex._api.upkeep import restore_checked

        return restore_checked(self._database, file)
