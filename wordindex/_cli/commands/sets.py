"""The set commands."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Annotated, Any

import typer

import wordindex
from wordindex._api.answers import solve_each
from wordindex._cli.attempts import show_player_stats
from wordindex._cli.cards import draw_cards, show_check, show_deal, show_deals, show_stats, show_third
from wordindex._cli.commands.set_play import play
from wordindex._cli.failures import ANSWER_IS_NO, OutputError, tell
from wordindex._cli.inputs import open_index, path_or_stdin, standard_input
from wordindex._cli.options import Db, Limit, UnusedDb, new_app, takes
from wordindex._cli.output import Output, write, write_lines
from wordindex._options.queries import HistoryFilters
from wordindex._set.dealer import USUAL_DEAL, endless_deals
from wordindex._text import counted, json_line, quoted

_MOST_TABLE_ROWS = 1000  # of `set solve --each`: a table is held in memory until its widths are known

group = new_app("Play, solve, deal and keep deals of the card game Set.")
group.command()(play)

DealId = Annotated[int, typer.Argument(metavar="ID", help="The deal's id, from `set history`.")]


@group.command()
def solve(
    output: Output,
    cards: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE | CARD...]", help="A file, or cards such as SP3F; else stdin.")
    ] = None,
    each: Annotated[bool, typer.Option("--each", help="Solve many deals, from a file or stdin.")] = False,
    label: Annotated[str | None, typer.Option(metavar="TEXT", help="A note to keep with every deal given.")] = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="Record this day or time.")] = None,
    no_save: Annotated[bool, typer.Option("--no-save", help="Leave the history alone.")] = False,
    db: Db = None,
) -> None:
    """Find every set in a deal, and keep it in the history."""
    if each:
        if cards and len(cards) > 1:
            raise wordindex.InputError("--each takes one file, or reads standard input")
        source = Path(cards[0]) if cards and cards != ["-"] else _typed_or_piped()
        with open_index(db, create=True) as index, _telling_how_far():
            _show_turns(output, solve_each(index, source, label, date, not no_save), is_saved=not no_save)
        return
    with open_index(db, create=True) as index:
        deal = index.solve(_deal_source(cards or ["-"]), label=label, date=date, save=not no_save)
    for title in deal.titles:
        tell(f"{quoted(title)} was read as a title.")
    show_deal(output, deal)
    if not output.on_terminal:
        tell(counted(len(deal.sets), "set") + ("; not saved." if deal.id is None else f"; saved as deal {deal.id}."))
    if deal.earlier_id is not None:
        tell(f"The same cards were solved before, as deal {deal.earlier_id}.")


@contextmanager
def _telling_how_far() -> Iterator[None]:
    """Work that goes in turns notes on an interrupt how much of it was done."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        for note in getattr(interrupt, "__notes__", []):
            tell(f"Interrupted: {note}.")
        raise


def _show_turns(output: Output, turns: Iterator[list["wordindex.Deal"]], is_saved: bool) -> None:
    done = 0
    table: list[wordindex.Deal] = []
    try:
        for turn in turns:
            done += len(turn)
            if output.on_terminal:
                table += turn[: _MOST_TABLE_ROWS - len(table)]
            else:
                show_deals(output, turn)
    except OutputError:
        if is_saved:  # a reader that stops early, such as `head`, must not cost the user any deals
            tell(f"Solved and saved {counted(done + sum(map(len, turns)), 'deal')}.")
        raise
    except KeyboardInterrupt as interrupt:
        if is_saved and not hasattr(interrupt, "__notes__"):
            interrupt.add_note(f"the first {done:,} deals were stored" if done else "no deal was stored")
        raise
    show_deals(output, table)
    if 0 < len(table) < done:
        tell(f"These are the first {len(table):,}; --plain prints them all.")
    tell(f"Solved and saved {counted(done, 'deal')}." if is_saved else f"Solved {counted(done, 'deal')}; not saved.")


def _typed_or_piped() -> IO[bytes]:
    if sys.stdin is not None and sys.stdin.isatty():
        tell("Type the cards, then Ctrl-D.")
    return standard_input()


def _deal_source(arguments: list[str]) -> list[str] | Path | IO[bytes]:
    if arguments == ["-"]:
        return _typed_or_piped()
    [first, *others] = arguments
    is_several_cards = any(separator in first for separator in " ,;\n") and "." not in first and os.sep not in first
    return (
        Path(first)
        if not others and (os.path.exists(first) or not (is_several_cards or (len(first) == 4 and not first.isalpha())))
        else arguments
    )


@group.command()
def show(output: Output, id: DealId, db: Db = None) -> None:
    """Show a deal from the history, with its sets."""
    with open_index(db) as index:
        show_deal(output, index.deal(id))


@group.command()
@takes(HistoryFilters)
def history(output: Output, limit: Limit = 20, db: Db = None, **options: Any) -> None:
    """List the solved deals, newest first."""
    with open_index(db) as index:
        deals = index.history(limit, **options)
    show_deals(output, deals)
    if output.on_terminal and not deals:
        tell("No deals.")


@group.command("label")
def relabel(
    output: Output,
    id: DealId,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The new label; an empty one takes it away.")],
    db: Db = None,
) -> None:
    """Change a deal's label."""
    with open_index(db) as index:
        deal = index.label_deal(id, text)
    output.done(f"Deal {id} " + (f"is labelled {quoted(text)}." if text else "has no label."), deal.as_dict())


@group.command()
@takes(HistoryFilters)
def delete(
    output: Output,
    ids: Annotated[list[int] | None, typer.Argument(metavar="[ID...]", help="Ids from `set history`.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every deal that passes the filters.")] = False,
    db: Db = None,
    **options: Any,
) -> None:
    """Delete deals from the history, with their attempts."""
    if bool(ids) == (every or any(value is not None for value in options.values())):
        raise wordindex.InputError("give either the ids of the deals, or --all with any filters")
    with open_index(db) as index, _telling_how_far():
        if ids:
            for id in ids:
                index.deal(id)  # so that a wrong id deletes nothing
            for gone in [index.delete_deal(id) for id in dict.fromkeys(ids)]:
                output.done(f"Deleted deal {gone.id}.", gone.as_dict())
        else:
            deleted = index.delete_deals(all=every, **options)
            output.done(f"Deleted {counted(deleted, 'deal')}.", {"deleted": deleted})


@group.command()
@takes(HistoryFilters)
def stats(
    output: Output,
    mine: Annotated[bool, typer.Option("--mine", help="Your record at `set play` instead.")] = False,
    db: Db = None,
    **options: Any,
) -> None:
    """Show how many sets your deals had, beside the exact odds for 12 cards."""
    with open_index(db) as index:
        if mine:
            show_player_stats(output, index.player_stats(**options))
        else:
            show_stats(output, index.stats(**options))


@group.command()
def check(
    output: Output,
    cards: Annotated[list[str], typer.Argument(metavar="A B [C]", help="Three cards, or two to complete.")],
    db: UnusedDb = None,
) -> None:
    """Explain whether three cards are a set. The status is 1 if they are not. For two, name the third."""
    cards = cards[0].replace(",", " ").split() if len(cards) == 1 else cards  # as `solve` prints a set
    if len(cards) not in (2, 3):
        raise wordindex.InputError("give three cards, such as SP3F SR1H SG2O, or two to complete")
    result = wordindex.check_set(*cards)
    (show_check if len(cards) == 3 else show_third)(output, result)
    if not result.is_set:
        sys.exit(ANSWER_IS_NO)


@group.command()
def deal(
    output: Output,
    cards: Annotated[int, typer.Option(metavar="N", help="How many cards.")] = 12,
    sets: Annotated[int | None, typer.Option(metavar="K", help="Exactly this many sets.")] = None,
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed gives the same deal.")] = None,
    count: Annotated[int | None, typer.Option(metavar="N", help="This many deals, one a line.")] = None,
    db: UnusedDb = None,
) -> None:
    """Deal at random, or make a puzzle with a given number of sets."""
    if count is not None and not 1 <= count <= sys.maxsize:
        raise wordindex.InputError(f"--count must be from 1 to {sys.maxsize:,}, not {quoted(count)}")
    deals = islice(endless_deals(cards, sets, seed), count or 1)
    if output.as_json:
        write_lines(json_line({"cards": dealt}) for dealt in deals)
    elif count:
        end = "\n" if cards < USUAL_DEAL else ""  # or `set solve --each` would join the short lines
        write_lines(" ".join(dealt) + end for dealt in deals)
    else:
        write_lines(draw_cards(output, next(deals)) if output.on_terminal else next(deals))


@group.command()
@takes(HistoryFilters)
def export(
    output: Output,
    file_format: Annotated[
        str, typer.Option("--format", metavar="jsonl|csv", help="CSV is for spreadsheets.")
    ] = "jsonl",
    db: Db = None,
    **options: Any,
) -> None:
    """Print the history, oldest first."""
    if output.as_json and file_format != "jsonl":
        raise wordindex.InputError("choose one of --json and --format")
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    target = SimpleNamespace(write=write, encoding=None if is_terminal else "utf-8")
    with open_index(db) as index:
        index.export_history(target, format=file_format, **options)


@group.command("import")
def import_history(
    output: Output,
    file: Annotated[str, typer.Argument(metavar="FILE", help="JSON Lines or CSV from `set export`, or - for stdin.")],
    db: Db = None,
) -> None:
    """Add the deals and attempts of an exported history that are not here yet."""
    with open_index(db, create=True) as index:
        added = index.import_history(path_or_stdin(file))
    output.done(f"Added {counted(added, 'new deal')}.", {"added": added})


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="set")
