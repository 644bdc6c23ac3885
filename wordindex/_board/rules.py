"""What a move makes, and what it scores."""

from wordindex._board.game import RACK_TILES, Game, Square
from wordindex._board.position import EMPTY, Placement, Position
from wordindex._tiles.tile_set import BLANK, signature_of


def new_squares(position: Position, placement: Placement) -> list[Square]:
    return [(row, column) for row, column in placement.squares() if position.rows[row][column] == EMPTY]


def tiles_laid(position: Position, placement: Placement) -> str:
    """The tiles that a move takes from the rack, with ? for each blank."""
    new, placed = new_squares(position, placement), enumerate(zip(placement.squares(), placement.word, strict=True))
    return "".join([BLANK if at in placement.blanks else code for at, (square, code) in placed if square in new])


def leave(rack: str, laid: str) -> str:
    """The tiles that stay on the rack, in alphabet order with blanks last."""
    for tile in laid:
        rack = rack.replace(tile, "", 1)
    return signature_of(rack.replace(BLANK, "")) + BLANK * rack.count(BLANK)


def is_bingo(position: Position, placement: Placement) -> bool:
    return len(new_squares(position, placement)) == RACK_TILES


def cross_words(position: Position, placement: Placement) -> list[Placement]:
    """The words that the new tiles make at right angles to the main word."""
    is_down = not placement.is_down
    crossed = [square for square in new_squares(position, placement) if position.has_neighbour(square, is_down)]
    after = position.after(placement) if crossed else position
    return [after.word_through(square, is_down) for square in crossed]


def words_made(position: Position, placement: Placement) -> list[Placement]:
    return [placement, *cross_words(position, placement)]


def score(game: Game, position: Position, placement: Placement) -> int:
    """The main word and each cross word, and the bonus for using a whole rack."""
    after, new = position.after(placement), new_squares(position, placement)
    points = sum(_word_score(game, after, word, new) for word in words_made(position, placement))
    return points + game.bingo_bonus * is_bingo(position, placement)


def _word_score(game: Game, after: Position, word: Placement, new: list[Square]) -> int:
    """A blank is worth nothing. A premium counts only under a new tile."""
    points, factor = 0, 1
    for square, code in zip(word.squares(), word.word, strict=True):
        worth = 0 if square in after.blanks else game.points[code]
        points += worth * (game.letter_factor(square) if square in new else 1)
        factor *= game.word_factor(square) if square in new else 1
    return points * factor
