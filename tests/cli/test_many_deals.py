import csv
import io
import json
import math
import signal
from itertools import combinations

import pytest

import wordindex

import oracle
from support import TWELVE_CARDS, on_terminal, run, sql_client, start


def dealt(count):
    return run("set", "deal", "--count", count, "--seed", 1).stdout


def test_random_deals_agree_with_the_exact_odds(db):
    deals = dealt(4000)
    assert deals.splitlines()[0].split() == wordindex.deal_cards(seed=1)
    solved = list(map(json.loads, run("set", "solve", "--each", "--json", stdin=deals).stdout.splitlines()))
    assert [" ".join(deal["cards"]) for deal in solved] == deals.splitlines()
    for deal in solved[::40]:
        assert list(map(tuple, deal["sets"])) == list(filter(oracle.is_set, combinations(deal["cards"], 3)))
    stats = json.loads(run("set", "stats", "--json").stdout)
    assert stats["deals"] == 4000
    for sets, chance in enumerate(stats["odds"][:8]):
        assert abs(stats["histogram"][str(sets)] - 4000 * chance) < 4 * math.sqrt(4000 * chance)


def test_small_deals_stay_apart(db):
    deals = run("set", "deal", "--count", 3, "--cards", 9, "--sets", 2).stdout
    lines = run("set", "solve", "--each", "--no-save", "--date", "2026-01-02", stdin=deals).stdout.splitlines()
    assert lines == [f"-\t2026-01-02T00:00:00Z\t2\t{deal}" for deal in deals.strip().split("\n\n")]


def test_bad_input_stores_nothing(file_index, tmp_path):
    (file := tmp_path / "deals.txt").write_text(f"{TWELVE_CARDS}\n{TWELVE_CARDS} SP4F\n")
    for flags, cause in [(["--each"], 'deals.txt, line 2: "SP4F"'), ([], "with --each")]:
        result = run("set", "solve", file, *flags)
        assert (result.returncode, cause in result.stderr) == (2, True)
    assert file_index.count_deals() == 0


def test_a_terminal_gets_a_table(db, tmp_path):
    (file := tmp_path / "deals.txt").write_text(f"Monday: {TWELVE_CARDS}\nTuesday: {TWELVE_CARDS}\n")
    screen = on_terminal("set", "solve", "--each", str(file))
    assert all(text in screen for text in ("Label", "Monday", "Tuesday", "saved 2 deals"))


@pytest.mark.parametrize("ending", ["kill", "interrupt", "closed pipe"])
def test_a_run_that_is_cut_short(file_index, db, tmp_path, ending):
    (file := tmp_path / "deals.txt").write_text("SP3F SR1H SG2O\n\n" * 20_001)
    with start("set", "solve", "--each", file) as process:
        process.stdout.readline()  # the first turn is stored, and the command waits for the pipe to drain
        if ending == "closed pipe":
            process.stdout.close()
            said = process.stderr.read()
        else:
            process.send_signal(signal.SIGINT) if ending == "interrupt" else process.kill()
            said = process.communicate()[1]
    count = file_index.count_deals()
    assert count == (20_001 if ending == "closed pipe" else 10_000)
    assert ending == "kill" or f"{count:,} deals" in said
    with sql_client(db) as client:
        rows = [client.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("deal_cards", "deal_sets")]
    assert rows == [3 * count, count]


def test_export_and_delete_by_filter(file_index):
    file_index.solve_many({"cards": TWELVE_CARDS, "label": label} for label in "ababcc")
    assert [json.loads(line)["id"] for line in run("set", "export", "--label", "b").stdout.splitlines()] == [2, 4]
    assert "matches 2 deals" in run("set", "delete", "--label", "b").stderr
    for arguments in [], [1, 99], [1, "--all"]:
        assert run("set", "delete", *arguments).returncode == 2
    assert json.loads(run("set", "delete", "--all", "--label", "b", "--json").stdout) == {"deleted": 2}
    run("set", "delete", 1, 5, 1)
    assert [deal.id for deal in file_index.history()] == [6, 3]


def test_the_csv_comes_back_from_a_spreadsheet(file_index, tmp_path):
    file_index.solve(TWELVE_CARDS, label="=1+1", date="2026-04-03T18:30")
    assert run("set", "export", "--format", "csv").stdout.startswith("id,")
    file_index.solve("SP3F SR1H SG2F", label=' Café; "au lait"', date="2026-04-25T09:05")
    exported = run("set", "export", "--format", "csv").stdout
    assert exported.startswith("\ufeffid,")
    csv.writer(saved := io.StringIO(), delimiter=";").writerows(csv.reader(io.StringIO(exported[1:])))
    local = saved.getvalue().replace("2026-04-03T18:30:00Z", "03/04/2026 18:30")
    settled = local.replace("2026-04-25T09:05:00Z", "25/04/2026 9:05")
    for number, content in enumerate([exported.encode(), settled.encode("cp1252")]):
        with wordindex.connect(tmp_path / f"{number}.db") as other:
            for bad, cause in [(local, "line 2: .* ambiguous"), (settled.replace("SG2F", "SG4F"), 'line 3: "SG4F"')]:
                with pytest.raises(wordindex.InputError, match=cause + ".*nothing was imported"):
                    other.import_history(io.BytesIO(bad.encode()))
            assert other.import_history(io.BytesIO(content)) == 2
            assert other.history() == file_index.history()
