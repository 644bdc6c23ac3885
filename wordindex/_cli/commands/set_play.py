"""The set play command."""

import signal
import sys
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Annotated, NoReturn

import typer

import wordindex
from wordindex._cli.attempts import show_end, show_mistake, show_reply, show_table
from wordindex._cli.inputs import line_batches, open_index, standard_input
from wordindex._cli.options import Db
from wordindex._cli.output import Output, write
from wordindex._set.game import MAX_REPLY_LENGTH, USUAL_SETS


def play(
    output: Output,
    daily: Annotated[bool, typer.Option("--daily", help="Today's deal, the same for everyone.")] = False,
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed gives the same deal.")] = None,
    deal: Annotated[int | None, typer.Option(metavar="ID", help="A deal from `set history`.")] = None,
    sets: Annotated[int | None, typer.Option(metavar="K", help=f"This many sets, not {USUAL_SETS}.")] = None,
    db: Db = None,
) -> None:
    """Find the sets yourself. A line is three cards, by number or code, or `hint`, or `stop`."""
    if daily + (seed is not None) + (deal is not None) > 1:
        raise wordindex.InputError("choose one of --daily, --seed and --deal")
    if deal is not None and sets is not None:
        raise wordindex.InputError("--sets makes a new deal, so it cannot go with --deal")
    if sets is not None and sets < 1:
        raise wordindex.InputError("--sets must be 1 or more, or there is nothing to find")
    is_typed = standard_input().isatty()
    seed = datetime.now().astimezone().date().isoformat() if daily else seed
    cards = wordindex.deal_cards(sets=sets or USUAL_SETS, seed=seed) if deal is None else []
    signal.signal(signal.SIGTERM, _terminated)
    with open_index(db, create=deal is None) as index:
        if deal is None:
            deal = index.solve(cards, label=f"daily {seed}" if daily and sets in (None, USUAL_SETS) else None).id
        assert deal is not None
        attempt = index.start_attempt(deal)
        try:
            show_table(output, attempt)
            _take_replies(index, output, attempt, _replies(prompt=is_typed and output.on_terminal))
        except (KeyboardInterrupt, SystemExit):
            if output.on_terminal:
                write("\n")
            raise
        finally:  # each try is stored already; this adds the time since the last
            show_end(output, index.continue_attempt(attempt.uuid, "stop"))


def _terminated(number: int, frame: object) -> NoReturn:
    sys.exit(128 + number)


def _replies(prompt: bool) -> Iterator[str]:
    lines = chain.from_iterable(line_batches(MAX_REPLY_LENGTH))
    while True:
        if prompt:
            write("> ")
        if (line := next(lines, None)) is None:
            break
        yield line
    if prompt:
        write("\n")


def _take_replies(index: wordindex.Index, output: Output, attempt: wordindex.Attempt, replies: Iterator[str]) -> None:
    for reply in replies:
        if output.on_terminal and not reply.strip():
            show_table(output, attempt)
            continue
        try:
            before, attempt = attempt, index.continue_attempt(attempt.uuid, reply)
        except wordindex.NotFoundError:
            raise
        except wordindex.InputError as mistake:
            show_mistake(output, str(mistake))
            continue
        has_stopped = len(attempt.tries) == len(before.tries)
        show_reply(output, attempt, has_stopped)
        if has_stopped or attempt.completed:
            return
