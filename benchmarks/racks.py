"""One best word, lists of plays, and batches."""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial

import wordindex

from baselines import ALPHABET, BAG, Scan, Trie, draw_racks, scoring_pass
from harness import BLANKS, Result, Workspace, cost, frozen_heap, on_page, side_by_side, speed, timed, worst
from server import request, serving

_SIZES = (7, 8, 9, 10, 12, 15, 21)
_EXTREMES = ["?" * 7, "?" * 64, *draw_racks(1, 64), ALPHABET * 2 + "?" * 12]
_RACKS_A_REQUEST = 1000


def measure(space: Workspace) -> Iterator[Result]:
    trie = Trie(space.words)
    yield from first_queries(space, space.database)
    with wordindex.connect(space.database) as index, frozen_heap():
        lexicon = warm_lexicon(index)
        yield from _single_racks(space, lexicon, trie)
        yield from _batches(space, lexicon, trie)
        yield small_batches(space, lexicon)
        yield from _extremes(space, lexicon)
        racks = draw_racks(space.count(40), seed=1)
        yield speed("`best`, 7 tiles", side_by_side(best_of(lexicon), Scan(space.words).best, racks, 20), "`Scan`", 600)
        yield from _other_processes(space, trie)


def warm_lexicon(index: wordindex.Index) -> wordindex.Lexicon:
    """The lexicon with its arrays loaded, as a long-running process has it."""
    lexicon = index.lexicon()
    lexicon.words("?" * 64, limit=2)
    for rack in draw_racks(101, 8, seed=99):  # the last makes the table for 8 tiles
        lexicon.words(rack)
    for blanks in range(3):
        lexicon.best_many(draw_racks(100, 7, blanks, seed=99))
    return lexicon


def best_of(lexicon: wordindex.Lexicon) -> Callable[[str], tuple[str, int] | None]:
    """`lexicon.best`, but answering with (word, score) as the baselines do."""
    return lambda rack: (play := lexicon.best(rack)) and (play.word, play.score)


def words_of(lexicon: wordindex.Lexicon) -> Callable[[str], list[tuple[str, int]]]:
    return lambda rack: [(play.word, play.score) for play in lexicon.words(rack)]


def best_many_of(lexicon: wordindex.Lexicon) -> Callable[[list[str]], list[tuple[str, int] | None]]:
    return lambda racks: [play and (play.word, play.score) for play in lexicon.best_many(racks)]


def first_queries(space: Workspace, location: object) -> Iterator[Result]:
    """The first query of a new `Index` beside later ones. The modules, NumPy above all, are loaded already."""
    with wordindex.connect(location) as index:
        warm_lexicon(index)
    kinds = [("`best`, 7 tiles, no blank", best_of, draw_racks(6))]
    for size, blanks in [(7, 0), (8, 1), (15, 3)]:
        kinds.append((f"`words`, {size} tiles, {BLANKS[blanks]}", words_of, draw_racks(6, size, blanks)))
    for blanks in range(3):
        batches = [_drawn(space.count(1000), blanks, seed) for seed in range(6)]
        kinds.append((f"`best_many`, {len(batches[0]):,} racks, {BLANKS[blanks]}", best_many_of, batches))
    for work, query_of, inputs in kinds:
        with wordindex.connect(location) as index:
            query = query_of(index.lexicon())
            first, *later = (timed(query, each)[0] for each in inputs)
        yield cost(f"The first {work}", ([first], later), "later ones", None)


def _single_racks(space: Workspace, lexicon: wordindex.Lexicon, trie: Trie) -> Iterator[Result]:
    results = {}
    for name, ours, theirs in [("best", best_of(lexicon), trie.best), ("words", words_of(lexicon), trie.words)]:
        for size in _SIZES:
            for blanks, label in enumerate(BLANKS):
                count = 3000 if (size, blanks) == (7, 0) else max(3000 // (size * 4**blanks), 6)
                racks = draw_racks(space.count(count), size, blanks, seed=size)
                times = side_by_side(ours, theirs, racks, max(len(racks) // 20, 1))
                work = f"`{name}`, {size} tiles, {label}"
                results[name, size, blanks] = speed(work, times, "`Trie`", _target(name, size, blanks))

    def worst_of(name: str, work: str, holds: Callable[[int, int], bool]) -> Result:
        some = [result for (query, *rack), result in results.items() if query == name and holds(*rack)]
        return on_page(worst(some, work))

    for (_, size, blanks), result in results.items():
        yield on_page(result) if (size, blanks) == (7, 0) else result
    yield worst_of("best", "8 to 21 tiles", lambda size, blanks: size >= 8)
    yield worst_of("words", "8 to 21 tiles", lambda size, blanks: size >= 8)
    yield worst_of("words", "7 to 15 tiles with blanks", lambda size, blanks: size <= 15 and blanks > 0)


def _target(name: str, size: int, blanks: int) -> float:
    if name == "best":
        return [4, 25, 25, 2][blanks] if size == 7 else 2
    if blanks and size <= 15:
        return 5
    return 2.5 if size == 7 else 2


def _batches(space: Workspace, lexicon: wordindex.Lexicon, trie: Trie) -> Iterator[Result]:
    for blanks, checked, target in [(0, 1000, 75), (1, 150, 300), (2, 40, 700)]:
        batches = [_drawn(space.count(100_000), blanks, seed) for seed in range(space.count(3))]
        times = _beside_trie(best_many_of(lexicon), trie, batches, space.count(checked))
        work = f"`best_many`, each of {len(batches[0]):,} racks, {BLANKS[blanks]}"
        yield on_page(speed(work, times, "`Trie`", target))


def _other_processes(space: Workspace, trie: Trie) -> Iterator[Result]:
    def stream(racks: list[str]) -> str:
        return space.command("best", "-", input="\n".join(racks))

    def streamed_plays(output: str) -> list[tuple[str, int] | None]:
        return [None if word == "-" else (word, int(score)) for word, score, *_ in map(str.split, output.splitlines())]

    def post(port: int, racks: list[str]) -> list[bytes]:
        starts = range(0, len(racks), _RACKS_A_REQUEST)
        return [request(port, "/api/best", {"racks": racks[at : at + _RACKS_A_REQUEST]}) for at in starts]

    def posted_plays(bodies: list[bytes]) -> list[tuple[str, int] | None]:
        plays = (play for body in bodies for play in json.loads(body)["items"])
        return [(play["word"], play["score"]) if play["word"] else None for play in plays]

    def rate(work: str, times: tuple[list[float], list[float]]) -> Result:
        ours, theirs = (len(side) / sum(side) for side in times)
        return Result(work, f"{ours:,.0f} racks a second", f"`Trie` {theirs:,.0f}", ours / theirs)

    batches, checked = [_drawn(space.count(100_000), 0, seed) for seed in range(space.count(2))], space.count(1000)
    times = _beside_trie(stream, trie, batches, checked, streamed_plays)
    yield on_page(rate(f"`wordindex best -`, {len(batches[0]):,} racks", times))
    with serving(space) as (port, _):
        post(port, _drawn(_RACKS_A_REQUEST, 0, 99))  # the worker loads its arrays
        times = _beside_trie(partial(post, port), trie, batches, checked, posted_plays)
    yield on_page(rate("`POST /api/best`", times))


def _beside_trie(
    answer: Callable, trie: Trie, batches: list[list[str]], checked: int, read_plays: Callable = list
) -> tuple[list[float], list[float]]:
    """Each side's time for a rack. The trie is too slow for a whole batch, so it takes `checked` racks of each."""
    ours, theirs = [], []
    for racks in batches:
        seconds, plays = timed(answer, racks)
        ours.append(seconds / len(racks))
        for rack, play in list(zip(racks, read_plays(plays), strict=True))[:: len(racks) // checked]:
            seconds, expected = timed(trie.best, rack)
            theirs.append(seconds)
            if expected != (play and (play[0].lower(), play[1])):
                raise SystemExit(f"The answers for {rack} differ.")
        del plays
    return ours, theirs


def small_batches(space: Workspace, lexicon: wordindex.Lexicon) -> Result:
    def loop(racks: list[str]) -> list[tuple[str, int] | None]:
        return list(map(best_of(lexicon), racks))

    results = []
    for count, size, blanks in [(10, 7, 0), (10, 7, 1), (10, 7, 2), (100, 7, 2), (10, 10, 0), (10, 10, 1)]:
        batches = [draw_racks(count, size, blanks, seed) for seed in range(space.count(400 // count))]
        work = f"`best_many`, {count} racks of {size} tiles, {BLANKS[blanks]}"
        results.append(speed(work, side_by_side(best_many_of(lexicon), loop, batches), "a loop of `best`", 1))
    return worst(results, "small batches")


def _extremes(space: Workspace, lexicon: wordindex.Lexicon) -> Iterator[Result]:
    results = []
    for rack in _EXTREMES:
        pass_time, expected = timed(scoring_pass, space.words, rack)
        for name, query, plays in [("best", best_of, expected[0]), ("words", words_of, expected)]:
            seconds, answer = timed(query(lexicon), rack)
            if repr(answer).lower() != repr(plays):
                raise SystemExit(f"The answers for {rack} differ.")
            work = f"`{name}`, {len(rack)} tiles, {rack.count('?')} of them blanks"
            results.append(speed(work, ([seconds], [pass_time]), "`scoring_pass`", 1))
    yield worst(results, "extreme racks")


def _drawn(count: int, blanks: int, seed: int) -> list[str]:
    """Racks of 7 tiles that may repeat, since `draw_racks` cannot find 100,000 different ones with two blanks."""
    rng = random.Random(seed)
    return ["".join(rng.sample(BAG, 7 - blanks)) + "?" * blanks for _ in range(count)]
