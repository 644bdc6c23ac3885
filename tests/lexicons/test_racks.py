import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from support import make_lexicon, random_words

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


@pytest.mark.parametrize("name", LETTERS)
@settings(max_examples=12)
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
