import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex

import oracle
from support import make_lexicon, random_words, widest_lexicon
from ways import each_way, small_steps  # noqa: F401

# Few letters, so that words repeat them, tie, and fit the racks.
LETTERS = {
    "english": ["A", "E", "S", "T", "Z"],
    "spanish": ["A", "C", "H", "CH", "L", "Ñ"],
    "catalan": ["A", "L", "L·L", "N", "NY", "QU", "U"],
    "polish": ["A", "Ą", "K", "Ź", "Ż"],
    "wwf": ["B", "I", "N", "O"],
}


def as_dicts(plays):
    return [play.as_dict() for play in plays]


@pytest.mark.usefixtures("each_way")
@pytest.mark.parametrize("name", LETTERS)
@settings(max_examples=8)
@given(data=st.data())
def test_racks_agree_with_brute_force(index, name, data):
    tile = st.sampled_from(LETTERS[name])
    written = data.draw(st.lists(st.lists(tile, min_size=1, max_size=10).map("".join), min_size=25, max_size=80))
    words = [oracle.split(word, name) for word in written]
    lexicon = make_lexicon(index, written, name)
    rng = random.Random(data.draw(st.integers()))
    for _ in range(40):
        blanks = rng.choice([0, 0, 1, 2, 3, 4, 6])
        rack = rng.choices(LETTERS[name], k=max(rng.choice([1, 4, 7, 7, 8, 12, 21, 64]) - blanks, 0)) + ["?"] * blanks
        bingo, squares = rng.random() < 0.5, [*LETTERS[name], *"????****"]
        fit = rng.choices(squares, k=rng.randint(1, 5)) if rng.random() < 0.4 else None
        options = {"bingo": bingo, "fit": fit and " ".join(oracle.shown([square]) for square in fit)}
        expected = oracle.plays(words, rack, name, bingo, fit or ["*"])
        typed = oracle.shown(rack)

        assert as_dicts(lexicon.words(typed, **options)) == expected
        assert as_dicts(filter(None, [lexicon.best(typed, **options)])) == expected[:1]
        of_length = [play for play in expected if 2 <= len(oracle.split(play["word"], name)) <= 5]
        assert as_dicts(lexicon.words(typed, limit=3, length=(2, 5), **options)) == of_length[:3]


@pytest.mark.usefixtures("each_way")
def test_racks_agree_with_brute_force_on_a_list_long_enough_to_probe(index):
    written = random_words(6000)
    lexicon = make_lexicon(index, written)
    words = [tuple(word.upper()) for word in written]
    rng = random.Random(1)
    for size, blanks in [(7, 0), (7, 1), (7, 2), (8, 0), (8, 1), (9, 2), (15, 0), (15, 1), (21, 4), (64, 0), (64, 64)]:
        rack = rng.choices("AABCDEEEILMNORSSTTU", k=size - blanks) + ["?"] * blanks
        expected = oracle.plays(words, rack, bingo=True)
        assert as_dicts(lexicon.words("".join(rack), bingo=True)) == expected
        assert as_dicts(lexicon.words("".join(rack), bingo=True, limit=70)) == expected[:70]
        assert lexicon.best("".join(rack), bingo=True).as_dict() == expected[0]


@pytest.mark.parametrize(
    ("words", "tiles", "rack", "options", "expected"),
    [
        ("banana", "english", "BAN", {}, []),
        ("pizza", "english", "PIZA?", {}, [("PIZzA", 15)]),
        ("assembly assemble", "english", "BLSAEME?", {}, [("ASsEMBLE", 11)]),
        ("medical decimal", "english", "CLAIMED", {}, [("MEDICAL", 12), ("DECIMAL", 12)]),
        ("cat Cat cat", "english", "CAT", {}, [("CAT", 5)]),
        ("retains", "english", "RETAIN_", {"bingo": True}, [("RETAINs", 56)]),
        ("abgründe", "german", "ABGRUNDE", {}, []),
        ("straße", "german", "STRASSE", {}, [("STRASSE", 7)]),
        ("chocho", "spanish", "[CH]OOCH", {}, []),
        ("chocho", "spanish", "[CH]OO?", {}, [("[CH]O[ch]O", 7)]),
        ("jazz", "italian", "AZZ?", {}, [("jAZZ", 17)]),
        ("pizza", "english", "PIA?", {"fit": "*ZA"}, [("PIzZA", 15)]),
        ("cat cot", "english", "AO", {"fit": "C[AEI]T"}, [("CAT", 5)]),
        ("cat", "english", "S", {"fit": "CAT*"}, []),
    ],
)
def test_known_traps(index, words, tiles, rack, options, expected):
    plays = make_lexicon(index, words, tiles).words(rack, **options)
    assert [(play.played, play.score) for play in plays] == expected


@pytest.mark.usefixtures("each_way")
@pytest.mark.parametrize("name", LETTERS)
@settings(max_examples=4)
@given(seed=st.integers(), bingo=st.booleans())
def test_batches_agree_with_brute_force(index, name, seed, bingo):
    rng = random.Random(seed)
    written = ["".join(rng.choices(LETTERS[name], k=rng.randint(1, 8))) for _ in range(60)]
    lexicon, words = make_lexicon(index, written, name), [oracle.split(word, name) for word in written]
    racks = [rng.choices([*LETTERS[name] * 2, "?"], k=rng.choice([1, 3, 7, 7, 7, 9])) for _ in range(100)]
    expected = [oracle.plays(words, rack, name, bingo)[:1] for rack in racks]
    found = lexicon.best_many(map(oracle.shown, racks), bingo=bingo)
    assert [as_dicts(filter(None, [play])) for play in found] == expected


@pytest.mark.usefixtures("each_way")
def test_a_batch_may_be_empty_or_find_nothing_and_names_a_bad_rack(index):
    lexicon = make_lexicon(index, "elephants")
    assert (lexicon.best_many([]), lexicon.best_many(["cat", "?"])) == ([], [None, None])
    for racks, cause in [(["cat", "c4t", "9"], 'rack 2: "4" at position 2'), ([None], "rack 1"), ("cat", "a list")]:
        with pytest.raises(wordindex.InputError, match=cause):
            lexicon.best_many(racks)


@pytest.mark.usefixtures("each_way")
def test_the_widest_tile_set(index, tmp_path):
    faces = [chr(0x4E00 + place) for place in range(63)]
    tiles = "".join(f'"{face}" = {{count=3, points={place * 15}}}\n' for place, face in enumerate(faces))
    (tmp_path / "wide.toml").write_text("[tiles]\n" + tiles, "utf-8")
    first, last = faces[0], faces[-1]
    lexicon = make_lexicon(index, [first * 2, last * 2, last * 3 + first], tmp_path / "wide.toml")
    assert [play.score for play in lexicon.words(last * 2 + first + "?")] == [1860, 1860, 0]
    assert [play.score for play in lexicon.best_many([last * 3 + "?", first * 2])] == [2790, 0]


@pytest.mark.usefixtures("each_way")
def test_the_last_tiles_of_the_widest_set_in_racks_that_score_little(index, tmp_path):
    """Their codes are not ASCII. A blank may stand for one, though the rack has none."""
    lexicon, faces = widest_lexicon(index, tmp_path, [(0, 61, 62), (62, 62), (0, 0)])
    first, last = faces[0], faces[-1]
    racks = [last * 2, last + "?", first + "??", first + faces[61] + last]
    expected = [(last * 2, 2), (last * 2, 1), (first + faces[61] + last, 1), (first + faces[61] + last, 3)]
    for found in (map(lexicon.best, racks), lexicon.best_many(racks), [lexicon.words(rack)[0] for rack in racks]):
        assert [(play.word, play.score) for play in found] == expected


@pytest.mark.usefixtures("each_way")
def test_in_a_batch_the_highest_possible_score_counts_only_if_it_spells_a_word(index, tmp_path):
    (tmp_path / "dear.toml").write_text("bingo_bonus = 1000\n[tiles]\nA = {count=9, points=1000}")
    lexicon = make_lexicon(index, "aa", tmp_path / "dear.toml")
    found = lexicon.best_many(["AAAAAAA", "AAAAA??", "A"], bingo=True)
    assert [play and play.score for play in found] == [2000, 2000, None]


@pytest.mark.usefixtures("each_way", "small_steps")
def test_blocks_follow_edits_across_their_bounds(index):
    first, later = random_words(300), random_words(200, seed=1)
    lexicon = make_lexicon(index, first)
    lexicon.add_words(later)
    lexicon.remove_words([*first[:220], *later[::3]])
    left = [tuple(word) for word in lexicon]
    assert as_dicts(lexicon.words("AEEILRST???")) == oracle.plays(left, "AEEILRST???")
    index.check()


@pytest.mark.parametrize("arguments", ["best tac?", "words tac?", "judge cat", "best tac??", "best aeinrstlc?"])
def test_one_everyday_query_loads_no_large_library(file_index, arguments):
    make_lexicon(file_index, ["cat", *random_words(30_000)])
    command = [sys.executable, "-X", "importtime", "-m", "wordindex", *arguments.split()]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert loaded & {"sqlite3", "numpy", "sqlalchemy", "typer"} == {"sqlite3"}


def test_threads_share_a_lexicon(index):
    lexicon = make_lexicon(index, random_words(2000))
    racks = random_words(300, seed=2)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lexicon.words, racks)) == list(map(lexicon.words, racks))


@pytest.mark.parametrize("points", [11, 12, 13, 15, 16, 1000])
def test_scores_on_both_sides_of_the_short_paths_limit(index, tmp_path, points):
    (tmp_path / "dear.toml").write_text(f"[tiles]\nA = {{count=9, points={points}}}")
    lexicon = make_lexicon(index, "aa aaaaaaa", tmp_path / "dear.toml")
    for rack, real in [("AAAAAAA", 7), ("AAAAAA?", 6), ("AAAAA??", 5)]:
        assert [play.score for play in lexicon.words(rack, bingo=True)] == [real * points + 50, 2 * points]
        assert lexicon.best(rack, bingo=True).score == real * points + 50


def test_plays_are_of_the_public_class(index):
    lexicon = make_lexicon(index, "cat at")
    plays = [lexicon.best("CA??"), *lexicon.words("CA??"), *lexicon.best_many(["CA??"] * 3)]
    assert all(isinstance(play, wordindex.Play) for play in plays)


@pytest.mark.parametrize("bingo", [False, True])
def test_the_table_of_signatures_agrees_with_brute_force(file_index, monkeypatch, bingo):
    monkeypatch.setattr("wordindex._lexicons.arrays._QUERIES_WORTH_ARRAYS", 0)
    words, rng = random_words(1500, letters="aabeelnst"), random.Random(5)
    lexicon, spelled = make_lexicon(file_index, words), [tuple(word.upper()) for word in words]
    racks = ["".join(rng.choices("AABEELNSTQ?", k=rng.randint(1, 8))) for _ in range(210)]
    expected = [oracle.plays(spelled, rack, bingo=bingo) for rack in racks]
    assert [play and dict(play) for play in lexicon.best_many(racks, bingo=bingo)] == [
        next(iter(plays), None) for plays in expected
    ]
    for rack, plays in zip(racks, expected, strict=True):
        assert list(map(dict, lexicon.words(rack, bingo=bingo))) == plays
        chosen = [play for play in plays if 3 <= len(play["word"]) <= 4][:5]
        assert list(map(dict, lexicon.words(rack, bingo=bingo, length="3-4", limit=5))) == chosen


@pytest.mark.parametrize("bad", [None, "", "a\nb1", "c4t", " " * 1001 + "at", "a" * 65])
def test_a_bad_rack_in_a_large_batch_is_named(file_index, bad):
    with pytest.raises(wordindex.InputError, match=r"^rack 301: "):
        make_lexicon(file_index, "cat at").best_many(["cat"] * 300 + [bad, "t,a\n"])
