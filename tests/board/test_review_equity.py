"""The equity that a turn lost, checked against the full list of moves and the values of single leaves."""

import pytest

import wordindex
from wordindex._board.situations import read_situation
from wordindex._board.unseen import is_late
from wordindex._cli.output import Output
from wordindex._cli.turns import plain_line, show_tables
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_files import load_tile_set

from support import make_lexicon

WORDS = "cat cats at ee eel zee retains nastier"


@pytest.fixture
def lexicon(file_index):
    return make_lexicon(file_index, WORDS)


def equities(lexicon, rack, kind):
    return [
        (move.played, move.equity) for move in lexicon.moves("empty", rack, sort="equity", limit=0) if move.kind == kind
    ]


@pytest.mark.parametrize(
    ("rack", "did", "score", "leave"),
    [
        ("ACSTVW?", "8H CAT +10 10", 10, "SVW?"),
        ("ACQTUVW", "8H TAV +12 12", 12, "CQUW"),  # an invalid word that stands
        ("ACQTUVW", "8H TAV +12 12\n>a: ACQTUVW -- -12 0", 0, "ACQTUVW"),
        ("ACQTUVW", "- +0 0", 0, "ACQTUVW"),
        ("ACQTUVW", "-TCA +0 0", 0, "QUVW"),
        ("ACQTUVW", "-ACQTUVW +0 0", 0, ""),
    ],
)
def test_the_loss_is_the_strongest_equity_less_the_turns_own(lexicon, rack, did, score, leave):
    [turn] = lexicon.review(f">a: {rack} {did}")
    strongest = lexicon.moves("empty", rack, sort="equity", limit=0)[0]
    assert (turn.strongest, turn.as_dict()["strongest"]) == (strongest, strongest.as_dict())
    assert turn.equity_lost == pytest.approx(max(0, strongest.equity - score - lexicon.leave_value(leave)))


@pytest.mark.parametrize("given", ["2", "__", "ZZ", "!!"])
def test_an_exchange_of_unknown_tiles_counts_as_the_best_of_that_many(lexicon, given):
    [turn] = lexicon.review(f">a: ACQTUVW -{given} +0 0")
    best = max(equity for played, equity in equities(lexicon, "ACQTUVW", "exchange") if len(played) == 2)
    assert turn.equity_lost == pytest.approx(turn.strongest.equity - best)


def test_a_good_exchange_is_no_mistake_and_a_wasted_blank_is(lexicon):
    given = equities(lexicon, "EEEEEEE", "exchange")[0][0]
    [exchange] = lexicon.review(f">a: EEEEEEE -{given} +0 0")
    assert (exchange.missed, exchange.strongest.kind, exchange.equity_lost) == (4, "exchange", 0)
    assert wordindex.ReviewedGames([exchange]).worst_turns() == []
    [kept] = lexicon.review(">a: CERSTU? 8H CaT +8 8")
    assert (kept.best.played, "?" in kept.strongest.leave) == ("CaTS", True)
    assert kept.equity_lost > 10


def test_a_phony_that_beats_every_move_loses_nothing(lexicon):
    assert lexicon.review(">a: ACQTUVW 8H ACQTUVW +112 112")[0].equity_lost == 0


def test_no_loss_without_a_whole_rack_or_a_play(lexicon):
    partial, stuck = lexicon.review(">a: ACT 8H CAT +10 10\n>b: QUVVWWX - +0 0")
    assert (partial.strongest, partial.equity_lost, partial.move.equity) == (None, None, None)
    assert (stuck.best, stuck.equity_lost, stuck.strongest.kind) == (None, None, "exchange")


def test_late_turns_are_not_judged(file_index, tmp_path, capsys):
    tiles = tmp_path / "tiny.toml"
    tiles.write_text("blanks = 0\n[tiles]\nA = { count = 12, points = 1 }\nT = { count = 12, points = 3 }\n")
    lexicon = make_lexicon(file_index, "at ta tat tatatata", tiles)
    lexicon.learn_leaves(positions=100, seed=1)
    # The bag has 10, 8, 7 and 7 tiles.
    turns = lexicon.review(">a: AAATTTT 8H AT +8 8\n>b: AAAATTT 8G T.. +7 7\n>a: AAAATTT - +0 8\n>b: - +0 7")
    assert [turn.as_dict()["late"] for turn in turns] == [False, False, True, True]
    late, reviewed = turns[2], wordindex.ReviewedGames(turns)
    assert (late.strongest, late.equity_lost, late.missed_bingos) == (None, None, ["TATATATA"])
    assert late.missed == late.best.score > 0
    assert [turn.turn for turn in reviewed.worst_turns()] in ([1, 2], [2, 1])
    assert reviewed.players[0].equity_lost == turns[0].equity_lost
    assert plain_line(late).endswith(f"\t{late.best.score}\t-\t-")
    show_tables(Output(), reviewed)
    shown = " ".join("".join(capsys.readouterr()).split())
    assert f"late, top score: {late.best.square} {late.best.played} {late.best.score}; bingos missed" in shown
    assert ("2 late turns are not judged" in shown, "leaves learn" in shown, "None" in shown) == (True, False, False)


@pytest.mark.parametrize(("game", "late"), [("scrabble", True), ("wwf-fast", False)])
def test_no_turn_is_late_if_the_bag_is_not_known(game, late):
    full = "/".join(["A" * 11] * 11) if game == "wwf-fast" else "/".join(["A" * 15] * 15)
    assert is_late(read_situation(Notation(load_tile_set("english")), full, "A", game, None, None)) == late


def test_the_table_advises_by_equity_or_else_by_score(file_index, lexicon, capsys):
    def shown(words):
        show_tables(Output(), wordindex.ReviewedGames(words.review(">a: EEEEEEE -EEEEEE +0 0")))
        return "".join(capsys.readouterr())

    by_equity, by_score = shown(lexicon), shown(make_lexicon(file_index, WORDS, "french", name="other"))
    assert ("Equity lost" in by_equity, "Missed" in by_equity, "leaves learn" in by_equity) == (True, False, False)
    assert ("Equity lost" in by_score, "Missed" in by_score, "leaves learn" in by_score) == (False, True, True)
