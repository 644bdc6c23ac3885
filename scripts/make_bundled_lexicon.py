"""Remake the bundled word list, and the list of its slurs and obscenities. docs/development.md has the sources."""

import argparse
import json
import lzma
import re
import tomllib
import unicodedata
from pathlib import Path

DATA = Path(__file__).parent.parent / "wordindex" / "_lexicons" / "data"
CHOICES = Path(__file__).with_name("offensive_words.toml")
SPELLINGS = ["english", "american", "british", "canadian", "variant_1", "variant_2"]
LARGEST_SIZE = 80


def without_accents(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))


def is_playable(word: str) -> bool:
    """Pairs of consonants such as ZS are plurals of letters and units, and would win many racks."""
    is_consonant_pair = re.fullmatch("[^aeiouy]{2}", word) and word not in ("hm", "mm", "sh")
    return bool(re.fullmatch("[a-z]{2,}", word)) and not is_consonant_pair


def weighted_words(scowl: Path) -> dict[str, int]:
    files = [path for spelling in SPELLINGS for path in scowl.glob(f"{spelling}-words.*")]
    if not files:
        raise SystemExit("Install Debian's scowl package first.")
    sizes: dict[str, int] = {}
    for size, path in sorted((int(path.suffix[1:]), path) for path in files):
        for word in map(without_accents, path.read_text(encoding="utf-8").splitlines()):
            if size <= LARGEST_SIZE and is_playable(word):
                sizes.setdefault(word, size)
    return {word: 100 - sizes[word] for word in sorted(sizes)}


def confirmed_words(scowl: Path, enable: set[str]) -> dict[str, int]:
    """The words of ENABLE that are in any of SCOWL's lists: AA is among its abbreviations, GAOL its rare variants."""
    # A lower-case entry decides the weight, since the name Scot is commoner than the word.
    entries = sorted(
        (not entry.islower(), int(path.suffix[1:]), word)
        for path in scowl.iterdir()
        for entry in path.read_text(encoding="utf-8").splitlines()
        if (word := without_accents(entry).lower()) in enable
    )
    return {word: 100 - size for _, size, word in reversed(entries)}


def as_lines(weights: dict[str, int]) -> bytes:
    return "".join(f"{word} {weights[word]}\n" for word in sorted(weights)).encode()


def inflections(word: str) -> set[str]:
    """The word and every form that English spelling could give it. Most are no words."""
    forms = {word, f"{word}s", f"{word}es"}
    if word.endswith("y"):
        return forms | {word[:-1] + ending for ending in ("ies", "ied", "ier", "iest", "ying")}
    stems = [word[:-1]] if word.endswith("e") else [word, word + word[-1]]
    return forms | {stem + ending for stem in stems for ending in ("es", "ed", "ing", "ings")}


def offensive_words(hunspell: Path, ldnoobw: Path) -> set[str]:
    choices = {name: set(words.split()) for name, words in tomllib.loads(CHOICES.read_text("utf-8")).items()}
    marked = re.findall(r"^([a-z]+)/\w*!", hunspell.read_text("utf-8"), re.MULTILINE)  # ! means "never suggest"
    public = {*marked, *json.loads(ldnoobw.read_text("utf-8"))}
    stems = (public - choices["too_wide"]) | choices["slurs"] | choices["obscenities"]
    return {form for stem in stems for form in inflections(stem)} - choices["lookalikes"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ldnoobw", type=Path, help="en.json of the npm package naughty-words")
    parser.add_argument("enable", type=Path, help="enable1.txt, the word list ENABLE")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where Debian's packages put their data")
    arguments = parser.parse_args()
    scowl = arguments.share / "dict" / "scowl"
    weights = weighted_words(scowl)
    offensive = offensive_words(arguments.share / "hunspell" / "en_US.dic", arguments.ldnoobw)
    confirmed = confirmed_words(scowl, set(arguments.enable.read_text("utf-8").split()) - weights.keys())
    (DATA / "scowl.txt.xz").write_bytes(lzma.compress(as_lines(weights)))
    (DATA / "offensive.txt").write_text("".join(f"{word}\n" for word in sorted(offensive & weights.keys())), "utf-8")
    (DATA / "confirmed.txt").write_bytes(as_lines(confirmed | dict.fromkeys(offensive & confirmed.keys(), 0)))
    words = weights.keys() | confirmed.keys()
    print(f"{len(words):,} words, of which {len(offensive & words):,} are offensive")


if __name__ == "__main__":
    main()
