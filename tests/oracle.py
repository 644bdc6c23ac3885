"""Brute force, sharing no logic with the package. A word is a tuple of tile faces."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import wordindex


@cache
def tile_set(name):
    return tomllib.loads((Path(wordindex.__file__).parent / "_tiles" / "data" / f"{name}.toml").read_text("utf-8"))


def shown(tiles):
    return "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in tiles)


def split(text, name):
    """Capitals as tiles, the longest first."""
    faces, tiles = sorted(tile_set(name)["tiles"], key=len, reverse=True), []
    while text:
        tiles.append(next(face for face in faces if text.startswith(face)))
        text = text[len(tiles[-1]) :]
    return tuple(tiles)


def alignments(pattern, word, at=0):
    """Each way that a pattern matches, as the places of its tiles. Squares are tiles, "?", "*" or sets."""
    if not pattern:
        if at == len(word):
            yield ()
    elif pattern[0] == "*":
        for end in range(at, len(word) + 1):
            yield from alignments(pattern[1:], word, end)
    elif at < len(word) and admits(pattern[0], word[at]):
        here = (at,) if pattern[0] == word[at] else ()
        yield from (here + rest for rest in alignments(pattern[1:], word, at + 1))


def admits(square, tile):
    return tile in square if isinstance(square, frozenset) else square in ("?", tile)


def plays(words, rack, name="english", bingo=False, fit=("*",)):
    tiles, found = tile_set(name)["tiles"], []
    for word in dict.fromkeys(words):
        board = next(alignments(fit, word), None)
        if board is None or len(board) == len(word):
            continue
        held, score, played = Counter(rack), 0, []
        for place, tile in enumerate(word):
            used = None if place in board else tile if held[tile] > 0 else "?"
            held[used] -= 1
            score += 0 if used == "?" else tiles[tile]["points"]
            played.append(tile.lower() if used == "?" else tile)
        if held["?"] >= 0:
            is_bingo = len(word) - len(board) >= 7
            score += tile_set(name)["bingo_bonus"] if bingo and is_bingo else 0
            leave = shown(tile for tile in [*tiles, "?"] for _ in range(held[tile]))
            found.append(
                {"word": "".join(word), "score": score, "played": shown(played), "leave": leave, "bingo": is_bingo}
            )
    return sorted(found, key=lambda play: -play["score"])


def is_set(cards):
    return all(len(set(values)) != 2 for values in zip(*cards, strict=True))
