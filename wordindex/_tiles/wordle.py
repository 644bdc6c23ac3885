"""What the marks of a Wordle guess say about the answer."""

from typing import NamedTuple

from wordindex._errors import InputError
from wordindex._text import counted, quoted
from wordindex._tiles.notation import Notation, is_tile

GREEN, YELLOW, GREY = "g", "y", "."

# Each sign that people write, and the marks that it stands for. Orange and blue are Wordle's high-contrast colours.
_MARKS = {
    **dict.fromkeys("gG🟩🟧", GREEN),
    **dict.fromkeys("yY🟨🟦", YELLOW),
    **dict.fromkeys(".bBxX-⬛⬜", GREY),
    "…": GREY * 3,  # a phone's keyboard turns three dots into one sign, and two hyphens too
    "—": GREY * 2,
}
_EMOJI_STYLE = "\ufe0f"  # an invisible character that may follow a pasted square


class Clue(NamedTuple):
    guess: str
    marks: str

    def squares(self) -> list[str]:
        """The answer's pattern: a green square has the guessed tile, and any other square has a different one."""
        return [tile if mark == GREEN else f"[^{tile}]" for tile, mark in zip(self.guess, self.marks, strict=True)]

    def marks_of(self, tile: str) -> str:
        return "".join(mark for each, mark in zip(self.guess, self.marks, strict=True) if each == tile)

    def fewest(self, tile: str) -> int:
        """The answer has the tile once for each green or yellow."""
        return len(self.marks_of(tile).replace(GREY, ""))

    def is_exact(self, tile: str) -> bool:
        """Whether the answer has no more of the tile than `fewest`, which a grey mark on it shows."""
        return GREY in self.marks_of(tile)

    def is_possible(self) -> bool:
        """Yellows are given out from the left, so none follows a grey of the same tile."""
        return not any(GREY + YELLOW in self.marks_of(tile).replace(GREEN, "") for tile in self.guess)


def read_clue(notation: Notation, text: str) -> Clue:
    written, equals, signs = text.partition("=") if isinstance(text, str) else ("", "", "")
    if not equals:
        raise InputError(f"a Wordle clue is GUESS=MARKS, such as speed=..y.y, not {quoted(text)}")
    guess, signs = notation.pattern(written, "the guess"), "".join(signs.replace(_EMOJI_STYLE, "").split())
    if not all(map(is_tile, guess)):
        raise InputError(f"the guess {quoted(written)} must be letters only")
    for place, sign in enumerate(signs, 1):
        if sign not in _MARKS:
            raise InputError(
                f"{quoted(sign)} at position {place} of the marks {quoted(signs)} is not g (green), y (yellow) "
                "or . (grey)"
            )
    marks = "".join(_MARKS[sign] for sign in signs)
    if len(marks) != len(guess):
        tiles = notation.tiles.shown("".join(guess))
        raise InputError(
            f"the guess {quoted(tiles)} has {counted(len(guess), 'tile')}, but {quoted(signs)} is "
            + counted(len(marks), "mark")
        )
    return Clue("".join(guess), marks)
