"""Compare the forms that `import` makes of a dictionary with what libhunspell accepts.

Acceptance is the share of the forms, of letters alone, that libhunspell accepts. Recall is the share that we make of
a plain list's lower-case words that libhunspell accepts. Debian's package of the library is libhunspell-1.7-0.
"""

import argparse
import ctypes
import ctypes.util
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordindex._files.text_file import open_text
from wordindex._lists.dictionary import read_dictionary

LIBRARY = ctypes.util.find_library("hunspell-1.7")


@contextmanager
def spell_checker(dictionary: Path) -> Iterator[Callable[[str], bool]]:
    """libhunspell's verdict on a word, by a .dic file and the .aff file beside it."""
    library = ctypes.CDLL(LIBRARY)
    library.Hunspell_create.restype = ctypes.c_void_p
    library.Hunspell_get_dic_encoding.restype = ctypes.c_char_p
    handle = ctypes.c_void_p(library.Hunspell_create(bytes(dictionary.with_suffix(".aff")), bytes(dictionary)))
    encoding = library.Hunspell_get_dic_encoding(handle).decode()
    try:
        yield lambda word: bool(library.Hunspell_spell(handle, word.encode(encoding, "replace")))
    finally:
        library.Hunspell_destroy(handle)


def words_of(dictionary: Path, expand: bool = True) -> set[str]:
    with open_text(dictionary) as file:
        return {word for _, word in read_dictionary(file, expand, lambda line, reason, text: None)[0]}


def _report(measure: str, words: list[str], test: Callable[[str], bool]) -> None:
    failures = [word for word in words if not test(word)]
    print(f"{measure}: {1 - len(failures) / len(words):.3%} of {len(words):,}", *failures[:10])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path, help="a .dic file")
    parser.add_argument("plain", type=Path, nargs="?", help="a plain list of the same language")
    parser.add_argument("--sample", type=int, help="test only this many words of each, drawn with a fixed seed")
    arguments = parser.parse_args()
    if LIBRARY is None:
        parser.error("libhunspell is not installed")

    def sample(words: set[str]) -> list[str]:
        return random.Random(0).sample(sorted(words), min(arguments.sample or len(words), len(words)))

    forms = {form for form in words_of(arguments.dictionary) if form.isalpha()}
    print(f"{arguments.dictionary.name}: {len(forms):,} forms")
    with spell_checker(arguments.dictionary) as accepts:
        _report("acceptance", sample(forms), accepts)
        if arguments.plain:
            with open_text(arguments.plain) as file:
                listed = {word for _, word in file.lines() if word.isalpha() and word.islower()}
            _report("recall", list(filter(accepts, sample(listed))), forms.__contains__)


if __name__ == "__main__":
    main()
