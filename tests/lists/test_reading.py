import bz2
import gzip
import io
import json
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordindex
from wordindex._errors import worded
from wordindex._files.archives import unpacked
from wordindex._lists.list_reader import ListReader, open_list
from wordindex._lists.options import ReadingOptions
from wordindex._tiles.tile_files import load_tile_set

from support import random_words, zipped

LESSONS = json.dumps({f"lesson {n}": [f"cat{letter}"] for n, letter in enumerate("abcdefghijklmnopqrst")})


def read(content, tiles=None, name="list.txt", **options):
    """Each word with its definition, as an import would store them."""
    source = io.BytesIO(content.encode() if isinstance(content, str) else content)
    source.name = name
    tile_set, options = load_tile_set(tiles or "english"), ReadingOptions(**options)
    with open_list(source, tile_set, options) as file:
        batches = ListReader(file, tile_set, options, not tiles, None).batches()
        return {tile_set.written(codes): definition for batch in batches for _, codes, definition, *_ in batch}


@pytest.mark.parametrize(
    "text",
    [
        "owl\ncat\nemu\n",
        "OWL\r\nCat\r\nemu",
        "owl\rcat\remu\r",
        "\ufeff  owl \n\n\t cat\xa0\n,,\nemu\n\x1a",
        "\"owl\"\n'cat'\n“emu”\n",
        '"owl",\n"cat",\n"emu"\n',
        "# birds, mostly\nowl\n// no\ncat # a pet\nemu\n",
        "3\nowl\ncat\nemu\n",
        "My animals, 2024 edition\n\nowl\ncat\nemu\n",
        "Words\n\nowl\ncat\nemu\n",
        "Animals:\nowl\ncat\nemu\n",
        "Animals\n=======\nowl\ncat\nemu\n",
        "owl%\n   cat#\nemu+\n",
        "- owl\n- cat\n- emu\n",
        "1. owl\n2. cat\n3. emu\n",
        "owl\nit's\ncat\nice cream\nemu\n3rd\n",
        "owl\nC++\ncat\n'em\nemu\nC#\n",
        "owl 30\ncat 20\nemu 10\n",
        "word count\nowl 1,300\ncat 1,200\nice cream 5\nemu 10\n",
        "  30 owl\n  20 cat\n  10 emu\n",
        "owl\t0.5\ncat\t1e-3\nemu\t7\n",
        "30\towl\n20\tcat\n10\temu\n",
        "30 owl n 7\n20 cat n 8\n10 emu n 9\n",
        "word,count\nowl,3\ncat,2\nemu,1\n",
        "Animals, by count\n\nword,count\nowl,3\n,\ncat,2\nemu,1\n",
        'sep=;\n"Rank";"Word";"Kind"\n1;"owl";bird\n2;"cat";mammal\n3;"emu";bird\n',
        "#,Word\n1,owl\n2,cat\n3,emu\n",
        "owl;50\na bright future;50\ncat;40\nemu;30\n",
        "owl|3\ncat|2\nemu|1\n",
        "owl,noun\ncat,noun\nemu,noun\n",
        "owl,cat,emu",
        "owl, cat, ice cream, emu\n",
        "owl, cat,\nemu\n",
        "owl cat emu\n",
        "owl\tcat\temu\n",
        "My word list\nowl cat emu\n",
        "owl,\ncat,\nemu,\n",
        '["owl", "cat", null, true, 7, "emu"]',
        '{"owl": 1, "cat": 1, "emu": 1}',
        '{"name": "animals", "words": ["owl", "cat", "emu"]}',
        '{"3": ["owl", "cat"], "4": [], "e": ["emu"]}',
        '{"0": "owl", "1": "cat", "2": "emu"}',
        '[{"n": 1, "word": "owl"}, {"word": "cat"}, {"word": "emu", "n": 3}]',
        '[["owl", 3], ["cat", 2], ["emu", 1]]',
        '{"word": "owl", "n": 1}\n\n{"word": "cat", "n": 2}\n{"word": "emu", "n": 3}\n',
        "Animals\n\nowl\ncat\nemu\n",
        "Top 100\nowl 500\ncat 400\ncatch 22 5\nemu 300\n",
        "owl # bird\ncat # pet\nemu\n",
        "owl\n\f\ncat\n\u2003\nemu\n",
        "owl\nWashington, DC\ncat\nParis, Texas\nemu\n",
        "OWL\nCAT\nEMU\nICE cream\n",
        '"owl" "cat" "ice cream" "emu"',
        '"owl","cat","rock, paper","emu"',
        "words = ['owl', 'cat', 'emu']",
        "owl:5\ncat:3\nemu:1\n",
        "owl,\ncat,3\nemu,2\n",
        "owl,NA\ncat,3\nemu,2\n",
        "Exported,2024-01-05\nword,count\nowl,5\ncat,3\nemu,2\n",
        '{"status": "ok", "data": {"words": ["owl", "cat", "emu"], "total": 3}}',
        '{"en": {"owl": 1, "cat": 2, "emu": 3}}',
        '{"o": {"owl": 1}, "c": {"cat": 1}, "e": {"emu": 1}}',
        '{"owl": {"legs": 2}, "cat": {"legs": 4}, "emu": {"legs": 2}}',
        '[{"category": "night", "words": ["owl", "cat"]}, {"category": "day", "words": ["emu"]}]',
        '[["word", "count"], ["owl", 5], ["cat", 3], ["emu", 1]]',
        "·OWL·\nCAT·#\n·EMU\n",
        "o\xadwl\n+cat\n<i>emu</i>\n",
        "- [x] **owl**\n- [ ] `cat`\n- [ ] [emu](emu.html)\n",
        "bcf\tOWL\ts\ns\tCAT\ts\n\tEMU\ts\n",
        "\tOWL\nls\tCAT\t\n\tEMU\ts\n",
        "Q: LOW\nA: OWL\n\nQ: ACT\nA: CAT\n\nQ: EMU\nA: EMU\n",
        "let BEASTS: Array<string> = ['owl', 'cat', 'emu'] as const;",
        'BEASTS = frozenset({"owl", "cat",\n    "emu"})',
        " 3: 7 -- owl\n11: 2 -- cat\n 5: 4 -- emu\n",
        "Beasts\n\n| Beast | Legs |\n|:--|--:|\n| **owl** | 2 |\n| cat | 4 |\n\nBeast | Legs\n--- | ---\nemu | 2\n",
        "word;count\nowl;4\ncat;3\nemu;2\nTOTAL;9\n",
    ],
)
def test_layouts_without_definitions(text):
    assert list(read(text).items()) == [("OWL", None), ("CAT", None), ("EMU", None)]


@pytest.mark.parametrize(
    "text",
    [
        "cat\ta pet, often\nemu\nowl\ta bird of prey\n",
        "Club Words (2024). 3 words.\r\n\r\nCAT\ta pet, often\r\nEMU\r\nOWL\ta bird of prey\r\n",
        "CAT# a pet, often\nEMU\nOWL+ a bird of prey\n",
        "CAT a pet, often\n\nEMU\nICE CREAM a dessert\nOWL a bird of prey\n",
        "TWL word list\n\nCAT a pet, often\nEMU\nOWL a bird of prey\n",
        "Club list\nCAT a pet, often\nEMU\nOWL a bird of prey\n",
        "cat a pet, often\nemu\nowl a bird of prey\n",
        "front  back\ncat    a pet, often\nemu\nowl    a bird of prey\n",
        "Cat a pet, often\nemu\nowl a bird of prey\n",
        "cat: a pet, often\nemu\nice cream: a dessert\nowl: a bird of prey\n",
        "cat - a pet, often\nemu\nowl - a bird of prey\n",
        "* **cat** a pet, often\n* **emu**\n* **owl:** a bird of prey\n",
        "|word|meaning|\n|---|---|\n|cat|a pet, often|\n|emu||\n|owl|a bird of prey|\n",
        "Card\t<b>cat</b>\ta pet, often\nCard\t<b>emu</b>\t\nCard\t<b>owl</b>\ta bird of prey\n",
        "Farm animals\ncat a pet, often\nemu\nowl a bird of prey\n",
        "1. cat - a pet, often\n2. emu\n3. owl - a bird of prey\n",
        "CAT a pet,\n   often\nEMU\nICE CREAM frozen dessert\nOWL a bird of prey\n",
        "Vocab,Meaning\ncat,a pet, often\nemu,\nowl,a bird of prey\n",
        "front,back\ncat,a pet, often\nemu,\nowl,a bird of prey\n",
        "Front\tBack\nCAT\ta pet, often\nEMU\t\nOWL\ta bird of prey\n",
        "Vocab,Back\nCAT,a pet, often\nEMU,\nOWL,a bird of prey\n",
        'cat,"a pet, often"\nemu,\nowl,a bird of prey\n',
        "cat,a pet, often\nemu,\nowl,a bird of prey\n",
        'Definition;Word\n"a pet, often";cat\n;emu\na bird of prey;owl\n',
        '{"cat": "a pet, often", "emu": null, "owl": {"definition": "a bird of prey"}}',
        '[{"word": "cat", "definition": "a pet, often"}, {"word": "emu"},'
        '{"word": "owl", "definition": "a bird of prey"}]',
    ],
)
def test_layouts_with_definitions(text):
    assert read(text) == {"CAT": "a pet, often", "EMU": None, "OWL": "a bird of prey"}


@pytest.mark.parametrize("text", ["3\nowl/SM\ncat/S po:noun\nemu\n", "3 # by the club\nowl/1,2\ncat/3,4\nemu/5,6\n"])
def test_hunspell_is_known_without_its_suffix(text):
    assert list(read(text, expand=False)) == ["OWL", "CAT", "EMU"]


def test_back_hooks_are_not_the_back_of_a_flashcard():
    hooks = "Front,Word,Back\nbcf,ARE,as\nbdh,EAR,lns\n,QAT,s\nas,TOP,eios\n"
    assert read(hooks) == dict.fromkeys(["ARE", "EAR", "QAT", "TOP"])


def test_a_word_that_looks_like_a_header_is_kept():
    assert list(read("word\ncat\n")) == ["WORD", "CAT"]
    assert list(read("word,5\ncount,4\n")) == ["WORD", "COUNT"]
    assert list(read("word\ta unit of language\ncat\ta pet\n")) == ["WORD", "CAT"]
    assert list(read("word\ncat\n", name="list.csv")) == ["CAT"]


@pytest.mark.parametrize("first", ["cat,pet", "Cat,pet", "Cat,Pet"])
def test_a_row_added_in_small_letters_above_capitals_is_kept(first):
    assert list(read(f"{first}\nDOG,HOUND\nOWL,HUNTER\n", column="1")) == ["CAT", "DOG", "OWL"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("candid: truthful, frank\nelated: happy, joyful\n", "CANDID ELATED"),
        ("CANDID truthful, frank\nELATED happy, joyful\n", "CANDID ELATED"),
        ("big large, huge, vast\nsmall tiny, little, wee\n", "BIG SMALL"),
        ("cat, a small pet; furry\ndog, a loyal pet; noisy\n", "CAT DOG"),
        ("apple A round fruit\nbanana A long fruit\n", "APPLE BANANA"),
        ("AA A ROUGH LAVA\nAB A MUSCLE\n", "AA AB"),
        ("word meaning\nowl a bird\ncat a small pet\ndog an animal that barks\n", "OWL CAT DOG"),
        ("Word  Count  Meaning\nOwl  95  A bird\nCat  21  A small pet\nDog  58  An animal\n", "OWL CAT DOG"),
        ('ditto\t"\ndog\ta good friend\nsame\t"\ncow\tan animal\n', "DITTO DOG SAME COW"),
        ("elm n. a tree\nbay leaf n. a herb\nrun v. to hurry\n", "ELM RUN"),
        ("AEPRS\tSPARE\nAELST\tSTALE\nEINRS\tRESIN\nAEMST\tSTEAM\n", "SPARE STALE RESIN STEAM"),
        ("кот,cat\nпёс,dog\n", "CAT DOG"),
        ("word,count\ncat,5\ndog,3\ntotal,2\n", "CAT DOG TOTAL"),
        ("ice cream - a dessert\nhot dog - a sausage\ncat - a pet\n", "CAT"),
        ("give up: to stop trying\nlook after: to tend\nrun: to hurry\n", "RUN"),
        ("ice cream n. a dessert\nhot dog n. a sausage\ncat n. a pet\n", "CAT"),
        ("cat a pet: it purrs\ndog a pet: it barks\n", "CAT DOG"),
        ("cat n. - a pet\nrun v. - to hurry\n", "CAT RUN"),
        ('WORDS = (\n    "cigar", "rebut",\n    "sissy", "humph"\n)\n', "CIGAR REBUT SISSY HUMPH"),
        ('import os\n\nwords = [\n  "cat", "dog",\n  "emu", "owl",\n]\n', "CAT DOG EMU OWL"),
        ('var La=["cigar","rebut"],Ta=["aahed","aalii"];', "CIGAR REBUT AAHED AALII"),
        ("bcf,ARE,as\nbdh,EAR,lns\n,QAT,s\nas,TOP,eios\n,ZIT,is\n", "ARE EAR QAT TOP ZIT"),
        ("word,count\ncat,5\ndog,3\nword,count\nemu,2\n", "CAT DOG EMU"),
        ("Mot;Nombre\npomme;10\npoire;20\nSomme;30\n", "POMME POIRE"),
        ("vocablo,significado\ncasa,lugar para vivir\ngato,un animal\n", "CASA GATO"),
        (
            "My list 2024\n" + "".join(f"{n} ca{end} n {n * 7}\n" for n, end in enumerate("bdmnprtwy", 1)),
            "CAB CAD CAM CAN CAP CAR CAT CAW CAY",
        ),
        ("Spelling practice\n\nrank word pos freq\n1 cat n 70\n2 run v 46\n3 owl n 91\n", "CAT RUN OWL"),
        ("Vocabulary, week 3\nterm,length,seen\ncat,3,68\nwren,4,48\neagle,5,30\n", "CAT WREN EAGLE"),
        ("word;noun;language unit\nrun;verb;\ncat;noun;small pet\nbig;adj;very large\n", "WORD RUN CAT BIG"),
        ("cat,a pet, furry\nice cream\ndog,a loyal pet\nemu,a big bird\n", "CAT DOG EMU"),
        ("word,word class\nterm,n\nrun,v\nbig,adj\ncat,n\n", "TERM RUN BIG CAT"),
        ("alphagram,Vocab\nACT,CAT\nDGO,DOG\nELM,ELM\nLOW,OWL\nEHN,HEN\nGIP,PIG\n", "CAT DOG ELM OWL HEN PIG"),
        ("rank\tword\tbase\n1.\tmice\tmouse\n2.\twent\tgo\n3.\twas\tbe\n", "MICE WENT WAS"),
        ("cat a pet\nice cream a dessert\nowl a bird\n", "CAT OWL"),
        ("Cat\tpet\ndog\nemu\nowl\n", "CAT DOG EMU OWL"),
        ("name, number, cat", "NAME NUMBER CAT"),
        ("term\tperiod of time\nbook\tvolume of pages\n", "TERM BOOK"),
        ('{"word": "cat", "score": 5}', "CAT"),
        ('{"data": {"definition": "facts"}, "cat": {"definition": "a pet"}}', "DATA CAT"),
    ],
)
def test_only_the_words_are_taken(text, expected):
    assert list(read(text)) == expected.split()


def test_digits_are_spanish_tiles_only_in_a_list_that_writes_them_so():
    assert list(read("1ico\nca2e\ncasa", "spanish")) == ["CHICO", "CALLE", "CASA"]
    assert "MPRR" not in read("chico\ncalle\nperro\nllave\ncarro\nmp3", "spanish")
    assert "MPRR" not in read("mp3\n" + "casa\n" * 3000 + "perro\n" * 5, "spanish")


def test_alphagrams_are_known_though_a_few_are_not_in_the_order_of_unicode():
    words = [word.upper() for word in random_words(40)]
    text = "".join(f"{''.join(sorted(word))}\t{word}\n" for word in words) + "AÑO\tAÑO\n"
    assert list(read(text, "spanish"))[-1] == "AÑO"


def test_quotes_spoil_no_other_row():
    text = 'word,definition\ncat,"a pet\nthat purrs"\nemu,"a bird\nowl,a hunter\n'
    assert read(text) == {"CAT": "a pet\nthat purrs", "EMU": '"a bird', "OWL": "a hunter"}


def test_cells_that_span_lines_all_through_a_long_file():
    words = [word.upper() for word in random_words(3000)]
    meaning = "one; two\n\n# three\nred,green\nfour"
    assert read("".join(f'{word},"{meaning}"\n' for word in words)) == dict.fromkeys(words, meaning)


def test_the_user_may_say_whether_there_is_a_header():
    assert list(read("szó,jelentés\nkutya,ugató állat\nalma,piros gyümölcs\n", header=True)) == ["KUTYA", "ALMA"]
    assert list(read("beast\nowl\ncat\n", header=True)) == ["OWL", "CAT"]
    assert list(read("word,meaning\nowl,a bird\n", header=False)) == ["WORD", "OWL"]
    assert list(read("word\nowl\n", name="list.csv", header=False)) == ["WORD", "OWL"]


def test_paragraphs_around_a_markdown_list_give_no_words():
    text = "# Birds\n\nLearn these: all of them.\nThen rest, a while.\n\n- owl: a hunter\n\nMore soon.\n"
    assert read(text, name="birds.md") == {"OWL": "a hunter"}


def test_the_layout_is_decided_from_the_whole_file():
    words = [word.upper() for word in random_words(9000)]
    text = "\n".join(words[:3000] + [f"{word} some meaning" for word in words[3000:]])
    assert list(read(text)) == words


@pytest.mark.parametrize("separator", [",", ", ", " ", "\n"])
@pytest.mark.parametrize("per_line", [8, 10**6])
def test_many_words_a_line(separator, per_line):
    words = [word.upper() for word in random_words(40_000)]
    text = "\n".join(separator.join(words[at : at + per_line]) for at in range(0, len(words), per_line))
    assert list(read(text)) == words


def test_a_long_json_line():
    words = [word.upper() for word in random_words(40_000)]
    assert list(read(json.dumps(words))) == list(read(json.dumps(dict.fromkeys(words, 1)))) == words


@pytest.mark.parametrize(
    ("content", "option", "settled_by", "expected"),
    [
        ("cat,chat\ndog,chien\n", "--column", {"column": "2"}, ["CHAT", "CHIEN"]),
        ("cat\tchat\ndog\tchien\n", "--format words", {"format": "words"}, ["CAT", "CHAT", "DOG", "CHIEN"]),
        ("cat chat\ndog chien\n", "--column", {"column": "1"}, ["CAT", "DOG"]),
        ("english,french\ncat,chat\ndog,chien\n", "--column", {"column": "French"}, ["CHAT", "CHIEN"]),
        ('{"easy": ["cat"], "hard": ["zyzzyva"]}', "--column", {"column": "hard"}, ["ZYZZYVA"]),
        ("cat dog hen\ncow pig\newe ram elk ox\nkoi\n", "--column", {"column": "1"}, ["CAT", "COW", "EWE", "KOI"]),
        (
            "ice cream\nhot dog\nfish and chips\npizza\n",
            "--format plain",
            {"format": "plain", "tiles": "english"},
            ["PIZZA"],
        ),
        ("cat,chat,Katze,gato\ndog,chien,Hund,perro\n", "--column", {"column": "3"}, ["KATZE", "HUND"]),
        (
            "Verbs\nFood,bake,cook\nFood,boil,heat\nHome,nap,to doze\nHome,sew,to stitch\n",
            "--skip-rows",
            {"skip_rows": 1},
            ["BAKE", "BOIL", "NAP", "SEW"],
        ),
        ("ice cream\nhot dog\n", "--phrases", {"phrases": True}, ["ICECREAM", "HOTDOG"]),
        ("piece of cake\nowl\nbreak the ice\ncat\n", "--format plain", {"format": "plain"}, ["OWL", "CAT"]),
        (
            "value number\ncat a small pet\nowl a bird\n",
            "--format def",
            {"format": "definitions"},
            ["VALUE", "CAT", "OWL"],
        ),
        (
            "word, play, game\ncat, dog, emu\n",
            "--format words",
            {"format": "words"},
            ["WORD", "PLAY", "GAME", "CAT", "DOG", "EMU"],
        ),
        ("cat dog hen\ncow pig\n", "--format words", {"format": "words"}, ["CAT", "DOG", "HEN", "COW", "PIG"]),
        ("szo,fajta\nowl,n\nrun,v\nbig,adj\n", "--header", {"header": True}, ["OWL", "RUN", "BIG"]),
        ("Beasts\nOwl,a bird\nCat,a pet\nEmu,a runner\n", "--skip-rows", {"skip_rows": 1}, ["OWL", "CAT", "EMU"]),
        ("<l>\n<w>owl</w>\n<w>cat</w>\n</l>", "--line-regex", {"line_regex": r"<w>(?P<word>\w+)"}, ["OWL", "CAT"]),
        (
            "der Hund\ndie Maus\nrot\ndas Haus\nalt\nneu\n",
            "--line-regex",
            {"line_regex": r"(?P<word>\w+)$"},
            ["HUND", "MAUS", "ROT", "HAUS", "ALT", "NEU"],
        ),
        (
            '{"cat": "a pet", "emu": "a bird", "dog": ["hound"]}',
            "--column key",
            {"column": "key"},
            ["CAT", "EMU", "DOG"],
        ),
        (LESSONS, "--column", {"column": "lesson 19"}, ["CATT"]),
        (LESSONS, "--column '", {"column": "*"}, [f"CAT{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]),
        ("see: a cat\nsee: a dog\n" * 10, "only 1 word from 20 rows", {"format": "definitions"}, ["SEE"]),
        (
            "AEPRS: SPARE PEARS\nAELST: STALE\nEINRS: RESIN SIREN\n",
            "only alphagrams",
            {"format": "definitions"},
            ["AEPRS", "AELST", "EINRS"],
        ),
        (zipped(one="cat", two="dog"), "--member", {"member": "two"}, ["DOG"]),
    ],
)
def test_ambiguity_names_the_option_that_settles_it(content, option, settled_by, expected):
    with pytest.raises(wordindex.InputError) as refusal:
        read(content)
    assert option in worded(refusal.value, "cli")
    assert list(read(content, **settled_by)) == expected


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped(a=data, README="hi")])
def test_compression(pack):
    packed = pack(b"owl\ncat\n" * 50)
    assert list(read(packed)) == ["OWL", "CAT"]
    with pytest.raises(wordindex.InputError, match="cannot unpack"):
        read(packed[:-9])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no usable word"),
        ("it's\n3rd\n", "no usable word.*line 1"),
        ("a-1\nb-2\nc-3\nd-4\ncat\n", "does not suit the english tiles"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged, or encrypted"),
        (zipped(**{"xl/workbook.xml": "", "docProps/app.xml": ""}), "damaged"),
        ('[\n"cat",\n"dog"\n"emu"]', "line 4.*not valid JSON"),
        ('["cat", "dog"', "not valid JSON"),
        ("[" * 100_000, "nested deeper"),
        ('["' + "a " * 200_000 + '"]', "over the limit"),
        ("cat\n" + "a" * 300_000, "line 2.*over the limit"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_refusals(content, cause):
    with pytest.raises(wordindex.InputError, match=cause):
        read(content)


def test_the_size_limit_applies_once_unpacked():
    bomb = io.BytesIO(gzip.compress(b"cat\n" * 2**20))
    with pytest.raises(wordindex.InputError, match="limit of 1 MiB"), unpacked(bomb, max_bytes=2**20):
        pass


def test_the_summary_accounts_for_every_entry(file_index, tmp_path):
    (tmp_path / "mixed.txt").write_text("cat\nParis\nit's\nice cream\ncat\na\n=1+1\ndog\nemu\n")
    options = {"min_length": 2, "rejects": tmp_path / "rejects.tsv"}
    summary = file_index.import_lexicon(tmp_path / "mixed.txt", **options)
    assert (summary.name, summary.words, summary.duplicates, summary.skipped) == ("mixed", 4, 1, 4)
    assert "skip_capitalized=True" in summary.notes[0]
    assert options["rejects"].read_text().splitlines()[1:] == [
        "3\tdigits or punctuation\tit's",
        "4\tmore than one word\tice cream",
        "6\tunder the minimum length\ta",
        "7\tdigits or punctuation\t'=1+1",
        "5\trepeated\tCAT",
    ]
    file_index.import_lexicon(tmp_path / "mixed.txt", skip_capitalized=True, replace=True)
    assert list(file_index.lexicon()) == ["CAT", "A", "DOG", "EMU"]


FRAGMENTS = [
    *'\n\n\n\t ,;|"[]{}:#/-1é\xa0\x85',
    "cat",
    "DOG",
    "word",
    "a pet",
    "null",
    '"a"',
    '{"word":',
    '"\\ud800"',
    "12",
    "1,234",
    "|--|\n",
    "A: ",
    "word,entry,weight,definition\n",
]
ANY_BYTES = st.one_of(
    st.binary(max_size=60),
    st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(lambda parts: "".join(parts).encode()),
    st.tuples(st.sampled_from([b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"\xfd7zXZ\x00"]), st.binary()).map(b"".join),
    st.recursive(
        st.none() | st.integers() | st.sampled_from(["cat", "a pet", ""]),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["word", "words", "1", "cat"]), inner),
    ).map(lambda value: json.dumps(value).encode()),
)


@settings(max_examples=1000)
@given(
    content=ANY_BYTES,
    layout=st.sampled_from(
        [None] * 8
        + ["plain", "definitions", "frequency", "words", "csv", "columns", "json", "quiz", "markdown", "hunspell"]
    ),
    others=st.fixed_dictionaries(
        {}, optional={"header": st.booleans(), "phrases": st.booleans(), "weight_column": st.sampled_from([None, "2"])}
    ),
    column=st.sampled_from([None] * 4 + ["1", "word"]),
)
def test_any_bytes_give_words_or_an_input_error(content, layout, column, others):
    try:
        words = read(content, format=layout, column=column, **others)
    except wordindex.InputError:
        return
    assert words
    assert all(word.isascii() and word.isalpha() for word in words)
