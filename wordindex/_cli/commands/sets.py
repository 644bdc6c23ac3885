"""The set commands."""

import os
import sys
from pathlib import Path
from typing import IO, Annotated

import typer

import wordindex
from wordindex._cli.cards import show_deal
from wordindex._cli.failures import tell
from wordindex._cli.opening import open_index, standard_input
from wordindex._cli.options import AsJson, Db, Limit, Plain, new_app
from wordindex._cli.output import BOLD, CYAN, DIM, Column, Output
from wordindex._text import counted

group = new_app("Solve, deal and keep deals of the card game Set.")

DealId = Annotated[int, typer.Argument(metavar="ID", help="The deal's id, from `set history`.")]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="Only deals from this day or time on (ISO 8601).")]
Card = Annotated[str | None, typer.Option("--card", metavar="CARD", help="Only deals with this card.")]
Sets = Annotated[str | None, typer.Option(metavar="N|A-B", help="Only deals with this many sets.")]
Label = Annotated[str | None, typer.Option(metavar="TEXT", help="Only deals with this in their label.")]


@group.command()
def solve(
    cards: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE | CARD...]", help="A file, or cards such as SP3F; else stdin.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="TEXT", help="A note to keep with the deal.")] = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE", help="Record this day or time.")] = None,
    no_save: Annotated[bool, typer.Option("--no-save", help="Leave the history alone.")] = False,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Find every set in a deal, and keep it in the history."""
    output = Output(as_json, plain)
    with open_index(db, create=True) as index:
        deal = index.solve(_deal_source(cards or ["-"]), label=label, date=date, save=not no_save)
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
        if not others and (os.path.exists(first) or not (is_several_cards or len(first) == 4))
        else arguments
    )


@group.command()
def show(id: DealId, db: Db = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """Show a deal from the history, with its sets."""
    with open_index(db) as index:
        show_deal(Output(as_json, plain), index.deal(id))


@group.command()
def history(
    limit: Limit = 20,
    since: Since = None,
    card: Card = None,
    sets: Sets = None,
    label: Label = None,
    db: Db = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """List the solved deals, newest first."""
    output = Output(as_json, plain)
    with open_index(db) as index:
        deals = index.history(limit, since=since, card=card, sets=sets, label=label)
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
            deal.label or "",
            " ".join(deal.cards),
        ],
    )
    if output.on_terminal and not deals:
        tell("No deals.")


@group.command()
def delete(id: DealId, db: Db = None, as_json: AsJson = False, plain: Plain = False) -> None:
    """Delete a deal from the history."""
    with open_index(db) as index:
        index.delete_deal(id)
    Output(as_json, plain).done(f"Deleted deal {id}.", {"id": id, "deleted": True})


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="set")
