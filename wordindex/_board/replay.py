"""A GCG record played out on a board, turn by turn."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from wordindex._board import rules
from wordindex._board.game import RACK_TILES, Game
from wordindex._board.gcg_events import Event, Record, TurnKind, fault
from wordindex._board.plays import code_of, lacking, read_play, split_faces, unplayable
from wordindex._board.position import EMPTY, Placement, Position
from wordindex._deadline import check_deadline
from wordindex._errors import InputError
from wordindex._text import quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import BLANK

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
    """`turns` are the record's, and `position` is the one at its end. `notes` name the racks that cannot be right."""

    def __init__(self, record: Record, notation: Notation, game: Game) -> None:
        self._notation, self._tiles, self._game = notation, notation.tiles, game
        self.position = Position.empty(game)
        self.turns: list[RecordedTurn] = []
        self.notes: list[str] = []
        actions = [event for event in record.events if event.kind != "adjustment"]
        self._withdrawn_lines = {event.line for event, then in pairwise(actions) if then.kind == "withdrawal"}
        for event in record.events:
            check_deadline()
            try:
                self._follow(event)
            except InputError as cause:
                raise fault(event.line, cause) from None
        self._mark_whole_racks(record.seats(), game.bag_size or self._tiles_at_the_end(record))

    def rack(self, line: int, written: str, laid: str = "") -> str:
        """The codes of a rack's known tiles. A rack that cannot be right has none, and gets a note.

        If a play stays on the board and its rack lacks the tiles, the play may be what is wrong, so that is refused.
        """
        rack = self._codes(written, laid)
        size, missing = len(rack) + written.count(_UNKNOWN), lacking(rack, laid)
        if size > RACK_TILES:
            flaw = f"has {size} tiles"
        elif len(rack + missing) <= RACK_TILES:
            return rack
        elif line in self._withdrawn_lines:
            flaw = f"lacks {self._tiles.shown(missing)} for the play that was withdrawn"
        else:
            hint = "; a letter in lower case is a blank" if BLANK in missing else ""
            raise InputError(f"the rack {quoted(written)} lacks {self._tiles.shown(missing)}{hint}")
        self.notes.append(f"The rack {quoted(written)} on line {line} of the record {flaw}, so it counts as unknown.")
        return ""

    def _codes(self, written: str, laid: str = "") -> str:
        """A bare CH is a C and an H, unless the rack is then too long or lacks a tile of `laid`."""
        unknown = written.count(_UNKNOWN)
        readings = [
            "".join(self._rack_code(face) for face in split_faces(written, bare) if face != _UNKNOWN)
            for bare in (self._notation.indivisible_faces, self._notation.speller.long_faces)
        ]
        return min(readings, key=lambda rack: (len(rack) + unknown > RACK_TILES, len(lacking(rack, laid))))

    def _rack_code(self, face: str) -> str:
        return BLANK if face == BLANK else code_of(self._tiles, face)

    def _follow(self, event: Event) -> None:
        if event.kind == "withdrawal":
            self._withdraw(event)
        elif event.kind == "play":
            self._play(event)
        elif event.kind != "adjustment":
            self._add_turn(event, event.kind, self.rack(event.line, event.rack))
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
            codes = self._codes(written)
            return "" if lacking(rack, codes) else codes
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
            if is_known and len(turn.rack) in (RACK_TILES, held[seat]) and not lacking(turn.rack, laid):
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
                    if (left := len(self._codes(event.word)) + event.word.count(_UNKNOWN)) <= RACK_TILES:
                        return len("".join(self.position.rows).replace(EMPTY, "")) + left
        return None

    def _play(self, event: Event) -> None:
        try:
            placement = read_play(self._notation, self._game, self.position, event.square, event.word)
            laid = rules.tiles_laid(self.position, placement)
            rack = self.rack(event.line, event.rack, laid)
        except InputError as cause:
            raise unplayable(event.square, event.word, cause) from None
        self._add_turn(event, "play", rack, placement)
        self.position = self.position.after(placement)

    def _withdraw(self, event: Event) -> None:
        last = self.turns[-1] if self.turns else None
        if last is None or last.kind != "play" or last.withdrawn or last.event.seat != event.seat:
            raise InputError(f"a play is withdrawn, but the last turn was not a play by {quoted(event.player)}")
        self.turns[-1] = last._replace(withdrawn=True)
        self.position = last.position
