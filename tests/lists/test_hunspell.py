"""Hunspell's dictionaries, with libhunspell as the oracle."""

import io
import re
import tracemalloc
from collections import deque
from contextlib import nullcontext
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex
from wordindex._files import affix_file
from wordindex._files.archives import WithAffixes
from wordindex._files.text_file import open_text
from wordindex._lexicons.imports import MAX_WORDS
from wordindex._lists import dictionary
from wordindex._lists.spelling_dictionary import tiles_by_name

from compare_with_hunspell import LIBRARY, spell_checker, words_of
from support import run, zipped

needs_oracle = pytest.mark.skipif(LIBRARY is None, reason="comparisons with libhunspell, which is not installed")

AFF = """SET UTF-8
PFX U Y 1
PFX U 0 un .

SFX S Y 3  # plurals
SFX S y ies [^aeiou]y
SFX S 0 s [aeiou]y
SFX S 0 s [^y]
SFX M Y 1
SFX M 0 's .
"""
DIC = "3\ntie/US\nfly/SM\nday/S\n"
FORMS = {"TIE", "TIES", "UNTIE", "UNTIES", "FLY", "FLIES", "DAY", "DAYS"}


def save(folder, aff=AFF, dic=DIC, encoding="utf-8"):
    (folder / "en.aff").write_bytes(aff.encode(encoding, "surrogateescape"))
    (folder / "en.dic").write_bytes(dic.encode(encoding))
    return folder / "en.dic"


def stored(index):
    return {info.word for info in index.lexicon().search(limit=0)}


def test_every_form_is_imported(index, tmp_path):
    summary = index.import_lexicon(save(tmp_path), expand=True)
    assert stored(index) == FORMS
    assert "Not used: 1 rule that would add an apostrophe or a hyphen." in summary.notes


def test_the_summary_of_stems_names_the_option(file_index, tmp_path):
    assert "expand=False" in " ".join(file_index.import_lexicon(save(tmp_path), expand=False).notes)
    assert stored(file_index) == {"TIE", "FLY", "DAY"}


@pytest.mark.parametrize("name", ["en.oxt", "en.xpi", "en.zip"])
def test_an_extension_holds_other_files_too(file_index, tmp_path, name):
    members = {"dictionaries/en.dic": DIC, "dictionaries/en.aff": AFF, "hyph_en.dic": "a1b", "manifest.json": "{}"}
    (tmp_path / name).write_bytes(zipped(**members))
    assert file_index.import_lexicon(tmp_path / name, expand=True).name == "en"
    assert stored(file_index) == FORMS


def test_one_of_several_dictionaries_is_chosen(file_index):
    members = {"gb.dic": DIC, "gb.aff": AFF, "us.dic": "1\nowl\n", "us.aff": AFF, "description.xml": "<a/>"}
    with pytest.raises(wordindex.InputError, match=r'choose "gb\.dic" or "us\.dic" with `member`'):
        file_index.import_lexicon(io.BytesIO(zipped(**members)), expand=True)
    file_index.import_lexicon(io.BytesIO(zipped(**members)), expand=True, member="gb.dic")
    assert stored(file_index) == FORMS


def test_two_open_files_and_nothing_beside_them(file_index, tmp_path):
    with save(tmp_path, aff="SFX broken").open("rb") as dic:
        with pytest.raises(wordindex.InputError, match=r"need the \.aff file .*; expand=False"):
            file_index.import_lexicon(dic, expand=True)
        dic.seek(0)
        file_index.import_lexicon(WithAffixes(dic, io.BytesIO(AFF.encode())), expand=True)
    assert stored(file_index) == FORMS


def test_a_changed_aff_file_is_another_import(file_index, tmp_path):
    file_index.import_lexicon(save(tmp_path), expand=True)
    assert file_index.import_lexicon(save(tmp_path), expand=True).unchanged
    file_index.import_lexicon(save(tmp_path, AFF.replace(" un ", " re ")), expand=True, replace=True)
    assert stored(file_index) ^ FORMS == {"UNTIE", "UNTIES", "RETIE", "RETIES"}


@pytest.mark.parametrize(
    "aff",
    [AFF.replace("\n", "\r\n"), AFF.replace("\n", "\r"), "\ufeff" + AFF, AFF.replace(" ", "\t "), AFF + "# caf\udce9"],
)
def test_an_aff_file_as_editors_save_it(tmp_path, aff):
    assert {word.upper() for word in words_of(save(tmp_path, aff))} == FORMS


@needs_oracle
@pytest.mark.parametrize(
    ("aff", "dic", "stems", "others"),
    [
        (
            "FLAG long\nNEEDAFFIX ()\nSFX S. Y 2\nSFX S. 0 0 [^x]\nSFX S. 0 s [^x]\nSFX V0 Y 1\nSFX V0 0 ons .",
            "maison/S.()\tpo:nom\nchant/V0()\nprix/S.()\nport/V0()\nport",
            "maison port",
            "maisons chantons portons",
        ),
        ("NEEDAFFIX n\nSFX V Y 2\nSFX V er er er\nSFX V er ez er", "aimer/Vn", "aimer", "aimez"),
        ("FORBIDDENWORD !\nSFX S Y 1\nSFX S 0 s .", "man/S\nmans/!\nox/!\nox\nax\nax/!", "man ax", ""),
        ("FORBIDDENWORD !\nSFX S Y 1\nSFX S 0 s .", "new/!S\nnews\nold/!S", "news", ""),
        ("AF 2\nAF A\nAF B\nSFX A Y 1\nSFX A 0 er/2 .\nSFX B Y 1\nSFX B 0 s .", "row/1", "row", "rower rowers"),
        ("SET UTF-8\nFLAG long\nSFX é Y 1\nSFX é 0 ś .", "ko/é", "ko", "koś"),
        ("IGNORE x\nSFX S Y 1\nSFX S 0 xs .", "caxt/S", "cat", "cats"),
        ("SFX S Y 3\nSFX S 0 s a+\nSFX S 0 z (a|b)*\nSFX S 0 y [a-c]", "aa/S\nb/S", "aa b", "aay"),
    ],
)
def test_stems_and_forms(tmp_path, aff, dic, stems, others):
    path = save(tmp_path, aff + "\n", f"9\n{dic}\n")
    forms = set(f"{stems} {others}".split())
    assert (words_of(path, expand=False), words_of(path)) == (set(stems.split()), forms)
    with spell_checker(path) as accepts:
        assert set(filter(accepts, forms | {line.split("/")[0] for line in dic.split("\n")} - {"caxt"})) == forms


@pytest.mark.parametrize(
    ("aff", "language"),
    [("LANG sv_SE\r\n", "sv_SE"), (AFF + " LANG\tde # German", "de"), ("# LANG de\nLANG\nTRY e", None)],
)
def test_the_declared_language(tmp_path, aff, language):
    with open_text(save(tmp_path, aff)) as file:
        assert dictionary.declared_language(file) == language


def test_with_no_set_line_the_encoding_is_latin_1(tmp_path):
    path = save(tmp_path, "SFX S Y 1\nSFX S 0 ð .\n", "1\nþá/S\n", "latin-1")
    assert words_of(path) == {"þá", "þáð"}


@pytest.mark.parametrize(
    ("conversions", "stem", "forms"),
    [
        (["ĳ ij"], "ĳsvrĳ", "ijsvrij ijsvrijs"),
        (["a b", "b c", "ab x"], "aabb", "bxc bxcs"),
        (["_a x", "a_ y", "a z"], "aaa", "xzy xzzs"),
        (["_a_ x", "as y"], "a", "x y"),
    ],
)
def test_oconv_gives_the_usual_spelling(tmp_path, conversions, stem, forms):
    aff = AFF + f"OCONV {len(conversions)} # output\n" + "".join(f"OCONV {each}\n" for each in conversions)
    path = save(tmp_path, aff, f"1\n{stem}/S\n")
    assert (words_of(path, expand=False), words_of(path)) == ({forms.split()[0]}, set(forms.split()))


def test_an_escaped_slash_is_part_of_the_stem(tmp_path):
    assert words_of(save(tmp_path, dic="2\nand\\/or\nkm\\/h/S\n")) == {"and/or", "km/h", "km/hs"}


@pytest.mark.parametrize(
    "lines",
    [
        "SFX Z Y 2\nSFT Z 0 x .\nSFX Z 0 z .",
        "SFX Z Y 2\nSFX Z 0 z .\nSFT Z 0 x .",
        "SFX Z Y 2\nSFT Z 0 x .\nSFX Z 0 z .\nSFX Z Y 1\nSFX Z 0 z .",
        "SFX Z Y 1\nSFT stray\nSFX Z 0 z .",
        "SFT stray\nSFX Z Y 1\nSFX Z 0 z .",
    ],
)
def test_an_unknown_line_is_passed_over_with_a_note(file_index, tmp_path, lines):
    summary = file_index.import_lexicon(save(tmp_path, f"{lines}\n{AFF}", DIC + "qui/Z\n"), expand=True)
    assert stored(file_index) == FORMS | {"QUI", "QUIZ"}
    line = lines[: lines.index("SFT")].count("\n") + 1
    assert f'1 unknown line of "en.aff", such as line {line}, "SFT ' in " ".join(summary.notes)


def test_a_second_suffix_that_needs_an_affix_makes_no_word_alone(tmp_path):
    """libhunspell overlooks the flag there, and accepts "workerish"."""
    aff = "NEEDAFFIX n\nPFX U Y 1\nPFX U 0 un .\nSFX A Y 1\nSFX A 0 er/B .\nSFX B Y 2\nSFX B 0 ish/n .\nSFX B 0 s .\n"
    assert words_of(save(tmp_path, aff, "1\nwork/A\n")) == {"work", "worker", "workers"}
    assert {"workerish", "unworkerish"} & words_of(save(tmp_path, aff, "1\nwork/AU\n")) == {"unworkerish"}


def test_flags_without_a_stem_make_no_word(tmp_path):
    path = save(tmp_path, "FULLSTRIP\nSFX S Y 1\nSFX S 0 s .\n", "3\n /S\n/S\ncat/S\n")
    assert set(filter(str.isalpha, words_of(path))) == {"cat", "cats"}


def letters(least, most):
    return st.text("aé", min_size=least, max_size=most)


def some(flags):
    return st.lists(st.sampled_from(flags), unique=True, max_size=3)


@st.composite
def dictionaries(draw, special):
    """P and Q are prefixes, S and T suffixes. Affixes may also have the `special` flags."""
    kind = draw(st.sampled_from(["UTF-8", "long", "num"]))

    def written(flags):
        return ("," if kind == "num" else "").join(
            {"long": f"x{flag}", "num": str(ord(flag))}.get(kind, flag) for flag in flags
        )

    def flagged(text, flags):
        return f"{text}/{written(flags)}" if flags else text

    lines = ["SET UTF-8", f"FLAG {kind}", *draw(some(["FULLSTRIP", "COMPLEXPREFIXES"]))]
    lines += [f"NEEDAFFIX {written('n')}", f"CIRCUMFIX {written('x')}", f"ONLYINCOMPOUND {written('c')}"]
    conditions = st.lists(st.sampled_from(["a", "é", "[aé]", "[^a]", "[^é]"]), max_size=2)
    # libhunspell lets the last [^a] of a prefix's condition match past the end of the word.
    beginnings = conditions.filter(lambda parts: not parts or "^" not in parts[-1])
    # Never both ways: libhunspell lets a prefix and a suffix that name each other go on any stem at all.
    passed_on = draw(st.sampled_from([{"PFX": "PQST", "SFX": "ST"}, {"PFX": "PQ", "SFX": "PQST"}]))
    for key, flag in zip(["PFX", "PFX", "SFX", "SFX"], "PQST", strict=True):
        count = draw(st.integers(1, 2))
        lines.append(f"{key} {written(flag)} {draw(st.sampled_from('YYN'))} {count}")
        for _ in range(count):
            strip, add = draw(letters(0, 1)), flagged(draw(letters(0, 2)) or "0", draw(some(passed_on[key] + special)))
            parts = [*strip, *draw(beginnings)] if key == "PFX" else [*draw(conditions), *strip]
            lines.append(f"{key} {written(flag)} {strip or 0} {add} {''.join(parts) or '.'}")
    stems = [flagged(stem, draw(some("PQSTn"))) for stem in draw(st.lists(letters(2, 3), min_size=1, max_size=3))]
    return "\n".join([*lines, ""]), "\n".join([str(len(stems)), *stems, ""])


SHORT_WORDS = ["".join(word) for length in range(1, 10) for word in product("aé", repeat=length)]


@needs_oracle
@settings(max_examples=150)
@given(dictionaries(special="x"))
def test_the_forms_are_those_that_libhunspell_accepts(tmp_path, files):
    path = save(tmp_path, *files)
    with spell_checker(path) as accepts:
        assert words_of(path) - {""} == set(filter(accepts, SHORT_WORDS))


@needs_oracle
@settings(max_examples=150)
@given(dictionaries(special="xnc"))
def test_libhunspell_accepts_every_form(tmp_path, files):
    """It accepts a few more: on a word with two suffixes, it overlooks NEEDAFFIX and ONLYINCOMPOUND."""
    path = save(tmp_path, *files)
    with spell_checker(path) as accepts:
        assert [form for form in words_of(path) | words_of(path, expand=False) if not accepts(form)] == []


@pytest.mark.parametrize(
    ("aff", "fault"),
    [
        ("SFX S Y many", "line 2: expected a header"),
        ("SFX S 0 s .", "line 2: expected a header"),
        ("SFX S Y 2\nSFX S 0 s .", 'line 2: "SFX S Y 2" announces 2 rules, but its table ends after 1'),
        ("SFX S Y 999999999\nSFX T 0 s .", "line 2: .* ends after 0"),
        ("SFX S Y 1\nSFX S 0", "line 3: a rule needs"),
        ("SFX S Y 1\nSFX S 0 s [ab", r'line 3: the condition "\[ab" has an unmatched \['),
        ("SFX S Y 1\nSFX S 0 \udce9 .", "line 3: a rule has bytes that are not utf-8"),
        pytest.param("SFX S Y 1\nSFX S 0 s " + "a" * 1000, "line 3: a rule is over the limit", id="long"),
        ("AF 1\nAF S\nSFX S Y 1\nSFX S 0 s/2 .", 'line 5: no AF line has the number "2"'),
        ("FLAG num\nSFX S Y 1\nSFX S 0 s .", 'line 3: "S" is not one flag'),
        ("FLAG wide", "line 2: FLAG must be"),
        ("SET klingon", 'line 2: unknown encoding "klingon"'),
        ("OCONV 1\nOCONV a", "line 3: OCONV needs"),
        ("OCONV 1\nOCONV a \udce9", "line 3: OCONV needs"),
        ("SFX S Y 3\nSFT S 0 s .\nSFX S 0 z .", "line 2: .* ends after 1"),
        ("NEEDAFFIX", "line 2: NEEDAFFIX needs a value"),
        ("\0\1\2\nTRY e", "line 2: it has a NUL"),
        ("", "line 1: it has no line of an .aff file"),
        ("<html>Not found</html>", "line 1: it has no line of an .aff file"),
    ],
)
def test_a_malformed_aff_file(file_index, tmp_path, aff, fault):
    path = save(tmp_path, f"# English\n{aff}\n" + ("SET UTF-8" if "\udce9" in aff else ""))
    with pytest.raises(wordindex.InputError, match=rf"^en\.aff, {fault}.*; expand=False"):
        file_index.import_lexicon(path, expand=True)
    assert "rules were passed over" in " ".join(file_index.import_lexicon(path, expand=False, dry_run=True).notes)


def table(key, flag, count, rest):
    return f"{key} {flag} Y {count}\n" + "".join(f"{key} {flag} 0 {number}{rest}\n" for number in range(count))


def test_too_many_forms_are_refused_even_if_none_would_be_kept(db, tmp_path):
    aff = table("PFX", "P", 1000, " .") + table("SFX", "A", 1000, "/B .") + table("SFX", "B", 1000, " .")
    result = run("import", save(tmp_path, aff, "2\ncat\ndog/PA\n"), "--expand")
    assert result.returncode == 2
    assert f"line 3: its forms so far are over the limit of {MAX_WORDS:,} entries; --stems" in result.stderr
    assert not db.exists()


def test_the_limit_of_tries(tmp_path, monkeypatch):
    monkeypatch.setattr(affix_file, "MAX_STEPS", 100)
    with pytest.raises(wordindex.InputError, match=r"100 tries.*; expand=False"):
        words_of(save(tmp_path, table("SFX", "S", 200, " z"), "1\ncat/S\n"))


def numbers(first, last):
    return ",".join(map(str, range(first, last + 1)))


def one_rule_each(key, count, flags):
    return "".join(table(key, flag, 1, f"/{flags} z") for flag in range(1, count + 1))


TWO_SUFFIXES = "FORBIDDENWORD !\n" + table("SFX", "A", 400, "/B .") + table("SFX", "B", 400, "x .")
MANY_ENDINGS = "\n".join("".join(stem) + "/S" for stem in product("abcdefghij", repeat=4))
GREEDY = {
    "forbidden forms of a huge stem": (TWO_SUFFIXES, "a" * 20_000 + "/A!", False),
    "forbidden forms of a long stem": (TWO_SUFFIXES, "a" * 900 + "/A!", True),
    "forms of a long stem": (TWO_SUFFIXES, "a" * 900 + "/A", False),
    "one alias in suffixes": (
        f"FLAG num\nAF 1\nAF {numbers(1, 1000)}\n" + one_rule_each("SFX", 1000, 1),
        "cat/1",
        False,
    ),
    "one alias in prefixes": (
        f"FLAG num\nAF 1\nAF {numbers(1, 1000)}\n" + one_rule_each("PFX", 1000, 1),
        "cat/1",
        False,
    ),
    "many aliases": ("FLAG num\nAF 200\n" + f"AF {numbers(1, 1000)}\n" * 200, "cat/1", True),
    "long conditions": (table("SFX", "S", 300, " " + "." * 900), "cat/S", True),
    "rules that fit many endings": (table("SFX", "S", 1000, " z...."), MANY_ENDINGS, True),
}


@pytest.mark.parametrize("kind", GREEDY)
def test_a_dictionary_is_read_or_refused_in_bounded_memory(tmp_path, monkeypatch, kind):
    aff, dic, is_refused = GREEDY[kind]
    monkeypatch.setattr(affix_file, "MAX_HELD_BYTES", 5_000_000)
    refusal = pytest.raises(wordindex.InputError, match=r"5 MB of memory.*; expand=False")
    with open_text(save(tmp_path, aff, f"1\n{dic}\ndog\n")) as file:
        tracemalloc.start()
        try:
            with refusal if is_refused else nullcontext():
                words, _ = dictionary.read_dictionary(file, True, lambda line, reason, text: None)
                assert deque(words, maxlen=1)[0][1] == "dog"
            assert tracemalloc.get_traced_memory()[1] < 8_000_000
        finally:
            tracemalloc.stop()


def test_progress_follows_the_forms_and_not_the_bytes(db, tmp_path):
    endings = ["".join(each) for each in product("abcdefghij", repeat=3)]
    aff = "SFX S Y 1000\n" + "".join(f"SFX S 0 {ending} .\n" for ending in endings)
    path, shares = save(tmp_path, aff, "20\n" + "".join(f"{stem}/S\n" for stem in endings[:20])), []
    with wordindex.connect(db, progress=lambda task, done: shares.append(done)) as index:
        index.import_lexicon(path, expand=True, dry_run=True)
    assert shares == sorted(shares)
    assert len(set(shares)) > 8


def test_the_message_for_an_unknown_lexicon_leads_to_a_list_for_each_language(file_index, tmp_path):
    file_index.import_lexicon(save(tmp_path))
    with pytest.raises(wordindex.NotFoundError) as refusal:
        file_index.lexicon("swedish")
    root = Path(wordindex.__file__).parent
    page = (root.parent / re.search(r"docs/\S+", str(refusal.value))[0]).read_text("utf-8")
    languages = {path.stem for path in root.glob("_tiles/data/*.toml")} - {"english", "super", "wwf"}
    by_locale = map(tiles_by_name, re.findall(r"wordindex import (\S+\.dic)", page))
    assert {*by_locale, *re.findall(r"wordindex import .* --tiles (\w+)", page)} == languages


@pytest.mark.parametrize("option", ["column", "weight_column", "definition_column"])
def test_a_dictionary_has_no_columns(file_index, tmp_path, option):
    (tmp_path / "d.dic").write_text("2\ncat/S\ndog/S\n")
    with pytest.raises(wordindex.InputError, match="the format hunspell"):
        file_index.import_lexicon(tmp_path / "d.dic", **{option: 1})
