"""Slow answers, outages, and a database that changes under the page."""

import re

import pytest
from playwright.sync_api import expect

from browsing import address, enter, holding, retry, wait_for_answers, watched_page
from support import make_lexicon, random_words, serving


def test_a_slow_request_shows_and_is_dropped_for_the_next(page):
    page.goto("/")
    with page.expect_event("requestfailed") as dropped, holding(page, "words") as arrival:
        page.fill("#rack", "tac")
        arrival()
        expect(page.locator("#words-notice")).to_contain_text("Working…")
        page.fill("#rack", "odg")
        expect(page.locator("#words-list .word")).to_have_text(["DOG", "GOD"])
    assert "rack=tac" in dropped.value.url
    expect(page.locator("#words-notice").get_by_role("status")).to_be_empty()


def test_enter_the_button_and_coming_back_ask_again(page):
    page.goto("/")
    for rack, again in [
        ("tac", lambda: page.press("#rack", "Enter")),
        ("odg", lambda: retry(page, "#words-notice")),
        ("cta", lambda: [page.click(tab) for tab in ("#set-tab", "#words-tab")]),
    ]:
        page.route("**/api/words*", lambda route: route.abort(), times=1)
        page.fill("#rack", rack)
        expect(page.locator("#words-notice .error")).to_have_text("The server cannot be reached.")
        expect(page.locator("#words-list li")).to_have_count(0)
        again()
        expect(page.locator("#best .tile")).to_have_count(3)
        expect(page.locator("#words-notice .error")).to_be_empty()


@pytest.mark.parametrize(("view", "last_part"), [("set", "#histogram-rows tr"), ("quiz", "#quiz-stats")])
def test_an_outage_is_reported_once_and_one_retry_mends_all(page, pets, view, last_part):
    pets.quiz().add(["cat"])
    page.goto("/")
    wait_for_answers(page)
    page.route(re.compile("/api/(?!page/catalog)"), lambda route: route.abort())  # or its return would retry by itself
    page.click(f"#{view}-tab")
    wait_for_answers(page)
    expect(page.locator(".error:visible")).to_have_text(["The server cannot be reached."])
    page.unroute_all()
    retry(page, "main")
    expect(page.locator(last_part).first).to_be_visible()
    expect(page.locator(".error:visible")).to_have_count(0)


def test_the_page_outlives_a_restart_of_the_server(browser, pets):
    with browser.new_page() as page:
        with serving() as client:
            page.goto(f"{client.base_url}?rack=tac")
            expect(page.locator("#words-list li")).to_have_count(3)
        with page.expect_event("requestfailed", lambda request: "catalog" in request.url):
            enter(page, "#rack", "odg")
        expect(page.locator("#words-notice .error")).to_have_text("The server cannot be reached.")
        with serving("--port", client.base_url.port):
            expect(page.locator("#words-list .word")).to_have_text(["DOG", "GOD"])


def test_no_other_lexicon_answers_while_the_list_of_them_fails(page, file_index):
    make_lexicon(file_index, "quartz", name="wwf")
    asked = []
    page.on("request", lambda request: "rack=" in request.url and "/api/" in request.url and asked.append(request.url))
    page.route("**/api/page/catalog*", lambda route: route.abort())
    page.goto("/?lexicon=wwf&rack=QUARTZ")
    expect(page.locator("#catalog-notice .error")).to_have_text("The server cannot be reached.")
    assert asked == []
    page.unroute("**/api/page/catalog*")
    page.press("#rack", "Enter")
    expect(page.locator("#words-list .word")).to_have_text(["QUARTZ"])


def test_the_menu_follows_the_database(page, file_index):
    page.goto("/?lexicon=spanish&rack=o[ch]o")
    expect(page.locator("#words-list li")).to_have_count(1)
    file_index.delete_lexicon("spanish")
    make_lexicon(file_index, "coho", name="new")
    page.fill("#rack", "ohoc")
    expect(page.locator("#lexicon option:enabled")).to_have_text(["new", "pets"])
    expect(page.locator("#catalog-news")).to_have_text(
        "The lexicon “spanish” is not in the database. Choose another above."
    )
    expect(page.locator("#words-list")).to_be_hidden()
    expect(page.locator("#words-notice .error")).to_be_empty()
    assert address(page)["lexicon"] == "spanish"
    page.select_option("#lexicon", "new")
    expect(page.locator("#words-list .word")).to_have_text(["COHO"])


def test_the_first_lexicon_appears_by_itself(browser, file_index):
    make_lexicon(file_index, "cat")
    with serving() as client, watched_page(browser, str(client.base_url)) as page:
        file_index.delete_lexicon("test")
        page.goto("/?rack=tac")
        expect(page.locator("#catalog-news")).to_contain_text("has no lexicon")
        make_lexicon(file_index, "act")
        expect(page.locator("#words-list .word")).to_have_text(["ACT"])


def test_show_more_never_mixes_two_lists(page, file_index):
    make_lexicon(file_index, random_words(200, letters="abcde"))
    page.goto("/?pattern=*&lexicon=test")
    expect(page.locator("#words-list li")).to_have_count(120)
    words = random_words(200, letters="vwxyz")
    with holding(page, "search") as arrival:
        page.click("#words-more")
        arrival()
        make_lexicon(file_index, words)
    expect(page.locator("#words-list .word")).to_have_text(sorted(word.upper() for word in words)[:120])
    expect(page.locator("#catalog-news")).to_contain_text("has changed")
