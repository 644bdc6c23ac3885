"""A board drawn for a terminal. Whatever colour shows, a sign shows too."""

from wordindex._board.game import LETTER_FACTORS, PLAIN, WORD_FACTORS, Square
from wordindex._board.move import Move, Situation
from wordindex._board.position import column_name
from wordindex._board.rules import new_squares
from wordindex._board.squares import DRAWN_PREMIUMS, EMPTY_SIGNS
from wordindex._cli.output import BOLD, CYAN, DIM, GREEN, PURPLE, RED, YELLOW, Output, text_width

_BLUE = "34"
_STYLES = {PLAIN: DIM, "d": CYAN, "t": _BLUE, "q": _BLUE, "D": PURPLE, "T": RED, "Q": YELLOW}

Cell = tuple[str, str]
"""A square's text and its style."""


def drawn_position(output: Output, situation: Situation, move: Move | None) -> list[str]:
    """The lines of the board, with the move's new tiles in brackets."""
    position, laid = situation.position, []
    if move is not None:
        position, laid = move._position_after, new_squares(position, move._placement)
    tiles: dict[Square, Cell] = {}
    for row, codes in enumerate(position.rows):
        for square in ((row, column) for column in range(len(codes)) if position.tile((row, column))):
            face = position.shown(square, situation.tiles).strip("[]")
            is_bracketed = square in laid or face in EMPTY_SIGNS  # a bare ' would be read back as a premium
            tiles[square] = f"[{face}]" if is_bracketed else face, f"{BOLD};{GREEN}" if square in laid else BOLD
    return drawn_layout(output, situation.game.layout, tiles, ["[ ] best move"] if laid else [])


def drawn_layout(output: Output, layout: tuple[str, ...], tiles: dict[Square, Cell], more_keys: list[str]) -> list[str]:
    width = 2 + max((text_width(text.strip("[]")) for text, _ in tiles.values()), default=1)

    def line(label: object, cells: list[Cell]) -> str:
        shown = output.styled(f"{label:>2} ", DIM)
        for text, style in cells:
            room = width - text_width(text)
            shown += " " * (room // 2) + output.styled(text, style) + " " * (room - room // 2)
        return shown.rstrip()

    lines = [line("", [(column_name(column), DIM) for column in range(len(layout[0]))])]
    for row, signs in enumerate(layout):
        lines.append(line(row + 1, [tiles.get((row, column)) or _premium(sign) for column, sign in enumerate(signs)]))
    keys = [
        f"{output.styled(*_premium(sign))} {kind} x{factor}"
        for kind, factors in (("letter", LETTER_FACTORS), ("word", WORD_FACTORS))
        for sign, factor in factors.items()
        if sign in "".join(layout)
    ]
    return [*lines, "", "  ".join(keys + more_keys)] if keys or more_keys else lines


def _premium(sign: str) -> Cell:
    return DRAWN_PREMIUMS.get(sign, sign), _STYLES[sign]
