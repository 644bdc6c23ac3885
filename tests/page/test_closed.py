"""The page where the quiz and the history need a token, or are closed."""

import pytest
from playwright.sync_api import expect

from browsing import assert_in_sight, enter, wait_for_answers
from support import TWELVE_CARDS

SOLVED = f"/?view=set&cards={TWELVE_CARDS}&set=1"
with_a_token = pytest.mark.parametrize("server_environment", [{"WORDINDEX_TOKEN": "sesame"}])


@pytest.fixture(autouse=True)
def _contents(pets, file_index):
    pets.quiz().add(["cat"])
    file_index.solve(TWELVE_CARDS, label="club night")


@with_a_token
def test_the_quiz_asks_once_for_the_token_which_then_serves_the_history_too(page):
    page.goto("/?view=quiz")
    expect(page.locator("#quiz-notice")).to_contain_text("needs the server's token")
    wait_for_answers(page)
    expect(page.locator("input:visible")).to_have_count(1)
    enter(page, "#quiz-notice input", "barley")
    expect(page.locator("#quiz-notice")).to_contain_text("That token is wrong")
    page.keyboard.type("sesame\n")
    expect(page.locator("#question .tile")).to_have_count(3)
    expect(page.locator("#quiz-stats")).to_be_visible()
    page.goto(SOLVED)
    expect(page.locator("#history li")).to_contain_text(["club night"])
    expect(page.locator("#earlier-deal")).to_have_text("deal 1")


@with_a_token
def test_the_solver_works_above_a_history_that_asks_for_the_token(phone):
    phone.goto(SOLVED)
    expect(phone.locator("#set-status")).to_contain_text("Set 1 of")
    expect(phone.locator("#history-notice")).to_contain_text("needs the server's token")
    wait_for_answers(phone)
    assert_in_sight(phone.locator("#deal"))
    expect(phone.locator("#kept-before")).to_be_hidden()
    expect(phone.locator("#deals input:visible")).to_have_count(1)
    enter(phone, "#history-notice input", "sesame")
    expect(phone.locator("#history li")).to_contain_text(["club night"])
    expect(phone.locator("#histogram-rows tr").first).to_be_visible()


@with_a_token
def test_a_link_to_a_stored_deal_asks_for_the_token(page):
    page.goto("/?view=set&deal=1")
    enter(page, "#solve-notice input", "sesame")
    expect(page.locator("#deal-title")).to_have_text("club night")
    expect(page.locator("#history li")).to_have_count(1)


@with_a_token
def test_the_token_that_opens_the_record_also_sends_the_game(page):
    page.goto("/?view=set&mode=play")
    page.click("#start")
    expect(page.locator("#store-notice form")).to_be_visible()
    enter(page, "#own-record-notice input", "sesame")
    expect(page.locator("#record-figures dd").first).to_have_text("1")
    expect(page.locator("input:visible")).to_have_count(0)


@pytest.mark.parametrize("server_options", [["--allow-host", "words.example"]])
def test_where_no_token_is_set_it_says_what_is_closed_and_the_rest_works(page):
    for place, notice in [
        ("/?view=quiz", "#quiz-notice"),
        ("/?view=set&mode=play", "#own-record-notice"),
        (SOLVED, "#history-notice"),
    ]:
        page.goto(place)
        expect(page.locator(notice)).to_contain_text("The quiz and the history of Set are closed")
        wait_for_answers(page)
        expect(page.get_by_text("are closed")).to_have_count(1)
        expect(page.locator("input:visible, .error:not(:empty):visible")).to_have_count(0)
    expect(page.locator("#set-status")).to_contain_text("Set 1 of")
    page.goto("/?rack=tacs")
    expect(page.locator("#words-list")).to_contain_text("SCAT")
