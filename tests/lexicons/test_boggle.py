import io
import random
from uuid import uuid4

import pytest

from wordindex import InputError
from wordindex._tiles import boggle


def lexicon_of(index, words, tiles="english"):
    index.import_lexicon(io.BytesIO("\n".join(words).encode()), name="grid", tiles=tiles)
    return index.lexicon("grid")


def found(lexicon, grid, **filters):
    return {info.word for info in lexicon.search(boggle=grid, **filters)}


def along_every_path(rows, most_cells):
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    paths, texts = [[cell] for cell in cells], set()
    for path in paths:
        texts.add("".join(map(cells.get, path)))
        if len(path) < most_cells:
            x, y = path[-1]
            paths += [[*path, (a, b)] for a, b in cells if (a, b) not in path and abs(a - x) < 2 and abs(b - y) < 2]
    return texts


@pytest.mark.parametrize("plain_steps", [0, 200])
@pytest.mark.parametrize(
    ("tiles", "faces"), [("english", "A A B Q U QU"), ("spanish", "A C H CH L LL Ñ HA"), ("catalan", "A N Y NY QU L·L")]
)
def test_agrees_with_trying_every_path(file_index, monkeypatch, tiles, faces, plain_steps):
    monkeypatch.setattr(boggle, "_PLAIN_STEPS", plain_steps)
    rng, faces = random.Random(1), faces.split()
    spellable = [face for face in faces if face != "Y"]  # Catalan has Y only in NY
    texts = {"".join(rng.choices(spellable, k=rng.randint(2, 5))) for _ in range(600)}
    lexicon = lexicon_of(file_index, sorted(text for text in texts if len(text) <= 5), tiles)
    words, total = set(lexicon), 0
    for height, width in [(1, 1), (1, 6), (5, 1), (2, 2), (2, 4), (3, 3), (3, 2), (2, 18)] * 2:
        rows = [rng.choices(faces, k=width) for _ in range(height)]
        grid = "/".join("".join(cell if len(cell) == 1 else f"[{cell}]" for cell in row) for row in rows)
        expected = words & along_every_path(rows, 5)
        assert found(lexicon, grid) == expected, grid
        total += len(expected)
    assert total > 100


def test_a_grid_as_people_type_it(index):
    lexicon = lexicon_of(index, ["at", "cat", "quit", "qi", "tact"])
    for grid in "CA[QU]/XTI", "c a [Qu] / x t i/", "c,á,[qu]\r\nx,t,i\r\n", "ca\u0301[qu]/xti":
        assert found(lexicon, grid) == {"AT", "CAT", "QUIT"}
    assert found(lexicon, ["CA[QU]/XTI", "CA/TT"], length="3-") == {"CAT"}


def test_a_quiz_from_a_grid_and_a_repeat_that_names_none(file_index):
    quiz, uuid = lexicon_of(file_index, ["at", "cat", "dog"]).quiz(), uuid4()
    assert quiz.add(boggle="CA/TX") == 2
    assert quiz.add(length=3, uuid=uuid) == quiz.add(length=3, boggle=None, uuid=uuid) == 1


def test_long_words_on_a_grid_of_nearly_one_letter(file_index):
    there = {"A" * 64, "A" * 12 + "B", "A" * 63 + "B", "A" * 30 + "B" + "A" * 30}
    lexicon = lexicon_of(file_index, sorted({*there, "A" * 12 + "BAB", "B" + "A" * 40 + "B"}))
    assert found(lexicon, "/".join(["A" * 10] * 10)) == {"A" * 64}
    for place in 0, 9, 45, 50, 99:
        cells = "A" * place + "B" + "A" * (99 - place)
        assert found(lexicon, "/".join(cells[start : start + 10] for start in range(0, 100, 10))) == there
    assert found(lexicon, "/".join(["AAAAAXAAAA"] * 10)) == set()


def test_the_work_is_limited(file_index, monkeypatch):
    monkeypatch.setattr(boggle, "_MOST_WORK", 50_000)
    lexicon = lexicon_of(file_index, ["A" * 55])
    # Three rooms of As that meet at one cell, so that a path can visit only two.
    rows = ["AAAAXAAAAA"] * 4 + ["XXXXAXXXXX", "XXXXAXXXXX"] + ["AAAAAAAAXX"] * 3
    with pytest.raises(InputError, match="too many paths"):
        found(lexicon, "/".join(rows))


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("AB/QuE", r"row 2 .* has 3 cells, but row 1 has 2; .*\[QU\]"),
        ("/".join(["A" * 11] * 10), "110 cells; the limit is 100"),
        ("A" * 1001, "1,001 characters"),
        (" / ", "empty"),
        ("CAT DOG", "needs a /"),
        ("AB/C?", r'"\?" in row 2, column 2 .* english tiles'),
        ("A[QU/BC", "never closed"),
        ("A]/BC", "closes nothing"),
        ("A[]/BC", "no letter"),
        ([5], "must be text"),
    ],
)
def test_a_bad_grid(file_index, grid, message):
    with pytest.raises(InputError, match=message):
        found(lexicon_of(file_index, ["cat"]), grid)
