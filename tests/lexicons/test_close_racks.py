"""Racks against brute force, on lists full of ties and near misses, where a wrong shortcut changes the answer."""

import random
from functools import cache
from itertools import combinations, permutations

import pytest

import oracle
from support import make_lexicon, weighted_lexicon
from ways import each_step_size, each_way, small_steps  # noqa: F401

# Each kind of list has the tiles that it draws from, and the lengths of its words.
KINDS = {
    "short_words": ("AEIOLNRSTDG", [2, 3, 3, 4, 4, 4]),  # the best play leaves much of the rack, and many tie with it
    "long_words": ("AEILNRSTDB", [3, 5, 6, 6, 7, 7, 7, 8, 9]),  # on both sides of a bingo
    "repeats": ("EEESSZZQ", [2, 3, 4, 5, 6, 7, 8]),  # third and fourth copies, of common tiles and of rare ones
}
RACK_SIZES = [4, 6, 7, 7, 7, 8, 8, 9, 10, 12]
BLANKS = [0, 0, 0, 0, 1, 1, 2, 3]

pytestmark = pytest.mark.usefixtures("each_way", "each_step_size")


def draw_rack(rng, tiles, sizes=RACK_SIZES):
    blanks = rng.choice(BLANKS)
    return "".join(rng.choices(tiles, k=rng.choice(sizes) - blanks)) + "?" * blanks


@cache
def words_and_racks(kind):
    """Each word is part of some rack, in half of the cases with one tile changed."""
    rng, (tiles, lengths) = random.Random(kind), KINDS[kind]
    racks, words = [draw_rack(rng, tiles) for _ in range(60)], []
    for rack in racks * 6:
        word = rng.sample(rack, min(rng.choice(lengths), len(rack)))
        word[0] = rng.choice([word[0], "?"])
        words.append("".join(rng.choice(tiles) if tile == "?" else tile for tile in word))
    rng.shuffle(words)
    return list(dict.fromkeys(words)), racks


@cache
def expected_plays(kind, rack, bingo, fit=None):
    words, _ = words_and_racks(kind)
    return [(play["word"], play["score"]) for play in oracle.plays(words, rack, bingo=bingo, fit=fit or "*")]


def brief(plays):
    return [(play.word, play.score) for play in plays if play]


@pytest.mark.parametrize("kind", KINDS)
def test_every_limit_keeps_the_first_plays(index, kind):
    words, racks = words_and_racks(kind)
    lexicon, rng = make_lexicon(index, words), random.Random(0)
    for rack in racks:
        fit = rng.choice(["*{}*", "{}*", "*{}", "?{}*", "*{}*{}*"]).format(*rng.choices(KINDS[kind][0], k=2))
        for options in ({"bingo": False}, {"bingo": True}, {"bingo": True, "fit": fit}):
            expected, case = expected_plays(kind, rack, **options), (rack, options)
            assert brief([lexicon.best(rack, **options)]) == expected[:1], case
            for limit in (None, 2, rng.randint(3, 30)):
                assert brief(lexicon.words(rack, limit=limit, **options)) == expected[:limit], (case, limit)
            shortest, limit = rng.randint(2, 7), rng.choice([2, 11])
            of_length = [(word, score) for word, score in expected if shortest <= len(word) <= shortest + 1]
            found = lexicon.words(rack, limit=limit, length=(shortest, shortest + 1), **options)
            assert brief(found) == of_length[:limit], (case, shortest, limit)


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_breaks_ties_as_single_racks_do(index, kind):
    words, racks = words_and_racks(kind)
    # A blank in place of each tile of a word in turn.
    sevens = [word for word in words if len(word) == 7][:2]
    racks = racks + [word[:at] + "?" + word[at + 1 :] for word in sevens for at in range(7)]
    lexicon = make_lexicon(index, words)
    for batch in (racks, [rack for rack in racks if "?" not in rack]):
        for bingo in (False, True):
            found = [brief([play]) for play in lexicon.best_many(batch, bingo=bingo)]
            assert found == [expected_plays(kind, rack, bingo)[:1] for rack in batch]


def test_a_weight_is_met_by_plays_far_down_the_list(index):
    words, racks = words_and_racks("short_words")
    weights = {word: int(at % 15 == 0) for at, word in enumerate(words)}
    lexicon = weighted_lexicon(index, weights)
    for rack in racks[:25]:
        expected = [(word, score) for word, score in expected_plays("short_words", rack, False) if weights[word]]
        for limit in (1, 3):
            assert brief(lexicon.words(rack, weight=1, limit=limit)) == expected[:limit], rack


def test_a_limit_counts_only_the_plays_of_the_length_wanted(index):
    """With blanks, the short words score least, so they come after more than a limit's worth of longer ones."""
    words = ["".join(word) for length in (4, 2) for word in permutations("AEINRS", length)]
    lexicon = make_lexicon(index, words)
    expected = [(play["word"], play["score"]) for play in oracle.plays(words, "AEINR??") if len(play["word"]) == 2]
    for limit in (1, 11, 101):
        assert brief(lexicon.words("AEINR??", length=2, limit=limit)) == expected[:limit]


def test_of_all_the_parts_of_a_rack_that_tie_the_first_in_the_list_wins(index):
    """Every tile of ROIIUNL is worth 1, so its four-tile parts all tie. Each is first in the list in its turn."""
    others = {"".join(part) for part in combinations("IILNORU", 4)} - {"INOR", "IILR"}
    words = ["INRO", "LIRI", *sorted(others)]
    lexicon = make_lexicon(index, words)
    for word in words:
        assert lexicon.best("ROIIUNL").word == word
        assert [play.word for play in lexicon.best_many(["ROIIUNL", "ROIIUNL?"])] == [word, word]
        lexicon.remove_words([word])


def test_a_word_with_few_of_the_consonants_can_win_through_a_tile_on_the_board(index):
    lexicon = make_lexicon(index, "ZLNRSTD ZLNRAEIOU")
    assert brief([lexicon.best("LNRSTDAEIOU", fit="Z*")]) == [("ZLNRAEIOU", 18)]


def test_every_score_up_to_what_a_byte_holds(index, tmp_path):
    """Tiles worth 1, 2, 4 and so on spell each score in binary. Z is worth nothing, and pads the word to a bingo."""
    points = {face: 2**bit for bit, face in enumerate("ABCDEFGH")} | {"Z": 0}
    tiles = "".join(f"{face} = {{count=7, points={worth}}}\n" for face, worth in points.items())
    (tmp_path / "binary.toml").write_text(f"bingo_bonus = 50\n[tiles]\n{tiles}", "utf-8")
    words = ["".join(face for face in points if points[face] & score).ljust(7, "Z") for score in range(255)]
    lexicon = make_lexicon(index, words, tiles=tmp_path / "binary.toml")
    for bingo in (False, True):
        expected = [(word, score + 50 * bingo) for score, word in enumerate(words)]
        assert brief(lexicon.best(word, bingo=bingo) for word in words) == expected
        assert brief(lexicon.best_many(words, bingo=bingo)) == expected
        assert brief(play for word in words for play in lexicon.words(word, bingo=bingo)) == expected
