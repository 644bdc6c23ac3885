"""The set commands."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Annotated, Any

import typer

import wordindex
from wordindex._cli.attempts import show_player_stats
from wordindex._cli.cards import draw_cards, show_check, show_deal, show_stats, show_third
from wordindex._cli.commands.set_play import play
from wordindex._cli.failures import ANSWER_IS_NO, tell
from wordindex._cli.inputs import open_index, path_or_stdin, standard_input
from wordindex._cli.options import Db, Limit, UnusedDb, new_app, takes
from wordindex._cli.output import BOLD, CYAN, DIM, Column, Output, write, write_lines
from wordindex._options.queries import HistoryFilters
from wordindex._text import counted, json_line, quoted

_LABEL_WIDTH = 20  # in the history's table; `set show` gives the whole label

group = new_app("Play, solve, deal and keep deals of the card game Set.")
group.command()(play)

DealId = Annotated[int, typer.Argument(metavar="ID", help="The deal's id, from `set history`.")]


@group.command()
def solve(
    output: Output,
    cards: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE | CARD...]", help="A file, or cards such as SP3F; else stdin.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="TEXT", help="A note to keep with the deal.")] = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="Record this day or time.")] = None,
    no_save: Annotated[bool, typer.Option("--no-save", help="Leave the history alone.")] = False,
    db: Db = None,
) -> None:
    """Find every set in a deal, and keep it in the history."""
    with open_index(db, create=True) as index:
        deal = index.solve(_deal_source(cards or ["-"]), label=label, date=date, save=not no_save)
    for title in deal.titles:
        tell(f"{quoted(title)} was read as a title.")
    show_deal(output, deal)
    if not output.on_terminal:
        tell(counted(len(deal.sets), "set") + ("; not saved." if deal.id is None else f"; saved as deal {deal.id}."))
    if deal.earlier_id is not None:
        tell(f"The same cards were solved before, as deal {deal.earlier_id}.")


def _deal_source(arguments: list[str]) -> list[str] | Path | IO[bytes]:
    if arguments == ["-"]:
        if sys.stdin is not None and sys.stdin.isatty():
            tell("Type the cards, then Ctrl-D.")
        return standard_input()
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
    columns = [Column("Id", BOLD, right=True), Column("Solved (UTC)"), Column("Sets", CYAN, right=True)]
    output.show(
        deals,
        wordindex.Deal.as_dict,
        lambda deal: f"{deal.id}\t{deal.as_dict()['solved_at']}\t{len(deal.sets)}\t{' '.join(deal.cards)}",
        [*columns, Column("Label"), Column("Cards", DIM)],
        lambda deal: [
            deal.id,
            f"{deal.solved_at:%Y-%m-%d %H:%M}",
            len(deal.sets),
            _shortened(deal.label or ""),
            " ".join(deal.cards),
        ],
    )
    if output.on_terminal and not deals:
        tell("No deals.")


def _shortened(label: str) -> str:
    return label if len(label) <= _LABEL_WIDTH else label[: _LABEL_WIDTH - 1] + "…"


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
def delete(output: Output, id: DealId, db: Db = None) -> None:
    """Delete a deal from the history, with its attempts."""
    with open_index(db) as index:
        deleted = index.delete_deal(id)
    output.done(f"Deleted deal {id}.", deleted.as_dict())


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
    db: UnusedDb = None,
) -> None:
    """Deal at random, or make a puzzle with a given number of sets."""
    dealt = wordindex.deal_cards(cards, sets=sets, seed=seed)
    if output.as_json:
        write_lines([json_line({"cards": dealt})])
    else:
        write_lines(draw_cards(output, dealt) if output.on_terminal else dealt)


@group.command()
def export(
    output: Output,
    file_format: Annotated[
        str, typer.Option("--format", metavar="jsonl|csv", help="CSV is for spreadsheets.")
    ] = "jsonl",
    db: Db = None,
) -> None:
    """Print the whole history, oldest first."""
    if output.as_json and file_format != "jsonl":
        raise wordindex.InputError("choose one of --json and --format")
    with open_index(db) as index:
        index.export_history(SimpleNamespace(write=write), format=file_format)


@group.command("import")
def import_history(
    output: Output,
    file: Annotated[str, typer.Argument(metavar="FILE", help="From `set export`, or - for stdin.")],
    db: Db = None,
) -> None:
    """Add the deals and attempts of an exported history that are not here yet."""
    with open_index(db, create=True) as index:
        added = index.import_history(path_or_stdin(file))
    output.done(f"Added {counted(added, 'new deal')}.", {"added": added})


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="set")
