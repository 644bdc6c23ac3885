"""The Study view."""

import csv
import re

import pytest
from playwright.sync_api import expect

from wordindex._api.page import SHEET_PART_LINES

from browsing import MARKUP, address, assert_in_sight, enter, holding, lose_an_answer, retry
from support import as_file, make_lexicon, random_words, weighted_lexicon


def downloaded_rows(page):
    with page.expect_download() as download:
        page.click("#download")
    with open(download.value.path(), encoding="utf-8", newline="") as file:
        assert file.read(1) == "\N{BYTE ORDER MARK}"
        return list(csv.DictReader(file))


def test_a_search_as_a_sheet(page):
    page.goto("/?view=study")
    page.fill("#filter-length", "3")
    enter(page, "#filter-includes", "c")
    expect(page.locator("#study-list button")).to_have_text(["ACT", "CAT"])
    expect(page.locator("#study-list tr").last.locator("td")).to_have_text(["S", "CAT", "S", "ACT", "5", "2", MARKUP])
    page.check("#study-group")
    page.click("#search")
    expect(page.locator("#study-list tr")).to_have_text(["ACTACTSCATS"])
    page.go_back()
    expect(page.locator("#study-group")).not_to_be_checked()
    expect(page.locator("#study-status")).to_have_text("2 words.")


def test_a_wrong_filter_is_named(page):
    page.goto("/?view=study")
    enter(page, "#filter-length", "seven")
    expect(page.locator("#study-notice .error")).to_contain_text("seven")
    enter(page, "#filter-length", "7")
    expect(page.locator("#study-status")).to_have_text("No word passes every filter.")


def test_a_phone_scrolls_to_the_answer(phone):
    phone.goto("/?view=study")
    phone.get_by_text("The words of two letters").tap()
    expect(phone.locator("#study-list tr")).to_be_in_viewport()
    phone.get_by_text("More filters").tap()
    enter(phone, "#filter-vowels", "x")
    expect(phone.locator("#study-notice .error")).to_contain_text("x")
    expect(phone.locator("#study-notice .error")).to_be_in_viewport()


def test_printing_and_downloading_take_every_word(page, file_index):
    words = sorted(word.upper() for word in random_words(1300))
    make_lexicon(file_index, words)
    page.goto("/?view=study&lexicon=test&length=2-")
    assert [row["word"] for row in downloaded_rows(page)] == words

    page.evaluate("onbeforeprint = () => console.log(document.querySelectorAll('#study-list tr').length)")
    with page.expect_console_message() as printed:
        page.click("#print")
    assert int(printed.value.text) == len(words)
    page.emulate_media(media="print")
    assert page.locator("header, #study-form, #sheet-actions").filter(visible=True).count() == 0
    expect(page.locator("#sheet-title")).to_be_visible()


def test_a_shuffled_sheet_can_be_shared(page, file_index):
    make_lexicon(file_index, random_words(30))
    page.goto("/?view=study&lexicon=test")
    page.select_option("#study-sort", "random")
    page.click("#search")
    shuffled = file_index.lexicon("test").search(sort="random", seed=address(page)["seed"])
    page.reload()
    expect(page.locator("#study-list button")).to_have_text([each.word for each in shuffled])


def test_adding_to_the_quiz_reports_rightly_after_a_lost_answer(page, pets):
    page.goto("/?view=study&length=3")
    lose_an_answer(page, "quiz/questions")
    page.click("#add-to-quiz")
    retry(page, "#adding-notice")
    expect(page.locator("#adding-notice")).to_contain_text("Added 2 questions to your quiz.")
    assert {each.question for each in pets.quiz().questions()} == {"ACT", "DGO"}


@pytest.mark.parametrize("server_options", [["--read-only"]])
def test_a_read_only_server_offers_no_adding(page):
    page.goto("/?view=study&length=3")
    expect(page.locator("#download")).to_be_visible()
    expect(page.locator("#add-to-quiz")).to_be_hidden()


def test_a_shared_sheet_and_the_result_of_a_save_are_in_sight(phone):
    phone.goto("/?view=study&length=3&vowels=1")
    assert_in_sight(phone.locator("#study-list tr").first)
    phone.locator("#add-to-quiz").evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    phone.tap("#add-to-quiz")
    expect(phone.locator("#adding-notice")).to_contain_text("Added 2")
    assert_in_sight(phone.locator("#adding-notice"))


def test_clear_empties_the_form_and_back_restores_it(page):
    page.goto("/?view=study&length=3&regex=^c&group=true")
    expect(page.locator("#study-list button")).to_have_text(["CAT"])
    page.fill("#filter-includes", "q")
    page.click("#study-clear")
    expect(page.locator("#starters")).to_be_visible()
    assert address(page) == {"view": "study", "lexicon": "pets"}
    assert page.evaluate("[...new FormData(document.forms['study-form']).values()].filter(Boolean)") == ["alpha"]
    page.go_back()
    expect(page.locator("#filter-regex")).to_have_value("^c")
    page.go_forward()
    expect(page.locator("#starters")).to_be_visible()
    page.fill("#filter-includes", "q")  # and not searched, so Clear has no address to change
    page.click("#study-clear")
    expect(page.locator("#filter-includes")).to_have_value("")


def test_the_puzzle_starters_keep_to_familiar_words(page, file_index):
    weights = {"gallop": 9, "beast": 9, "plan": 9, "agon": 0, "leafy": 0, "at": 1}
    weighted_lexicon(file_index, weights)
    for starter, familiar, every in [("Wordle:", "BEAST", "BEAST LEAFY"), ("Spelling Bee:", "GALLOP", "AGON GALLOP")]:
        page.goto("/?view=study&lexicon=test")
        page.get_by_role("link", name=starter).click()
        expect(page.locator("#study-list button")).to_have_text([familiar])
        expect(page.locator("#sheet-title")).to_contain_text("familiar words")
        page.uncheck("#study-familiar")
        page.click("#search")
        expect(page.locator("#study-list button")).to_have_text(every.split())


def test_the_starters_wait_for_the_form_and_keep_a_lexicon_that_is_still_loading(page, file_index):
    make_lexicon(file_index, "ox")
    with holding(page, "tiles"):
        with holding(page, "page/filters") as arrival:
            page.goto("/?view=study&lexicon=test")
            arrival()
            expect(page.locator("#starters")).to_be_hidden()
        page.get_by_text("The words of two letters").click()
    expect(page.locator("#study-list button")).to_have_text(["OX"])


def test_wordle_marks_are_explained_and_may_have_an_ellipsis(page):
    page.goto("/?view=study&wordle=quay=g…")
    expect(page.locator("#study-status")).to_have_text("No word passes every filter.")
    enter(page, "#filter-wordle", "cone=g…")
    expect(page.locator("#study-list button")).to_have_text(["CATS"])
    expect(page.locator("#filter-wordle")).to_have_accessible_description(re.compile("g green"))


def test_download_during_a_slow_search_saves_that_search(page):
    page.goto("/?view=study&length=3")
    expect(page.locator("#study-list tr")).to_have_count(4)
    with holding(page, "search") as arrival:
        enter(page, "#filter-length", "4")
        arrival()
        assert [row["word"] for row in downloaded_rows(page)] == ["CATS", "QUIZ", "SCAT"]


def test_a_whole_lexicon_downloads_in_parts(page, file_index):
    words = sorted(word.upper() for word in random_words(45_000))
    assert len(words) > SHEET_PART_LINES
    make_lexicon(file_index, words)
    page.goto("/?view=study&lexicon=test&sort=alpha")
    assert [row["word"] for row in downloaded_rows(page)] == words


def test_a_sheet_by_alphagram_has_hooks(page):
    page.goto("/?view=study&anagram=tac&group=true")
    expect(page.locator(".family > span").last.locator("> *")).to_have_text(["S", "CAT", "S"])
    assert downloaded_rows(page) == [{"alphagram": "ACT", "words": "ACT CAT", "with_hooks": "ACT, (S) CAT (S)"}]


def test_a_definition_wraps_on_a_phone(phone, file_index):
    file_index.import_lexicon(as_file(["quizzically\t" + "in a puzzled way, " * 8]), "test")
    phone.goto("/?view=study&lexicon=test&length=2-")
    assert_in_sight(phone.get_by_text("in a puzzled way"))
    assert phone.locator("#study-answer .scrolls").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_on_a_phone_the_starters_are_in_sight_and_so_is_a_wordle_guess_with_its_results(phone, file_index):
    make_lexicon(file_index, ["beast", *(f"{first}ea{last}" for first in "bdfhlmst" for last in ("dy", "ly", "ty"))])
    phone.goto("/?view=study&lexicon=test")
    assert_in_sight(phone.locator("#starters"))
    phone.get_by_role("link", name="Wordle:").tap()
    expect(phone.locator("#study-status")).to_have_text("25 words.")
    assert_in_sight(phone.locator("#filter-wordle"))
    assert_in_sight(phone.locator("#study-list tr").nth(4))
    enter(phone, "#filter-wordle", "crane=bbgxy, moist=⬛⬛⬛🟩🟩")
    expect(phone.locator("#study-list button")).to_have_text(["BEAST"])
    assert_in_sight(phone.locator("#filter-wordle"))
    assert_in_sight(phone.locator("#study-list tr"))


def test_a_weight_is_explained_by_its_filter_and_in_the_details_of_a_word(page, file_index):
    weighted_lexicon(file_index, {"cat": 0, "dog": 9})
    page.goto("/?view=study&lexicon=test&weight=0-")
    expect(page.locator("#filter-weight")).to_have_accessible_description(re.compile("Higher is more familiar"))
    page.get_by_role("button", name="CAT").click()
    expect(page.locator("#word-details dd").last).to_have_text(re.compile("^0A weight is .* Higher is more familiar"))
