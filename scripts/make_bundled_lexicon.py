"""Remake the bundled word list from Debian's scowl package, version 2020.12.07."""

import lzma
import re
import unicodedata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
TARGET = Path(__file__).parent.parent / "wordindex" / "_lexicons" / "data" / "scowl.txt.xz"
SPELLINGS = ["english", "american", "british", "canadian", "variant_1", "variant_2"]
LARGEST_SIZE = 80


def without_accents(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))


def is_playable(word: str) -> bool:
    """Pairs of consonants such as ZS are plurals of letters and units, and would win many racks."""
    is_consonant_pair = re.fullmatch("[^aeiouy]{2}", word) and word not in ("hm", "mm", "sh")
    return bool(re.fullmatch("[a-z]{2,}", word)) and not is_consonant_pair


def main() -> None:
    files = [path for spelling in SPELLINGS for path in SCOWL.glob(f"{spelling}-words.*")]
    if not files:
        raise SystemExit("Install Debian's scowl package first.")
    texts = (path.read_text(encoding="utf-8") for path in files if int(path.suffix[1:]) <= LARGEST_SIZE)
    words = sorted(filter(is_playable, {without_accents(word) for text in texts for word in text.splitlines()}))
    TARGET.write_bytes(lzma.compress("".join(f"{word}\n" for word in words).encode()))
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
