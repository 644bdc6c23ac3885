"""quiz add, run, list, remove, stats, export and import."""

import time
from collections.abc import Iterator
from itertools import chain, islice
from types import SimpleNamespace
from typing import Annotated, Any

import typer

import wordindex
from wordindex._cli.failures import tell
from wordindex._cli.inputs import LONGEST_LINE, line_batches, open_index, path_or_stdin, piped_words
from wordindex._cli.options import Db, LexiconName, Limit, new_app, takes, with_reading_options
from wordindex._cli.output import BOLD, DIM, Column, Output, write
from wordindex._cli.quiz import show_question, show_review, show_stats
from wordindex._cli.reading import EditReport
from wordindex._errors import Message
from wordindex._options.queries import NewQuestions, QuestionFilters, SittingOptions
from wordindex._ranges import parse_count
from wordindex._search.filters import SearchFilters
from wordindex._text import counted, listed

_HELP = "Learn words by spaced repetition."
_LEFT_OUT = {
    "not_studied": "not being studied",
    "no_answer": "with no answer in this lexicon",
    "unknown_tiles": "with tiles that this lexicon lacks",
}
_COUNTS = [Column(heading, right=True) for heading in ("Answers", "Reviews", "Lapses")]
_COLUMNS = [Column("Question", BOLD), Column("Kind", DIM), Column("Due"), *_COUNTS]


@takes(SearchFilters, heading="Filters")
@takes(NewQuestions)
def add(
    output: Output,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD...]", help="Or - to read them from stdin.")
    ] = None,
    file: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="A word list, as import reads it, or - for stdin.")
    ] = None,
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """Add the questions of some words, of a list, or of those that a search finds."""
    given, source, report = _with_piped(words), None if file is None else path_or_stdin(file), EditReport()
    with open_index(db) as index:
        added = index.lexicon(lexicon).quiz().add(given, file=source, report=report, **options)
    note = " A word that takes no hook has none." if options["kind"] == "hooks" else ""
    report.show(output, f"Added {counted(added, 'new question')}.{note}", {"added": added})


def _with_piped(words: list[str] | None) -> list[str] | None:
    """The arguments, with the words on stdin in place of a `-`. None if there are no arguments."""
    if not words:
        return None
    return [word for each in words for word in (chain.from_iterable(piped_words()) if each == "-" else [each])]


@takes(SittingOptions)
def run(
    output: Output,
    limit: Annotated[int, typer.Option(metavar="N", help="Stop after so many replies; 0 means no limit.")] = 0,
    minutes: Annotated[float, typer.Option(metavar="M", help="Ask nothing more after so long; 0 means no limit.")] = 0,
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """Ask what is due, and then new questions. Give all the answers on one line; Ctrl-D or Ctrl-C stops."""
    limit, new = parse_count(limit, "limit"), parse_count(options.pop("new"), "new")
    if not minutes >= 0:
        raise wordindex.InputError(f"minutes must be 0 or more, not {minutes}", option="minutes")
    marks: list[bool] = []
    with open_index(db) as index:
        try:
            reviews = _sitting(index.lexicon(lexicon), output, minutes, new, options)
            for review in islice(reviews, limit or None):
                marks.append(review.correct)
        except KeyboardInterrupt:
            write("\n" if output.on_terminal else "")
            raise
        finally:
            if marks:
                tell(f"{sum(marks):,} of {counted(len(marks), 'reply', 'replies')} right.")


def _sitting(
    lexicon: "wordindex.Lexicon", output: Output, minutes: float, new: int, selection: dict[str, Any]
) -> Iterator["wordindex.Review"]:
    """Each review is stored and shown before it is yielded."""
    quiz, end = lexicon.quiz(), time.monotonic() + 60 * minutes
    replies = chain.from_iterable(line_batches(LONGEST_LINE))
    while not minutes or time.monotonic() < end:
        if (question := quiz.next_question(new=new, **selection)) is None:
            tell(_nothing_left(quiz, selection))
            return
        show_question(output, question)
        if (reply := next(replies, None)) is None:
            write("\n" if output.on_terminal else "")
            return
        try:
            review = quiz.answer(question, reply)
        except wordindex.InputError as fault:  # the line is too long, or another process took the question away
            tell(Message("Not counted: ", fault, "."))
            continue
        show_review(output, review, lexicon.lower)
        yield review


def _nothing_left(quiz: "wordindex.Quiz", selection: dict[str, Any]) -> str:
    stats = quiz.stats()
    if not stats.questions:
        return "The quiz has no questions; `wordindex quiz add` adds some."
    if (chosen := quiz.count(**selection)) < stats.questions:
        if not chosen:
            return "The quiz has no questions of that kind and length."
        return "Nothing more of that kind and length is due now; --new sets how many new questions a day has."
    waiting = f" {counted(stats.new, 'new question waits', 'new questions wait')}; --new sets how many a day."
    return f"Nothing more is due now.{waiting if stats.new else ''}"


@takes(QuestionFilters)
def list_questions(
    output: Output, limit: Limit = 0, lexicon: LexiconName = None, db: Db = None, **options: Any
) -> None:
    """List the questions, in the order in which they were added."""
    with open_index(db) as index:
        questions = index.lexicon(lexicon).quiz().questions(limit, **options)
        output.show(questions, wordindex.Question.as_dict, _line, _COLUMNS)


def _line(each: "wordindex.Question") -> str:
    due = each.as_dict()["due"] or "new" if each.answers else "set aside"
    return "\t".join(map(str, (each.question, each.kind, due, each.answers, each.reviews, each.lapses)))


@takes(QuestionFilters)
def remove(
    output: Output,
    questions: Annotated[
        list[str] | None,
        typer.Argument(metavar="[QUESTION...]", help="As listed, or one of its words; or - to read them from stdin."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Remove every question of that kind and length.")] = False,
    lexicon: LexiconName = None,
    db: Db = None,
    **options: Any,
) -> None:
    """Remove questions, with their reviews."""
    if every == bool(questions):
        raise wordindex.InputError(
            "name the questions to remove, or give --all" + (", but not both" if questions else "")
        )
    named = _with_piped(questions)
    with open_index(db) as index:
        removed = index.lexicon(lexicon).quiz().remove(named, all=every, **options)
    output.done(f"Removed {counted(removed, 'question')}.", {"removed": removed})


def stats(output: Output, lexicon: LexiconName = None, db: Db = None) -> None:
    """Show the recent days and the coming ones, the share right, the streak and the most missed."""
    with open_index(db) as index:
        show_stats(output, index.lexicon(lexicon).quiz().stats())


def export(
    output: Output,
    lexicon: Annotated[str | None, typer.Option("--lexicon", "-l", metavar="NAME", help="Only this one's.")] = None,
    db: Db = None,
) -> None:
    """Print every question of every lexicon, with its reviews, as JSON Lines."""
    with open_index(db) as index:
        index.export_quiz(SimpleNamespace(write=write), lexicon=lexicon)


def import_quiz(
    output: Output,
    file: Annotated[str, typer.Argument(metavar="FILE", help="From `quiz export`, a Zyzzyva card box, or -.")],
    lexicon: Annotated[
        str | None,
        typer.Option("--lexicon", "-l", metavar="NAME", help="For a card box, or in place of the names in an export."),
    ] = None,
    db: Db = None,
) -> None:
    """Add the questions and reviews of an export or a Zyzzyva card box that are not here yet."""
    left_out: dict[str, int] = {}
    with open_index(db, create=True) as index:
        added, reviews = index.import_quiz(path_or_stdin(file), lexicon=lexicon, report=left_out.update)
    message = f"Added {counted(added, 'new question')} and {counted(reviews, 'review')}."
    if reasons := [f"{count:,} {_LEFT_OUT[reason]}" for reason, count in left_out.items() if count]:
        message += f" Left out: {listed(reasons)}."
    output.done(message, {"added": added, "reviews": reviews, **left_out})


def register(app: typer.Typer) -> None:
    group = new_app(_HELP)
    group.command("add")(with_reading_options(add))
    group.command("run")(run)
    group.command("list")(list_questions)
    group.command("remove")(remove)
    group.command("stats")(stats)
    group.command("export")(export)
    group.command("import")(import_quiz)
    app.add_typer(group, name="quiz")


def register_name(app: typer.Typer) -> None:
    """Register only the group's name, for `wordindex --help`. The real commands would load SQLAlchemy."""
    app.add_typer(new_app(_HELP), name="quiz")
