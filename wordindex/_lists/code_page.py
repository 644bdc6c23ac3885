"""Whether a list's entries bear out the code page that was guessed for it. The check refuses, and never picks one."""

import re
from collections.abc import Sequence
from itertools import islice

from wordindex._files.text_file import TextFile
from wordindex._lists.accented import AccentedEntries, Reading, accents, own_letters, reread
from wordindex._lists.guessing.thresholds import FEW_LOANWORDS, GARBLED_SHARE, HALF, UNLIKE
from wordindex._text import listed, printable, quoted
from wordindex._tiles.speller import Speller

_EXAMPLES = 4
_ACCENTED_WORD = re.compile(r"\w{0,20}[^\x00-\x7f][^\s,;]{0,20}")


def check_code_page(file: TextFile, speller: Speller, accented: AccentedEntries) -> None:
    """Refuse if another encoding reads the words better, or if many of them are strange."""
    tiles, words = speller.tiles, accented.words
    guess, has_own_letters = Reading(words, speller), bool(own_letters(tiles))
    is_usual = reread(words, file.encoding, tiles.encodings[0]) == words
    for encoding in ("utf-8", *tiles.encodings):
        rival = Reading(reread(words, file.encoding, encoding), speller)
        if rival.words == words or rival.garbled > min(guess.garbled, HALF * len(words)):
            continue
        # Capitals in cp1251 are all letters in KOI8-R too, but the wrong ones.
        is_likelier = has_own_letters and rival.likelihood > guess.likelihood + UNLIKE
        is_toss_up = len(words) <= FEW_LOANWORDS and not is_usual
        if rival.garbled < guess.garbled or is_likelier or is_toss_up:
            file.require_valid(encoding)  # which names the line where UTF-8 is damaged
            at = next(at for at, word in enumerate(words) if word != rival.words[at])
            raise file.fault(
                accented.sample[at][0],
                f"the encoding is in doubt: the guess, {file.encoding}, gives {quoted(words[at])}, "
                f"and {printable(encoding)} gives {quoted(rival.words[at])}. Say which is right with --encoding",
            )
    strange = guess.strange
    if has_own_letters and len(strange) > max(GARBLED_SHARE * len(words), FEW_LOANWORDS if is_usual else 0):
        raise file.fault(
            accented.sample[words.index(strange[0])][0],
            f"the guessed encoding, {file.encoding}, gives {quoted(strange[0])}, and leaves "
            f"{len(strange) / len(words):.0%} of the accented entries with signs or letters that do not suit the "
            f"{printable(tiles.name)} tiles. Name the right one with --encoding, or choose other --tiles",
        )


def code_page_notes(file: TextFile, words: Sequence[str] = ()) -> list[str]:
    """A guessed encoding is shown with a few words that depend on it: from `words`, or else from the file."""
    if not file.is_guessed:
        return []
    if not any(map(accents, words)):
        lines = (line for piece in file.pieces() if not piece.isascii() for line in piece.split("\n"))
        found = (word for line in lines if not line.isascii() for word in _ACCENTED_WORD.findall(line))
        words = list(islice(found, 100))
    shown: list[str] = []
    for word in words:
        if len(shown) < _EXAMPLES and not accents(word) <= accents("".join(shown)):
            shown.append(word)
    examples = listed(map(quoted, shown or words[:1]))
    return [f"The encoding {file.encoding} is a guess, and gives {examples}. If that is wrong, say --encoding."]
