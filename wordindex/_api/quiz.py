"""A lexicon's quiz, as programs use it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, cast
from uuid import UUID, uuid4

from wordindex._api.keywords import ListOptions, Report
from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._options import checked
from wordindex._options.queries import NewQuestions, QuestionFilters, SittingOptions
from wordindex._quiz import questions as stored
from wordindex._quiz import sitting
from wordindex._quiz.freshness import run_fresh
from wordindex._quiz.questions import Selection
from wordindex._quiz.results import Question, QuizStats, Review
from wordindex._quiz.rows import Receipt
from wordindex._quiz.schedule import Clock
from wordindex._quiz.stats import stats
from wordindex._ranges import check_flags, parse_count
from wordindex._search.filters import FILTERS, SearchFilters
from wordindex._search.search import Search, SearchOptions
from wordindex._text import quoted
from wordindex._times import Moment
from wordindex._uuids import parse_uuid

if TYPE_CHECKING:
    from wordindex._files.archives import FileSource


class _QueryOptions(SearchFilters, NewQuestions, total=False):
    pass


class _AddOptions(_QueryOptions, ListOptions, total=False):
    pass


class Quiz:
    """The questions that belong to a lexicon's name. Get one from `Lexicon.quiz`.

    `now` is the time, and its zone says when a day begins. A write that is repeated with its `uuid` is stored once.
    """

    def __init__(self, handle: Handle, reopen: Callable[[], Quiz]) -> None:
        self._handle = handle
        self._reopen = reopen

    def __reduce__(self) -> tuple[object, ...]:
        return self._reopen, ()

    def add(
        self,
        words: Iterable[str] | None = None,
        *,
        uuid: UUID | str | None = None,
        file: FileSource | None = None,
        report: Report | None = None,
        **options: Unpack[_AddOptions],
    ) -> int:
        """Add the questions of the given words, or of the words that the filters find. Returns how many were new.

        With both words and filters, only the words that pass the filters are added. The words of the list in
        `file` follow those given. It takes an import's reading options, and `report` gets the account of it.
        """
        reading = {name: value for name, value in options.items() if name in ListOptions.__annotations__}
        asked = checked(_QueryOptions, {name: value for name, value in options.items() if name not in reading})
        # Stored receipts from before the filter `boggle` must still match, so it is left out unless given.
        filters = {name: value for name, value in options.items() if name in FILTERS and (value or name != "boggle")}
        handle, given, kind = self._handle, None if words is None else _texts(words), asked.kind
        order = {"sort": asked.sort or "alpha", "seed": asked.seed, "probability_blanks": asked.probability_blanks}
        search = Search(checked(SearchOptions, filters | order))
        is_search = asked.sort is not None or any(getattr(asked, name) for name in filters)
        if given is None and file is None and not (is_search or asked.limit):
            raise InputError("name some words, or give a search's filters; a length of 1- takes every word")
        if file is not None:
            from wordindex._lists.options import ReadingOptions
            from wordindex._quiz.study_list import read_study_list

            listed, summary = read_study_list(handle, file, ReadingOptions(**cast(Any, reading)), kind)
            given = [*(given or ()), *listed]
            if report:
                report(summary)
        choice = asked.sort, asked.reverse, asked.seed, asked.limit, asked.probability_blanks
        receipt = Receipt(uuid, "add", handle.name, given, kind, *choice, filters)
        handle.database.require_writable()
        if uuid is not None:  # look for a repeat first, since its words may have left the lexicon meanwhile
            earlier = handle.read(lambda _, connection: receipt.earlier_count(connection))
            if earlier is not None:
                return earlier
        if given is None:
            chosen = search.run(handle, search.words)
        else:
            chosen = handle.read(partial(stored.checked_words, given, kind))
            if is_search:
                found = search.run(handle, search.words)
                ordered, admitted = (found, set(chosen)) if asked.sort else (chosen, set(found))
                chosen = [word for word in ordered if word in admitted]
        return stored.add(handle, (chosen[::-1] if asked.reverse else chosen)[: asked.limit or None], kind, receipt)

    def next_question(self, *, now: Moment | None = None, **options: Unpack[SittingOptions]) -> Question | None:
        """A missed question, else one that is due, else one of the day's `new` ones. None ends the sitting."""
        asked = checked(SittingOptions, options)
        choice = Clock.at(now), asked.new, Selection(asked)
        return run_fresh(self._handle, partial(sitting.next_question, *choice))

    def answer(
        self,
        question: Question | str,
        reply: str | Iterable[str],
        *,
        kind: str | None = None,
        now: Moment | None = None,
        uuid: UUID | str | None = None,
        reviews: int | None = None,
    ) -> Review:
        """Mark the reply and store it. A question given as text needs its `kind` only if the quiz has both.

        `reviews` is the question's count when it was asked. If that has changed, the reply is refused.
        """
        if isinstance(question, Question):
            kind, question = question.kind, question.question
        identity = parse_uuid(uuid4() if uuid is None else uuid)
        text, seen = " ".join(_texts(reply)), None if reviews is None else parse_count(reviews, "reviews")
        return sitting.store_reply(self._handle, question, kind, text, Clock.at(now), identity, seen)

    def questions(
        self, limit: int | None = None, *, offset: int = 0, **filters: Unpack[QuestionFilters]
    ) -> list[Question]:
        """The questions, in the order in which they were added."""
        page = parse_count(limit, "limit"), parse_count(offset, "offset"), _selection(filters)
        return run_fresh(self._handle, partial(stored.page, *page))

    def count(self, **filters: Unpack[QuestionFilters]) -> int:
        """How many questions have this kind and length."""
        return run_fresh(self._handle, partial(stored.count, _selection(filters)))

    def remove(
        self,
        questions: Iterable[str] | None = None,
        *,
        all: bool = False,
        uuid: UUID | str | None = None,
        **filters: Unpack[QuestionFilters],
    ) -> int:
        """Remove the named questions, or `all`, that have this kind and length, with their reviews. Returns how many.

        If a named question is unknown, nothing is removed.
        """
        check_flags(all=all)
        if bool(all) == (questions is not None):
            raise InputError(f"name the questions to remove, or ask for all{', but not both' if all else ''}")
        texts, selection = None if questions is None else _texts(questions), _selection(filters)
        # Stored receipts from before the option `length` must still match, so the lengths are left out unless given.
        receipt = Receipt(uuid, "remove", self._handle.name, texts, selection.kind, *(selection.lengths or ()))
        return run_fresh(self._handle, partial(stored.remove, texts, selection, receipt), writes=True)

    def stats(self, *, now: Moment | None = None) -> QuizStats:
        return run_fresh(self._handle, partial(stats, Clock.at(now)))

    def __len__(self) -> int:
        return self._handle.read(partial(stored.count, _selection({})))

    def __repr__(self) -> str:
        return f"<Quiz {self._handle.name!r}>"


def _selection(filters: QuestionFilters) -> Selection:
    return Selection(checked(QuestionFilters, filters))


def _texts(given: str | Iterable[str]) -> list[str]:
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"a word must be text, not {quoted(text)}")
    return texts
