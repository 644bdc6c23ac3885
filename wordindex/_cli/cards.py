"""Showing cards, deals and the histogram. Every feature is drawn in characters too, for those who see no colour."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

import wordindex
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, PURPLE, RED, Column, Output, terminal_width, write_lines
from wordindex._set.cards import FEATURES, describe
from wordindex._text import counted, json_line, printable

_OUTLINES = {"D": "<>", "O": "()", "S": "{}"}
_FILLS = {"O": " ", "H": "≡", "F": "█"}
_COLOURS = {"R": RED, "P": PURPLE, "G": GREEN}
_INSIDE = 13  # three shapes with their gaps and margins
_LABEL_WIDTH = 20  # in a table of deals; `set show` gives the whole label


def draw_cards(output: Output, cards: Sequence[str], titles: Sequence[str] = ()) -> Iterator[str]:
    """`titles` go in the top edges of the first cards, where they take no line of their own."""
    drawn = [_card(output, card, title) for card, title in zip_longest(cards, titles, fillvalue="")]
    fitting = max(terminal_width() // (_INSIDE + 3), 1)
    per_row = min(max(-(-len(cards) // 3), 3), fitting)
    for start in range(0, len(cards), per_row):
        yield from map(" ".join, zip(*drawn[start : start + per_row], strict=True))


def _card(output: Output, card: str, title: str) -> list[str]:
    shape, colour, number, shading = tuple(card)
    shapes = " ".join([_FILLS[shading].join(_OUTLINES[shape])] * int(number))
    caption = f"{card} {FEATURES['colour'][colour]}"
    inside = [output.styled(text.center(_INSIDE), _COLOURS[colour]) for text in (shapes, caption)]
    top = f"─ {output.styled(title, BOLD)} {'─' * (_INSIDE - len(title) - 3)}" if title else "─" * _INSIDE
    return [f"╭{top}╮", *(f"│{text}│" for text in inside), f"╰{'─' * _INSIDE}╯"]


def show_deal(output: Output, deal: wordindex.Deal) -> None:
    if output.as_json:
        write_lines([json_line(deal.as_dict())])
    elif output.on_terminal:
        write_lines(_drawn_deal(output, deal))
    else:
        write_lines(map(" ".join, deal.sets))


def _drawn_deal(output: Output, deal: wordindex.Deal) -> Iterator[str]:
    title = f"{'Deal' if deal.id is None else f'Deal {deal.id}'}: {counted(len(deal.sets), 'set')}"
    details = f" in {len(deal.cards)} cards, {deal.solved_at:%Y-%m-%d %H:%M} UTC"
    yield output.styled(title, BOLD) + details + (f", {printable(deal.label)}" if deal.label else "")
    yield from draw_cards(output, deal.cards)
    for number, cards in enumerate(deal.sets, 1):
        yield from draw_cards(output, cards, titles=[f"Set {number}"])


def show_deals(output: Output, deals: list[wordindex.Deal]) -> None:
    columns = [Column("Id", BOLD, right=True), Column("Solved (UTC)"), Column("Sets", CYAN, right=True)]
    output.show(
        deals,
        wordindex.Deal.as_dict,
        lambda deal: f"{deal.id or '-'}\t{deal['solved_at']}\t{len(deal.sets)}\t{' '.join(deal.cards)}",
        [*columns, Column("Label"), Column("Cards", DIM)],
        lambda deal: [
            deal.id or "-",
            f"{deal.solved_at:%Y-%m-%d %H:%M}",
            len(deal.sets),
            _shortened(deal.label or ""),
            " ".join(deal.cards),
        ],
    )


def _shortened(label: str) -> str:
    return label if len(label) <= _LABEL_WIDTH else label[: _LABEL_WIDTH - 1] + "…"


def show_check(output: Output, check: wordindex.SetCheck) -> None:
    if output.as_json:
        write_lines([json_line(check.as_dict())])
        return
    lines = list(draw_cards(output, check.cards)) if output.on_terminal else []
    for name, feature in check.features.items():
        verdict = output.styled(feature["verdict"], GREEN if feature["ok"] else RED)
        lines.append(f"{name}: {verdict} ({', '.join(feature['values'])})")
    write_lines([*lines, f"{output.styled('A set.' if check.is_set else 'Not a set.', BOLD)} {_completion(check)}"])


def show_third(output: Output, check: wordindex.SetCheck) -> None:
    if output.as_json:
        write_lines([json_line(check.as_dict())])
    else:
        write_lines([*draw_cards(output, check.cards), _completion(check)] if output.on_terminal else [check.third])


def _completion(check: wordindex.SetCheck) -> str:
    return f"{check.third} ({describe(check.third)}) completes {check.cards[0]} and {check.cards[1]}."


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
    twelves = stats.histogram_of_twelve
    others = Counter(stats.histogram) - Counter(twelves)
    expected = _mean(dict(enumerate(stats.odds)))
    write_lines([f"{_summary(twelves, 'of 12 cards')}; a random 12 hold {expected:.2f}."])
    output.table(_COLUMNS, list(_rows(twelves, stats.odds)))
    if others:
        write_lines(["", f"{_summary(others, 'of other sizes')}."])
        output.table(
            [*_COLUMNS[:2], _COLUMNS[-1]], [[sets, deals, _bar(others, sets)] for sets, deals in others.items()]
        )


def _mean(histogram: Mapping[int, float]) -> float:
    return sum(sets * deals for sets, deals in histogram.items()) / sum(histogram.values())


def _summary(histogram: dict[int, int], size: str) -> str:
    average = f", with {_mean(histogram):.2f} sets on average" if histogram else ""
    return f"{counted(sum(histogram.values()), 'different deal')} {size}{average}"


def _rows(histogram: dict[int, int], odds: Sequence[float]) -> Iterator[list[object]]:
    for sets, chance in enumerate(odds):
        deals = histogram.get(sets, 0)
        yours = f"{deals / sum(histogram.values()):.1%}" if histogram else "-"
        yield [sets, f"{deals:,}", yours, _odds(chance), _bar(histogram, sets)]


def _bar(histogram: dict[int, int], sets: int) -> str:
    return "█" * math.ceil(_BAR_WIDTH * histogram.get(sets, 0) / max(histogram.values(), default=1))


def _odds(chance: float) -> str:
    return f"{chance:.2%}" if chance > 0.001 else f"1 in {round(1 / chance):,}"
