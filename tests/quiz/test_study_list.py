"""A quiz takes its words from any list that an import reads."""

import gzip
import io
import json

from support import make_lexicon, run


def test_a_list_gives_its_questions_in_order(index):
    index.import_lexicon(["cat", "dog", "ice cream", "emu", "quiz"], phrases=True)
    quiz, summaries = index.lexicon().quiz(), []
    content = b"word,count\nice cream,9\ngnu,40\ndog,2\n3rd,7\ndog,15\ntca,6\n"
    assert quiz.add(["emu"], file=io.BytesIO(gzip.compress(content)), report=summaries.append) == 4
    [summary] = summaries
    assert (summary.words, summary.duplicates, summary.skipped) == (3, 1, 2)
    assert {each.reason: each.examples for each in summary.rejections}["not in the lexicon"] == ((3, "GNU"),)
    asked = []
    for reply in ("emu", "icecream", "dog", "cat"):
        asked.append(quiz.answer(quiz.next_question(), reply).correct)
    assert asked == [True] * 4


def test_a_list_with_no_known_word_adds_nothing(file_index):
    quiz = make_lexicon(file_index, "cat dog").quiz()
    assert (quiz.add(file=io.BytesIO(b"gnu\n"), length=3), len(quiz)) == (0, 0)


def test_the_command_takes_reading_options_and_filters(file_index, tmp_path):
    quiz, file = make_lexicon(file_index, "cat dog quiz chat").quiz(), tmp_path / "list.csv"
    file.write_text("cat,chat\ndog,chien\nquiz,dog\n")
    result = run("quiz", "add", "--from", str(file), "--column", "2", "--no-header", "--length", "4", "--json")
    told = json.loads(result.stdout)
    assert (told["added"], told["skipped"], quiz.next_question().question) == (1, 1, "ACHT")
    assert 'not in the lexicon: 1, such as "CHIEN" (line 2)' in result.stderr
