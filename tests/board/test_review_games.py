"""Reviews of many files, their warnings, and what a record says of itself."""

import io
import json
import os

import pytest

import wordindex

from support import make_lexicon, run, serving

WORDS = "cat cats at retains nastier"
MISSED = ">ann: ACTVVWW 8H CAT +10 10\n>bob: AEINRST 8H ...S +6 6\n"
FOUND = ">Bob: AEINRST 8B RETAINS +66 66\n>cy: - +0 0\n"
WORDFEUD = ">ann: ACT 8H CAT +6 6\n>bob: S 8H ...S +7 7\n"


@pytest.fixture
def lexicon(file_index):
    return make_lexicon(file_index, WORDS)


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "games"
    (folder / "old").mkdir(parents=True)
    for name, text in {"a.gcg": MISSED, "old/b.GCG": FOUND, "._a.gcg": "\0", "notes.txt": "no game"}.items():
        (folder / name).write_text(text)
    return folder


def warnings_of(lexicon, record, **options):
    warnings = []
    lexicon.review(record, warn=warnings.append, **options)
    return warnings


def test_a_folder_counts_a_linked_game_once_and_passes_over_a_pipe(lexicon, games):
    (games / "latest.gcg").symlink_to("a.gcg")
    (games / "z.gcg").hardlink_to(games / "a.gcg")
    (games / "broken.gcg").symlink_to("gone.gcg")
    os.mkfifo(games / "pipe.gcg")
    (games / "to-pipe.gcg").symlink_to("pipe.gcg")
    (games.parent / "linked").symlink_to("games")
    reviewed = lexicon.review_games(["games", "linked/old"])
    assert [turn.file for turn in reviewed.turns] == ["games/a.gcg"] * 2 + ["games/old/b.GCG"] * 2
    assert [failure.partition(":")[0] for failure in reviewed.failures] == ["games/broken.gcg"]


def test_a_folder_gives_totals_worst_turns_and_bingos(lexicon, games):
    reviewed = lexicon.review_games(["games", games / "a.gcg"])
    assert [turn.file for turn in reviewed.turns] == ["games/a.gcg"] * 2 + ["games/old/b.GCG"] * 2
    totals = [(each.player, each.games, each.total, each.compared, each.bingos_missed) for each in reviewed.players]
    assert totals == [("ann", 1, 10, 1, 0), ("bob", 2, 72, 2, 1), ("cy", 1, 0, 0, 0)]
    assert reviewed.worst_turns(1) == [reviewed.turns[1]]
    assert reviewed.worst_turns(0) == [reviewed.turns[1], reviewed.turns[0]]
    assert (sorted(reviewed.missed_bingos), reviewed.failures) == (["NASTIER", "RETAINS"], [])


def test_namesakes_in_a_game_keep_their_own_totals(lexicon):
    turns = lexicon.review("#player1 a\n#player2 a\n" + MISSED.replace("ann", "a").replace("bob", "a"))
    totals = [(each.player, each.total) for each in wordindex.ReviewedGames(turns).players]
    assert totals == [("a (1)", 10), ("a (2)", 6)]


def test_other_players_games_are_no_failure(lexicon, games):
    reviewed = lexicon.review_games([games, io.BytesIO(FOUND.encode())], player="cy")
    assert ([turn.file for turn in reviewed.turns], reviewed.failures) == ([str(games / "old/b.GCG"), "-"], [])
    assert lexicon.review_games([games], player="di").failures == ['no record has a turn by the player "di"']
    for records, game, message in [("games", None, "a list of files"), ([games], "chess", "one of the games")]:
        with pytest.raises(wordindex.InputError, match=message):
            lexicon.review_games(records, game=game)


def test_bad_files_are_named_and_the_rest_reach_the_quiz(lexicon, games):
    (games / "0\t.gcg").write_text(">ann: nonsense")
    (games / "empty").mkdir()
    result = run("review", "games", "absent.gcg", "games/empty", "--add-to-quiz")
    assert result.returncode == 2
    assert result.stdout.splitlines()[0].startswith("games/a.gcg\t1\tann\tACTVVWW\t8H CAT\t10\t8F CAT\t10\t")
    assert len(result.stdout.splitlines()) == 4
    for part in ("Added 1 new question", "games/0\\t.gcg: line 1 of", "absent.gcg: ", "games/empty: the folder has no"):
        assert part in result.stderr
    assert lexicon.quiz().next_question().question == "AEINRST"


def test_only_the_turns_shown_reach_the_quiz(lexicon, games):
    result = run("review", "games", "--player", "ann", "--add-to-quiz", "--json")
    assert (result.returncode, json.loads(result.stdout)["file"]) == (0, "games/a.gcg")
    assert lexicon.quiz().next_question() is None
    assert "file" not in json.loads(run("review", "games/a.gcg", "--player", "bob", "--add-to-quiz", "--json").stdout)
    assert lexicon.quiz().next_question().question == "AEINRST"


def test_a_warning_of_another_lexicon_is_given_once(file_index, games):
    lexicon = make_lexicon(file_index, WORDS, name="nwl2023")
    assert warnings_of(lexicon, "#lexicon NWL23\n" + MISSED) == warnings_of(lexicon, MISSED) == []
    for name in ("c.gcg", "d.gcg"):
        (games / name).write_text("#lexicon CSW21\n" + MISSED)
    [warning] = lexicon.review_games(["games"]).warnings
    assert warning.startswith('games/c.gcg and 1 other file: The record names the lexicon "CSW21"')


def test_scores_that_fit_another_game(lexicon):
    [warning] = warnings_of(lexicon, WORDFEUD, player="ann")
    assert "wordfeud" in warning
    assert warning.startswith("The recorded scores do not fit the game scrabble;")
    assert warnings_of(lexicon, WORDFEUD, game="wordfeud") == []
    assert warnings_of(lexicon, MISSED, game="wordfeud") == [
        'The recorded scores do not fit the game wordfeud; try game="scrabble".'
    ]
    assert warnings_of(lexicon, WORDFEUD.replace("+", "+9"))[0].startswith("Most scores differ")
    assert warnings_of(lexicon, MISSED + ">ann: AT K6 AT. +99 109") == []  # one miscount
    result = run("review", "-", stdin=WORDFEUD)
    assert result.returncode == 0
    assert result.stderr.endswith("do not fit the game scrabble; try --game wordfeud or --game wwf.\n")


@pytest.mark.parametrize("game", ["scrabble", "wwf", "wordfeud", "crossplay"])
def test_a_record_that_names_no_board_is_read_as_the_game_that_its_scores_fit(lexicon, game):
    plays = [">ann: AEINRST 8B RETAINS", ">bob: AEINRST B2 NASTIE.", ">ann: ACTVVWW E7 C.T", ">bob: SVVWWXZ E7 ...S"]
    unscored = lexicon.review("".join(f"{play} +0 0\n" for play in plays), game=game)
    scores = [turn.move.score for turn in unscored]
    record = "".join(f"{play} +{score} 0\n" for play, score in zip(plays, scores, strict=True))
    assert [turn.move.score for turn in lexicon.review(record)] == scores
    assert warnings_of(lexicon, record) == []
    found, wanted = ([move.score for move in lexicon.moves(record, "cats", game=each)] for each in (None, game))
    assert found == wanted
    assert lexicon.review(record, game="scrabble")[0].move.score == 66


def test_the_route_gives_the_game_the_warnings_and_the_worst_turns(lexicon):
    with serving("--read-only") as client:
        answer = client.post("/api/review", json={"record": "#board-layout CrossplayGame\n" + MISSED}).json()
    assert (answer["game"], answer["worst_turns"], answer["items"][1]["seat"]) == ("crossplay", [2, 1], 2)
    assert answer["warnings"] == ["The recorded scores do not fit the game crossplay; try `game=scrabble`."]
    assert sorted(answer["missed_bingos"]) == ["NASTIER", "RETAINS"]


@pytest.mark.parametrize(
    "line", ["#board-layout SuperCrosswordGame", "#GAME-TYPE classic_super", "#tile-distribution english_super"]
)
def test_a_record_chooses_its_game(lexicon, line):
    record = f"{line}\n#tile-set english set\n>ann: ACT 11K CAT +10 10\n"
    [turn] = lexicon.review(record)
    assert (turn.move.score, turn.move.after.endswith(" bdn super;")) == (10, True)
    chosen, named = (lexicon.moves(record, "S", game=game) for game in (None, "super"))
    assert [(move.square, move.score) for move in chosen] == [(move.square, move.score) for move in named] != []


@pytest.mark.parametrize(
    ("lines", "message", "game_overrules"),
    [
        ("#board-layout Hexagon", 'line 1 .*board "Hexagon"', True),
        ("#board-layout standard15\n#game-type classic_super", "line 2 .*an earlier line names scrabble", True),
        ("#game-type wordsmog", 'line 1 .*variant "wordsmog"', False),
        ("#description A game\n#tile-distribution polish", 'line 2 .*"polish"', False),
        ("#tile-set German set\n#tile-distribution english", 'line 1 .*"German set"', False),
    ],
)
def test_what_cannot_be_honoured_is_refused(lexicon, lines, message, game_overrules):
    record = f"{lines}\n{MISSED}"
    for read in (lexicon.review, lambda text, **options: lexicon.moves(text, turn=2, **options)):
        with pytest.raises(wordindex.InputError, match=message):
            read(record)
        if game_overrules:
            assert read(record, game="scrabble") == read(MISSED)
        else:
            with pytest.raises(wordindex.InputError, match=message):
                read(record, game="scrabble")


def test_an_underscore_is_an_unknown_tile(lexicon):
    record = ">ann: AT_____ 8H CAT +10 10\n>bob: AEINRT_ - +0 0\n>ann: _______ -3 +0 10\n#rack2 S__"
    assert [(turn.rack, turn.best, turn.missed_bingos) for turn in lexicon.review(record)] == [
        (rack, None, None) for rack in ("AT", "AEINRT", None)
    ]
    assert lexicon.moves(record) == lexicon.moves(record, "S")
    assert lexicon.review(">ann: AT______ - +0 0")[-1].rack is None
