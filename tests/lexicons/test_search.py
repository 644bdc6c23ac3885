import copy
import fnmatch
import json
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement, permutations, product
from math import comb, inf, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex
from wordindex._search import patterns
from wordindex._search.filters import FILTERS

import oracle
from support import as_file, make_lexicon, random_words, widest_lexicon

ENDLESS = "(a|a)+$"
LETTERS = {
    "english": ["A", "E", "S", "T", "Z"],
    "spanish": ["A", "C", "CH", "H", "Ñ", "O"],
    "swedish": ["A", "B", "W", "Å", "Ä"],
}


class Study:
    """Every filter and column, by brute force."""

    def __init__(self, words, name, others, definitions, weights):
        self.words, self.others, self.definitions, self.weights = words, others, definitions, weights
        self.tile_set = oracle.tile_set(name)
        self.alphabet = list(self.tile_set["tiles"])
        self.ranks = [self.ranking(blanks) for blanks in range(3)]

    def places(self, word):
        return [self.alphabet.index(tile) for tile in word]

    def alphagram(self, word):
        return tuple(sorted(word, key=self.alphabet.index))

    def score(self, word):
        return sum(self.tile_set["tiles"][tile]["points"] for tile in word)

    def combinations(self, word, blanks):
        needed, tiles = Counter(word), self.tile_set["tiles"]
        return sum(
            comb(self.tile_set["blanks"], used)
            * prod(comb(tiles[t]["count"], k - left.count(t)) for t, k in needed.items())
            for used in range(blanks + 1)
            for left in combinations_with_replacement(needed, used)
            if Counter(left) <= needed
        )

    def ranking(self, blanks):
        ordered = sorted(
            self.words, key=lambda w: (-self.combinations(w, blanks), sorted(self.places(w)), self.places(w))
        )
        return {word: [other for other in ordered if len(other) == len(word)].index(word) + 1 for word in ordered}

    def hooks(self, word, front):
        return [tile for tile in self.alphabet if ((tile, *word) if front else (*word, tile)) in self.words]

    def passes(self, word, name, value, blanks):
        if name == "regex":
            return re.search(value, "".join(word), re.IGNORECASE) is not None
        if name == "boggle":  # in a grid of 2 by 2, every cell touches every other
            return any("".join(path) == "".join(word) for size in range(1, 5) for path in permutations(value, size))
        if name == "wordle":
            return len(word) == len(value[0]) and wordle_marks(value[0], word) == value[1]
        squares = [square for square in value if square != "*"]
        numbers = {
            "length": len(word),
            "vowels": sum(tile in self.tile_set["vowels"] for tile in word),
            "anagram_count": sum(sorted(other) == sorted(word) for other in self.words),
            "probability": self.ranks[blanks][word],
            "score": self.score(word),
            "weight": self.weights[word],
        }
        if name in numbers:
            return numbers[name] is not None and value[0] <= numbers[name] <= value[1]
        if name == "only":
            return all(any(oracle.admits(square, tile) for square in value) for tile in word)
        if name in ("anagram", "includes"):
            has_all = any(all(map(oracle.admits, squares, tiles)) for tiles in permutations(word, len(squares)))
            return has_all and (name == "includes" or "*" in value or len(word) == len(squares))
        if name == "subanagram":
            return "*" in value or any(all(map(oracle.admits, some, word)) for some in permutations(squares, len(word)))
        if name == "pattern":
            return next(oracle.alignments(value, word), None) is not None
        if name == "excludes":
            return not any(oracle.admits(square, tile) for square in value for tile in word)
        if name.endswith("hook"):
            takes = any(oracle.admits(value[0], tile) for tile in self.hooks(word, "front" in name))
            return takes != name.startswith("no_")
        if name == "definition":
            return value.lower() in (self.definitions[word] or "").lower()
        return ("".join(word) in self.others[value]) == (name == "in_lexicon")

    def row(self, word, blanks):
        return {
            "word": "".join(word),
            "score": self.score(word),
            "alphagram": oracle.shown(self.alphagram(word)),
            "front_hooks": self.hooks(word, front=True),
            "back_hooks": self.hooks(word, front=False),
            "combinations": self.combinations(word, blanks),
            "probability_rank": self.ranks[blanks][word],
            "definition": self.definitions[word],
            "weight": self.weights[word],
            "entry": None,
        }

    def sort(self, words, order, blanks):
        keys = {
            "alpha": self.places,
            "length": lambda word: (len(word), self.places(word)),
            "score": lambda word: -self.score(word),
            "probability": lambda word: (len(word), self.ranks[blanks][word]),
            "weight": lambda word: (self.weights[word] is None, -(self.weights[word] or 0), self.places(word)),
            "list": self.words.index,
        }
        return sorted(words, key=keys[order])


def wordle_marks(guess, answer):
    """As the game gives them: greens first, and then yellows from the left, while the answer has tiles to spare."""
    spare, marks = [tile for tile, guessed in zip(answer, guess, strict=True) if tile != guessed], ""
    for tile, guessed in zip(answer, guess, strict=True):
        marks += "g" if tile == guessed else "y" if guessed in spare else "."
        if marks[-1] == "y":
            spare.remove(guessed)
    return marks


def draw_filter(rng, name, letters, alphabet):
    """The value for the oracle, and as a user would give it."""
    if not FILTERS[name].is_repeatable:
        low = rng.choice([-2.5, -1, 0, 0.5, 2]) if name == "weight" else rng.randint(0, 3)
        high = low + rng.randint(0, 3)
        closed = [((low, high), typed) for typed in [(low, high), f"{low}-{high}"]]
        return rng.choice([*closed, ((low, inf), f"{low}-"), ((low, inf), (low, None)), ((-inf, high), (None, high))])
    if name == "wordle":
        guess = rng.choices(letters, k=rng.randint(2, 4))
        marks = rng.choice(
            [wordle_marks(guess, rng.choices(letters, k=len(guess))), "".join(rng.choices("gy.", k=len(guess)))]
        )
        return (guess, marks), " ".join(oracle.shown([tile]) for tile in guess) + "=" + marks
    if name == "boggle":
        cells = rng.choices(letters, k=4)
        return cells, "[{}][{}]/[{}][{}]".format(*cells)
    if name == "regex":
        return (rng.choice([r"(.)\1", "^.{3}$", f"{rng.choice(letters).lower()}$", f"^[^{rng.choice(letters)}]"]),) * 2
    if name == "only":
        chosen = rng.sample(letters, 3)
        return chosen, " ".join(oracle.shown([tile]) for tile in chosen)
    if name.endswith("lexicon"):
        return (rng.choice(["same tiles", "other tiles"]),) * 2
    if name == "definition":
        return (rng.choice(["ÉT", "100%", "[n", "*", "_", "s]", "^"]),) * 2
    pair = rng.sample(letters, 2)
    inside = " ".join(oracle.shown([tile]) for tile in pair)
    choices = [(tile, oracle.shown([tile])) for tile in letters]
    choices += [(frozenset(pair), f"({inside})"), (frozenset(alphabet) - set(pair), f"(^{inside})"), ("?", "_")]
    if name.endswith("hook") or name == "excludes":
        chosen = [rng.choice(choices[:-1] if name == "excludes" else choices)]
    else:
        chosen = rng.choices([*choices, *choices[-3:], ("*", "*")], k=rng.randint(1, 5))
    return [square for square, _ in chosen], " ".join(typed for _, typed in chosen)


@pytest.fixture(params=["100", "0"], ids=["kept", "past the cap"])
def _memory_cap(request, monkeypatch):
    monkeypatch.setenv("WORDINDEX_MEMORY_MB", request.param)


@pytest.mark.usefixtures("_memory_cap")
@pytest.mark.parametrize("name", LETTERS)
@settings(max_examples=2)
@given(seed=st.integers())
def test_filters_agree_with_brute_force(index, name, seed):
    rng, letters = random.Random(seed), LETTERS[name]
    written = ["".join(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(120)]
    words = list(dict.fromkeys(oracle.split(word, name) for word in written))
    definitions = {word: rng.choice([None, "en été [n -S]", "100% sure", "a * or a_b"]) for word in words}
    weights = {word: rng.choice([None, -2.5, 0, 0.5, 1, 3]) for word in words}
    records = ({"word": "".join(w), "entry": None, "weight": weights[w], "definition": definitions[w]} for w in words)
    index.import_lexicon(as_file(map(json.dumps, records)), "test", name, replace=True)
    others = {
        "same tiles": set(make_lexicon(index, written[::2], name, "same tiles")),
        "other tiles": set(make_lexicon(index, written[::3], "german", "other tiles")),
    }
    lexicon, study = index.lexicon("test"), Study(words, name, others, definitions, weights)

    for chosen in [*([one] for one in [*FILTERS] * 2), *(rng.sample([*FILTERS], rng.randint(2, 3)) for _ in range(30))]:
        drawn = {each: draw_filter(rng, each, letters, study.alphabet) for each in chosen}
        blanks, order = rng.randint(0, 2), rng.choice(["alpha", "length", "score", "probability", "weight", "list"])
        passing = [word for word in words if all(study.passes(word, each, drawn[each][0], blanks) for each in chosen)]
        expected = [study.row(word, blanks) for word in study.sort(passing, order, blanks)]
        options = {each: typed for each, (_, typed) in drawn.items()} | {"probability_blanks": blanks}

        assert [info.as_dict() for info in lexicon.search(sort=order, **options)] == expected, options
        page = lexicon.search(sort=order, limit=3, offset=2, **options)
        assert [info.word for info in page] == [row["word"] for row in expected[2:5]]
        assert lexicon.count(**options) == len(expected)
        last = lexicon.search(sort=order, reverse=True, limit=2, **options)
        assert [info.word for info in last] == [row["word"] for row in expected[::-1][:2]]


def test_a_page_of_families_is_a_slice_of_them_all(file_index):
    rng = random.Random(1)
    lexicon = make_lexicon(file_index, ["".join(rng.choices("aeqst", k=rng.randint(2, 4))) for _ in range(300)])
    for sort in "alpha", "length", "score", "probability", "weight", "list":
        for more in {}, {"reverse": True}, {"includes": "qs"}, {"regex": "^[st]"}:
            every = lexicon.search(group="alphagram", sort=sort, **more)
            for offset in 0, 13:
                page = lexicon.search(group="alphagram", sort=sort, limit=4, offset=offset, **more)
                assert page == every[offset : offset + 4], (sort, more)


def test_wordle_agrees_with_the_game_on_every_marking_of_repeated_letters(index):
    words = ["".join(word) for word in product("ABE", repeat=4)]
    lexicon = make_lexicon(index, words)
    for guess in ("EEBE", "ABBA"):
        for marks in map("".join, product("gy.", repeat=4)):
            found = [info.word for info in lexicon.search(wordle=f"{guess}={marks}")]
            assert found == [word for word in words if wordle_marks(guess, word) == marks], (guess, marks)


@pytest.mark.parametrize(
    "marks", ["bbygb", "XXYGX", "--yg-", "—yg-", "⬛⬛🟨🟩⬛", "⬜\ufe0f⬜\ufe0f🟨🟩⬜\ufe0f", "⬛ ⬛ 🟦 🟧 ⬛"]
)
def test_wordle_marks_as_people_write_them(file_index, marks):
    words = ["FAUNA", "GIANT", "ALOFT", "MOIST"]
    assert [word for word in words if wordle_marks("CRANE", word) == "..yg."] == ["FAUNA"]
    assert [info.word for info in make_lexicon(file_index, words).search(wordle=f"crane={marks}")] == ["FAUNA"]


def test_every_repeat_of_a_filter_applies(file_index):
    lexicon = make_lexicon(file_index, "quiz quit zoo quartz speed abide erase crepe")
    for filters, expected in [
        ({"includes": ["q", "z"]}, "QUARTZ QUIZ"),
        ({"excludes": ("e", "i"), "pattern": ["Q*", "*Z"]}, "QUARTZ"),
        ({"wordle": ["speed=..y.y", "ABOUT=GG..."]}, "ABIDE"),
    ]:
        assert " ".join(info.word for info in lexicon.search(**filters)) == expected


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"wordle": "speed"}, "GUESS=MARKS"),
        ({"wordle": "speed=..y."}, "5 tiles, but .* 4 marks"),
        ({"wordle": "speed=..q.y"}, '"q" at position 3'),
        ({"wordle": "sp?ed=..y.y"}, "letters only"),
        ({"only": "ab?"}, "cannot hold"),
        ({"weight": "5-"}, "no weights.*annotate"),
        ({"weight": "high"}, "number or a range"),
        ({"weight": float("nan")}, "number or a range"),
        ({"score": "-3"}, "number or a range"),
        ({"includes": ["a"] * 31}, "at most 30 times"),
    ],
)
def test_bad_new_filters_name_their_cause(file_index, filters, cause):
    with pytest.raises(wordindex.InputError, match=cause):
        make_lexicon(file_index, "cat").search(**filters)


def test_hooks_of_a_few_words_in_a_long_list(index):
    written = {word.upper() for word in random_words(4000)}
    lexicon, word = make_lexicon(index, sorted(written)), "EE"
    info = lexicon.info(word)
    assert info.front_hooks == sorted(other[0] for other in written if other[1:] == word) != []
    assert info.back_hooks == sorted(other[-1] for other in written if other[:-1] == word) != []


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("ACEIORT", [559_872, 1_975_104, 2_323_512]),
        ("AEFFGINR", [104_976, 729_000, 1_077_300]),
        ("AAJQQ", [0, 72, 153]),
    ],
)
def test_reference_combinations(file_index, word, expected):
    lexicon = make_lexicon(file_index, word)
    assert [lexicon.info(word, probability_blanks=blanks).combinations for blanks in range(3)] == expected


def test_combinations_beyond_64_bits(index):
    word = "AAAAEEEEEEIIIIOOOONNNRRRTTTLLSSUUDDGBCMPFHVWY"
    info = make_lexicon(index, word).info(word)
    assert (info.combinations > 2**63, info.probability_rank) == (True, 1)


def test_hooks_counts_and_ranks_follow_edits(index):
    lexicon = make_lexicon(index, "zax tax ax")
    assert lexicon.info("tax").probability_rank == 1
    lexicon.add_words(["tea", "eat", "axe"])
    lexicon.remove_words(["zax"])
    assert [info.word for info in lexicon.search(length=3, probability=(1, 9), sort="probability")] == [
        "EAT",
        "TEA",
        "AXE",
        "TAX",
    ]
    assert [info.word for info in lexicon.search(anagram_count=2)] == ["EAT", "TEA"]
    assert (lexicon.info("ax").front_hooks, lexicon.info("ax").back_hooks) == (["T"], ["E"])
    assert (lexicon.info("tax").probability_rank, lexicon.info("tea").anagrams, lexicon.info("zax")) == (
        4,
        ["EAT"],
        None,
    )


def test_a_copy_of_a_word_keeps_the_facts_that_it_had_when_copied(file_index):
    lexicon = make_lexicon(file_index, "ax tax")
    kept = copy.copy(lexicon.search(pattern="ax")[0])
    lexicon.add_words(["zax"])
    assert kept.front_hooks == ["T"]


def test_ranks_on_a_read_only_database_and_after_close(index, location):
    make_lexicon(index, "zax tax tea")
    with wordindex.connect(location, read_only=True) as reader:
        found = reader.lexicon().search(probability="2-3")
    assert [(info.word, info.probability_rank) for info in found] == [("TAX", 2), ("ZAX", 3)]


def test_ranks_answer_while_another_writer_holds_the_database(index):
    lexicon = make_lexicon(index, "at zax tax tear")
    with index._database.writing():
        assert [info.word for info in lexicon.search(probability=1)] == ["AT", "TAX", "TEAR"]


@pytest.mark.parametrize("filters", [{"back_hook": "ED"}, {"excludes": "A*"}, {"patern": "A*"}, {"sort": "best"}])
def test_what_would_mislead_is_refused(file_index, filters):
    with pytest.raises(wordindex.InputError):
        make_lexicon(file_index, "cat").search(**filters)


def test_a_time_limit_stops_a_search_and_nothing_after_it(index):
    lexicon = make_lexicon(index, random_words(20_000))
    with index.time_limit(0), pytest.raises(wordindex.TimeLimitError):
        lexicon.search(anagram_count=2)
    assert lexicon.count(anagram_count="1-99") == len(lexicon)


def test_a_study_list_keeps_a_family_whole(index):
    lexicon = make_lexicon(index, "tea eat ate tax zax at")
    whole = [wordindex.Family("AET", ["ATE", "EAT", "TEA"])]
    for probability in ("1-2", "2", "3"):
        assert lexicon.search(length=3, probability=probability, group="alphagram") == whole
    assert [family.alphagram for family in lexicon.search(group="alphagram", limit=3)] == ["AET", "AT", "ATX"]
    assert lexicon.count(group="alphagram") == 4


def test_a_seed_repeats_a_random_order(index):
    lexicon = make_lexicon(index, random_words(50))
    first, again, other = ([info.word for info in lexicon.search(sort="random", seed=seed)] for seed in (1, "1", 2))
    assert first == again != other
    shuffled = sorted(lexicon)
    random.Random("'1'").shuffle(shuffled)  # as released
    assert first == shuffled
    assert [info.word for info in lexicon.search(sort="random", seed=1, limit=2, offset=1)] == first[1:3]


def test_longer_tiles_in_patterns_and_letters(index):
    lexicon = make_lexicon(index, "ocho hoco ola", "spanish")

    def found(**filters):
        return [info.word for info in lexicon.search(**filters)]

    assert found(pattern="*CH*") == found(anagram="O[CH]O") == found(pattern="O[^L]O") == ["OCHO"]
    assert found(anagram="OCHO") == found(pattern="(CH)*") == ["HOCO"]
    assert found(pattern="O[^CH]?") == ["OLA"]


def test_many_runs_and_classes_do_not_backtrack(index):
    lexicon = make_lexicon(index, ["a" * 60, "a" * 59 + "b"])
    for filters in (
        {"pattern": "*A" * 30 + "*B"},
        {"pattern": "*[AC]" * 30 + "*[BZ]"},
        {"anagram": "[AB][AC]" * 29 + "[AD][BD]"},
    ):
        assert "A" * 59 + "B" in [info.word for info in lexicon.search(**filters)]
    assert lexicon.search(pattern="*A" * 30 + "*C") == lexicon.search(anagram="[AB][AC]" * 29 + "[BC][BD]") == []


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("AB[CD", "3 .* never closed"),
        ("AB]", "3 .* closes nothing"),
        ("A[]", "2 .* no tile"),
        ("[E-A]", "3 "),
        ("A7", "2 "),
    ],
)
def test_a_malformed_pattern_names_the_position(file_index, pattern, fault):
    with pytest.raises(wordindex.InputError, match=f"position {fault}"):
        make_lexicon(file_index, "cat").search(pattern=pattern)


def test_diff(index):
    old = make_lexicon(index, "cat dog ano", name="old")
    make_lexicon(index, "za cat qi ano", name="new")
    make_lexicon(index, "cat año", "spanish", name="spanish")
    assert old.diff("new") == wordindex.Difference(added=["QI", "ZA"], removed=["DOG"])
    assert old.diff("spanish") == wordindex.Difference(added=["AÑO"], removed=["ANO", "DOG"])


def test_a_search_that_has_its_arrays_asks_only_whether_they_still_stand(file_index):
    lexicon, statements = make_lexicon(file_index, random_words(500)), []
    filters = {"pattern": "*E*", "back_hook": "?", "anagram_count": "1-", "sort": "weight"}
    expected = lexicon.search(**filters)
    with file_index._database.connection() as connection:
        connection.connection.driver_connection.set_trace_callback(statements.append)
    assert lexicon.search(**filters) == expected != []
    assert [statement.split(" WHERE")[0] for statement in statements] == ["BEGIN", "SELECT 1 FROM lexicons", "COMMIT"]


def test_patterns_with_many_runs_agree_with_a_regular_expression(file_index):
    rng = random.Random(1)
    words = sorted({"".join(rng.choices("ABC", k=rng.randint(1, 9))) for _ in range(600)})
    lexicon = make_lexicon(file_index, rng.sample(words, len(words)))
    for _ in range(300):
        pattern = "".join(rng.choices(["A", "B", "C", "?", "[AB]", "[^B]", "*", "*", "*"], k=rng.randint(1, 9)))
        expected = filter(re.compile(pattern.replace("?", ".").replace("*", ".*")).fullmatch, words)
        assert [info.word for info in lexicon.search(pattern=pattern)] == list(expected), pattern


def test_patterns_tell_apart_all_the_tiles_of_the_widest_set(file_index, tmp_path):
    lexicon, faces = widest_lexicon(file_index, tmp_path, [(place, 0) for place in range(63)])
    for face in faces:
        for pattern in (f"{face}*", f"[{face}]?"):
            assert [info.word for info in lexicon.search(pattern=pattern)] == [face + faces[0]]


@settings(max_examples=5)
@given(seed=st.integers())
def test_patterns_hold_at_the_edge_of_each_width_of_number(file_index, monkeypatch, seed):
    monkeypatch.setattr(patterns, "_WORDS_PER_TURN", 5)
    rng, lengths = random.Random(seed), (1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64)
    words = sorted({"".join(rng.choices("ABC", [9, 9, 1], k=length)) for length in lengths * 8})
    lexicon = make_lexicon(file_index, words)
    for word in rng.sample(words, 40):
        squares = [rng.choice([tile, tile, "?", "[AC]", "[^C]"]) if rng.random() < 0.1 else tile for tile in word]
        for _ in range(rng.randint(0, 3)):
            start = rng.randint(0, len(squares))
            squares[start : start + rng.choice([0, 1, 5, 64])] = "*"
        pattern = "".join(squares)
        expected = fnmatch.filter(words, pattern.replace("^", "!"))
        assert [each.word for each in lexicon.search(pattern=pattern)] == expected, pattern


def test_an_unseeded_draw_is_uniform_across_lengths(file_index):
    lexicon = make_lexicon(file_index, "at cat dog pig zebra")
    pairs = (lexicon.search(sort="random", limit=2, excludes="z") for _ in range(1200))
    drawn = Counter((first.word, second.word) for first, second in pairs)
    assert drawn.keys() == set(permutations(["AT", "CAT", "DOG", "PIG"], 2))
    assert all(45 < times < 165 for times in drawn.values())  # 100 each, give or take six standard deviations
    assert len(lexicon.search(sort="random", limit=9, offset=2, regex="[at]")) == 1
    assert lexicon.search(sort="random", limit=1, regex="x") == []


@pytest.mark.parametrize(
    ("regex", "fault"),
    [("ab(c", "malformed at character"), ("a" * 1001, "1,000"), (7, "text"), ("a{99999}", "repeats")],
)
def test_a_bad_regex_is_refused_though_no_word_reaches_it(file_index, regex, fault):
    with pytest.raises(wordindex.InputError, match=fault):
        make_lexicon(file_index, "cat").search(length=9, regex=regex)


@pytest.mark.parametrize("size", [12, 60], ids=["many slow words", "one endless word"])
def test_the_regexes_of_a_search_share_one_allowance(file_index, monkeypatch, size):
    lexicon = make_lexicon(file_index, ["a" * size + "".join(end) for end in product("bcdefgh", repeat=4)])
    with pytest.raises(wordindex.TimeLimitError), file_index.time_limit(0.05):
        lexicon.search(regex=ENDLESS)
    monkeypatch.setattr("wordindex._search.filters.REGEX_SECONDS", 0.05)
    with pytest.raises(wordindex.InputError, match=r"ran for over 0\.05 s"):
        lexicon.search(regex=ENDLESS)


def test_busy_threads_do_not_turn_the_time_limit_into_a_refusal_of_the_regex(file_index):
    lexicon = make_lexicon(file_index, ["a" * 60 + "b"])

    def search():
        with file_index.time_limit(0.5):
            lexicon.search(regex=ENDLESS)

    with ThreadPoolExecutor(4) as threads:
        searches = [threads.submit(search) for _ in range(4)]
    assert {type(each.exception()) for each in searches} == {wordindex.TimeLimitError}


def test_time_limits(index):
    lexicon = make_lexicon(index, "cat act")
    with index.time_limit(float("inf")):
        assert lexicon.count() == 2
    for options in ({"sort": "probability"}, {"group": "alphagram"}):
        with pytest.raises(wordindex.TimeLimitError), index.time_limit(0), index.time_limit(100):
            lexicon.search(**options)
    for seconds in ("1", float("nan"), -1):
        with pytest.raises(wordindex.InputError, match="number of seconds"):
            index.time_limit(seconds)
