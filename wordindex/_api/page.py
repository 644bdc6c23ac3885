"""What the page needs beyond the public API. None of it is promised to programs."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any

from wordindex._api.index import Index
from wordindex._api.lexicon import Lexicon
from wordindex._board import gcg
from wordindex._board.gcg_events import read_record
from wordindex._board.position import square_name
from wordindex._board.situations import RecordSource, as_cgp, read_situation, read_text
from wordindex._errors import InputError
from wordindex._lexicons import catalog
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import least_familiar_weight
from wordindex._moves.analysis import text_of, unknown_words
from wordindex._racks.plays import chosen_plays
from wordindex._search.word_info import Family, columns_of, word_infos
from wordindex._storage.lookups import known_words
from wordindex._text import csv_text, guarded_cell, printable
from wordindex._tiles.rack import Rack, board_places

Json = dict[str, Any]

SHEET_PART_LINES = 30_000  # few enough to work out well within a request's time limit
_SHEET_COLUMNS = "word front_hooks back_hooks alphagram score probability_rank weight definition"


def lexicon_stamps(index: Index) -> list[catalog.Stamp]:
    return catalog.stamps(index._database)


def tile_facts(lexicon: Lexicon) -> Json:
    """Each tile's points, and how it and its blank are written, so that the page needs no rules of letter case."""

    def query(snapshot: Snapshot) -> Json:
        tiles, as_blank = snapshot.tiles, snapshot.tiles.shown_as_blank
        described = [
            {"face": face, "points": tiles.points[code], "shown": tiles.shown(code), "as_blank": as_blank[code]}
            for face, code in tiles.code_of.items()
        ]
        return {"tiles": described, "familiar_weight": least_familiar_weight(snapshot)}

    return lexicon._handle.run(query)


def plays(lexicon: Lexicon, rack: str, bingo: bool, fit: str | None, weight: str | None, shown: slice) -> Json:
    """A page of a rack's plays. Each has `on_board`: the places in its word that the board's tiles fill."""

    def query(snapshot: Snapshot) -> Json:
        notation = snapshot.notation
        held = Rack(notation, notation.rack(rack), bingo, fit)
        found = chosen_plays(snapshot, held, 0, None, weight, "score")
        weights = _weights(snapshot, (play.word for play in found[shown]))

        def on_board(word: str) -> list[int]:
            return sorted(board_places(held.fit, notation.codes_of(word), snapshot.tiles)) if held.on_board else []

        items = [
            play.as_dict() | {"weight": weights[play.word], "on_board": on_board(play.word)} for play in found[shown]
        ]
        return {"items": items, "total": len(found)}

    return lexicon._handle.run(query)


def weights(lexicon: Lexicon, words: list[str]) -> dict[str, float | None]:
    return lexicon._handle.run(_weights, words)


def _weights(snapshot: Snapshot, words: Iterable[str]) -> dict[str, float | None]:
    codes = {word: snapshot.notation.codes_of(word) for word in words}
    known = known_words(snapshot.database, snapshot.id, list(codes.values()))
    return {word: known.get(codes[word]) for word in codes}


def position(lexicon: Lexicon, source: RecordSource, game: str | None, layout: str | None) -> Json:
    """A position in any format, as CGP, with all that it takes to draw it. `record` has a GCG record's text."""
    from wordindex._leaves.values import values_for  # it loads NumPy

    text = text_of(source, lexicon._handle)
    is_record = gcg.is_gcg(text)

    def query(snapshot: Snapshot) -> Json:
        # The page's game and layout are left from the last board, so a record that names its own overrules them.
        named = None
        with suppress(InputError):  # reading the situation says what is wrong, unless the page's game settles it
            named = gcg.game_of(read_record(text), snapshot.tiles, None) if is_record else None
        squares = None if is_record else layout
        situation = read_situation(snapshot.notation, text, None, named or game, squares, None, needs_rack=False)
        chosen, tiles = situation.game, snapshot.tiles
        return {
            "position": as_cgp(situation),
            "rack": tiles.shown(situation.rack),
            "game": chosen.name,
            "layout": chosen.layout,
            "points": {face: chosen.points[code] for face, code in tiles.code_of.items()},
            "unknown_words": unknown_words(snapshot, situation.position),
            "loose_squares": [square_name(*each, True) for each in situation.position.cut_off_from(chosen.centre)],
            "record": text if is_record else None,
            "has_leave_values": values_for(snapshot, chosen) is not None,
            "is_bag_known": chosen.bag is not None,
        }

    return lexicon._handle.run(query)


def review(lexicon: Lexicon, record: str, game: str | None) -> Json:
    """A record's turns, each with its player's seat and running total, and what there is to learn from them."""
    from wordindex._moves.review import review_game  # it loads NumPy
    from wordindex._moves.review_games import ReviewedGames

    chosen, turns, warnings = lexicon._handle.run_long(review_game, read_text(record), game, None)
    reviewed = ReviewedGames(turns)
    return {
        "game": chosen.name,
        "turns": [turn.as_dict() | {"seat": turn.seat, "total": turn.total} for turn in turns],
        "warnings": warnings,
        "worst_turns": [turn.turn for turn in reviewed.worst_turns()],
        "missed_bingos": reviewed.missed_bingos,
    }


def with_hooks(lexicon: Lexicon, families: Sequence[Family]) -> list[Json]:
    """Each family, with the hooks of each of its words."""
    notation = lexicon._handle.run(attrgetter("notation"))
    words = [word for family in families for word in family.words]
    hooked = {
        info.word: {"word": info.word, "front_hooks": info.front_hooks, "back_hooks": info.back_hooks}
        for info in word_infos(words, notation, lexicon._handle, blanks=0)
    }
    return [{"alphagram": each.alphagram, "words": [hooked[word] for word in each.words]} for each in families]


def sheet_part(lexicon: Lexicon, offset: int, **options: Any) -> Json:
    """A part of a search as `csv`, and the `next_offset`, which is None for the last part."""
    options["seed"] = options.get("seed") or "0"  # the parts of a random order must all come from one shuffle
    found: list[Any] = lexicon.search(limit=SHEET_PART_LINES, offset=offset, **options)
    columns = _family_columns(lexicon, found) if options.get("group") else columns_of(found, _SHEET_COLUMNS.split())
    header = "" if offset else csv_text([columns])
    text = header + csv_text(zip(*map(_cells, columns.values()), strict=True))
    return {"csv": text, "next_offset": offset + len(found) if len(found) == SHEET_PART_LINES else None}


def _family_columns(lexicon: Lexicon, found: Sequence[Family]) -> Mapping[str, Iterable[object]]:
    """The column `with_hooks` writes a family as "ACT (S), (S) CAT (S)"."""

    def between_hooks(word: Json) -> str:
        front, back = (word[side] and f"({' '.join(word[side])})" for side in ("front_hooks", "back_hooks"))
        return " ".join(filter(None, (front, word["word"], back)))

    return {
        "alphagram": [family.alphagram for family in found],
        "words": [" ".join(family.words) for family in found],
        "with_hooks": [", ".join(map(between_hooks, family["words"])) for family in with_hooks(lexicon, found)],
    }


def _cells(column: Iterable[object]) -> Iterable[object]:
    """The column with its tuples joined, and no formula or control character. Plain words and numbers pass as they are.

    A value that repeats, as hooks do, is worked out once.
    """
    facts = list(column)
    safe: dict[object, object] = {
        fact: guarded_cell(printable(fact if isinstance(fact, str) else " ".join(fact)))
        for fact in set(facts)
        if type(fact) is tuple or (type(fact) is str and not fact.isalpha())
    }
    return map(safe.get, facts, facts) if safe else facts
