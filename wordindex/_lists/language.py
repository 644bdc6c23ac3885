"""Whether a list is in another language than its tiles, and which tile set would suit it."""

from collections import Counter
from typing import NamedTuple

from wordindex._errors import InputError
from wordindex._files.text_file import TextFile
from wordindex._lists.accented import AccentedEntries, accents, has_stray_capital, likelihood_of, own_letters, reread
from wordindex._lists.code_page import CodePageCheck
from wordindex._lists.guessing.thresholds import (
    AS_LIKELY,
    ENOUGH_WORDS,
    FEW_LOANWORDS,
    FITTING_SHARE,
    FOREIGN_SHARE,
    HALF,
    SPELLED_SHARE,
    UNLIKE,
)
from wordindex._text import listed, printable, quoted
from wordindex._tiles.speller import NO_TILE, Speller
from wordindex._tiles.tile_files import bundled_names, load_tile_set
from wordindex._tiles.tile_set import TileSet

_LOANWORD_LETTERS = set("áçéíóúÁÇÉÍÓÚ")


class LanguageCheck:
    """`doubt_tiles` says that the user did not choose the tile set."""

    def __init__(self, file: TextFile, speller: Speller, doubt_tiles: bool) -> None:
        self._file, self._speller = file, speller
        self._doubt_tiles = doubt_tiles and not own_letters(speller.tiles)
        self._accented = AccentedEntries()
        self._code_page = CodePageCheck(file, speller, self._accented)
        self.add = self._accented.add
        self.notes = self._code_page.notes

    def judge(self) -> None:
        """Once every entry is added, refuse a list that these tiles, or the guessed code page, would falsify."""
        self._code_page.judge()
        if self._doubt_tiles:
            self._judge_language()

    def _judge_language(self) -> None:
        file, accented = self._file, self._accented
        words = [word for word in accented.words if any(map(self._is_foreign, accents(word)))]
        share = len(words) / max(len(accented.sample), 1) * accented.count / max(accented.entries_seen, 1)
        if share < FOREIGN_SHARE or len(words) < 2:
            return
        suited = _suited_tile_sets(words, file)
        if len(words) <= FEW_LOANWORDS and not (suited and self._are_beyond_loanwords(words, suited[0], share)):
            return
        advice = (
            f"Try {listed([f'--tiles {fit.tiles.name}' for fit in suited], 'or')}"
            if suited
            else "No bundled tile set fits it: write a tile file (see docs/tiles.md) and pass that as --tiles"
        )
        guess = f" (read as {file.encoding}, a guess that --encoding overrides)" if file.is_guessed else ""
        raise InputError(
            f"{file.name} does not look English: {share:.0%} of its entries have letters beyond A to Z, such as "
            f"{quoted(words[0])}{guess}, and those would be lost or folded into false words. {advice}. "
            f"--tiles {printable(self._speller.tiles.name)} imports it anyway"
        )

    def _is_foreign(self, char: str) -> bool:
        # In the wrong code page, letters turn into signs such as ³ and ¹.
        return char.isalpha() or (not self._file.encoding.startswith("utf") and "¡" <= char <= "ÿ")

    def _are_beyond_loanwords(self, words: list[str], fit: "_Fit", share: float) -> bool:
        """Whether a few words show the language, by tiles of its own that English would fold away."""
        if not any(map(self._speller.spell, words)):
            return share > HALF
        letters = [char for char in "".join(fit.words) if not char.isascii() and char not in _LOANWORD_LETTERS]
        return sum(fit.tiles.case.capitals(letter) in fit.tiles.code_of for letter in letters) > 1


class _Fit(NamedTuple):
    tiles: TileSet
    words: list[str]  # in that language's code page
    likelihood: float


def _suited_tile_sets(words: list[str], file: TextFile) -> list[_Fit]:
    """The bundled set that is likeliest to be the list's, with any that are as likely. Often none is."""
    fits = []
    for tiles in map(load_tile_set, bundled_names()):
        readings = [reread(words, file.encoding, page) for page in tiles.encodings] if file.is_guessed else [words]
        fitting = filter(None, (_fit(tiles, reading) for reading in readings))
        fits += sorted(fitting, key=lambda fit: -fit.likelihood)[:1]
    fits.sort(key=lambda fit: -fit.likelihood)
    return [fit for fit in fits if fits[0].likelihood - fit.likelihood < AS_LIKELY]


def _fit(tiles: TileSet, words: list[str]) -> _Fit | None:
    """A tile set fits if its language writes the words' letters, and a long list's tiles are much like its bag."""
    own = own_letters(tiles)
    if sum(accents(word) <= own and not has_stray_capital(word) for word in words) < FITTING_SHARE * len(words):
        return None
    letters_only = ["".join(char for char in word if char.isalpha() or char == "·") for word in words]
    spelled = [codes for codes in Speller(tiles).spell_all(letters_only) if NO_TILE not in codes]
    used = Counter("".join(spelled))
    if len(spelled) < SPELLED_SHARE * len(words) or not used:
        return None
    likelihood = likelihood_of(used, tiles)
    if len(words) >= ENOUGH_WORDS:
        is_unlike_bag = likelihood_of(tiles.counts, tiles) - likelihood > UNLIKE
        if is_unlike_bag or _lacks_usual_tiles(used, tiles):
            return None
    return _Fit(tiles, words, likelihood)


def _lacks_usual_tiles(used: Counter[str], tiles: TileSet) -> bool:
    """Bulgarian, with no Ы, is not Russian; and Italian, with neither Ç nor L·L, is not Catalan."""
    own = [code for face, code in tiles.code_of.items() if not face.isascii()]
    lacks_own = bool(own) and not any(used[code] for code in own)
    return lacks_own or any(count > 1 and not used[code] for code, count in tiles.counts.items())
