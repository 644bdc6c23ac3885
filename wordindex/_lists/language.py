"""Whether a list is in another language than its tiles, and which tile set would suit it."""

from collections.abc import Sequence

from wordindex._errors import InputError
from wordindex._files.text_file import TextFile
from wordindex._lists.accented import AccentedEntries, Reading, accents, likelihood_of, own_letters, reread
from wordindex._lists.code_page import check_code_page, code_page_notes
from wordindex._lists.guessing.thresholds import AS_LIKELY, ENOUGH_WORDS, FEW_LOANWORDS, HALF, RARE, UNLIKE, most
from wordindex._text import listed, printable, quoted
from wordindex._tiles.speller import NO_TILE, Speller
from wordindex._tiles.tile_files import bundled_names, load_tile_set

_LOANWORD_LETTERS = set("áçéíóúÁÇÉÍÓÚ")


class Accents:
    """Watches a list's entries for letters that the language of its tiles does not write."""

    def __init__(self, file: TextFile, speller: Speller, are_tiles_chosen: bool) -> None:
        self._file, self._speller, self._are_tiles_chosen = file, speller, are_tiles_chosen
        self._entries = AccentedEntries()

    def add(self, lines: Sequence[int], entries: Sequence[str]) -> None:
        self._entries.add(lines, entries)

    def check(self) -> None:
        if self._file.is_guessed:
            check_code_page(self._file, self._speller, self._entries)
        if not self._are_tiles_chosen:
            check_language(self._file, self._speller, self._entries)

    def notes(self) -> list[str]:
        return code_page_notes(self._file, self._entries.words)


def check_language(file: TextFile, speller: Speller, accented: AccentedEntries) -> None:
    """Refuse a list in another language than English, where tiles with only A to Z would falsify its words."""
    if own_letters(speller.tiles):
        return
    words = [word for word in accented.words if any(_is_foreign(char, file) for char in accents(word))]
    share = len(words) / max(len(accented.sample), 1) * accented.count / max(accented.entries_seen, 1)
    if share < RARE or len(words) < 2:  # Debian's English list has 0.3%, and its others 20% or more
        return
    suited = _suited_tile_sets(words, file)
    if len(words) <= FEW_LOANWORDS and not (suited and _are_beyond_loanwords(words, speller, suited[0], share)):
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
        f"--tiles {printable(speller.tiles.name)} imports it anyway"
    )


def _is_foreign(char: str, file: TextFile) -> bool:
    # In the wrong code page, letters turn into signs such as ³ and ¹.
    return char.isalpha() or (not file.encoding.startswith("utf") and "¡" <= char <= "ÿ")


def _are_beyond_loanwords(words: list[str], speller: Speller, fit: Reading, share: float) -> bool:
    """Whether a few words show the language, by tiles of its own that English would fold away."""
    if not any(map(speller.spell, words)):
        return share > HALF
    letters = [char for char in "".join(fit.words) if not char.isascii() and char not in _LOANWORD_LETTERS]
    return sum(fit.tiles.case.capitals(letter) in fit.tiles.code_of for letter in letters) > 1


def _suited_tile_sets(words: list[str], file: TextFile) -> list[Reading]:
    """The bundled set that is likeliest to be the list's, with any that are as likely. Often none is."""
    fits = []
    for speller in map(Speller, map(load_tile_set, bundled_names())):
        texts = [reread(words, file.encoding, page) for page in speller.tiles.encodings] if file.is_guessed else [words]
        readings = (Reading(each, speller) for each in texts)
        fits += sorted(filter(_fits, readings), key=lambda fit: -fit.likelihood)[:1]
    fits.sort(key=lambda fit: -fit.likelihood)
    return [fit for fit in fits if fits[0].likelihood - fit.likelihood < AS_LIKELY]


def _fits(reading: Reading) -> bool:
    """A tile set fits if its language writes the words' letters, and a long list's tiles are much like its bag."""
    tiles, used, count = reading.tiles, reading.used, len(reading.words)
    if len(reading.strange) > RARE * count or not most(NO_TILE not in codes for codes in reading.spelled):
        return False
    # Bulgarian, with no Ы, is not Russian; and Italian, with neither Ç nor L·L, is not Catalan.
    own = [code for face, code in tiles.code_of.items() if not face.isascii()]
    lacks_own = bool(own) and not any(used[code] for code in own)
    lacks_common = any(copies > 1 and not used[code] for code, copies in tiles.counts.items())
    is_unlike_bag = likelihood_of(tiles.counts, tiles) - reading.likelihood > UNLIKE
    return count < ENOUGH_WORDS or not (lacks_own or lacks_common or is_unlike_bag)
