"""A SQL-backed dictionary index for word games, with a solver and a history for the card game Set.

What `__all__` lists is public, and keeps working in later releases. Every other module and name is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from wordindex._api.index import Index, connect
from wordindex._api.lexicon import Lexicon
from wordindex._errors import Error, InputError, NotFoundError, StorageError, TimeLimitError
from wordindex._tiles.rack import Play

# Loaded when first named, since a rack query needs none of them and should start at once.
_LAZY = {
    "Attempt": "_history.attempt",
    "PlayerStats": "_history.player_stats",
    "Try": "_set.game",
    "Deal": "_history.results",
    "Stats": "_history.results",
    "WordInfo": "_search.word_info",
    "Difference": "_search.word_info",
    "Family": "_search.word_info",
    "EditSummary": "_lexicons.results",
    "ImportSummary": "_lexicons.results",
    "KeptWord": "_lexicons.results",
    "LexiconInfo": "_lexicons.results",
    "Move": "_board.move",
    "Phrase": "_racks.anagrams",
    "Question": "_quiz.results",
    "Quiz": "_api.quiz",
    "QuizStats": "_quiz.results",
    "Review": "_quiz.results",
    "SetCheck": "_set.game",
    "Turn": "_moves.results",
    "PlayerTotals": "_moves.results",
    "ReviewedGames": "_moves.results",
    "check_set": "_set.game",
    "deal_cards": "_set.dealer",
}

if TYPE_CHECKING:
    from wordindex._api.quiz import Quiz
    from wordindex._board.move import Move
    from wordindex._history.attempt import Attempt
    from wordindex._history.player_stats import PlayerStats
    from wordindex._history.results import Deal, Stats
    from wordindex._lexicons.results import EditSummary, ImportSummary, KeptWord, LexiconInfo
    from wordindex._moves.results import PlayerTotals, ReviewedGames, Turn
    from wordindex._quiz.results import Question, QuizStats, Review
    from wordindex._racks.anagrams import Phrase
    from wordindex._search.word_info import Difference, Family, WordInfo
    from wordindex._set.dealer import deal_cards
    from wordindex._set.game import SetCheck, Try, check_set
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'wordindex' has no attribute {name!r}")
        return getattr(_import_module(f"wordindex.{_LAZY[name]}"), name)


__all__ = [
    "Attempt",
    "Deal",
    "Difference",
    "EditSummary",
    "Error",
    "Family",
    "ImportSummary",
    "Index",
    "InputError",
    "KeptWord",
    "Lexicon",
    "LexiconInfo",
    "Move",
    "NotFoundError",
    "Phrase",
    "Play",
    "PlayerStats",
    "PlayerTotals",
    "Question",
    "Quiz",
    "QuizStats",
    "Review",
    "ReviewedGames",
    "SetCheck",
    "Stats",
    "StorageError",
    "TimeLimitError",
    "Try",
    "Turn",
    "WordInfo",
    "check_set",
    "connect",
    "deal_cards",
]
