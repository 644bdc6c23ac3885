"""The equity that a turn lost, checked against the full list of moves and the values of single leaves."""

import pytest

import wordindex
from wordindex._cli.output import Output
from wordindex._cli.turns import show_tables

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


def test_with_the_bag_empty_only_the_points_of_the_tiles_count(file_index, tmp_path):
    tiles = tmp_path / "tiny.toml"
    tiles.write_text("blanks = 0\n[tiles]\nA = { count = 8, points = 1 }\nT = { count = 7, points = 3 }\n")
    lexicon = make_lexicon(file_index, "at ta tat", tiles)
    lexicon.learn_leaves(positions=100, seed=1)
    passed = lexicon.review(">a: AAATTTT 8H AT +8 8\n>b: AAAAATT - +0 0")[1]
    cost = 2 * sum({"A": 1, "T": 3}[tile] for tile in passed.strongest.leave)
    assert (passed.strongest.kind, passed.equity_lost) == ("play", passed.strongest.score - cost + 2 * 11)


def test_the_table_advises_by_equity_or_else_by_score(file_index, lexicon, capsys):
    def shown(words):
        show_tables(Output(), wordindex.ReviewedGames(words.review(">a: EEEEEEE -EEEEEE +0 0")))
        return "".join(capsys.readouterr())

    by_equity, by_score = shown(lexicon), shown(make_lexicon(file_index, WORDS, "french", name="other"))
    assert ("Equity lost" in by_equity, "Missed" in by_equity, "leaves learn" in by_equity) == (True, False, False)
    assert ("Equity lost" in by_score, "Missed" in by_score, "leaves learn" in by_score) == (False, True, True)
