import io
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordindex import InputError
from wordindex._board.game_files import choose_game
from wordindex._board.gcg import is_gcg, position_in
from wordindex._board.gcg_events import read_record
from wordindex._board.replay import Replay
from wordindex._board.situations import MAX_RECORD_BYTES, read_text
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_files import load_tile_set

ENGLISH, SPANISH = (Notation(load_tile_set(name)) for name in ("english", "spanish"))
OPENING = "#player1 one First\n#player2 two Second\n>one: ACTXYZ? 8H CaT +8 8\n"
RECORD = f"""{OPENING}#note A remark
that goes on,
> and quotes: something
>two: EIMNRST  i7  M.T  +5 5  AT, IT
>two: EIMNRST -- -5 0
>one: AEIOUXY -AEI +0 8
>two: - +0 0
>one: S 8H ...S +5 13
>one: (challenge) +5 18
>two: EIMNRST -4 +0 0
>one: (QT) +22 40
>two: QT (QT) -11 -11
>two: QT (time) +-10 -21
#rack1 ABC
#rack2 QT"""


def replayed(text, notation=ENGLISH, game=None):
    return Replay(read_record(text), notation, choose_game(notation.tiles, game))


def at_turn(text, turn=None, notation=ENGLISH):
    position, rack = position_in(read_record(text), replayed(text, notation), turn)
    return position.as_cgp(notation.tiles).replace("15/", "").replace("/15", ""), notation.tiles.shown(rack)


def test_every_kind_of_line():
    assert [(turn.kind, turn.event.seat, turn.withdrawn, turn.total) for turn in replayed(RECORD).turns] == [
        ("play", 0, False, 8),
        ("play", 1, True, 0),
        ("exchange", 0, False, 8),
        ("pass", 1, False, 0),
        ("play", 0, False, 40),
        ("exchange", 1, False, -21),
    ]


def test_the_position_before_a_turn_and_at_the_end():
    assert at_turn(RECORD, 1) == ("15", "ACTXYZ?")
    assert at_turn(RECORD, 3) == ("7CaT5", "AEIOUXY")
    assert at_turn(RECORD, 4) == ("7CaT5", "")
    assert at_turn(RECORD) == at_turn(RECORD, 7) == ("7CaTS4", "ABC")
    assert at_turn(f"{OPENING}#rack1 ABC\n#rack2 def")[1] == "DEF"
    assert at_turn(f"#rack2 DEF\n{OPENING}")[1] == ""
    for turn in (0, 8, "1"):
        with pytest.raises(InputError, match="the record has 6 turns"):
            at_turn(RECORD, turn)


@pytest.mark.parametrize("play", ["8H ...S", "8h CATS", "8H CaTS", "8H (CAT)S", "8H (C)(a)(T)S", "8K S", "K8 S"])
def test_ways_to_play_through(play):
    assert replayed(f"{OPENING}>two: S {play} +5 5").turns[1].placement == (7, 7, False, "CATS", ())


@pytest.mark.parametrize("line", ["[CH]AOEIS? 8H [CH]A[rr]O", "CHAOEIS? 8H CHArrO", "CHAO? 8H CHArrO"])
def test_longer_tiles(line):
    assert at_turn(f">one: {line} +1 1", notation=SPANISH)[0] == "7[CH]A[rr]O4"
    assert at_turn(f">one: {line} +1 1", 1, SPANISH)[1].startswith("[CH]AO")


def test_a_rack_may_hold_the_letters_of_a_longer_tile():
    assert at_turn(">one: ACHOSTE 8H HACE +1 1", 1, SPANISH)[1] == "ACHOSTE"


def test_players_with_one_nickname():
    text = RECORD.replace("one", "same").replace("two", "same")
    assert [event.seat for event in read_record(text).events] == [event.seat for event in read_record(RECORD).events]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (">two: AT 8O AT +1 1", '8O cannot be played: it is off the scrabble board; try game="super"'),
        (">two: AT 0A AT +1 1", "off the scrabble board$"),
        (">two: DGO 8H DOG +1 1", "it puts D on H8, which holds C"),
        (">two: S 8G .S +1 1", "plays through G8, which is empty"),
        (">two: AT 1A AT +1 1", "1A cannot be played: it touches no tile"),
        (">two: AT 8H CAT +1 1", "lays 0 tiles"),
        (">two: 8H (CAT) +1 1", "lays 0 tiles"),
        (">two: 7A ABCDEFGH +1 1", "lays 8 tiles"),
        (">two: ABCDEFG 8H ...S +1 1", "lacks S"),
        (">two: ABCDEFS 8H ...s +1 1", "lower case is a blank"),
        (">two: S 8H ...S", "is not GCG"),
        (">two: S 8H ...S +5 5x", "is not GCG"),
        (">two: (time)", "is not GCG"),
        (">two: Ę - +0 0", '"Ę" is not a tile in the lexicon\'s english set'),
        (">two: AT -- -8 0", 'not a play by "two"'),
        (">three: AT - +0 0", '"three" is not a player'),
        (">two: AT 8H", "is not GCG"),
        ("two: AT - +0 0", "is not GCG"),
        (">two: " + "A" * 500, "the limit is 500"),
        ("#player1 other", "a second game"),
        ("#rack2 A1", '"1" is not a tile'),
    ],
    ids=lambda text: text[:25],
)
def test_a_fault_names_its_line(line, message):
    with pytest.raises(InputError, match=f"^line 4 of the record: .*{message}"):
        at_turn(OPENING + line)


@pytest.mark.parametrize(
    "dropped", [r"(?<=\d) -?\d+(?=$|  )", r" (\+0|(?<=-- )-5) \d+$", r"(?<=--) -5 0", r" \+0(?= )"]
)
def test_totals_and_the_scores_that_go_without_saying_may_be_absent(dropped):
    shorter = re.sub(dropped, "", RECORD, flags=re.MULTILINE)
    assert shorter != RECORD
    assert read_record(shorter).events == read_record(RECORD).events


@pytest.mark.parametrize("number", ["-5", "5", "8"])
def test_a_withdrawal_with_one_number_takes_back_the_play(number):
    assert read_record(f"{OPENING}>one: S 8H ...S +5\n>one: S -- {number}").total(0) == 8


@pytest.mark.parametrize(
    ("lines", "flaw"),
    [
        (">two: ABCDEFGS 8H ...S +5 5", "has 8 tiles"),
        (">two: ABCDEFG_ - +0 0", "has 8 tiles"),
        (">two: ABCDEFGH -AB +0 0", "has 8 tiles"),
        ("#rack2 ABCDEFGH", "has 8 tiles"),
        (">two: ABCDEFG 8H ...S +5 5\n>two: ABCDEFG -- -5 0", "lacks S"),
    ],
)
def test_a_rack_that_cannot_be_right_is_unknown(lines, flaw):
    replay = replayed(OPENING + lines)
    assert position_in(read_record(OPENING + lines), replay, 2)[1] == ""
    assert [turn.is_whole_rack for turn in replay.turns] in ([True], [True, False])
    [note] = replay.notes
    assert f"line 4 of the record {flaw}" in note


def test_an_opening_off_the_centre_suggests_the_game():
    text = ">one: ACT 11K CAT +10 10"
    with pytest.raises(InputError, match=r'must cover the centre.*; try game="super"$'):
        replayed(text)
    assert replayed(text, game="super").position.tile((10, 10)) == "C"


def test_limits():
    with pytest.raises(InputError, match=r"line 501 .* 500 events"):
        read_record(">one: - +0 0\n" * 501)
    for source in ("#" * (MAX_RECORD_BYTES + 1), io.BytesIO(b"#" * (MAX_RECORD_BYTES + 1))):
        with pytest.raises(InputError, match="limit"):
            read_text(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_file_is_read_whatever_it_declares(encoding):
    text = "#character-encoding ISO8859-6\n>café: ACT 8H CAT +10 10\n"
    assert read_text(io.BytesIO(text.replace("\n", "\r\n").encode(encoding))) == text


def test_telling_a_record_from_a_position():
    assert all(map(is_gcg, [RECORD, "#player1 one", "\n>one: - +0 0"]))
    assert not any(map(is_gcg, ["", "15/15 A/ 0/0 0", "# a board\n...\n.A."]))


PIECES = st.sampled_from(
    [*"\n >:#.?-+()[]08AHOSaß\0\u0301²", "--", "[CH]", "ll", "15", ">one: ", ">two: ", "#player3 "]
)


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(0, len(RECORD)), st.integers(0, 3), PIECES | st.text(max_size=2)), max_size=3),
    st.sampled_from([ENGLISH, SPANISH]),
)
def test_a_damaged_record_is_read_or_refused(edits, notation):
    text = RECORD
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    with suppress(InputError):
        at_turn(text, notation=notation)


@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(
            st.integers(6, 10), st.sampled_from("FGHIJK"), st.booleans(), st.text("AaT.()", min_size=1, max_size=4)
        )
    )
)
def test_any_play_is_refused_or_can_be_withdrawn(plays):
    text = OPENING
    for row, column, is_down, word in plays:
        line = f">two: {f'{column}{row}' if is_down else f'{row}{column}'} {word} +0 0\n"
        before = replayed(text).position
        try:
            after = replayed(text + line)
        except InputError:
            continue
        assert after.position.blanks >= before.blanks
        assert after.turns[-1].placement[:4] in [word[:4] for word in after.position.words()]
        assert replayed(f"{text}{line}>two: -- +0 0").position == before != after.position
        text += line


@pytest.mark.parametrize(
    ("ending", "is_whole"),
    [("", False), (">a: (challenge) +5 5", False), (">a: (QUVVWW) +5 5\n>b: QUVVWW (QUVVWW) -5 -5", True)],
)
def test_a_bag_of_unknown_size_is_told_by_the_tiles_left_at_the_end(ending, is_whole):
    record = f">a: AEINRST 6B RETAINS +0 0\n>b: AQUVVWW F6 .A +0 0\n>a: AT G7 AT +0 0\n{ending}"
    assert [turn.is_whole_rack for turn in replayed(record, game="wwf-fast").turns] == [True, True, is_whole]
