"""What each release stored means the same to today's code. scripts/pin_release.py makes the files."""

import io
import json

import pytest

import wordindex

from pin_release import INPUTS, commands
from support import TWELVE_CARDS, run, sql_client

PLAYS = [
    ("english", "etaenhs", {}, "ETHANES 10, THANES 9, HASTEN 9, ETHANE 9, THANE 8, AT 2, A 1"),
    ("english", "etaenh?", {}, "ETHANEs 9, ETHANE 9, THANEs 8, HAsTEN 8, THANE 8, cAT 2, AcT 2, AT 2, A 1"),
    ("english", "ta??", {}, "cAT 2, AcT 2, cATs 2, scAT 2, AT 2, A 1, qi 0"),
    ("english", "aeinrst", {"bingo": True}, "RETAINS 57, NASTIER 57, RETINAS 57, STAINER 57, AT 2, A 1"),
    ("english", "aeinrst", {"fit": "*H*"}, "THANES 9, HASTEN 9, THANE 8"),
    ("english", "zyyvae??", {}, "ZYzzYVA 23, cAfE 2, cAt 1, Act 1, At 1, A 1, qi 0"),
    ("english", "aaannbsx", {}, "BANANAS 9, BANANA 8, A 1"),
    ("english", "sssssaeep?", {}, "PoSSESSES 10, ASSESSES 8, At 1, A 1"),
    ("english", "bokeepr???", {"limit": 2}, "BOoKkEEPeR 15, juKEBOx 10"),
    ("english", "uncharacteristically", {"limit": 2}, "UNCHARACTERISTICALLY 32, THANES 9"),
    ("spanish", "[ch]o[rr]u?", {}, "[CH]U[RR]O 15"),
    ("spanish", "acñao", {}, "CAÑA 13, AÑO 10"),
    ("spanish", "[ll]aceam", {}, "CA[LL]E 13, [LL]AMA 13"),
    ("spanish", "aaa[ch][ch]i[rr]r?", {"limit": 2}, "A[CH]I[CH]A[RR]AR 23, [CH]Al 6"),
    ("club", "[ch]ætö?", {}, "[CH]AET 11, ETA[CH]e 11, TÖt 7, TEA 6, EAT 6, AT 3"),
    ("club", "tttttaee", {"bingo": True, "limit": 1}, "TATTETTE 53"),
    ("wide", "џџяa?", {}, "ЏЏџЯA 23"),
    ("wide", "жук", {}, "ЖУК 8"),
    ("edited", "tca", {}, "CAT 5, TAC 5, AT 2, A 1"),
    ("edited", "etaenhs", {}, "SHEATEN 10, THANES 9, HASTEN 9, ETHANE 9, THANE 8, AT 2, A 1"),
    ("edited", "iiiissssppm", {}, "MISSISSIPPI 17"),
]
SEARCHES = [
    ("english", {"anagram": "aeinrs?"}, "NASTIER RETAINS RETINAS STAINER"),
    ("english", {"subanagram": "stac"}, "A ACT AT CAT CATS SCAT"),
    ("english", {"pattern": "*AN?S"}, "BANANAS ETHANES THANES"),
    ("english", {"includes": "sss"}, "ASSESSES POSSESSES"),
    ("english", {"excludes": "ae"}, "FJORD GLYPH MUD QI QUIZ"),
    ("english", {"vowels": "5-9"}, "BOOKKEEPER UNCHARACTERISTICALLY"),
    ("english", {"anagram_count": 4}, "NASTIER RETAINS RETINAS STAINER"),
    ("english", {"front_hook": "e"}, "THANE THANES"),
    ("english", {"back_hook": "s"}, "BANANA CAT ETHANE THANE"),
    ("english", {"definition": "FELINE"}, "CAT CATS"),
    ("english", {"length": 7, "probability": "4-7", "sort": "probability"}, "STAINER ETHANES BANANAS JUKEBOX"),
    ("english", {"length": 7, "probability": "7-9", "probability_blanks": 0}, "JUKEBOX ZYZZYVA"),
    ("english", {"not_in_lexicon": "edited"}, "ACT ETHANES POSSESSES"),
    ("edited", {"length": 3, "in_lexicon": "english"}, "CAT MUD"),
    ("spanish", {"length": 4}, "CALLE CANA CAÑA CARRO COCHE CHOCHO CHURRO LACHO LLAMA NIÑO PERO PERRO"),
    ("spanish", {"length": 4, "probability": "1-3", "sort": "probability"}, "PERO CANA CALLE"),
    ("club", {"vowels": 1}, "TÖT AT"),
    ("club", {}, "TATTETTE TÖT TEA AT CHAET ETACHE EAT"),
]
INFO_KEYS = ("score", "alphagram", "front_hooks", "back_hooks", "combinations", "probability_rank", "definition")
INFOS = [
    ("english", "thane", (8, "AEHNT", ["E"], ["S"], 26604, 1, "a man who held land from a king")),
    ("english", "cat", (5, "ACT", ["S"], ["S"], 293, 2, "a small feline")),
    ("spanish", "churro", (15, "[CH]O[RR]U", [], [], 327, 11, None)),
    ("club", "1aet", (11, "TA[CH]E", [], [], 2841, 1, None)),
    ("edited", "tac", (5, "ACT", [], [], 293, 2, None)),
]


def shown(plays):
    return ", ".join(f"{play.played} {play.score}" for play in plays)


def exported(index):
    text = io.StringIO()
    index.export_history(text)
    return [json.loads(line) for line in text.getvalue().splitlines()]


def test_racks(old):
    for name, rack, options, expected in PLAYS:
        lexicon = old.lexicon(name)
        assert shown(lexicon.words(rack, **options)) == expected
        best = lexicon.best(rack, bingo=options.get("bingo", False), fit=options.get("fit"))
        assert shown([best]) == expected.split(", ")[0]


def test_searches(old):
    for name, filters, expected in SEARCHES:
        assert " ".join(info.word for info in old.lexicon(name).search(**filters)) == expected, filters


def test_single_words(old):
    for name, word, expected in INFOS:
        info = old.lexicon(name).info(word)
        assert tuple(getattr(info, key) for key in INFO_KEYS) == expected
    assert old.lexicon("english").info("cat").anagrams == ["ACT"]
    words = ["café", "act", "tac", "possesses", "mississippi"]
    assert list(filter(old.lexicon("english").judge, words)) == ["café", "act", "possesses"]
    assert list(filter(old.lexicon("edited").judge, words)) == ["café", "tac", "mississippi"]
    assert list(filter(old.lexicon("spanish").judge, ["niño", "nino", "árbol"])) == ["niño", "árbol"]


def test_lexicons_and_list_order(old):
    assert {
        ("club", "club", 7, False, False, "csv", "utf-8"),
        ("edited", "english", 30, False, True, "definitions", "utf-8"),
        ("english", "english", 30, True, False, "definitions", "utf-8"),
        ("spanish", "spanish", 22, False, False, "plain", "utf-8"),
    } < {(it.name, it.tiles, it.words, it.current, it.edited, it.format, it.encoding) for it in old.lexicons()}
    assert list(old.lexicon("club").points.items()) == [("T", 1), ("A", 2), ("CH", 5), ("Ö", 6), ("E", 3)]
    assert " ".join(old.lexicon("club")) == "TEA AT EAT CHAET TÖT TATTETTE ETACHE"
    assert list(old.lexicon("wide")) == (INPUTS / "wide.txt").read_text("utf-8").upper().split()
    edited = list(old.lexicon("edited"))
    assert edited[:3] + edited[-3:] == ["ZYZZYVA", "THANES", "HASTEN", "TAC", "SHEATEN", "MISSISSIPPI"]


def test_history(old):
    assert [(deal.id, deal.solved_at.isoformat(), deal.label, len(deal.sets)) for deal in old.history()] == [
        (2, "2026-02-03T04:05:06.789000+00:00", "a 'quoted', \"odd\" \\ label; 100%", 1),
        (1, "2026-01-02T03:04:05+00:00", "Café night", 5),
        (3, "2025-12-31T00:00:00+00:00", None, 0),
    ]
    assert (old.deal(1).cards, old.deal(1).sets[-1]) == (TWELVE_CARDS.split(), ("DR1O", "OR3F", "SR2H"))
    for filters, ids in [
        ({"card": "DR1H"}, [1, 3]),
        ({"label": "café"}, [1]),
        ({"sets": "0-1"}, [2, 3]),
        ({"since": "2026-01-02T03:04:05Z"}, [2, 1]),
    ]:
        assert [deal.id for deal in old.history(**filters)] == ids
    assert (old.stats().histogram, old.stats().histogram_of_twelve) == ({0: 1, 1: 1, 5: 1}, {5: 1})


def test_it_can_be_edited(old):
    old.check()
    english, spanish = old.lexicon("english"), old.lexicon("spanish")
    assert english.add_words(["tac", "cat", "sheaten", "senselessness"]) == 3
    assert english.remove_words(["act", "ethanes", "assesses"]) == 3
    assert shown(english.words("ta?")) == "cAT 2, AT 2, TAc 2, A 1"
    assert shown(english.words("etaenhs", limit=2)) == "SHEATEN 10, THANES 9"
    assert shown(english.words("sssssseeeennla")) == "SENSELESSNESS 13, A 1"
    assert [english.info(word).probability_rank for word in ("cat", "tac", "mud")] == [1, 2, 3]
    assert (spanish.add_words(["chorro"]), spanish.remove_words(["churro"])) == (1, 1)
    assert shown(spanish.words("[ch]o[rr]u?")) == "[CH]O[RR]o 14"
    again = old.solve(sorted(TWELVE_CARDS.split(), reverse=True))
    assert (again.id, again.earlier_id) == (5, 1)
    assert old.delete_deal(2).cards == ["SP3F", "SR1H", "SG2O"]
    old.delete_lexicon("edited")
    assert not old.import_lexicon(INPUTS / "english.txt", "club", "wwf", replace=True, format="definitions").unchanged
    assert old.lexicon("club").best("tca").score == 6
    old.check()


def test_it_takes_a_quiz_and_an_attempt(old):
    english, spanish = old.lexicon("english").quiz(), old.lexicon("spanish").quiz()
    assert (english.add(["cat"]), english.add(["thane"], kind="hooks"), spanish.add(["churro"])) == (1, 1, 1)
    assert english.answer(english.next_question(), "cat").missed == ["ACT"]
    assert english.answer(english.next_question(), "ethane thanes").correct
    assert spanish.answer("[CH]O[RR]U", "churro").correct
    assert (english.stats().reviews, english.next_question().question) == (2, "ACT")
    earlier = len(old.attempts(2))
    assert old.continue_attempt(old.start_attempt(2).uuid, "1 2 3").completed
    assert [each.found for each in old.attempts(2)] == [1] * (earlier + 1)
    assert old.player_stats().completed == earlier + 1
    old.check()


def test_the_export_is_read_and_written_again(release, index):
    deals = [json.loads(line) for line in (release / "history.jsonl").read_text("utf-8").splitlines()]
    assert [index.import_history(release / "history.jsonl") for _ in range(2)] == [len(deals), 0]
    assert [{key: new[key] for key in deal} for new, deal in zip(exported(index), deals, strict=True)] == deals


def test_importing_the_same_files_again_changes_nothing(release, old):
    imports = [arguments for arguments in commands(release / "commands.txt") if arguments[0] == "import"]
    assert len(imports) >= 5
    for arguments in [*imports, ["import", "english.txt", "--tiles", "english"], ["import", "spanish.txt"]]:
        result = run(*arguments, cwd=INPUTS)
        assert (result.returncode, "is already imported" in result.stderr) == (0, True), result.stderr
    options = {"format": "csv", "encoding": "utf-8", "column": "entry", "min_length": 2, "skip_capitalized": True}
    assert old.import_lexicon(INPUTS / "club.csv", **options).unchanged
    with pytest.raises(wordindex.InputError, match="replace=True"):
        old.import_lexicon(INPUTS / "club.csv", **options | {"min_length": 3})
    assert old.lexicon("edited").judge("tac")


def test_replace_reads_a_list_again_once(old):
    file, words = INPUTS / "spanish.txt", list(old.lexicon("spanish"))
    assert old.import_lexicon(file).notes[-1].endswith("; replace=True reads it again.")
    assert [old.import_lexicon(file, replace=True).unchanged for _ in range(2)] == [False, True]
    assert (list(old.lexicon("spanish")), old.import_lexicon(file).notes) == (words, ())
    with pytest.raises(wordindex.InputError, match="force=True"):
        old.import_lexicon(INPUTS / "english.txt", "edited", replace=True)
    assert old.lexicon("edited").judge("tac")


def test_the_views_show_what_the_release_stored(old, pinned):
    with sql_client(pinned) as client:
        columns = "word, alphagram, length, score, weight, definition, entry"
        for info in old.lexicons():
            rows = client.execute(f"SELECT {columns} FROM v_words WHERE lexicon = '{info.name}' ORDER BY position")
            expected = [
                (each.word, each.alphagram, each.score, each.weight, each.definition, each.entry)
                for each in old.lexicon(info.name).search(sort="list")
            ]
            assert [(*row[:2], *row[3:]) for row in rows] == expected
        churro = client.execute(f"SELECT DISTINCT {columns} FROM v_words WHERE word = 'CHURRO'").fetchall()
        assert churro == [("CHURRO", "[CH]O[RR]U", 4, 15, None, None, None)]
        deal = client.execute("SELECT label, cards, set_count FROM v_deals WHERE id = 1").fetchall()
        assert deal == [("Café night", TWELVE_CARDS, 5)]
        sets = client.execute("SELECT * FROM v_sets WHERE deal_id = 1").fetchall()
        assert sorted(sets) == sorted((1, *cards) for cards in old.deal(1).sets)


@pytest.mark.parametrize("release", ["757660d"], indirect=True)
def test_a_bundled_lexicon_that_the_release_imported_gains_weights(pinned):
    with sql_client(pinned) as client:
        client.execute("UPDATE lexicons SET is_bundled = true WHERE name = 'edited'")
    with wordindex.connect(pinned) as index:
        weights = [index.lexicon("edited").info(word).weight for word in ("cat", "banana", "sheaten")]
        assert (weights, index.lexicon("english").info("cat").weight) == ([90, 80, None], None)
        index.check()
