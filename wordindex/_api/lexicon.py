"""A lexicon, as programs use it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Unpack, cast, overload

from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.snapshot import Snapshot
from wordindex._options import checked
from wordindex._options.racks import BatchOptions, BestOptions, WordsOptions
from wordindex._racks.plays import best_play, rack_plays
from wordindex._ranges import WeightRange, check_flags, parse_count
from wordindex._storage import lookups
from wordindex._text import quoted
from wordindex._tiles.rack import Play
from wordindex._tiles.speller import NO_TILE

if TYPE_CHECKING:
    import os

    from wordindex._api.keywords import ListOptions, Report
    from wordindex._api.quiz import Quiz
    from wordindex._board.game_files import GameChoice
    from wordindex._board.move import Move
    from wordindex._board.situations import RecordSource
    from wordindex._files.archives import FileSource
    from wordindex._files.exports import Writable
    from wordindex._lexicons.change import Action
    from wordindex._moves.results import ReviewedGames, Turn
    from wordindex._moves.review_games import RecordFile
    from wordindex._options.queries import InfoOptions, MoveOptions, PhraseOptions, PositionOptions
    from wordindex._racks.anagrams import Phrase
    from wordindex._search.search import CountOptions, SearchOptions
    from wordindex._search.word_info import Difference, Family, WordInfo

_ONLY_BINGO = checked(BestOptions, {"bingo": True})  # checking this on each call would add a tenth to `best`


class Lexicon:
    """An imported word list with its tile set. Get one from `Index.lexicon`.

    Each call sees the latest list of that name, even if another process has edited or replaced it.
    """

    def __init__(self, handle: Handle, reopen: Callable[[], Lexicon]) -> None:
        self._handle = handle
        self._reopen = reopen

    def __reduce__(self) -> tuple[object, ...]:
        return self._reopen, ()

    @property
    def name(self) -> str:
        return self._handle.name

    @property
    def tiles(self) -> str:
        """The name of the tile set."""
        return self._handle.latest().tiles.name

    @property
    def points(self) -> dict[str, int]:
        """Each tile's points, in alphabet order."""
        tiles = self._handle.latest().tiles
        return {face: tiles.points[code] for face, code in tiles.code_of.items()}

    def upper(self, text: str) -> str:
        """The text in capitals, as the tile set pairs its letters: in Turkish, i is İ."""
        return self._handle.latest().tiles.case.upper(text)

    def lower(self, text: str) -> str:
        """The text in small letters, as the tile set pairs them: in Turkish, I is ı."""
        return self._handle.latest().tiles.case.lower(text)

    def best(self, rack: str, **options: Unpack[BestOptions]) -> Play | None:
        """The play with the highest score. A tie goes to the word that comes first in the list.

        `bingo` adds the bonus for 7 tiles or more. `fit` is a line of the board, such as "*Z*". `weight` admits only
        words whose weight is in that range, such as "65-".
        """
        asked = _ONLY_BINGO if len(options) == 1 and options.get("bingo") is True else checked(BestOptions, options)
        return self._handle.run(best_play, rack, asked, is_own_proof=True)

    def best_many(self, racks: Iterable[str], **options: Unpack[BatchOptions]) -> list[Play | None]:
        """What `best` gives for each rack, in order, from one revision of the lexicon."""
        from wordindex._racks.batches import best_of_each

        bingo = checked(BatchOptions, options).bingo
        if isinstance(racks, str) or not isinstance(racks, Iterable):
            raise InputError(f"racks must be a list of racks, not {quoted(racks)}")
        answers = self._handle.run_long(partial(best_of_each, texts=list(racks), bingo=bingo, stop_at_fault=True))
        if answers and isinstance(fault := answers[-1], InputError):
            raise InputError(f"rack {len(answers)}: ", fault)
        return cast(list[Play | None], answers)

    def words(self, rack: str, **options: Unpack[WordsOptions]) -> list[Play]:
        """Every play, best first."""
        return self._handle.run(rack_plays, rack, checked(WordsOptions, options))

    def moves(self, position: RecordSource, rack: str | None = None, **options: Unpack[MoveOptions]) -> list[Move]:
        """The legal moves, highest first. By equity, exchanges are among them. A `limit` of 0 or None means all.

        `position` is "empty", CGP, a grid or a GCG record: a `str` is the text, and a `Path` or a binary file is read.
        """
        from wordindex._moves.analysis import analyse
        from wordindex._options.queries import MoveOptions

        return analyse(self._handle, position, rack, checked(MoveOptions, options)).moves

    def score(
        self, position: RecordSource, move: str, rack: str | None = None, **options: Unpack[PositionOptions]
    ) -> Move:
        """Judge and score a play as GCG writes it, such as "8H CaT". Lower case is a blank.

        One that cannot be laid raises `InputError`. Words that the lexicon lacks are in the move's `invalid_words`.
        With no rack, here or in the position, no tile is checked, and `leave` and `equity` are None.
        """
        from wordindex._moves.analysis import score_move
        from wordindex._options.queries import PositionOptions

        return score_move(self._handle, position, move, rack, checked(PositionOptions, options))

    def unseen(
        self, position: RecordSource, rack: str | None = None, **options: Unpack[PositionOptions]
    ) -> dict[str, int]:
        """How many of each tile are in the bag or on the opponent's rack, with ? for blanks."""
        from wordindex._moves.analysis import count_unseen
        from wordindex._options.queries import PositionOptions

        return count_unseen(self._handle, position, rack, checked(PositionOptions, options))[1]

    def leave_value(self, leave: str, *, game: GameChoice = None) -> float:
        """How many points more than an average rack these tiles will bring, if they are kept."""
        from wordindex._leaves.values import valued_leaves

        return self._handle.run(valued_leaves, [leave], game)[0][1]

    def learn_leaves(
        self, *, game: GameChoice = None, positions: int | None = None, seed: int | str | None = None
    ) -> None:
        """Work out leave values from 10,000 positions, or as many as given, and store them. It uses every core."""
        from wordindex._learning.learn import learn

        learn(self._handle, game, positions, seed)

    def anagrams(self, text: str, **options: Unpack[PhraseOptions]) -> list[Phrase]:
        """The phrases that use all the letters of the text: fewest words first, and then the most familiar."""
        from wordindex._options.queries import PhraseOptions
        from wordindex._racks.anagrams import anagrams

        return self._handle.run_long(anagrams, text, checked(PhraseOptions, options))

    def judge(self, word: str) -> bool:
        """Whether the word is in the lexicon. A word that its tiles cannot spell gives False."""
        return self._handle.run(_has_word, word, is_own_proof=True)

    def judge_many(self, words: Iterable[str]) -> list[bool]:
        """What `judge` gives for each word, in order, from one revision of the lexicon."""
        if isinstance(words, str) or not isinstance(words, Iterable):
            raise InputError(f"words must be a list of words, not {quoted(words)}")
        return self._handle.run(_has_each, [_stripped(word, "a word") for word in words])

    def is_prefix(self, text: str) -> bool:
        """Whether any word starts with the text, or is it. It goes by letters, so C starts the Spanish [CH]URRO."""
        return any(self._handle.run(_prefixes_found, _stripped(text, "a prefix"), is_own_proof=True))

    def complete(self, prefix: str, limit: int | None = 10, weight: WeightRange | None = None) -> list[str]:
        """The words that start with the prefix: highest weight first, then by alphabet. A `limit` of 0 means all."""
        from wordindex._options.queries import CompleteOptions
        from wordindex._search.completions import completions

        options = checked(CompleteOptions, {"limit": limit, "weight": weight})
        return self._handle.run(completions, _stripped(prefix, "a prefix"), options.limit, options.weight)

    def review(
        self,
        record: RecordSource,
        *,
        game: GameChoice = None,
        player: str | None = None,
        warn: Callable[[str], object] | None = None,
    ) -> list[Turn]:
        """Each turn of a GCG record, or of one player, beside the strongest move. A `str` is the text itself.

        `warn` is called with a message if the record names another lexicon, or if its scores do not fit the game.
        """
        from wordindex._moves.analysis import text_of
        from wordindex._moves.review import review_game

        reviewed = self._handle.run_long(review_game, text_of(record, self._handle), game, player)
        if warn:
            for warning in reviewed.warnings:
                warn(warning)
        return reviewed.turns

    def review_games(
        self, records: Iterable[RecordFile], *, game: GameChoice = None, player: str | None = None
    ) -> ReviewedGames:
        """Review files, and folders of .gcg files. A `str` is a path. A bad file is passed over, into `failures`."""
        from wordindex._moves.review_games import review_files

        return review_files(self._handle, records, game, player)

    def info(self, word: str, **options: Unpack[InfoOptions]) -> WordInfo | None:
        """The word with its hooks, anagrams, probability and definition, or None if it is not in the lexicon."""
        from wordindex._options.queries import InfoOptions
        from wordindex._search.word_info import word_infos

        def query(lexicon: Snapshot) -> WordInfo | None:
            if not _has_word(lexicon, word):
                return None
            written = lexicon.tiles.written(_spelled(lexicon, word))
            return word_infos([written], lexicon.notation, self._handle, blanks)[0]

        blanks = checked(InfoOptions, options).probability_blanks
        return self._handle.run(query)

    @overload
    def search(self, *, group: None = None, offset: int = 0, **options: Unpack[SearchOptions]) -> list[WordInfo]: ...

    @overload
    def search(
        self, *, group: Literal["alphagram"], offset: int = 0, **options: Unpack[SearchOptions]
    ) -> list[Family]: ...

    def search(
        self, *, group: str | None = None, offset: int = 0, **options: Unpack[SearchOptions]
    ) -> list[WordInfo] | list[Family]:
        """The words that pass every filter, or with `group`, their families. The keywords are `wordindex search`'s."""
        from wordindex._options.queries import Grouping
        from wordindex._search.search import Search, SearchOptions
        from wordindex._search.word_info import word_infos

        is_grouped = checked(Grouping, {"group": group}).group is not None
        search = Search(checked(SearchOptions, options), is_grouped, parse_count(offset, "offset"))
        if is_grouped:
            return search.run(self._handle, search.families)
        written, notation = search.run(self._handle, lambda query: (search.words(query), query.lexicon.notation))
        return word_infos(written, notation, self._handle, search.options.probability_blanks)

    def count(self, **options: Unpack[CountOptions]) -> int:
        """How many results `search` has with no limit."""
        from wordindex._search.search import CountOptions, Search

        search = Search(checked(CountOptions, options), is_grouped=options.get("group") is not None)
        return search.run(self._handle, search.count)

    def quiz(self) -> Quiz:
        """The questions that belong to this lexicon's name."""
        from wordindex._api.quiz import Quiz

        return Quiz(self._handle, reopen=self.quiz)

    def diff(self, other: str) -> Difference:
        """What the lexicon named `other`, such as a new edition, adds to this one and drops from it."""
        from wordindex._search.search import Search, SearchOptions
        from wordindex._search.word_info import Difference

        def only_in(handle: Handle, lacking: str) -> list[str]:
            search = Search(checked(SearchOptions, {"not_in_lexicon": lacking}))
            return search.run(handle, search.words)

        return Difference(only_in(self._handle.sibling(other), self.name), only_in(self._handle, other))

    def add_words(
        self,
        words: Iterable[str] = (),
        *,
        file: FileSource | None = None,
        weight: float | None = None,
        update: bool = False,
        report: Report | None = None,
        **reading: Unpack[ListOptions],
    ) -> int:
        """Add these words, and those of the list in `file`, at the end of the list. Returns how many were new.

        `weight` is for `words`. With `update`, a word that is there already takes the given weight and definition.
        """
        check_flags(update=update)
        return self._edit("update" if update else "add", words, file, reading, report, weight)

    def remove_words(
        self,
        words: Iterable[str] = (),
        *,
        file: FileSource | None = None,
        report: Report | None = None,
        **reading: Unpack[ListOptions],
    ) -> int:
        """Remove these words, and those of the list in `file`. Returns how many were there."""
        return self._edit("remove", words, file, reading, report)

    def _edit(
        self,
        action: Action,
        words: Iterable[str],
        file: FileSource | None,
        reading: ListOptions,
        report: Report | None,
        weight: float | None = None,
    ) -> int:
        from wordindex._lexicons.edits import EditRequest, edit
        from wordindex._lists.options import ReadingOptions

        request = EditRequest(action, words, file, ReadingOptions(**cast(Any, reading)), weight)
        count, summary = edit(self._handle, request)
        if report:
            report(summary)
        return count

    def annotate(self, file: FileSource, *, report: Report | None = None, **reading: Unpack[ListOptions]) -> int:
        """Copy a list's weights and definitions to this lexicon's words. It adds no word. Returns how many matched."""
        from wordindex._lexicons.annotations import annotate
        from wordindex._lists.options import ReadingOptions

        summary = annotate(self._handle, file, ReadingOptions(**cast(Any, reading)))
        if report:
            report(summary)
        return summary.words

    def export(self, file: str | os.PathLike[str] | Writable, *, format: str = "plain") -> None:
        """Write the list to a new file or an open text file. "csv" and "jsonl" keep all that is known of a word."""
        from wordindex._files.exports import write_out
        from wordindex._lexicons.list_order import exported

        write_out(self._handle.read(partial(exported, file_format=format)), file)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.judge(word)

    def __len__(self) -> int:
        return self._handle.latest().word_count

    def __iter__(self) -> Iterator[str]:
        """The words in list order, as they are when the iteration starts."""
        from wordindex._lexicons.list_order import in_list_order

        return self._handle.read(in_list_order)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name!r}>"


def _has_word(lexicon: Snapshot, word: str) -> bool:
    codes = _spelled(lexicon, word)
    return bool(codes) and lookups.has_word(lexicon.database, lexicon.id, lexicon.revision, codes)


def _has_each(lexicon: Snapshot, words: list[str]) -> list[bool]:
    spelled = lexicon.notation.speller.spell_all(words)
    known = lookups.words_among(lexicon.database, lexicon.id, [codes for codes in spelled if NO_TILE not in codes])
    return [codes in known for codes in spelled]


def _prefixes_found(lexicon: Snapshot, text: str) -> list[bool | None]:
    """For each way to read the text as tiles, whether a word starts so. Empty if the lexicon has changed meanwhile."""
    prefixes = lexicon.notation.speller.prefixes(text)
    found = [lookups.has_prefix(lexicon.database, lexicon.id, lexicon.revision, codes) for codes in prefixes]
    return [] if None in found else found


def _spelled(lexicon: Snapshot, word: str) -> str:
    return lexicon.notation.speller.spell(_stripped(word, "a word")) or ""


def _stripped(text: str, what: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be text, not {quoted(text)}")
    return text.strip()
