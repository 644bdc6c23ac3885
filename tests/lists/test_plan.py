"""The plan: what it finds, how options overrule it, and the account of every line."""

import io
import json
from importlib.resources import files
from itertools import product

import pytest

from wordindex import InputError
from wordindex._lists.list_reader import ListReader, open_list
from wordindex._lists.options import ReadingOptions
from wordindex._tiles.tile_files import load_tile_set

ANDROID = (
    "dictionary=main:en,locale=en,version=1\n word=owl,f=90,flags=\n  bigram=hoots,f=2\n"
    " word=dont,f=0,not_a_word=true\n word=emu,f=40\n"
)
SCRABBLE3D = "[Header]\nAuthor=Club\n[Replace]\n[Categories]\n1=rare\n[Words]\nOWL=a bird; wise;1\nEMU\nKEA=;1\n"
CMUDICT = ";;; birds\nEMU  IY1 M Y UW2\nEMU(1)  IY1 M UW2\nOWL  AW1 L\n"
WIKTIONARY = "".join(
    json.dumps({"word": word, "sounds": [{}], "senses": [{"tags": []}, {"glosses": [gloss]}, {"glosses": ["slang"]}]})
    + "\n"
    for word, gloss in [("owl", "a hunter"), ("emu", "a runner")]
)
NAMES = ["".join(letters) for letters in product("bdfgh", "aeio", "t")][:17]


def read(content, tiles="english", name="list.txt", **options):
    """The words, each with its definition and weight, and the account."""
    source = io.BytesIO(content.encode() if isinstance(content, str) else content)
    source.name = name
    tile_set, options = load_tile_set(tiles), ReadingOptions(**options)
    with open_list(source, tile_set, options) as file:
        reader = ListReader(file, tile_set, options, False, None)
        return [(tile_set.written(it[1]), it[2], it[3]) for batch in reader.batches() for it in batch], reader.account()


def words(content, **options):
    return " ".join(word for word, *_ in read(content, **options)[0])


READINGS = [
    (ANDROID, [("OWL", None, 90), ("EMU", None, 40)]),
    (SCRABBLE3D, [("OWL", "a bird; wise", None), ("EMU", None, None), ("KEA", None, None)]),
    (CMUDICT, [("EMU", None, None), ("OWL", None, None)]),
    (WIKTIONARY, [("OWL", "a hunter", None), ("EMU", "a runner", None)]),
    ("lemma,pos,Theme 1\nowl,noun,\nemu,noun,Far away\n", [("OWL", None, None), ("EMU", None, None)]),
    (
        "made: May,by: us,for: all\n\nWord,Theme,Age\nowl,all,4-6\nemu,all,4-6\n",
        [("OWL", None, None), ("EMU", None, None)],
    ),
    ("word,grade\nowl,3\nemu,1\n", [("OWL", None, None), ("EMU", None, None)]),
    ("Word\tRare\tSeen\nowl\t1.0\t70\nemu\t0.0\t9\n", [("OWL", None, 70), ("EMU", None, 9)]),
    ("Word\tRare\tSeen\nowl\t1\t70\nemu\t0\t9\n", [("OWL", None, 70), ("EMU", None, 9)]),
    (
        "word,meaning link\nowl,https://a.example/owl\nemu,www.a.example/emu\n",
        [("OWL", None, None), ("EMU", None, None)],
    ),
    ('{"answer": "reply", "big": "large"}', [("ANSWER", "reply", None), ("BIG", "large", None)]),
    ('{"words": [{"term": "owl", "n": 7}, {"term": "emu", "n": 3}]}', [("OWL", None, 7), ("EMU", None, 3)]),
    ("Birds we saw\n\nword;count\nowl;1,5\nemu;2\n", [("OWL", None, 1.5), ("EMU", None, 2)]),
    ("Birds of 2024\nowl 1 200\nemu 7\n", [("OWL", None, 1200), ("EMU", None, 7)]),
    ("Birds\nQ: LOW\nA: OWL\nQ: EMU\nA: EMU a runner\n", [("OWL", None, None), ("EMU", "a runner", None)]),
    ("Words\n\nowl\nemu\n", [("OWL", None, None), ("EMU", None, None)]),
    ("- owl: a hunter\n- emu: a runner\n", [("OWL", "a hunter", None), ("EMU", "a runner", None)]),
]


@pytest.mark.parametrize(("text", "expected"), READINGS)
def test_a_list_is_read_rightly_and_its_plan_as_options_reads_it_alike(text, expected):
    found, account = read(text)
    assert found == expected
    assert read(text, **account.plan.as_dict())[0] == expected


def test_options_overrule_the_plan_field_by_field():
    text = "owl,1,x,y\nname,seen,kind,meaning\nemu,1.250,big one,a runner\nkea,30,green one,a parrot\n"
    found, account = read(text, skip_rows=1)
    assert found == [("EMU", "a runner", 1250), ("KEA", "a parrot", 30)]
    assert '"1.250" were read as 1250. decimal_mark="." gives 1.25' in account.notes[-1]
    plan = account.plan.as_dict()
    assert plan == {
        "format": "csv",
        "skip_rows": 1,
        "header": True,
        "column": "1",
        "weight_column": "2",
        "definition_column": "4",
        "decimal_mark": ",",
    }
    assert read(text, **plan | {"decimal_mark": "."})[0][0] == ("EMU", "a runner", 1.25)
    assert read(text, **plan | {"definition_column": "kind"})[0][0] == ("EMU", "big one", 1250)
    assert read(text, **plan | {"definition_column": 0, "weight_column": 0})[0][0] == ("EMU", None, None)
    assert words(text, **plan | {"header": False, "weight_column": 0}) == "NAME EMU KEA"
    assert read('[{"0": "owl", "1": "a bird"}]', definition_column=0)[0] == [("OWL", None, None)]
    assert words("Words\n\nowl\n", skip_rows=0) == "WORDS OWL"


def test_scrabble3d_declares_the_digits_of_long_tiles():
    text = "[Header]\n[Replace]\n1=L·L\n2=NY\n[Words]\nA2\nI1A=tros de 2 terres\n"
    expected = [("ANY", None, None), ("IL·LA", "tros de 2 terres", None)]
    found, account = read(text, "catalan")
    assert found == read(text, "catalan", **account.plan.as_dict())[0] == expected


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (ANDROID, "3 lines were each read as a part of the format that holds no word, such as line 1"),
        (SCRABBLE3D, "The text down to line 6 was read as the header"),
        ("owl\n\n# more\nemu\n", "1 line was read as a comment, such as line 3"),
        ("owl,5\n// more\n,\nemu,2\n", "1 line was read as a comment, such as line 2"),
        ("word,n\nowl,5\nword,n\nemu,2\n", "1 line was read as a repeat of the header, such as line 3"),
        ("Word\n\nowl\nemu\n", 'Line 1 was read as a title: "Word"'),
        (WIKTIONARY, 'Not kept: column 2 ("sounds")'),
    ],
)
def test_what_gives_no_entry_is_reported(text, note):
    assert note in " ".join(read(text)[1].notes)


def test_the_first_word_of_a_plain_export_is_kept():
    assert words("WORD\nCAT\nDOG\nEMU\nOWL\nYAK\n") == "WORD CAT DOG EMU OWL YAK"
    assert words("WORD\nCAT\n", name="list.csv") == words("Word\n\ncat\n", format="plain") == "WORD CAT"
    assert words("word\ncat\ndog\nemu\nowl\nyak\n") == "CAT DOG EMU OWL YAK"


def test_many_groups_are_not_their_names():
    text = json.dumps({name: [name + "s", name + "ed"] for name in NAMES})
    with pytest.raises(InputError, match="several lists"):
        read(text)
    assert words(text, column="*").startswith("BATS BATED BETS")
    assert words(text, column="key") == " ".join(NAMES).upper() == words(json.dumps({n: ["noun"] for n in NAMES}))


def test_a_named_column_between_runs_of_spaces():
    assert words(" 9:  9  -#  -&  -=   owl\n12: 12  1#  -&  -=   emu\n", column=6) == "OWL EMU"
    assert words("1 x owl\n2 y barn owl\n3 x emu\n4 y kea\n", column=3) == "OWL EMU KEA"
    assert words("New Zealand  kea  5\nChile    rhea  2\nCosta Rica  owl  9\n", column=2) == "KEA RHEA OWL"


def test_true_and_false_are_not_capitalised():
    assert words("owl\nTRUE\nParis\nFALSE\nNATO\n", skip_capitalized=True) == "OWL TRUE FALSE"
    with pytest.raises(InputError, match="no usable word"):
        read("OWL\nTRUE\n", skip_capitalized=True)


@pytest.mark.parametrize(
    ("tiles", "text", "options"), [("german", "Haus\nrot\n", {}), ("czech", "vlk\nles\n", {"skip_abbreviations": True})]
)
def test_a_language_is_known_by_its_letters_and_not_by_the_name_of_its_tiles(tmp_path, tiles, text, options):
    bundled = (files("wordindex._tiles") / "data" / f"{tiles}.toml").read_text("utf-8")
    (tmp_path / "mine.toml").write_text(bundled.replace(f'"{tiles}"', '"mine"'), "utf-8")
    found, account = read(text, tmp_path / "mine.toml", **options)
    assert (len(found), account.notes) == (2, ())


def test_german_nouns_are_not_taken_for_names():
    assert "skip_capitalized=True" in read("Haus\nrot\n")[1].notes[0]
    assert read("Haus\nrot\n", "german")[1].notes == ()


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_russian_capitals_are_never_read_in_the_other_code_page(encoding):
    expected = "ЛЕС ПОЛЕ ГОРА МОРЕ НЕБО ТРАВА ВЕТЕР СОЛНЦЕ ДЕРЕВО ПТИЦА"
    content = expected.replace(" ", "\n").encode(encoding)
    with pytest.raises(InputError, match="`encoding`"):
        read(content, "russian")
    assert words(content, tiles="russian", encoding=encoding) == expected


@pytest.mark.parametrize(
    ("tiles", "entries", "expected"),
    [
        ("german", "GmbH XVII km Haus gym psst Öl", "HAUS GYM PSST ÖL"),
        ("english", "OWL KM XVII GYM", "OWL XVII GYM"),
        ("english", "OWL " * 300 + "emu", "EMU"),
        ("czech", "vlk ČR les", "VLK LES"),
    ],
    ids=["mixed", "capitals", "capitals at first", "czech"],
)
def test_skip_abbreviations(tiles, entries, expected):
    assert words(entries.replace(" ", "\n"), tiles=tiles, skip_abbreviations=True) == expected


def test_line_regex():
    expression = r"<(?P<word>\w+)>(?: x(?P<weight>\S+))?(?: (?P<definition>.+))?"
    found, account = read("birds\n<owl> x1,5 a hunter\n\n#2 <emu>\n", line_regex=expression)
    assert found == [("OWL", "a hunter", 1.5), ("EMU", None, None)]
    assert account.rejections == (("no match for `line_regex`", 1, ((1, "birds"),)),)
    assert words("<kea>", **account.plan.as_dict()) == "KEA"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"line_regex": "(?P<word>"}, "malformed"),
        ({"line_regex": r"\w+"}, "group named word"),
        ({"line_regex": "(?P<word>(a|aa)+)$"}, "line 2.*ran for over 1 s"),
        ({"line_regex": "(?P<word>.*)", "format": "csv"}, "does not go with"),
        ({"line_regex": "(?P<word>.*)", "column": 1}, "applies to tables"),
        ({"format": "regex"}, "`line_regex`"),
        ({"format": "xlsx"}, "no workbook"),
        ({"definition_column": 2}, "no column"),
    ],
)
def test_options_that_cannot_be_followed(options, cause):
    with pytest.raises(InputError, match=cause):
        read("owl\n" + "a" * 60 + "!\n", **options)
