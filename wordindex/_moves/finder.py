"""Every legal move, found in the index and not in a word graph.

1. One statement finds which tiles make a valid cross word on each square.
2. The board is cut into spans: the stretches that one move could fill.
3. Spans that hold the same tiles of the board share one search for words, which are then fitted to each span.

With a limit, the span that could score most is tried first, and the search stops when no other could make the list.
"""

from collections import defaultdict
from collections.abc import Collection
from heapq import heappush, heappushpop
from operator import attrgetter, itemgetter, mul

from wordindex._board.game import RACK_TILES
from wordindex._board.move import Move, Situation
from wordindex._board.position import EMPTY, Start
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import weight_bounds
from wordindex._moves.candidates import Candidates
from wordindex._moves.pacing import paced, paced_sorted
from wordindex._moves.spans import BoardLine, Span, lines_of, spans_of
from wordindex._ranges import WeightRange
from wordindex._storage.lookups import known_words
from wordindex._tiles.tile_set import BLANK

MAX_MOVES = 1_000_000  # bounds the memory
_SPARE_MOVES = 20_000  # how many moves may pile up beyond a limit before the worst are dropped

_LIST_ORDER_SHIFT, _SCORE_SHIFT = 11, 38

Found = tuple[int, Start, str, tuple[int, ...]]
"""A move as a plain tuple, for speed: its sort key, its start, its word, and the places of its blanks in the word.

The sort key is (place in the word list << 11) + (is_down << 10 | row << 5 | column) - (score << 38). So the highest
score comes first, and ties go by list order, then across before down, then by row and column.
"""
_sort_key = itemgetter(0)

Needs = tuple[list[int], str]
"""The points of each tile of a word, and those of its tiles that only a blank can supply."""


def find_moves(lexicon: Snapshot, situation: Situation, limit: int, weight: WeightRange | None = None) -> list[Move]:
    """Highest score first. A `limit` of 0 means all. `weight` applies to the main word."""
    weights = None if weight is None else weight_bounds(lexicon, weight)
    candidates = Candidates(lexicon, situation.rack, weights, is_for_the_best=bool(limit))
    lines = _checked_lines(lexicon, situation)
    spans = spans_of(situation, lines)
    if limit:
        spans.sort(key=attrgetter("ceiling"), reverse=True)
    filler = _BoardFiller(situation, lines, spans, candidates, has_limit=bool(limit))

    found: list[Found] = []
    top_scores: list[int] = []  # a heap of the best `limit` scores so far
    floor = 0  # the least score that can still make the list
    for span in spans:
        if span.ceiling < floor:
            break
        if moves := filler.fill(span, floor):
            found += moves
            for sort_key, _, _, _ in paced(moves) if limit else ():
                (heappush if len(top_scores) < limit else heappushpop)(top_scores, -(sort_key >> _SCORE_SHIFT))
            floor = top_scores[0] if len(top_scores) == limit > 0 else 0
            if len(found) > _SPARE_MOVES:
                found = _trimmed(found, limit)
    return [
        Move(situation, start, word, blanks, -(sort_key >> _SCORE_SHIFT))
        for sort_key, start, word, blanks in paced(paced_sorted(found, _sort_key)[: limit or None])
    ]


def find_bingo_words(lexicon: Snapshot, situation: Situation) -> list[str]:
    """The words that lay a whole rack, each once, in the order of their best moves."""
    candidates = Candidates(lexicon, situation.rack, None, is_for_the_best=True)
    lines = _checked_lines(lexicon, situation)
    spans = [span for span in spans_of(situation, lines) if span.laid == RACK_TILES]
    filler = _BoardFiller(situation, lines, spans, candidates, has_limit=False)
    best_keys: dict[str, int] = {}
    for span in spans:
        for sort_key, _, word, _ in paced(filler.fill(span, floor=0)):
            if sort_key <= best_keys.get(word, sort_key):
                best_keys[word] = sort_key
    return list(map(lexicon.tiles.written, paced(paced_sorted(best_keys, best_keys.__getitem__))))


def _trimmed(found: list[Found], limit: int) -> list[Found]:
    """Drop the moves that cannot make the list. The floor does not do it, as with many blanks millions may tie."""
    if limit and len(found) > min(2 * limit + _SPARE_MOVES, MAX_MOVES):
        found = paced_sorted(found, _sort_key)[:limit]
    if len(found) > MAX_MOVES:
        raise InputError(f"the position has over {MAX_MOVES:,} moves for this rack, which is too many to list")
    return found


def _checked_lines(lexicon: Snapshot, situation: Situation) -> list[BoardLine]:
    """The board's lines, each with the tiles that its cross words allow."""
    lines, rack = lines_of(situation), situation.rack
    tiles = lexicon.tiles.codes if BLANK in rack else "".join(set(rack))
    ends = {(crossing.before, crossing.after) for line in lines for crossing in line.crossings.values()}
    words = known_words(
        lexicon.database, lexicon.id, [before + tile + after for before, after in ends for tile in tiles]
    )
    allowed = {
        (before, after): "".join([tile for tile in tiles if before + tile + after in words]) for before, after in ends
    }
    for line in lines:
        line.allowed = {at: allowed[crossing.before, crossing.after] for at, crossing in line.crossings.items()}
    return lines


class _BoardFiller:
    """Fills any span of a position. Spans with the same core form a group, whose words are fetched when first needed.

    With a limit, the bingo spans of a core are a group of their own. They are tried first and have few words, and the
    many shorter words of that core are then seldom needed at all.
    """

    def __init__(
        self, situation: Situation, lines: list[BoardLine], spans: list[Span], candidates: Candidates, has_limit: bool
    ) -> None:
        self._situation, self._lines, self._candidates, self._has_limit = situation, lines, candidates, has_limit
        self._fillers: dict[tuple[str, bool], _CoreFiller] = {}
        self._groups: dict[tuple[str, bool], list[Span]] = defaultdict(list)
        for span in spans:
            self._groups[self._group_of(span)].append(span)

    def fill(self, span: Span, floor: int) -> list[Found]:
        """The span's moves. Those that score less than `floor` may be left out."""
        check_deadline()
        if (group := self._group_of(span)) not in self._fillers:
            sizes = [other.laid for other in self._groups[group] if other.ceiling >= floor]
            words = self._candidates.around(span.core, min(sizes), max(sizes))
            self._fillers[group] = _CoreFiller(self._situation, span.core, words)
        return self._fillers[group].fill(self._lines[span.line], span, floor)

    def _group_of(self, span: Span) -> tuple[str, bool]:
        return span.core, self._has_limit and span.laid == RACK_TILES


class _CoreFiller:
    """Fits words to the spans that have one core, and scores them.

    It gives the score of `rules.score`, worked out once for a span as base + sum(factor * points) over the new tiles.
    """

    def __init__(self, situation: Situation, core: str, by_length: dict[int, dict[str, int]]) -> None:
        self._points_of, self._bonus = situation.game.points.__getitem__, situation.game.bingo_bonus
        self._core, self._by_length = core, by_length
        self._held = situation.rack.replace(BLANK, "") + core.replace("?", "")
        self._blanks = situation.rack.count(BLANK)
        self._by_place: dict[int, dict[int, Collection[str]]] = {}  # words by length, then by where the core starts
        self._needs: dict[str, Needs] = {}

    def fill(self, line: BoardLine, span: Span, floor: int) -> list[Found]:
        start, end = span.start, span.end
        fitting = self._fitting(line, start, end) if end - start in self._by_length else None
        if not fitting:
            return []
        base, factors = _factors(line, start, end)
        base += self._bonus if span.laid == RACK_TILES else 0
        is_down, known, in_list, found = line.is_down, self._needs, self._by_length[end - start], []
        row, column = (start, line.number) if is_down else (line.number, start)
        place, order = (row, column, is_down), is_down << 10 | row << 5 | column
        for word in paced(fitting):
            points, lacking = known.get(word) or self._needs_of(word)
            score = base + sum(map(mul, factors, points))
            if score < floor or len(lacking) > self._blanks:
                continue
            blanks: tuple[int, ...] = ()
            for tile in lacking:
                at = word.rfind(tile)
                if word.find(tile) != at:
                    at = _cheapest_place(word, tile, factors, blanks)
                score -= factors[at] * points[at]
                blanks += (at,)
            found.append(((in_list[word] << _LIST_ORDER_SHIFT) + order - (score << _SCORE_SHIFT), place, word, blanks))
        return found

    def _fitting(self, line: BoardLine, start: int, end: int) -> Collection[str]:
        """The words that match the tiles on the board, and make valid cross words."""
        fitting: Collection[str] = self._by_length[end - start]
        if self._core:
            at = line.tiles.index(self._core[0], start) - start
            if at not in (placed := self._by_place.setdefault(end - start, {})):  # kept, as other spans need the same
                for step, tile in enumerate(self._core, at):
                    fitting = fitting if tile == "?" else [word for word in fitting if word[step] == tile]
                placed[at] = fitting
            fitting = placed[at]
        for at, allowed in line.allowed.items():
            if fitting and start <= at < end:
                at -= start
                fitting = [word for word in fitting if word[at] in allowed]
        return fitting

    def _needs_of(self, word: str) -> Needs:
        lacking = word
        for tile in self._held:
            if tile in lacking:
                lacking = lacking.replace(tile, "", 1)
        needs = self._needs[word] = list(map(self._points_of, word)), lacking
        return needs


def _cheapest_place(word: str, tile: str, factors: list[int], taken: tuple[int, ...]) -> int:
    """Where a blank goes in a word that has its tile twice or more: the place that counts least, or the last such."""
    cheapest = at = -1
    while (at := word.find(tile, at + 1)) >= 0:
        if factors[at] and at not in taken and (cheapest < 0 or factors[at] <= factors[cheapest]):
            cheapest = at
    return cheapest


def _factors(line: BoardLine, start: int, end: int) -> tuple[int, list[int]]:
    """What the tiles already on the board score, and for each square how many times a new tile counts there.

    A double letter under a triple word counts 6 times, or 8 if it also makes a cross word. A taken square has 0.
    """
    empty = [at for at in range(start, end) if line.tiles[at] == EMPTY]
    word_factor = 1
    for at in empty:
        word_factor *= line.word_factors[at]
    base, factors = sum(line.points[start:end]) * word_factor, [0] * (end - start)
    for at in empty:
        factors[at - start] = line.letter_factors[at] * word_factor
        if at in line.crossings:
            base += line.crossings[at].points * line.word_factors[at]
            factors[at - start] += line.letter_factors[at] * line.word_factors[at]
    return base, factors
