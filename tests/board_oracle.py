"""Brute force for boards: every word on every square, with every placing of the blanks."""

import re
from collections import Counter
from itertools import combinations, product

import oracle

ACROSS, DOWN = (0, 1), (1, 0)


def run_through(board, square, step):
    while (before := (square[0] - step[0], square[1] - step[1])) in board:
        square = before
    squares = []
    while square in board:
        squares.append(square)
        square = (square[0] + step[0], square[1] + step[1])
    return squares


def scored(board, laid, step, layout, points):
    """The score of laying these tiles, and the words that they make. A blank is in lower case."""
    after = board | laid
    runs = [run_through(after, next(iter(laid)), step), *(run_through(after, at, step[::-1]) for at in laid)]
    total, made = 50 if len(laid) == 7 else 0, []
    for run in (run for run in runs if len(run) > 1):
        signs = [layout[row][column] if (row, column) in laid else "." for row, column in run]
        score = sum(
            points.get(after[at], 0) * {"d": 2, "t": 3, "q": 4}.get(s, 1) for at, s in zip(run, signs, strict=True)
        )
        total += score * 2 ** signs.count("D") * 3 ** signs.count("T") * 4 ** signs.count("Q")
        made.append(tuple(after[at].upper() for at in run))
    return total, made


def placings(words, board, rack, steps, size):
    """Each word on each run of squares where it agrees with the board, and the rack has the tiles that are new."""
    tiles = {at: tile.upper() for at, tile in board.items()}
    held, blanks = Counter(rack), rack.count("?")
    by_length = {}
    for word in words:
        if len(word) not in by_length:
            runs = (
                (step, [(row + at * step[0], column + at * step[1]) for at in range(len(word))])
                for step, row, column in product(steps, range(size), range(size))
            )
            by_length[len(word)] = [
                (step, squares, [(place, tiles[at]) for place, at in enumerate(squares) if at in tiles])
                for step, squares in runs
                if max(squares[-1]) < size and len(squares) > 1 and any(is_near(board, at, size) for at in squares)
            ]
        for step, squares, lying in by_length[len(word)]:
            if 0 < len(word) - len(lying) <= len(rack) and all(word[place] == tile for place, tile in lying):
                new = {at: tile for at, tile in zip(squares, word, strict=True) if at not in board}
                if (Counter(new.values()) - held).total() <= blanks:
                    yield word, step, squares, new


def is_near(board, square, size):
    """Whether a move that covers this square touches a tile, or covers the centre of an empty board."""
    row, column = square
    around = [square, (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return any(at in board for at in around) if board else square == (size // 2, size // 2)


def moves(words, board, rack, layout, points):
    """Best first, each as the API shows it, with the board after it. A board maps (row, column) to a tile."""
    found, known, size = [], set(words), len(layout)
    is_mirrored = not board and layout == list(map("".join, zip(*layout, strict=True)))
    for word, step, squares, new in placings(words, board, rack, [ACROSS] if is_mirrored else [ACROSS, DOWN], size):
        row, column = squares[0]
        _, made = scored(board, new, step, layout, points)
        if run_through(board | new, squares[0], step) != squares or made[0] != word or set(made) - known:
            continue
        if step == DOWN and len(new) == 1 and len(made) > 1:  # it is listed as a move across
            continue
        options = []
        for count in range(rack.count("?") + 1):
            for blanks in combinations(new, count):
                if Counter(tile for at, tile in new.items() if at not in blanks) <= Counter(rack):
                    laid = {at: tile.lower() if at in blanks else tile for at, tile in new.items()}
                    options.append((scored(board, laid, step, layout, points)[0], -count, sorted(blanks)[::-1], laid))
        if options:
            score, _, _, laid = max(options)
            leave = Counter(rack) - Counter("?" if tile.islower() else tile for tile in laid.values())
            shown = {
                "square": f"{chr(65 + column)}{row + 1}" if step[0] else f"{row + 1}{chr(65 + column)}",
                "played": oracle.shown((board | laid)[at] for at in squares),
                "score": score,
                "leave": oracle.shown(tile for tile in [*points, "?"] for _ in range(leave[tile])),
                "word": "".join(word),
                "bingo": len(laid) == 7,
                "cross_words": ["".join(each) for each in made[1:]],
                "after": cgp(board | laid, size),
                "kind": "play",
                "invalid_words": [],
            }
            found.append((shown, board | laid))
    return sorted(found, key=lambda move: -move[0]["score"])


def facts(move):
    """What `moves` above knows of a move from the API: all but its equity, and the rules that `after` names."""
    known = {key: value for key, value in move.as_dict().items() if key != "equity"}
    return known | {"after": " ".join(move.after.split()[:4])}


def cgp(board, size):
    rows = ("".join(oracle.shown([board.get((row, column), ".")]) for column in range(size)) for row in range(size))
    return re.sub(r"\.+", lambda empty: str(len(empty[0])), "/".join(rows)) + " / 0/0 0"
