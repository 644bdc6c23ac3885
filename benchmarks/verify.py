"""Check `best` and `words` against brute force on a whole real list, shuffled."""

import argparse
import random
import re
import tempfile
import unicodedata
from pathlib import Path

import numpy

import wordindex
from wordindex._tiles.tile_files import load_tile_set


def spelled(entries: list[str], rules: dict) -> list[list[str]]:
    """Each word as a list of tiles. It uses the tile set's data, but none of the code that is being checked."""
    faces, spellings = sorted(rules["tiles"], key=len, reverse=True), rules["folds"] | rules["list_spellings"]
    letters, tile = set("".join(faces)), re.compile("|".join(faces))

    def fold(char: str) -> str:
        return char if char in letters or not rules["fold_accents"] else unicodedata.normalize("NFD", char)[0]

    capitals = {ord(small): capital for capital, small in rules.get("lower_case", {}).items()}
    folds = {ord(char): fold(char) for char in set("".join(entries).translate(capitals).upper())}
    words = {}
    for entry in entries:
        word = entry.translate(capitals).upper()
        for written, meaning in spellings.items():
            word = word.replace(written, meaning)
        word = word.translate(folds)
        if word and "".join(tiles := tile.findall(word)) == word:
            words.setdefault(word, tiles)
    return list(words.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path, help="a plain list, one word a line")
    parser.add_argument("--tiles", default="english")
    parser.add_argument("--encoding", default="utf-8")
    parser.add_argument("--racks", type=int, default=2000)
    arguments = parser.parse_args()

    rng, rules = random.Random(0), load_tile_set(arguments.tiles).definition
    entries = arguments.list.read_text(arguments.encoding).splitlines()
    rng.shuffle(entries)
    faces, words = list(rules["tiles"]), spelled(entries, rules)
    counts = numpy.array([[word.count(face) for word in words] for face in faces], dtype=numpy.int8)
    lengths, written = counts.sum(axis=0), list(map("".join, words))
    bag = [face for face, tile in rules["tiles"].items() for _ in range(tile["count"])]

    with tempfile.TemporaryDirectory() as folder, wordindex.connect(Path(folder) / "check.db") as index:
        (Path(folder) / "list.txt").write_text("\n".join(entries), arguments.encoding)
        index.import_lexicon(Path(folder) / "list.txt", tiles=arguments.tiles)
        lexicon = index.lexicon("list")
        if list(lexicon) != written:
            raise SystemExit(f"The words differ: {sorted(set(lexicon) ^ set(written))[:10]}")
        for _ in range(arguments.racks):
            size = rng.choice([7, rng.randint(1, 21)])
            blanks = rng.randint(0, min(size, 4))
            held, bingo = rng.sample(bag, size - blanks), rng.random() < 0.5
            used, scores = numpy.zeros_like(lengths), (lengths >= 7) * rules["bingo_bonus"] * bingo
            for face in set(held):
                from_rack = numpy.minimum(counts[faces.index(face)], held.count(face)).astype(int)
                used, scores = used + from_rack, scores + from_rack * rules["tiles"][face]["points"]
            playable = numpy.flatnonzero(lengths - used <= blanks)
            expected = [(written[at], scores[at]) for at in playable[numpy.argsort(-scores[playable], kind="stable")]]
            rack = "".join(face if len(face) == 1 else f"[{face}]" for face in held) + "?" * blanks
            best, plays = lexicon.best(rack, bingo=bingo), lexicon.words(rack, bingo=bingo)
            if [(play.word, play.score) for play in plays] != expected or best != next(iter(plays), None):
                raise SystemExit(f"The answers for {rack} differ.")
    print(f"{arguments.list.name}: {len(words):,} words and {arguments.racks:,} racks agree with brute force.")


if __name__ == "__main__":
    main()
