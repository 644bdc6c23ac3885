"""What the page needs beyond the public API. None of it is promised to programs."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from wordindex._api.details import Json, hooked_words
from wordindex._api.index import Index
from wordindex._api.lexicon import Lexicon
from wordindex._board import cgp, gcg
from wordindex._board.gcg_events import read_record
from wordindex._board.position import square_name
from wordindex._board.situations import RecordSource, as_cgp, read_situation
from wordindex._board.unseen import is_bag_empty, is_late, surplus_tiles
from wordindex._errors import InputError
from wordindex._lexicons import catalog
from wordindex._lexicons.snapshot import Snapshot
from wordindex._moves.analysis import count_unseen, text_of, unknown_words
from wordindex._search.word_info import Family, columns_of
from wordindex._text import csv_text, guarded_cell, printable

SHEET_PART_LINES = 30_000  # few enough to work out well within a request's time limit
_SHEET_COLUMNS = "word front_hooks back_hooks alphagram score probability_rank weight definition"


def lexicon_stamps(index: Index) -> list[catalog.Stamp]:
    return catalog.stamps(index._database)


def position(lexicon: Lexicon, source: RecordSource, game: str | None, layout: str | None, is_pasted: bool) -> Json:
    """A position in any format, as CGP, with all that it takes to draw it. `record` has a GCG record's text."""
    from wordindex._leaves.values import values_for  # it loads NumPy

    text = text_of(source, lexicon._handle)
    is_record = gcg.is_gcg(text)

    def query(snapshot: Snapshot) -> Json:
        # The page sends the game and layout of its previous board. A record that names its own game overrules them.
        named = None
        with suppress(InputError):  # if the fault matters, `read_situation` reports it below
            named = gcg.game_of(read_record(text), snapshot.tiles, None) if is_record else None
        names_game = is_pasted and not is_record and _names_game(text, snapshot)  # and so does a line of CGP
        rules = (None, None) if names_game else (named or game, None if is_record else layout)
        situation = read_situation(snapshot.notation, text, None, *rules, None, needs_rack=False)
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
            "names_game": names_game,
            "has_leave_values": values_for(snapshot, chosen) is not None,
            "is_bag_known": chosen.bag is not None,
        }

    return lexicon._handle.run(query)


def _names_game(text: str, snapshot: Snapshot) -> bool:
    """Whether it is a line of CGP that names a known game or has a layout, as a move's `after` may."""
    with suppress(InputError):
        if cgp.is_cgp(text.strip()):
            fields = cgp.read_cgp(text.strip())
            fields.game(snapshot.tiles, None, None)
            return "bdn" in fields.settings or "layout" in fields.settings
    return False


def unseen(lexicon: Lexicon, text: str, rack: str | None, game: str | None, layout: str | None) -> Json:
    """The `counts` of the unseen tiles, with the facts that the command gives as notes."""
    options = SimpleNamespace(game=game, layout=layout, turn=None)
    situation, counts = count_unseen(lexicon._handle, text, rack, options)
    surplus = [
        {"tile": situation.tiles.shown(tile), "seen": seen, "most": most}
        for tile, (seen, most) in surplus_tiles(situation).items()
    ]
    return {"counts": counts, "surplus": surplus, "is_bag_empty": is_bag_empty(counts), "is_late": is_late(situation)}


def sheet_part(lexicon: Lexicon, offset: int, **options: Any) -> Json:
    """A part of a search as `csv`, and the `next_offset`, which is None for the last part."""
    options["seed"] = options.get("seed") or "0"  # the parts of a random order must all come from one shuffle
    found: list[Any] = lexicon.search(limit=SHEET_PART_LINES, offset=offset, **options)
    columns = _family_columns(lexicon, found) if options.get("group") else columns_of(found, _SHEET_COLUMNS.split())
    header = "" if offset else csv_text([columns])
    text = header + csv_text(zip(*map(_cells, columns.values()), strict=True))
    return {"csv": text, "next_offset": offset + len(found) if len(found) == SHEET_PART_LINES else None}


def _family_columns(lexicon: Lexicon, found: list[Family]) -> Mapping[str, Iterable[object]]:
    """The column `with_hooks` writes a family as "ACT (S), (S) CAT (S)"."""

    def between_hooks(word: Json) -> str:
        front, back = (word[side] and f"({' '.join(word[side])})" for side in ("front_hooks", "back_hooks"))
        return " ".join(filter(None, (front, word["word"], back)))

    return {
        "alphagram": [family.alphagram for family in found],
        "words": [" ".join(family.words) for family in found],
        "with_hooks": [", ".join(map(between_hooks, words)) for words in hooked_words(lexicon, found)],
    }


def _cells(column: Iterable[object]) -> Iterable[object]:
    """The column as CSV cells: tuples are joined, and formulas and control characters are made harmless.

    A value that repeats, as hooks do, is worked out once.
    """
    facts = list(column)
    safe: dict[object, object] = {
        fact: guarded_cell(printable(fact if isinstance(fact, str) else " ".join(fact)))
        for fact in set(facts)
        if type(fact) is tuple or (type(fact) is str and not fact.isalpha())
    }
    return map(safe.get, facts, facts) if safe else facts
