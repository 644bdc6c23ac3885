"""The Study view."""

import csv

import pytest
from playwright.sync_api import expect

from browsing import MARKUP, address, enter, lose_an_answer, retry
from support import make_lexicon, random_words


def test_a_search_as_a_sheet(page):
    page.goto("/?view=study")
    page.fill("#filter-length", "3")
    enter(page, "#filter-includes", "c")
    expect(page.locator("#study-list button")).to_have_text(["ACT", "CAT"])
    expect(page.locator("#study-list tr").last.locator("td")).to_have_text(["S", "CAT", "S", "ACT", "5", "2", MARKUP])
    page.check("#study-group")
    page.click("#search")
    expect(page.locator("#study-list tr")).to_have_text(["ACTACTCAT"])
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
    with page.expect_download() as download:
        page.click("#download")
    with open(download.value.path(), encoding="utf-8", newline="") as file:
        assert [row["word"] for row in csv.DictReader(file)] == words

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
