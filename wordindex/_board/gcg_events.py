"""The lines of a GCG record: who did what, before any of it is put on a board."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wordindex._board.position import SQUARE_NAME
from wordindex._deadline import check_deadline
from wordindex._errors import InputError, Option
from wordindex._text import check_storable, listed, quoted

MAX_EVENTS = 500
MAX_EVENT_CHARACTERS = 500

TurnKind = Literal["play", "exchange", "pass"]
Kind = TurnKind | Literal["withdrawal", "adjustment"]
"""An adjustment changes only a score: a challenge's bonus, a time penalty, or the tiles left at the end."""

_SPEAKER = re.compile(r"> ?(\S+(?=: )|[^:]+?) ?: ?(.*)")
_EVENT = re.compile(
    rf"""(?:(?P<rack>[^\s0-9()+-]+)\ )?
    (?: (?P<square>{SQUARE_NAME})\ (?P<word>\S+)(?=\ )
      | (?P<withdrawal>--)
      | -(?P<exchanged>[^\s+-]*)
      | \((?P<reason>[^()]*)\)(?=\ ) )  # (?=\ ) is there because a play and an adjustment need their score
    (?: \ \+?(?P<score>-?[0-9]{{1,6}})
        (?: \ (?P<total>-?[0-9]{{1,6}})(?:\ .*)? | \ [^-+0-9].* )?  # cross words may follow
    )?""",
    re.VERBOSE,
)
_SEAT_PRAGMA = re.compile(r"#(player|rack)([1-4])(?: (.*))?", re.IGNORECASE)
_RULES_PRAGMA = re.compile(r"#(lexicon|board-layout|game-type|tile-distribution|tile-set):? (.+)", re.IGNORECASE)
_FREE_TEXT = re.compile(r"#(note|description|title|comment|-)", re.IGNORECASE)


class Event(NamedTuple):
    line: int
    seat: int  # the player's place in the record, from 0; nicknames may be equal
    player: str
    kind: Kind
    rack: str  # as written, like the square and the word
    square: str
    word: str  # for an adjustment, the text in its parentheses
    score: int
    total: int
    exchanged: str  # the tiles given back, or how many


class Declaration(NamedTuple):
    """A line that names the record's board, variant or tile set, such as "#game-type classic"."""

    line: int
    pragma: str
    value: str


@dataclass
class Record:
    players: dict[int, str] = field(default_factory=dict)  # by seat: a nickname, and perhaps a full name after it
    events: list[Event] = field(default_factory=list)
    last_racks: dict[int, tuple[int, str]] = field(default_factory=dict)  # by seat: the line and the rack
    lexicon: str = ""
    declarations: list[Declaration] = field(default_factory=list)

    def next_seat(self) -> int:
        """The seat of the player who is to move after the last event."""
        turns = (event for event in reversed(self.events) if event.kind in ("play", "exchange", "pass"))
        last = next(turns, None)
        return 0 if last is None else (last.seat + 1) % self.seats()

    def seats(self) -> int:
        return max([1, *self.players]) + 1

    def seats_of(self, nickname: str) -> list[int]:
        start = f"{nickname} ".casefold()
        return [seat for seat, name in self.players.items() if f"{name} ".casefold().startswith(start)]

    def total(self, seat: int) -> int:
        return next((event.total for event in reversed(self.events) if event.seat == seat), 0)


def fault(line: int, *cause: str | Option | Exception) -> InputError:
    return InputError(f"line {line} of the record: ", *cause)


def read_record(text: str) -> Record:
    if re.fullmatch(r"[^\s>#]+\.gcg", text, re.IGNORECASE):
        raise InputError(f"{quoted(text)} is not the text of a record; to read a file in Python, pass a pathlib.Path")
    record, in_note = Record(), False
    for number, written in enumerate(text.split("\n"), 1):
        check_deadline()
        line = " ".join(written.split())
        if pragma := _SEAT_PRAGMA.fullmatch(line):
            _read_pragma(record, number, pragma)
            in_note = False
        elif pragma := _RULES_PRAGMA.fullmatch(line[:MAX_EVENT_CHARACTERS]):
            if pragma[1].lower() == "lexicon":
                record.lexicon = pragma[2]
            else:
                record.declarations.append(Declaration(number, pragma[1].lower(), pragma[2]))
        elif line.startswith("#"):
            in_note = in_note or bool(_FREE_TEXT.match(line))
        elif line and (not in_note or _ends_note(record, line)):
            record.events.append(_event(record, number, line))
            record.last_racks.clear()
            in_note = False
    if not record.players:
        raise InputError('this is not a GCG record: it has no "#player1" line, and no turn')
    return record


def _read_pragma(record: Record, number: int, pragma: re.Match[str]) -> None:
    seat, value = int(pragma[2]) - 1, unicodedata.normalize("NFC", (pragma[3] or "")[:MAX_EVENT_CHARACTERS])
    if pragma[1].lower() == "rack":
        record.last_racks[seat] = number, value
    elif any(event.seat == seat for event in record.events):
        raise fault(number, "a second game starts here; a record holds one")
    elif value:
        record.players[seat] = value


def _ends_note(record: Record, line: str) -> bool:
    """Whether a line that starts with ">" is the next event, and not a quotation inside a note."""
    said = _SPEAKER.fullmatch(line[:MAX_EVENT_CHARACTERS])
    parts = _EVENT.fullmatch(said[2]) if said else None
    return bool(said and record.seats_of(said[1])) or bool(parts and parts["score"])


def _event(record: Record, number: int, line: str) -> Event:
    if len(record.events) == MAX_EVENTS:
        raise fault(number, f"the record is over the limit of {MAX_EVENTS} events")
    try:
        check_storable(line, "the line", MAX_EVENT_CHARACTERS)
    except InputError as cause:
        raise fault(number, cause) from None
    said = _SPEAKER.fullmatch(unicodedata.normalize("NFC", line))
    parts = _EVENT.fullmatch(said[2].replace("\N{MINUS SIGN}", "-")) if said else None
    if not said or not parts:
        raise fault(number, f'{quoted(line)} is not GCG, where a play is written ">NICK: RACK 8H WORD +SCORE TOTAL"')
    kind, score = _kind(parts), int(parts["score"] or 0)
    total = int(parts["total"]) if parts["total"] else None
    if total is None and kind == "withdrawal":  # a lone number may be the score or the total
        score = -next((event.score for event in reversed(record.events) if event.kind == "play"), 0)
    elif total is None and kind in ("exchange", "pass") and score:  # it scores nothing, so a lone number is the total
        score, total = 0, score
    seats = record.seats_of(said[1]) or [_free_seat(record, number, said[1])]
    if len(seats) > 1:  # a shared nickname: take the player whose total adds up, or else the one whose turn it is
        due = record.events[-1].seat if record.events and kind in ("withdrawal", "adjustment") else record.next_seat()
        seats.sort(key=lambda seat: (kind != "withdrawal" and record.total(seat) + score != total, seat != due))
    total = record.total(seats[0]) + score if total is None else total
    rack, square, word = parts["rack"] or "", parts["square"] or "", parts["word"] or parts["reason"] or ""
    return Event(number, seats[0], said[1], kind, rack, square.upper(), word, score, total, parts["exchanged"] or "")


def _kind(parts: re.Match[str]) -> Kind:
    if parts["square"]:
        return "play"
    if parts["withdrawal"]:
        return "withdrawal"
    if parts["exchanged"] is None:
        return "adjustment"
    return "pass" if parts["exchanged"] in ("", "0") else "exchange"


def _free_seat(record: Record, number: int, nickname: str) -> int:
    """Seat a player whom no #player line has named."""
    for seat in (0, 1):
        if seat not in record.players:
            record.players[seat] = nickname
            return seat
    known = listed(quoted(name.split()[0]) for name in record.players.values())
    raise fault(number, f"{quoted(nickname)} is not a player; they are {known}")
