import json
import os
import pty
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

import wordindex

from support import COMMAND, TWELVE_CARDS, make_lexicon, run, start, wait_until

SIX_SETS = wordindex.deal_cards(sets=6, seed="s")

# Like a signal that comes just before a read, interrupt_main sets Python's flag and interrupts no system call.
FLAGGED_CTRL_C = """
import _thread, signal, threading
from wordindex.__main__ import main
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
threading.Thread(target=lambda: signal.sigwait([signal.SIGUSR1]) and _thread.interrupt_main(), daemon=True).start()
main()
"""


@contextmanager
def terminal(*arguments):
    """Yields a function that types, and returns what is shown up to a text. Ctrl-C is the terminal's own."""
    screen, device = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80", "NO_COLOR": "1"}

    def take_terminal():
        os.login_tty(device)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it as ignored

    def converse(typed, until):
        os.write(screen, typed.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 65536)
        return shown.decode()

    with subprocess.Popen([*COMMAND, *arguments], env=environment, preexec_fn=take_terminal) as process:
        os.close(device)
        try:
            yield converse, process
            process.wait(60)
        finally:
            os.close(screen)


def test_a_whole_game_through_pipes(file_index):
    first, *others = map(" ".join, file_index.solve(SIX_SETS, save=False).sets)
    lines = ["hint", "nonsense", "", first, first.lower(), *others, "never read"]
    result = run("set", "play", "--seed", "s", "--json", stdin="\r\n".join(lines))
    table, *replies, end = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, table) == (0, {"cards": SIX_SETS})
    assert [reply["outcome"] for reply in replies] == ["hint", "mistyped", "mistyped", "set", "repeat", *["set"] * 5]
    assert end == {"id": 1, "found": 6, "sets": 6, "wrong": 0, "hints": 1, "seconds": replies[-1]["seconds"]}
    assert "Found 0 of 6 sets" in run("set", "play", "--deal", 1, stdin="stop\n" + first).stdout
    assert run("set", "stats", "--mine").stdout.startswith("attempts\t2\ncompleted\t1\n")
    assert json.loads(run("set", "stats", "--mine", "--json").stdout)["streak"] == 1


@pytest.mark.parametrize(("zone", "hours"), [("EAST-14", 14), ("WEST+12", -12)])
def test_the_daily_deal_is_that_of_the_players_date(db, zone, hours):
    days = [datetime.now(timezone(timedelta(hours=hours))).date()]
    shown = run("set", "play", "--daily", "--json", env=os.environ | {"TZ": zone}).stdout
    days.append(datetime.now(timezone(timedelta(hours=hours))).date())
    assert json.loads(shown.splitlines()[0])["cards"] in [wordindex.deal_cards(sets=6, seed=str(day)) for day in days]


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_a_signal_loses_no_try(index, stop, status):
    index.solve(TWELVE_CARDS)
    with start("set", "play", "--deal", 1, "--json") as process:
        print("1 2 3\n1 2 4", file=process.stdin, flush=True)
        for _ in range(3):
            process.stdout.readline()
        process.send_signal(stop)
        assert (process.wait(), process.stderr.read()) == (status, "")
        assert ('"found": 1' in process.stdout.read()) == (stop == signal.SIGTERM)
    assert [(attempt.found, attempt.wrong) for attempt in index.attempts(1)] == [(1, 1)]


@pytest.mark.parametrize("command", ["set play --deal 1 --json", "best -", "judge -"])
def test_a_ctrl_c_just_before_a_read_is_not_lost(file_index, command):
    file_index.solve(TWELVE_CARDS)
    make_lexicon(file_index, "hint")
    program = [sys.executable, "-c", FLAGGED_CTRL_C, *command.split()]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("hint", file=process.stdin, flush=True)
        assert process.stdout.readline()
        status = Path(f"/proc/{process.pid}/status")
        wait_until(lambda: "(sleeping)" in status.read_text())  # it has gone back to its read
        process.send_signal(signal.SIGUSR1)
        assert process.wait(30) == 130


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)], ids=["ctrl-c", "ctrl-d"])
def test_a_game_on_a_terminal(file_index, key, status):
    file_index.solve(TWELVE_CARDS)
    with terminal("set", "play", "--deal", "1") as (converse, process):
        assert "╭─ 12 ─" in converse("", "\n> ")
        assert "shading (open, hatched, open)" in converse("1 2 4\n", "\n> ")
        assert "there is no card 44" in converse("1 2 44\n", "\n> ")
        assert "a set has 1 (DR1O)." in converse("hint\n", "\n> ")
        assert "1 of 5 found" in converse("1 2 3\n", "\n> ")
        assert "Found: 1 (DR1O)" in converse("\n", "\n> ")
        assert "1 wrong try and 1 hint" in converse(key, "deal 1.")
    assert (process.returncode, file_index.attempts(1)[0].found) == (status, 1)


def test_six_solved_sets_fit_a_terminal(file_index):
    file_index.solve(SIX_SETS)
    with terminal("set", "solve", *SIX_SETS) as (converse, _):
        lines = converse("", "as deal 1.").splitlines()
    assert (len(lines), max(map(len, lines)) <= 80, "Set 6" in lines[-5]) == (38, True, True)


def test_refused_games_store_nothing(db):
    for options in ("--daily --seed 1", "--deal 1 --sets 3", "--sets 0", "--sets 15", "--deal 1"):
        result = run("set", "play", *options.split())
        assert (result.returncode, result.stdout, db.exists()) == (2, "", False)


def test_labels_and_the_third_card(file_index):
    file_index.solve(TWELVE_CARDS, label="old")
    assert json.loads(run("set", "label", 1, "new", "--json").stdout)["label"] == file_index.deal(1).label == "new"
    assert (run("set", "label", 1, "").returncode, file_index.deal(1).label) == (0, None)
    assert run("set", "check", "sp3f", "SR1H").stdout == "SG2O\n"
    assert run("set", "check", "SP3F", "SP3F").returncode == 2


def test_only_the_daily_deal_is_labelled_so(file_index):
    for sets in (3, 6):
        assert run("set", "play", "--daily", "--sets", sets).returncode == 0
    assert [len(deal.sets) for deal in file_index.history(label="daily")] == [6]
