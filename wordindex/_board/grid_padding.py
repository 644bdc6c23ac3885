"""Finding the board in a grid that has spare empty rows or columns around it."""

from wordindex._board.game import Game
from wordindex._board.game_files import bundled_design, bundled_names
from wordindex._board.grid_cells import Line
from wordindex._errors import InputError


def without_padding(rows: list[Line], game: Game, is_numbered: bool) -> list[Line]:
    """The part of the grid that holds everything written. Of several such parts, the one with a tile on its centre.

    Numbered rows start at their numbers. A grid that is not just a padded board is left for the caller to refuse.
    """
    height, width = len(game.layout), len(game.layout[0])
    filled = {(down, across) for down, row in enumerate(rows) for across, cell in enumerate(row.cells) if cell}
    lengths = {len(row.cells) for row in rows}
    if len(lengths) != 1:  # in a row that is longer than the others, the spare cell may be before the tiles
        return rows
    [length] = lengths
    if (len(rows), length) in [(height, width), *(bundled_design(name).size for name in bundled_names())]:
        return rows
    corners = [
        (top, left)
        for top in _starts({down for down, _ in filled}, height, len(rows))
        for left in _starts({across for _, across in filled}, width, length)
        if not (is_numbered and (top or left))
    ]
    if not corners:
        return rows
    if len(corners) > 1 and filled:
        corners = [(top, left) for top, left in corners if (top + game.centre[0], left + game.centre[1]) in filled]
        if len(corners) != 1:
            raise InputError(
                f"the grid has {len(rows)} rows of {length} squares, and it is not clear which of the empty ones are"
                f" spare; cut it to {height} of {width}"
            )
    top, left = corners[0]
    return [row._replace(cells=row.cells[left : left + width]) for row in rows[top : top + height]]


def _starts(filled: set[int], size: int, total: int) -> range:
    """Where a run of `size` places, out of `total`, can start and still hold every filled one."""
    return range(max(max(filled, default=0) - size + 1, 0), min(min(filled, default=0), total - size) + 1)
