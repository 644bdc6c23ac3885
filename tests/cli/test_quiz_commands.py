import json
import os
import pty
import select
import signal

import pytest

from support import make_lexicon, run, start


@pytest.fixture
def quiz(file_index):
    quiz = make_lexicon(file_index, "cat act cats dog emu").quiz()
    quiz.add(["cat", "dog", "emu"])
    return quiz


def test_through_pipes(file_index, tmp_path):
    make_lexicon(file_index, "cat act cats dog emu")
    assert run("quiz", "add", "-", "--length", 3, "--json", stdin="cat\r\ncats dog\n").stdout == '{"added": 2}\n'
    lines = run("quiz", "run", "--json", stdin="cat tac\n" + "x" * 3000 + "\nDOG\nact,cat").stdout.splitlines()
    first, mark, *_, last = map(json.loads, lines)
    assert first == {"question": "ACT", "kind": "anagram", "answers": 2}
    assert (mark["correct"], mark["missed"], mark["wrong"], last["correct"]) == (False, ["ACT"], ["TAC"], True)
    assert run("quiz", "list").stdout.splitlines()[0] == f"ACT\tanagram\t{last['due']}\t2\t2\t1"
    assert run("quiz", "run", "--limit", 10**30, "--minutes", "inf").returncode == 0
    assert "█░" in run("quiz", "stats").stdout
    copied = run("quiz", "import", "-", "--db", tmp_path / "new.db", "--json", stdin=run("quiz", "export").stdout)
    assert json.loads(copied.stdout) == {"added": 2, "reviews": 3}
    assert [run("quiz", "remove", "dog").returncode for _ in range(2)] == [0, 2]


def test_kind_length_and_all(quiz):
    quiz.add(["cats"]), quiz.add(["cat"], kind="hooks")
    assert run("quiz", "list", "--length", "4-").stdout == "ACST\tanagram\tnew\t1\t0\t0\n"
    assert run("quiz", "run", "--kind", "hooks", stdin="cats\n").stdout.startswith("CAT\thooks\t1\nCAT\tright")
    assert run("quiz", "remove", "--length", 3).returncode == 2
    assert [run("quiz", "remove", "-", stdin=text).returncode for text in ("", "dog\n")] == [0, 0]
    assert run("quiz", "remove", "--all", "--kind", "anagram", "--length", 3, "--json").stdout == '{"removed": 2}\n'
    assert [each.question for each in quiz.questions()] == ["ACST", "CAT"]


def read_until(terminal, end):
    shown = b""
    while not shown.endswith(end):
        assert select.select([terminal], [], [], 60)[0], shown
        shown += os.read(terminal, 4096)
    return shown.decode()


def test_on_a_terminal_until_ctrl_c(quiz):
    ours, theirs = pty.openpty()

    def take_terminal():
        os.login_tty(0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    options = {"preexec_fn": take_terminal, "env": os.environ | {"NO_COLOR": "1"}}
    with start("quiz", "run", stdin=theirs, stdout=theirs, stderr=theirs, **options) as process:
        try:
            assert "ACT  anagram: 2 words" in read_until(ours, b"> ")
            os.write(ours, b"cat tac\n")
            shown = [line.split() for line in read_until(ours, b"> ").splitlines()]
            assert all(row in shown for row in (["missed", "ACT"], ["CAT", "s"], ["wrong", "TAC"]))
            os.write(ours, b"\x03")
            assert "\n0 of 1 reply right." in read_until(ours, b"right.\r\n")
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(ours), os.close(theirs)
    assert [each.reviews for each in quiz.questions()] == [1, 0, 0]


def test_a_kill_loses_no_reply(quiz):
    with start("quiz", "run", "--json") as process:
        print("cat act", file=process.stdin, flush=True)
        assert [json.loads(process.stdout.readline()).get("correct") for _ in range(2)] == [None, True]
        process.kill()
    assert [each.reviews for each in quiz.questions()] == [1, 0, 0]


def test_two_processes_lose_no_review(index):
    quiz = make_lexicon(index, "cat dog").quiz()
    quiz.add(["cat", "dog"])
    with start("quiz", "run", "--limit", 30) as one, start("quiz", "run", "--limit", 30) as other:
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            print("\n" * 40, file=process.stdin, flush=True)
        assert [process.communicate()[1] for process in (one, other)] == ["0 of 30 replies right.\n"] * 2
    assert quiz.stats().reviews == 60
    index.check()
