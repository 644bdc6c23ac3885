"""A GCG record played out on a board, turn by turn."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from wordindex._board import rules
from wordindex._board.game import RACK_TILES, Game, Square
from wordindex._board.game_files import bundled_design, bundled_names
from wordindex._board.gcg_events import Event, Record, TurnKind, fault
from wordindex._board.position import EMPTY, Placement, Position, square_name
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._text import listed, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import BLANK, TileSet

_THROUGH = "."
_UNKNOWN = "_"  # on a rack: a tile that whoever wrote the record did not see


class RecordedTurn(NamedTuple):
    event: Event
    kind: TurnKind
    position: Position  # before the turn
    rack: str  # in codes: as much of it as the record gives
    placement: Placement | None
    total: int  # with the adjustments that follow, up to the player's next turn
    withdrawn: bool = False
    is_whole_rack: bool = False
    exchanged: str = ""  # in codes; empty if the record does not say which tiles went back


class Replay:
    """`turns` are the record's, and `position` is the one at its end."""

    def __init__(self, record: Record, notation: Notation, game: Game) -> None:
        self._notation, self._tiles, self._game = notation, notation.tiles, game
        self.position = Position.empty(game)
        self.turns: list[RecordedTurn] = []
        for event in record.events:
            check_deadline()
            try:
                self._follow(event)
            except InputError as cause:
                raise fault(event.line, cause) from None
        self._mark_whole_racks(record.seats(), game.bag_size or self._tiles_at_the_end(record))

    def rack(self, written: str, laid: str = "") -> str:
        """The codes of a rack's known tiles.

        A bare CH is a C and an H, unless the rack is then too long or lacks a tile of `laid`.
        """
        unknown = written.count(_UNKNOWN)
        readings = [
            "".join(self._rack_code(face) for face in _faces(written, bare) if face != _UNKNOWN)
            for bare in (self._notation.indivisible_faces, self._notation.speller.long_faces)
        ]
        rack = min(readings, key=lambda rack: (len(rack) + unknown > RACK_TILES, len(_lacking(rack, laid))))
        if len(rack) + unknown > RACK_TILES:
            raise InputError(f"the rack {quoted(written)} has {len(rack) + unknown} tiles; a rack holds {RACK_TILES}")
        if len(rack + (lacking := _lacking(rack, laid))) > RACK_TILES:
            hint = "; a letter in lower case is a blank" if BLANK in lacking else ""
            raise InputError(f"the rack {quoted(written)} lacks {self._tiles.shown(lacking)}{hint}")
        return rack

    def _rack_code(self, face: str) -> str:
        return BLANK if face == BLANK else _code(self._tiles, face)

    def _follow(self, event: Event) -> None:
        if event.kind == "withdrawal":
            self._withdraw(event)
        elif event.kind == "play":
            self._play(event)
        elif event.kind != "adjustment":
            self._add_turn(event, event.kind, self.rack(event.rack))
        for at in reversed(range(len(self.turns))):
            if self.turns[at].event.seat == event.seat:
                self.turns[at] = self.turns[at]._replace(total=event.total)
                break

    def _add_turn(self, event: Event, kind: TurnKind, rack: str, placement: Placement | None = None) -> None:
        exchanged = self._exchanged(event.exchanged, rack)
        self.turns.append(RecordedTurn(event, kind, self.position, rack, placement, event.total, exchanged=exchanged))

    def _exchanged(self, written: str, rack: str) -> str:
        if written.isdecimal() or _UNKNOWN in written:
            return ""
        with suppress(InputError):  # exchanged tiles never reach the board, so a slip need not end the replay
            codes = self.rack(written)
            return "" if _lacking(rack, codes) else codes
        return ""

    def _mark_whole_racks(self, seats: int, bag_size: int | None) -> None:
        """Mark the turns for which the record gives the player's whole rack.

        Many records give only the tiles that were laid. So the bag is counted down, and a rack of fewer than 7 is
        believed only if the player must hold just that many.
        """
        held, in_bag = [RACK_TILES] * seats, None if bag_size is None else max(bag_size - RACK_TILES * seats, 0)
        for at, turn in enumerate(self.turns):
            laid, seat = rules.tiles_laid(turn.position, turn.placement) if turn.placement else "", turn.event.seat
            is_known = turn.rack and _UNKNOWN not in turn.event.rack
            if is_known and len(turn.rack) in (RACK_TILES, held[seat]) and not _lacking(turn.rack, laid):
                self.turns[at] = turn._replace(is_whole_rack=True)
            if in_bag is not None and not turn.withdrawn:
                drawn = min(len(laid), in_bag)
                held[seat], in_bag = held[seat] - len(laid) + drawn, in_bag - drawn

    def _tiles_at_the_end(self, record: Record) -> int | None:
        """How many tiles the game has, or None if no player went out.

        A record then ends with the opponent's last tiles, as in "(OPEG) +14". All the others are on the board.
        """
        for event in reversed(record.events):
            if event.kind != "adjustment":
                break
            if event.score >= 0 and event.word.lower() != "time":
                with suppress(InputError):  # the parentheses may hold no tiles, as in "(challenge)"
                    left = len(self.rack(event.word)) + event.word.count(_UNKNOWN)
                    return len("".join(self.position.rows).replace(EMPTY, "")) + left
        return None

    def _play(self, event: Event) -> None:
        try:
            placement = self._placement(event.square, event.word)
            laid = rules.tiles_laid(self.position, placement)
            rack = self.rack(event.rack, laid)
        except InputError as cause:
            raise InputError(f"{quoted(event.word)} at {event.square} cannot be played: {cause}") from None
        self._add_turn(event, "play", rack, placement)
        self.position = self.position.after(placement)

    def _withdraw(self, event: Event) -> None:
        last = self.turns[-1] if self.turns else None
        if last is None or last.kind != "play" or last.withdrawn or last.event.seat != event.seat:
            raise InputError(f"a play is withdrawn, but the last turn was not a play by {quoted(event.player)}")
        self.turns[-1] = last._replace(withdrawn=True)
        self.position = last.position

    def _placement(self, square: str, written: str) -> Placement:
        """The whole word, even if the record leaves out the tiles at its ends."""
        position, is_down = self.position, square[0].isalpha()
        column, row = (square[0], square[1:]) if is_down else (square[-1], square[:-1])
        faces = _faces(re.sub("[()]", "", written), self._notation.speller.long_faces)
        stated = Placement(int(row) - 1, ord(column) - ord("A"), is_down, _THROUGH * len(faces))
        squares = stated.squares()
        if not all(map(position.is_on_board, squares)):
            raise InputError(f"it is off the {self._game.name} board{self._other_games(squares)}")
        stated = stated._replace(word="".join(map(self._tile_at, squares, faces)))
        new = rules.new_squares(position, stated)
        if not 0 < len(new) <= RACK_TILES:
            raise InputError(f"it lays {len(new)} tiles, and a play lays 1 to {RACK_TILES}")
        after = position.after(stated)
        whole = after.word_through(new[0], is_down)
        if len(whole.word) == 1:
            whole = after.word_through(new[0], not is_down)
        if position.is_empty() and self._game.centre not in new:
            centre = square_name(*self._game.centre, is_down)
            raise InputError(f"the first play must cover the centre, {centre}{self._other_games(squares)}")
        if not position.is_empty() and len(whole.word) == len(new) and not rules.cross_words(position, whole):
            raise InputError("it touches no tile on the board")
        if len(whole.word) == 1:
            raise InputError("a word has 2 tiles or more")
        blanks = {at for at, face in zip(squares, faces, strict=True) if at in new and self._tiles.read_blank(face)[1]}
        return whole._replace(blanks=tuple(at for at, each in enumerate(whole.squares()) if each in blanks))

    def _tile_at(self, square: Square, face: str) -> str:
        there, name = self.position.tile(square), square_name(*square, is_down=True)
        if face == _THROUGH:
            if there is None:
                raise InputError(f"it plays through {name}, which is empty")
            return there
        code = _code(self._tiles, self._tiles.read_blank(face)[0])
        if there not in (None, code):
            raise InputError(f"it puts {face} on {name}, which holds {self.position.shown(square, self._tiles)}")
        return code

    def _other_games(self, squares: list[Square]) -> str:
        """Advice for a play that would fit on a board of another size."""

        def fits(rows: int, columns: int) -> bool:
            is_on_board = all(0 <= row < rows and 0 <= column < columns for row, column in squares)
            return is_on_board and ((rows // 2, columns // 2) in squares or not self.position.is_empty())

        names = [name for name in bundled_names() if fits(*bundled_design(name).size)]
        return f"; it would fit the game {listed(names, 'or')}" if names else ""


def _faces(written: str, bare_faces: list[str]) -> list[str]:
    """Split text into tiles. A longer tile is in brackets, or is one of `bare_faces` in upper or lower case."""
    longer = [re.escape(form) for face in bare_faces for form in (face, face.lower())]
    return re.findall("|".join([r"\[[^\[\]]+\]", *longer, r"\S"]), written)


def _code(tiles: TileSet, face: str) -> str:
    """The code of a tile. No accent is folded, as an Ę in a record means that the game had other tiles."""
    capitals = tiles.case.capitals(face.strip("[]"))
    if code := tiles.code_of.get(tiles.definition["list_spellings"].get(capitals, capitals)):
        return code
    raise InputError(f"{quoted(face)} is not a tile in the lexicon's {tiles.name} set")


def _lacking(rack: str, laid: str) -> str:
    return "".join((Counter(laid) - Counter(rack)).elements())
