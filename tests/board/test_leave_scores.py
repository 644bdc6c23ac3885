"""The highest score for each leave, against the list of all moves."""

import pytest

from wordindex._board.situations import read_situation
from wordindex._moves.finder import best_score_by_leave

from support import make_lexicon

WORDS = ["AT", "TA", "EAT", "TEA", "TEE", "SEAT", "TEASE", "ESTATE", "ESTATES", "TESTATES", "ZETA", "SEES"]
POSITION = "15/15/15/15/15/15/15/6SEAT5/15/15/15/15/15/15/15"


@pytest.mark.parametrize("rack", ["TEESAST", "E?TEZA?", "S?E", "QQ"])
def test_each_leave_has_the_score_of_its_best_move(index, rack):
    lexicon = make_lexicon(index, WORDS)
    moves = lexicon.moves(POSITION, rack, limit=0)

    def query(snapshot):
        scores, after = best_score_by_leave(snapshot, read_situation(snapshot.notation, POSITION, rack, *[None] * 3))
        shown = {snapshot.tiles.shown(leave): score for leave, score in scores.items()}
        return shown, after and after.as_cgp(snapshot.tiles)

    scores, after = lexicon._handle.run(query)
    assert scores == {move.leave: move.score for move in reversed(moves)}
    assert after == (moves[0].after.split()[0] if moves else None)
    assert bool(moves) == (rack != "QQ")
