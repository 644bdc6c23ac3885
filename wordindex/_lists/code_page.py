"""Whether a list's entries bear out the code page that was guessed for it."""

import re
from collections import Counter
from itertools import islice

from wordindex._files.text_file import TextFile
from wordindex._lists.accented import AccentedEntries, accents, has_stray_capital, likelihood_of, own_letters, reread
from wordindex._lists.guessing.thresholds import FEW_LOANWORDS, GARBLED_SHARE, HALF, UNLIKE
from wordindex._text import listed, printable, quoted
from wordindex._tiles.speller import NO_TILE, Speller

_EXAMPLES = 4
_ACCENTED_WORD = re.compile(r"\w{0,20}[^\x00-\x7f][^\s,;]{0,20}")


class CodePageCheck:
    def __init__(self, file: TextFile, speller: Speller, accented: AccentedEntries) -> None:
        self._file, self._speller, self._accented = file, speller, accented
        self._own = own_letters(speller.tiles)

    def judge(self) -> None:
        """Stop if the guess garbles the entries. The check only ever refuses: it never picks an encoding."""
        if self._file.is_guessed and self._accented.sample:
            self._refuse_if_bettered()
            self._refuse_if_garbled()

    def _refuse_if_bettered(self) -> None:
        """Refuse if another encoding garbles fewer entries, or reads a few words as well as an unusual guess."""
        file, words = self._file, self._accented.words
        garbled = sum(map(self._is_garbled, words))
        for rival in ("utf-8", *self._speller.tiles.encodings):
            others = reread(words, file.encoding, rival)
            left = sum(map(self._is_garbled, others))
            is_few = len(words) <= FEW_LOANWORDS and not self._reads_as_usual()
            is_toss_up = left == garbled and (is_few or self._is_likelier(others, words))
            if others == words or left > HALF * len(words) or not (left < garbled or is_toss_up):
                continue
            file.require_valid(rival)  # which names the line where UTF-8 is damaged
            line, word, other = next(
                (*it, b) for it, b in zip(self._accented.sample, others, strict=True) if it[1] != b
            )
            raise file.fault(
                line,
                f"the encoding is in doubt: the guess, {file.encoding}, gives {quoted(word)}, "
                f"and {printable(rival)} gives {quoted(other)}. Say which is right with --encoding",
            )

    def _refuse_if_garbled(self) -> None:
        file, words, tiles = self._file, self._accented.words, self._speller.tiles
        strange = [(line, word) for line, word in self._accented.sample if accents(word) - self._own]
        are_loanwords = len(strange) <= FEW_LOANWORDS and self._reads_as_usual()
        if self._own and len(strange) > GARBLED_SHARE * len(words) and not are_loanwords:
            line, word = strange[0]
            raise file.fault(
                line,
                f"the guessed encoding, {file.encoding}, gives {quoted(word)}, and leaves "
                f"{len(strange) / len(words):.0%} of the accented entries with signs or letters that do not suit the "
                f"{printable(tiles.name)} tiles. Name the right one with --encoding, or choose other --tiles",
            )

    def notes(self) -> list[str]:
        """For the summary: words by which the user can tell a wrong guess."""
        if not self._file.is_guessed:
            return []
        shown: list[str] = []
        for word in self._accented.words or self._first_accented_words():
            if len(shown) < _EXAMPLES and not accents(word) <= accents("".join(shown)):
                shown.append(word)
        examples = listed(map(quoted, shown or self._first_accented_words()[:_EXAMPLES]))
        return [
            f"The encoding {self._file.encoding} is a guess, and gives {examples}. If that is wrong, say --encoding."
        ]

    def _is_garbled(self, word: str) -> bool:
        if not self._own:  # such tiles are for any word that they can fold
            return any(self._speller.spell(char) is None for char in accents(word))
        # A letter that the tiles would fold counts too, since folding the wrong letter makes a false word.
        return has_stray_capital(word) or any(not (char.isascii() or char in self._own) for char in word)

    def _is_likelier(self, others: list[str], words: list[str]) -> bool:
        """By the tiles that they use. Capitals in cp1251 are all letters in KOI8-R too, but the wrong ones."""
        rival, guess = (Counter("".join(self._speller.spell_all(it)).replace(NO_TILE, "")) for it in (others, words))
        tiles = self._speller.tiles
        return (
            bool(self._own and rival and guess) and likelihood_of(rival, tiles) > likelihood_of(guess, tiles) + UNLIKE
        )

    def _reads_as_usual(self) -> bool:
        """Whether the language's likeliest code page gives the same entries as the guess."""
        words = self._accented.words
        return reread(words, self._file.encoding, self._speller.tiles.encodings[0]) == words

    def _first_accented_words(self) -> list[str]:
        """From anywhere in the file, such as its definitions."""
        lines = (line for piece in self._file.pieces() if not piece.isascii() for line in piece.split("\n"))
        words = (word for line in lines if not line.isascii() for word in _ACCENTED_WORD.findall(line))
        return list(dict.fromkeys(islice(words, 100)))
