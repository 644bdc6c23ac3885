"""The keys that HTTP routes add to results. Those that take extra work are given only with `details=true`."""

from collections.abc import Iterable
from typing import Any

from wordindex._api.answers import last_notation
from wordindex._api.lexicon import Lexicon
from wordindex._errors import worded
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import least_familiar_weight
from wordindex._moves.analysis import text_of
from wordindex._moves.results import ReviewedGames
from wordindex._racks.anagrams import Phrase
from wordindex._search.word_info import Family, WordInfo, word_infos
from wordindex._tiles.rack import Play

Json = dict[str, Any]


def of_tiles(lexicon: Lexicon) -> Json:
    """Each tile's points, and how it and its blank are written, so that a client needs no rules of letter case."""

    def query(snapshot: Snapshot) -> Json:
        tiles, as_blank = snapshot.tiles, snapshot.tiles.shown_as_blank
        described = [
            {"face": face, "points": tiles.points[code], "shown": tiles.shown(code), "as_blank": as_blank[code]}
            for face, code in tiles.code_of.items()
        ]
        return {"tiles": described, "familiar_weight": least_familiar_weight(snapshot)}

    return lexicon._handle.run(query)


def of_plays(lexicon: Lexicon, plays: list[Play]) -> list[Json]:
    infos = _infos(lexicon, (play.word for play in plays))
    return [play.as_dict() | {"weight": infos[play.word].weight, "on_board": play._places_on_board} for play in plays]


def of_phrases(lexicon: Lexicon, phrases: list[Phrase]) -> list[Json]:
    infos = _infos(lexicon, (word for phrase in phrases for word in phrase.words))
    return [phrase.as_dict() | {"weights": [infos[word].weight for word in phrase.words]} for phrase in phrases]


def hooked_words(lexicon: Lexicon, families: list[Family]) -> list[list[Json]]:
    """For each family, its words with their hooks."""
    infos = _infos(lexicon, (word for family in families for word in family.words))
    hooked = {
        word: {"word": word, "front_hooks": info.front_hooks, "back_hooks": info.back_hooks}
        for word, info in infos.items()
    }
    return [[hooked[word] for word in family.words] for family in families]


def _infos(lexicon: Lexicon, words: Iterable[str]) -> dict[str, WordInfo]:
    """The facts about words that the lexicon's last query gave."""
    infos = word_infos(list(dict.fromkeys(words)), last_notation(lexicon), lexicon._handle, blanks=0)
    return {info.word: info for info in infos}


def review(lexicon: Lexicon, record: str, game: str | None, player: str | None) -> Json:
    """A record's turns, with the game that was played and what there is to learn from them."""
    from wordindex._moves.review import review_game  # it loads NumPy

    chosen, turns, warnings = lexicon._handle.run_long(review_game, text_of(record, lexicon._handle), game, player)
    reviewed = ReviewedGames(turns)
    return {
        "items": [turn.as_dict() for turn in turns],
        "total": len(turns),
        "game": chosen.name,
        "warnings": [worded(warning, "http") for warning in warnings],
        "worst_turns": [turn.turn for turn in reviewed.worst_turns()],
        "missed_bingos": reviewed.missed_bingos,
    }
