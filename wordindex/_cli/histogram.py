"""The history's set counts beside the exact odds."""

from collections.abc import Iterator

import wordindex
from wordindex._cli.output import BOLD, CYAN, DIM, Column, Output, json_line, write_lines
from wordindex._text import counted

_BAR_WIDTH = 30
_COLUMNS = [
    Column("Sets", BOLD, right=True),
    Column("Deals", right=True),
    Column("Yours", right=True),
    Column("Exact odds", DIM, right=True),
    Column("", CYAN),
]


def show_stats(output: Output, stats: wordindex.Stats) -> None:
    if output.as_json:
        write_lines([json_line(stats.as_dict())])
        return
    mean = sum(count * odds for count, odds in enumerate(stats.odds))
    yours = "" if stats.mean_sets is None else f", with {stats.mean_sets:.2f} sets on average"
    write_lines([f"{counted(stats.deals, 'different deal')}{yours}; a random 12 cards hold {mean:.2f}."])
    output.table(_COLUMNS, list(_rows(stats)))
    if (twelves := sum(stats.histogram_of_twelve.values())) != stats.deals:
        write_lines([f"The percentages are for 12 cards, which {twelves:,} of your deals have."])


def _rows(stats: wordindex.Stats) -> Iterator[list[object]]:
    twelves, tallest = sum(stats.histogram_of_twelve.values()), max(stats.histogram.values(), default=1)
    for count in sorted({*range(len(stats.odds)), *stats.histogram}):
        deals = stats.histogram.get(count, 0)
        has_odds = count < len(stats.odds)
        yours = f"{stats.histogram_of_twelve.get(count, 0) / twelves:.1%}" if twelves and has_odds else "-"
        bar = "█" * -(-deals * _BAR_WIDTH // tallest)
        yield [count, f"{deals:,}", yours, _odds(stats.odds[count]) if has_odds else "-", bar]


def _odds(chance: float) -> str:
    return f"{chance:.2%}" if chance > 0.001 else f"1 in {round(1 / chance):,}"
