"""What a review returns. The server imports this as it starts, so it must not load NumPy."""

from collections import defaultdict
from dataclasses import field

from wordindex._board.gcg_events import TurnKind
from wordindex._board.move import Move
from wordindex._ranges import parse_count
from wordindex._results import FrozenResult


class Turn(FrozenResult):
    """A play, exchange or pass. It is compared with other moves only if the record gives the whole rack."""

    _optional_keys = ("file",)

    turn: int
    player: str
    rack: str | None
    kind: TurnKind
    move: Move | None
    recorded_score: int
    withdrawn: bool
    invalid_words: list[str]
    best: Move | None
    missed: int | None
    missed_bingos: list[str] | None
    seat: int  # 1 for #player1, 2 for #player2; two players may share a nickname
    total: int  # as recorded, with the bonuses and penalties up to the player's next turn
    strongest: Move | None = None
    equity_lost: float | None = None
    late: bool = False  # 7 tiles or fewer are in the bag, so there is no `strongest` and no `equity_lost`
    file: str | None = None  # only when several files are reviewed

    def keys(self) -> tuple[str, ...]:
        *others, file = self._keys
        return (*others,) if self.file is None else (file, *others)


class PlayerTotals(FrozenResult):
    player: str
    games: int
    total: int  # the sum of the recorded final scores
    turns: int
    compared: int  # the turns whose whole rack is recorded
    missed: int
    equity_lost: float | None  # None if no turn has one
    bingos_missed: int  # the turns on which a bingo was missed
    invalid_words: int


class ReviewedGames(FrozenResult):
    """The turns of several games; each turn names its `file`. `failures` says why any file was skipped."""

    turns: list[Turn]
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def players(self) -> list[PlayerTotals]:
        """Each nickname's totals, whatever its letter case. Namesakes in one game get their seats, as "ann (2)"."""
        sides: dict[tuple[str | None, str], dict[int, list[Turn]]] = defaultdict(lambda: defaultdict(list))
        for turn in self.turns:
            sides[turn.file, turn.player.casefold()][turn.seat].append(turn)
        games_of: dict[str, list[list[Turn]]] = defaultdict(list)
        names: dict[str, str] = {}
        for seats in sides.values():
            for seat, turns in sorted(seats.items()):
                name = f"{turns[0].player} ({seat})" if len(seats) > 1 else turns[0].player
                games_of[names.setdefault(name.casefold(), name)].append(turns)
        return [_totals(name, games) for name, games in games_of.items()]

    @property
    def missed_bingos(self) -> list[str]:
        """Each word once, in the order of the turns."""
        return list(dict.fromkeys(word for turn in self.turns for word in turn.missed_bingos or ()))

    def worst_turns(self, limit: int | None = 10) -> list[Turn]:
        """The turns that lost most equity or, without leave values, most points. A `limit` of 0 or None means all.

        Late turns are not judged, so they are never among them.
        """
        judged = (turn for turn in self.turns if not turn.late)
        return sorted(filter(_loss, judged), key=_loss, reverse=True)[: parse_count(limit, "limit") or None]


def _loss(turn: Turn) -> float:
    return (turn.missed or 0) if turn.equity_lost is None else turn.equity_lost


def _totals(player: str, games: list[list[Turn]]) -> PlayerTotals:
    turns = [turn for game in games for turn in game]
    missed = [turn.missed for turn in turns if turn.missed is not None]
    lost = [turn.equity_lost for turn in turns if turn.equity_lost is not None]
    return PlayerTotals(
        player=player,
        games=len(games),
        total=sum(game[-1].total for game in games),
        turns=len(turns),
        compared=len(missed),
        missed=sum(missed),
        equity_lost=round(sum(lost), 2) if lost else None,
        bingos_missed=sum(bool(turn.missed_bingos) for turn in turns),
        invalid_words=sum(len(turn.invalid_words) for turn in turns),
    )
