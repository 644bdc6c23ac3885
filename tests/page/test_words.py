"""The Words view."""

import re

import pytest
from playwright.sync_api import expect

from browsing import MARKUP, address, enter, holding, press, retry
from support import make_lexicon, random_words, weighted_lexicon

BROKEN_WORDS = """words => words.filter((word) => {
  const text = new Range();
  text.selectNodeContents(word);
  const lines = new Set([...text.getClientRects()].map(({ top }) => top));
  const box = word.closest("button");
  return lines.size > 1 || box.scrollWidth > box.clientWidth;
}).map((word) => word.textContent)"""


def test_a_rack_by_keyboard(page):
    page.goto("/")
    expect(page.locator("#lexicon")).to_have_value("pets")
    page.keyboard.type("tac?")
    expect(page.locator("#words-list li")).to_have_text(["CAT5", "ACT5", "CATS5", "SCAT5", "AT2"])
    expect(page.locator("#best .tile")).to_have_text(["C3", "A1", "T1"])
    expect(page.locator("#words-list .blank")).to_have_text(["S", "S"])
    press(page, "Tab", "Tab", "Tab", "Enter")
    expect(page.locator("dialog dd").first).to_have_text(MARKUP)
    press(page, "Escape")
    expect(page.locator("#best button")).to_be_focused()


def test_board_letters_look_unlike_rack_tiles(page):
    page.goto("/?pattern=*AT")
    expect(page.locator("#words-list .word")).to_have_text(["AT", "CAT", "SCAT"])
    page.fill("#rack", "cs")
    expect(page.locator("#best .tile.on-board")).to_have_text(["A1", "T1"])
    colours = page.locator("#best .tile").evaluate_all("all => all.map((one) => getComputedStyle(one).backgroundColor)")
    assert colours[0] == colours[1] != colours[2] == colours[3]


def test_help_is_beside_the_fields_and_an_old_error_goes(page):
    page.goto("/")
    expect(page.locator("#pattern")).to_have_accessible_description(re.compile(r"\* any run.*\[CH\]"))
    expect(page.locator("#rack")).to_have_accessible_description(re.compile(r"\[CH\]"))
    page.fill("#rack", "[ch]oo?")
    expect(page.locator("#words-notice .error")).to_contain_text("position 1")
    page.select_option("#lexicon", "spanish")
    expect(page.locator("#best .tile")).to_have_text(["CH5", "O1", "CH0", "O1"])
    expect(page.locator("#words-notice .error")).to_be_empty()


def test_a_pattern_asks_for_no_ranks(page):
    with page.expect_request("**/api/search?*columns=word%2Cscore%2Cweight&*"):
        page.goto("/?pattern=???")
    expect(page.locator("#words-list li")).to_have_count(4)


def test_familiar_words_stand_out_and_the_rest_can_be_hidden(page, file_index):
    weighted_lexicon(file_index, {"cat": 9, "at": 9, "act": 1, "ta": 1})
    page.goto("/?rack=tac&lexicon=test")
    expect(page.locator("#words-list .rare")).to_have_text(["ACT", "TA"])
    expect(page.locator("#words-list .familiar").first).to_have_css("font-weight", "700")
    page.check("#familiar")
    expect(page.locator("#words-list .word")).to_have_text(["CAT", "AT"])
    page.select_option("#lexicon", "pets")
    expect(page.locator("#words-list .word")).to_have_text(["CAT", "ACT", "AT"])
    expect(page.get_by_label("this list has no weights").first).to_be_disabled()


def test_anagrams_of_a_phrase(page, file_index):
    make_lexicon(file_index, "dirty room moor dormitory cat")
    page.goto("/?lexicon=test")
    page.click("#phrase-mode")
    enter(page, "#phrase", "Dormitory!")
    expect(page.locator("#words-list li")).to_have_count(3)
    page.fill("#including", "moor")
    expect(page.locator("#words-list li")).to_have_text([re.compile("DIRTY MOOR|MOOR DIRTY")])
    page.get_by_role("button", name="DIRTY").click()
    expect(page.locator("#word-details")).to_contain_text("DIRTY")


@pytest.mark.parametrize("width", [360, 1280])
def test_no_word_breaks_across_lines(page, file_index, width):
    make_lexicon(file_index, "at quaaludes electroencephalographically")
    page.set_viewport_size({"width": width, "height": 700})
    for query, count in [("rack=quaalude?", 2), ("pattern=*", 3)]:
        page.goto(f"/?{query}&lexicon=test")
        expect(page.locator("#words-list .word")).to_have_count(count)
        assert page.locator("#words-list .word").evaluate_all(BROKEN_WORDS) == []


def test_show_more_after_a_failure(page, file_index):
    words = random_words(200)
    make_lexicon(file_index, words)
    page.goto("/?pattern=*&lexicon=test")
    expect(page.locator("#words-list li")).to_have_count(120)
    with holding(page, "search", fails=True):
        page.click("#words-more")
    retry(page, "#words-more-notice")
    expect(page.locator("#words-list .word")).to_have_text(sorted(word.upper() for word in words))
    expect(page.locator("#words-list button").nth(120)).to_be_focused()
    expect(page.locator("#words-more")).to_be_hidden()


def test_released_addresses(page, file_index):
    make_lexicon(file_index, "ethanes")
    for bingo, points in [("true", 60), ("false", 10)]:
        page.goto(f"/?rack=etaenhs&bingo={bingo}&lexicon=test")
        expect(page.locator("#best strong")).to_have_text(f"{points} points")
    page.goto("/?rack=tac&word=CAT")
    expect(page.locator("#word-details")).to_contain_text("ACT")
    page.click("#word-close")
    expect(page.locator("#words-list li")).to_have_count(3)
    assert address(page) == {"rack": "tac", "lexicon": "pets"}


@pytest.mark.parametrize(("query", "field"), [("", "#rack"), ("view=board&", "#board-rack")])
def test_a_rack_offers_the_tile_of_two_letters(page, query, field):
    page.goto(f"/?{query}lexicon=spanish&rack=ocho?")
    page.locator(f"{field}-hint").get_by_role("button", name="O[CH]O?").click()
    expect(page.locator(field)).to_have_value("O[CH]O?")
    expect(page.locator(f"{field}-hint")).to_be_empty()
    assert address(page)["rack"] == "O[CH]O?"
    page.goto(f"/?{query}lexicon=pets&rack=ocho")
    expect(page.locator(f"{field}-hint")).to_be_empty()


@pytest.mark.parametrize(("query", "field"), [("", "#rack"), ("view=board&", "#board-rack")])
def test_a_rack_names_the_accented_letters_that_have_no_tile(page, query, field):
    for lexicon, letters in {"pets": "Ñ or Ó", "spanish": "Ó"}.items():
        page.goto(f"/?{query}lexicon={lexicon}&rack=ñoóÓ?")
        expect(page.locator(f"{field}-hint")).to_have_text(f"This lexicon's tiles have no {letters}.")


def test_titles_tell_queries_apart(page):
    for query, title in {
        "rack=tac": "tac, in pets · Words",
        "rack=tac&pattern=*s&bingo=true": "tac, pattern *s, bingo, in pets · Words",
        "mode=phrase&phrase=cat&words=2": "cat, 2 words, in pets · Words",
        "view=study&length=3&sort=score&group=true": "length 3, score order, by alphagram, in pets · Study",
        "view=study&length=3&word=CAT": "CAT, length 3, in pets · Study",
    }.items():
        page.goto(f"/?{query}")
        expect(page).to_have_title(f"{title} · wordindex")


@pytest.mark.parametrize(("query", "view"), [("pattern=*", "words"), ("view=study&length=2-", "study")])
def test_a_list_is_one_stop_for_the_tab_key(page, file_index, query, view):
    make_lexicon(file_index, random_words(300))
    page.goto(f"/?{query}&lexicon=test")
    words = page.locator(f"#{view}-list button")
    expect(page.locator(f"#{view}-more")).to_be_visible()
    page.locator(f"#{view}-more").press("Shift+Tab")
    expect(words.first).to_be_focused()
    press(page, "ArrowRight")
    expect(words.nth(1)).to_be_focused()
    press(page, "Tab")
    expect(page.locator(f"#{view}-more")).to_be_focused()
    press(page, "Shift+Tab")
    expect(words.nth(1)).to_be_focused()
