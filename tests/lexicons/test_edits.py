"""An edit accounts for every line of its list, and can give words weights."""

import io
import json

import pytest

import wordindex

from support import make_lexicon, run


def text(content):
    return io.BytesIO(content.encode())


def imported(index, content, **options):
    index.import_lexicon(text(content), "list", **options)
    return index.lexicon("list")


def reported(edit, content, **options):
    summaries = []
    count = edit(file=text(content), report=summaries.append, **options)
    [summary] = summaries
    assert type(count) is int
    assert sum(each.count for each in summary.rejections) == summary.duplicates + summary.skipped
    return count, summary


def left_out(summary):
    return {each.reason: [line for line, _ in each.examples] for each in summary.rejections}


def details(lexicon):
    return [(info.word, info.weight, info.definition, info.entry) for info in lexicon.search(sort="list")]


def test_every_line_is_accounted_for(index):
    lexicon = make_lexicon(index, "cat dog")
    count, summary = reported(lexicon.add_words, "emu\ncat\nemu\nox\nyak\n", min_length=3)
    assert (count, summary.words, summary.plan["format"]) == (2, 2, "plain")
    assert left_out(summary) == {"already in the lexicon": [2], "repeated": [3], "under the minimum length": [4]}
    count, summary = reported(lexicon.remove_words, "gnu\nyak\nyak\n")
    assert (count, summary.words, left_out(summary)) == (1, 1, {"not in the lexicon": [1], "repeated": [3]})
    count, summary = reported(lexicon.annotate, "cat;7\ngnu;30\n3rd;12\ncat;90\ndog;4\n")
    assert (count, summary.words, summary.weight_column) == (2, 2, "2")
    assert left_out(summary) == {"not in the lexicon": [2], "digits or punctuation": [3], "repeated": [4]}


def test_the_commands_tell_of_a_heading(file_index, tmp_path):
    lexicon, file = make_lexicon(file_index, "cat"), tmp_path / "more.txt"
    file.write_text("word\ncat\ndog\nemu\ngnu\nyak\n")
    result = run("lexicon", "add-words", lexicon.name, "--from", str(file), "--json")
    told = json.loads(result.stdout)
    assert (told["added"], told["plan"]["format"]) == (4, "plain")
    assert told["rejections"] == [
        {"reason": "already in the lexicon", "count": 1, "examples": [{"line": 2, "entry": "CAT"}]}
    ]
    [note] = told["notes"]
    assert note.startswith("Line 1 ")
    assert note in result.stderr
    assert 'already in the lexicon: 1, such as "CAT" (line 2)' in result.stderr
    assert run("lexicon", "add-words", lexicon.name, "--from", str(file), "--no-header").returncode == 0
    assert list(lexicon) == ["CAT", "DOG", "EMU", "GNU", "YAK", "WORD"]


def test_an_import_gives_the_same_account(file_index):
    summary = file_index.import_lexicon(text("word,count\ncat,5\ncat,70\ndog,9\n"), "list")
    told = json.loads(json.dumps(summary.as_dict()))
    assert (told["plan"]["format"], told["notes"]) == ("csv", list(summary.notes))
    assert [each["reason"] for each in told["rejections"]] == ["repeated"]
    assert summary in {summary}


def test_a_doubtful_decimal_mark_is_reported_and_can_be_corrected(file_index):
    lexicon, content = make_lexicon(file_index, "cat dog"), "cat;4.125\ndog;12\n"
    _, summary = reported(lexicon.annotate, content)
    assert any("4.125" in note for note in summary.notes)
    for mark, weight in ((".", 4.125), (",", 4125)):
        _, summary = reported(lexicon.annotate, content, decimal_mark=mark)
        assert (lexicon.info("cat").weight, summary.plan["decimal_mark"]) == (weight, mark)


@pytest.mark.parametrize("separator", [";", ",", "\t", " "])
def test_annotate_finds_the_phrases_of_the_lexicon_and_no_others(index, separator):
    lexicon = imported(index, "brat summer\nwell\ncat\n", phrases=True)
    content = "brat summer;5\nwe'll;90\nwell;30\ncat;7\n".replace(";", separator)
    count, summary = reported(lexicon.annotate, content)
    assert (count, left_out(summary)) == (3, {"not a phrase of the lexicon": [2]})
    assert [info.weight for info in lexicon.search(sort="list")] == [5, 30, 7]


def test_phrases_in_the_lexicon_do_not_turn_definitions_into_phrases(file_index):
    lexicon = imported(file_index, "brat summer\ncat\ndog\n", phrases=True)
    assert lexicon.annotate(text("CAT a small feline\nDOG a loyal pet\n")) == 2
    assert lexicon.info("dog").definition == "a loyal pet"


@pytest.mark.parametrize("file_format", ["csv", "jsonl"])
def test_an_export_annotates_its_words_whatever_their_entries(file_index, file_format):
    file_index.import_lexicon(text("ice cream;50\ncat;7\n"), "scored", phrases=True)
    file_index.lexicon("scored").export(exported := io.StringIO(), format=file_format)
    lexicon = imported(file_index, "brat summer\nicecream\ncat\n", phrases=True)
    assert (lexicon.annotate(text(exported.getvalue())), lexicon.info("icecream").weight) == (2, 50)


def test_named_words_take_a_weight_and_may_be_phrases(index):
    lexicon = make_lexicon(index, "cat")
    with pytest.raises(wordindex.InputError, match="phrases=True"):
        lexicon.add_words(["dog", "ice cream"])
    assert lexicon.add_words(["cat", "dog", " ice  cream"], file=text("dog;9\nemu;40\n"), weight=0, phrases=True) == 3
    assert details(lexicon) == [
        ("CAT", None, None, None),
        ("DOG", 0, None, None),
        ("ICECREAM", 0, None, "ice cream"),
        ("EMU", 40, None, None),
    ]
    assert lexicon.remove_words(["ice-cream"], phrases=True) == 1


def test_update_changes_only_what_is_given(index):
    lexicon = imported(index, "word,score,clue\ncat,5,a pet\nice cream,60,cold\ndog,7,a friend\n", phrases=True)
    before, content = details(lexicon), "word,score,clue\nicecream,0,\ncat,,a feline\ndog,7,a friend\n"
    _, summary = reported(lexicon.add_words, content)
    assert (details(lexicon), summary.updated, index.lexicons()[0].edited) == (before, 0, False)
    assert summary.notes[-1].startswith("2 words that were there already have another weight")
    with pytest.raises(wordindex.InputError, match="line 5"):
        lexicon.add_words(file=text(content + "3rd,1,\n"), update=True)
    assert details(lexicon) == before
    count, summary = reported(lexicon.add_words, content + "emu,3,\n", update=True)
    assert (count, summary.updated, summary.words, left_out(summary)) == (1, 2, 3, {"already in the lexicon": [4]})
    assert details(lexicon) == [
        ("CAT", 5, "a feline", None),
        ("ICECREAM", 0, "cold", "ice cream"),
        ("DOG", 7, "a friend", None),
        ("EMU", 3, None, None),
    ]
    index.check()


def test_update_from_the_command_line(file_index):
    lexicon = make_lexicon(file_index, "cat dog")
    lexicon.add_words(["emu"], weight=1)
    assert lexicon.words("cat", weight="-9-") == []
    result = run("lexicon", "add-words", lexicon.name, "cat", "--weight", "-2.5", "--update", "--json")
    assert json.loads(result.stdout) == {"name": lexicon.name, "added": 0, "updated": 1}
    assert [play.word for play in lexicon.words("cat", weight="-9-")] == ["CAT"]


def test_a_bad_weight_changes_nothing(file_index):
    lexicon = make_lexicon(file_index, "cat")
    for weight in ("5", True, float("nan"), float("inf"), 10**400):
        with pytest.raises(wordindex.InputError, match="weight must be"):
            lexicon.add_words(["dog"], weight=weight)
    with pytest.raises(wordindex.InputError, match="words that are named"):
        lexicon.add_words(file=text("dog\n"), weight=5)
    assert list(lexicon) == ["CAT"]


@pytest.mark.parametrize(
    ("word", "folded"), [("häst", "HAST"), ("ha\u0308st", "HAST"), ("HÄST", "HAST"), ("maße", "MASSE"), ("kır", "KIR")]
)
def test_an_edit_refuses_an_accent_that_the_language_does_not_write(index, word, folded):
    lexicon = make_lexicon(index, "hast masse kir cat")
    for edit in (lexicon.add_words, lexicon.remove_words):
        with pytest.raises(wordindex.InputError, match=f"If you mean {folded},"):
            edit(["cat", "dog", word])
        for content in (f"{word}\n", f"{word}\ncat\ndog\n", f"cat,1\ndog,2\n{word},3\n"):
            with pytest.raises(wordindex.InputError, match=f"line [13].*If you mean {folded},"):
                edit(file=text(content))
        with pytest.raises(wordindex.InputError, match=f"If you mean {folded}CAT,"):
            edit(file=text(f"{word}-cat\n"), phrases=True)
    assert list(lexicon) == ["HAST", "MASSE", "KIR", "CAT"]


def test_a_lookup_skips_an_accent_that_the_language_does_not_write(index):
    lexicon = make_lexicon(index, "hast cat dog")
    count, summary = reported(lexicon.annotate, "cat;7\nhäst;30\ndog;4\n")
    assert (count, left_out(summary)) == (2, {"a letter with no tile": [2]})
    assert [weight for _, weight, _, _ in details(lexicon)] == [None, 7, 4]
    quiz = lexicon.quiz()
    count, summary = reported(quiz.add, "cat\nhäst\ndog\n")
    assert (count, left_out(summary)) == (2, {"a letter with no tile": [2]})
    with pytest.raises(wordindex.InputError, match="häst"):
        quiz.add(["häst"])


@pytest.mark.parametrize(
    ("tiles", "word", "folded"),
    [
        ("french", "été", "ETE"),
        ("french", "cæcum", "CAECUM"),
        ("dutch", "enquête", "ENQUETE"),
        ("dutch", "vóór", "VOOR"),
        ("german", "Straße", "STRASSE"),
        ("german", "Café", "CAFE"),
        ("norwegian", "fôr", "FOR"),
        ("russian", "вода\u0301", "ВОДА"),
        ("turkish", "kâğıt", "KAĞIT"),
        ("english", "ﬁsh", "FISH"),
    ],
)
def test_a_languages_own_accents_fold_in_an_edit(index, tiles, word, folded):
    lexicon = imported(index, folded, tiles=tiles)
    assert lexicon.remove_words([word]) == 1
    assert lexicon.add_words(file=text(word)) == 1
    assert list(lexicon) == [folded]
