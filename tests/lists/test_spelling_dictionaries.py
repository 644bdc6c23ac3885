"""What an import leaves out with no option, and the tiles that it chooses."""

import io
import json
from itertools import product

import pytest

import wordindex

from support import run, zipped

WORDS = ["".join(letters) for letters in product("bdfghklmnp", "aeiou", "rstvw", "aeio")]
NAMES = ["Iowa", "HQ", "Q", *(f"Zor{word}" for word in WORDS[:10])]
DICTIONARY = [*WORDS, *NAMES, "km", "eBay", "xvii", "blvd", "cwm", "gym", "mix"]
AFF = "SET UTF-8\nSFX A Y 1\nSFX A 0 ar .\n"


def imported(index, lines, **options):
    summary = index.import_lexicon(io.BytesIO("\n".join(lines).encode()), "test", **options)
    return {word.lower() for word in index.lexicon("test")} - set(WORDS), summary


def test_names_and_abbreviations_are_left_out_and_counted(file_index):
    extra, summary = imported(file_index, DICTIONARY)
    assert extra == {"cwm", "gym", "mix"}
    assert {each.reason: each.count for each in summary.rejections} == {"capitalised": 13, "an abbreviation": 4}
    assert ["skip_capitalized=False" in summary.notes[0], "skip_abbreviations=False" in summary.notes[1]] == [
        True,
        True,
    ]
    assert (summary.plan["skip_capitalized"], summary.plan["skip_abbreviations"]) == (True, True)


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (DICTIONARY[100:], {}),
        ([*WORDS, "Iowa", "km"], {}),
        ([word.upper() for word in DICTIONARY], {}),
        ([word.title() for word in DICTIONARY], {}),
        ([f"{word};{50 + len(word) % 3 * 7}" for word in DICTIONARY], {}),
        ([f"{word}: a thing" for word in DICTIONARY], {}),
        (DICTIONARY, {"phrases": True}),
        (DICTIONARY, {"skip_capitalized": False, "skip_abbreviations": False}),
    ],
    ids=["short", "few capitals", "tournament", "title case", "weights", "definitions", "phrases", "kept"],
)
def test_other_lists_lose_nothing(file_index, lines, options):
    extra, summary = imported(file_index, lines, **options)
    assert ({"iowa", "km"} <= extra, summary.skipped) == (True, 0)


def test_its_layout_does_not_matter(file_index):
    assert imported(file_index, [json.dumps(DICTIONARY)])[0] == {"cwm", "gym", "mix"}


def test_german_keeps_its_nouns_and_knows_no_english_words(file_index):
    extra, _ = imported(file_index, DICTIONARY, tiles="german")
    assert extra & {"iowa", "hq", "km", "cwm"} == {"iowa"}


def test_an_edit_takes_every_entry(file_index):
    file_index.import_lexicon(["cat"], "test")
    assert file_index.lexicon().add_words(file=io.BytesIO("\n".join(DICTIONARY).encode())) == len(DICTIONARY)


def test_the_flags_that_keep_them_make_another_import(db, tmp_path):
    (file := tmp_path / "words.txt").write_text("\n".join(DICTIONARY))
    assert run("import", file).returncode == 0
    assert "--replace" in run("import", file, "--keep-capitalized").stderr
    run("import", file, "--keep-capitalized", "--replace")
    assert [run("judge", word).returncode for word in ("iowa", "km")] == [0, 1]


def dictionary(folder, name, aff=AFF):
    (folder / f"{name}.aff").write_text(aff, "utf-8")
    (folder / f"{name}.dic").write_text("3\nhäst/A\nSverige\nkm\n", "utf-8")
    return folder / f"{name}.dic"


@pytest.mark.parametrize(
    ("name", "lang", "tiles"),
    [
        ("sv_SE", "", "swedish"),
        ("sv", "", "swedish"),
        ("index", "LANG sv_SE\n", "swedish"),
        ("sv_FI", "LANG fi\n", "finnish"),
    ],
)
def test_a_hunspell_dictionary_needs_no_option(file_index, tmp_path, name, lang, tiles):
    summary = file_index.import_lexicon(dictionary(tmp_path, name, AFF + lang))
    assert (list(file_index.lexicon()), summary.tiles) == (["HÄST", "HÄSTAR"], tiles)
    assert (summary.plan["tiles"], summary.plan["expand"]) == (tiles, True)


@pytest.mark.parametrize("name", ["no-vowels", "it_terms", "es-list"])
def test_a_name_that_is_no_locale_chooses_nothing(file_index, tmp_path, name):
    with pytest.raises(wordindex.InputError, match="does not suit the english tiles"):
        file_index.import_lexicon(dictionary(tmp_path, name))


def test_the_name_within_an_archive_counts(file_index):
    archive = zipped(**{"dictionaries/sv_SE.dic": "1\nhäst/A\n", "dictionaries/sv_SE.aff": AFF})
    assert file_index.import_lexicon(io.BytesIO(archive)).tiles == "swedish"


def test_given_tiles_and_those_of_a_replaced_lexicon_come_first(file_index, tmp_path):
    file = dictionary(tmp_path, "sv_SE")
    assert file_index.import_lexicon(file, tiles="german").tiles == "german"
    assert file_index.import_lexicon(file, replace=True, expand=False).tiles == "german"
    assert list(file_index.lexicon()) == ["HÄST", "SVERIGE"]


def test_a_changed_aff_file_makes_another_import(file_index, tmp_path):
    file_index.import_lexicon(dictionary(tmp_path, "sv_SE"))
    with pytest.raises(wordindex.InputError, match="replace"):
        file_index.import_lexicon(dictionary(tmp_path, "sv_SE", AFF.replace(" ar ", " en ")))


def test_an_edit_or_a_lookup_that_skips_abbreviations_keeps_real_words_too(file_index, tmp_path):
    file = tmp_path / "more.txt"
    file.write_text("cwm\t5\nmix\t7\nkm\t9\nxvii\t2\n")
    file_index.import_lexicon(["cat"], "test")
    lexicon = file_index.lexicon("test")
    lexicon.add_words(file=file, skip_abbreviations=True)
    assert list(lexicon) == ["CAT", "CWM", "MIX"]
    file.write_text("cwm\t50\nmix\t70\n")
    lexicon.annotate(file, skip_abbreviations=True)
    assert [lexicon.info(word).weight for word in ("cwm", "mix")] == [50, 70]
