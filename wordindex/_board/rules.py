"""What a move makes, and what it scores."""

from wordindex._board.game import RACK_TILES, Game, Square
from wordindex._board.position import Placement, Position
from wordindex._tiles.tile_set import BLANK, signature_of


def new_squares(position: Position, placement: Placement) -> list[Square]:
    return [square for square in placement.squares() if position.tile(square) is None]


def tiles_laid(position: Position, placement: Placement) -> str:
    """The tiles that a move takes from the rack, with ? for each blank."""
    placed = enumerate(zip(placement.squares(), placement.word, strict=True))
    return "".join(
        BLANK if at in placement.blanks else code for at, (square, code) in placed if not position.tile(square)
    )


def leave(rack: str, laid: str) -> str:
    """The tiles that stay on the rack, in alphabet order with blanks last."""
    for tile in laid:
        rack = rack.replace(tile, "", 1)
    return signature_of(rack.replace(BLANK, "")) + BLANK * rack.count(BLANK)


def is_bingo(position: Position, placement: Placement) -> bool:
    return len(new_squares(position, placement)) == RACK_TILES


def cross_words(position: Position, placement: Placement) -> list[Placement]:
    """The words that the new tiles make at right angles to the main word."""
    after = position.after(placement)
    runs = (after.word_through(square, not placement.is_down) for square in new_squares(position, placement))
    return [run for run in runs if len(run.word) > 1]


def words_made(position: Position, placement: Placement) -> list[Placement]:
    """The main word, and then the cross words."""
    return [placement] * (len(placement.word) > 1) + cross_words(position, placement)


def score(game: Game, position: Position, placement: Placement) -> int:
    """The main word and each cross word, and the bonus for using a whole rack."""
    after, new = position.after(placement), new_squares(position, placement)
    words = words_made(position, placement)
    return sum(_word_score(game, after, word, new) for word in words) + game.bingo_bonus * is_bingo(position, placement)


def _word_score(game: Game, after: Position, word: Placement, new: list[Square]) -> int:
    """A blank is worth nothing. A premium counts only under a new tile."""
    points, factor = 0, 1
    for square, code in zip(word.squares(), word.word, strict=True):
        worth = 0 if square in after.blanks else game.points[code]
        points += worth * (game.letter_factor(square) if square in new else 1)
        factor *= game.word_factor(square) if square in new else 1
    return points * factor
