"""The address is the state."""

from playwright.sync_api import expect

from browsing import address, enter, press, watched_page
from proxy import proxying


def open_word(page, word, within="#words-list"):
    page.locator(within).get_by_text(word, exact=True).first.click()
    expect(page.locator("#word-details")).to_contain_text("Alphagram")


def test_each_submitted_query_is_one_entry(page):
    page.goto("/")
    for rack in ("tac", "odg"):
        page.locator("#rack").select_text()
        page.keyboard.type(f"{rack}\n")
    expect(page.locator("#words-list .word")).to_have_text(["DOG", "GOD"])
    page.go_back()
    expect(page.locator("#rack")).to_have_value("tac")
    expect(page.locator("#words-list .word")).to_have_text(["CAT", "ACT", "AT"])
    page.go_forward()
    expect(page.locator("#rack")).to_have_value("odg")


def test_back_follows_the_trail_of_hooks(page):
    page.goto("/?rack=at")
    open_word(page, "AT")
    for hook in ("C", "S"):
        open_word(page, hook, within="dialog")
    for word in ("SCAT", "CAT", "AT"):
        expect(page.locator("#word-title")).to_have_text(word)
        page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    assert address(page) == {"rack": "at", "lexicon": "pets"}


def test_a_closed_word_does_not_open_over_the_next_query(page):
    page.goto("/")
    enter(page, "#rack", "CAT")
    open_word(page, "ACT")
    press(page, "Escape")
    enter(page, "#rack", "DOG")
    expect(page.locator("#words-list .word")).to_have_text(["DOG", "GOD"])
    page.go_forward()
    assert address(page) == {"rack": "DOG", "lexicon": "pets"}
    page.go_back()
    expect(page.locator("#rack")).to_have_value("CAT")
    expect(page.locator("dialog")).to_be_hidden()


def test_closing_a_trail_that_is_longer_than_the_browser_keeps(page):
    page.goto("/?rack=at&word=CAT")
    for word in ["ACT", "CAT"] * 27:
        page.locator("#word-details").get_by_role("button", name=word).press("Enter")
    for _ in range(10):
        page.go_back()
    press(page, "Escape")
    page.click("#set-tab")
    expect(page.locator("#solver")).to_be_visible()


def test_a_visit_to_another_view_loses_nothing(page, pets):
    pets.quiz().add(["cat"])
    page.goto("/?rack=tac")
    page.click("#board-tab")
    page.locator("#squares .centre").click()
    page.keyboard.type("dog")
    page.click("#study-tab")
    page.fill("#filter-length", "3")  # and not searched
    page.click("#quiz-tab")
    enter(page, "#answer", "cat")
    page.fill("#answer", "ac")
    page.click("#set-tab")
    page.click("#deal")
    expect(page.locator("#table button")).to_have_count(12)
    cards = page.locator("#table .code").all_text_contents()

    page.click("#words-tab")
    expect(page.locator("#words-list .word")).to_have_text(["CAT", "ACT", "AT"])
    page.click("#board-tab")
    expect(page.locator("#squares .filled")).to_have_text(["D2", "O1", "G2"])
    page.click("#study-tab")
    expect(page.locator("#filter-length")).to_have_value("3")
    page.click("#quiz-tab")
    expect(page.locator("#given li")).to_contain_text(["CAT"])
    expect(page.locator("#answer")).to_have_value("ac")
    page.reload()
    page.click("#set-tab")
    expect(page.locator("#table .code")).to_have_text(cards)


def test_under_a_proxys_prefix(browser, server):
    with proxying(server, "/words/") as base, watched_page(browser, base) as page:
        failed = []
        page.on("response", lambda response: response.ok or failed.append(response.url))
        page.goto(f"{base}?rack=tac")
        expect(page.locator("#best .tile")).to_have_count(3)
        page.click("#set-tab")
        page.click("#puzzle")
        page.click("#solve")
        page.click("#save")
        expect(page.locator("#history li")).to_have_count(1)
        assert (page.url.startswith(base), failed) == (True, [])
