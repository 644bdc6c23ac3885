"""Playing Set against the clock."""

import itertools
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

import wordindex

from browsing import assert_in_sight, double_tap, lose_an_answer, press_at, retry, wait_for_answers

PLAY = "/?view=set&mode=play"
KEPT_BY_8DAFB47 = """[{
  "puzzle": {"seed": "2020-05-17"},
  "deal": {"cards": ["DP3O", "DP3H", "SG2F", "DP2O", "DR3H", "OR2H", "DR1H", "OG1H", "SR2H", "DG2F", "DP1O", "SG1H"],
           "label": "daily 2020-05-17", "uuid": "ba7ce065-3e11-472a-86fb-72e167cfdf67"},
  "uuid": "adcaf252-cb5e-492f-8b60-1fa62233c8df", "startedAt": "2020-05-17T12:00:00.000+00:00", "stoppedAt": null,
  "tries": [{"cards": ["DP3O", "DP2O", "DP1O"], "seconds": 0}],
  "judged": {"sets": 6, "tries": [{"outcome": "set", "cards": ["DP3O", "DP2O", "DP1O"], "reason": null, "seconds": 0}]}
}]"""


@pytest.fixture
def sets(page, file_index):
    return days_sets(page, file_index)


def days_sets(page, file_index):
    """Those of the day that the browser is in. Its clock moves only when it is told to."""
    page.clock.set_fixed_time(datetime(2020, 5, 17, 12))
    return file_index.solve(wordindex.deal_cards(sets=6, seed="2020-05-17"), save=False).sets


def start(page):
    page.goto(PLAY)
    page.click("#start")
    expect(page.locator("#play-table button")).to_have_count(12)


def choose(page, cards, outcome):
    for card in cards:
        page.click(f"#play-table [data-card={card}]")
    expect(page.locator("#play-status")).to_contain_text(outcome)


def figure(page, name):
    return page.locator("#record-figures div", has_text=name).locator("dd")


def test_the_daily_puzzle_and_the_record(page, file_index, sets):
    start(page)
    cards = sorted({card for found in sets for card in found})
    no_set = next(three for three in itertools.combinations(cards, 3) if list(three) not in map(sorted, sets))
    choose(page, no_set, "Not a set")
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(1)
    choose(page, sets[0], "5 to go")
    choose(page, sets[0], "found that set already")
    page.clock.set_fixed_time(datetime(2020, 5, 17, 12, 1, 35))
    page.reload()
    expect(page.locator("#clock")).to_have_text("1:35")
    for left, found in zip([4, 3, 2, 1], sets[1:], strict=False):
        choose(page, found, f"{left} to go")
    choose(page, sets[-1], "You found them all in 1:35, with 1 wrong and 1 hint.")
    expect(figure(page, "Completed")).to_have_text("1")
    expect(figure(page, "Median time")).to_have_text("1:35")
    [attempt] = file_index.attempts(1)
    assert (attempt.found, attempt.seconds, file_index.deal(1).label) == (6, 95, "daily 2020-05-17")


def test_giving_up_and_playing_again_use_one_deal(page, server, sets):
    lose_an_answer(page, "deals")
    start(page)
    retry(page, "#store-notice")
    expect(figure(page, "Games")).to_have_text("1")
    expect(page.locator("#record-kinds")).to_be_hidden()  # it would give away what to look for
    page.click("#stop")
    expect(page.locator("#record-kinds")).to_be_visible()
    page.get_by_role("button", name="Play it again").click()
    expect(figure(page, "Games")).to_have_text("2")
    page.click("#stop")
    page.click("#see-sets")
    expect(page.locator("#set-status")).to_contain_text("Set 1 of 6")
    assert server.get("/api/deals").json()["total"] == 1


def test_the_daily_link_opens_the_daily_puzzle_and_another_leads_back_to_a_game(page, file_index):
    file_index.solve(wordindex.deal_cards(sets=6))
    page.goto(f"{PLAY}&replay=1")
    page.click("#start")
    expect(page.locator("#stop")).to_be_visible()
    for link, title in [("#back-to-game", "Deal 1"), ("#play-mode", "Today's puzzle")]:
        page.click("#solve-mode")
        page.click(link)
        expect(page.locator("#play-title")).to_have_text(title)
    page.click("#solve-mode")
    expect(page.locator("#back-to-game")).to_be_hidden()


@pytest.mark.parametrize("way", ["reload", "solver"])
def test_a_game_that_could_not_be_stored_is_sent_later(page, file_index, sets, way):
    page.route("**/attempts", lambda route: route.abort())
    start(page)
    choose(page, sets[0], "5 to go")
    page.click("#stop")
    page.click("#another")
    expect(page.locator("#store-notice .error")).to_contain_text("Saving failed.")
    page.unroute("**/attempts")
    with page.expect_response("**/attempts"):
        page.goto("/") if way == "reload" else page.click("#solve-mode")
    assert [attempt.found for attempt in file_index.attempts(1)] == [1]


def test_a_game_whose_deal_is_gone_is_saved_with_the_deal(page, file_index):
    deal = file_index.solve(wordindex.deal_cards(sets=6))
    page.route("**/attempts", lambda route: route.abort())
    page.goto(f"{PLAY}&replay=1")
    for button in ("#start", "#stop", "#start", "#stop"):
        page.click(button)
    expect(page.locator("#store-notice .error")).to_contain_text("cannot be reached")
    file_index.delete_deal(1)
    page.unroute("**/attempts")
    page.reload()
    expect(figure(page, "Games")).to_have_text("2")
    page.get_by_role("button", name="Play it again").click()
    expect(figure(page, "Games")).to_have_text("3")
    assert [each.cards for each in file_index.history()] == [deal.cards]


def test_the_daily_game_outlives_its_deal_and_another_tab_counts_it(page, file_index, sets):
    other = page.context.new_page()
    other.goto(f"{PLAY}&seed=another")
    expect(figure(other, "Games")).to_have_text("0")
    start(page)
    expect(figure(other, "Games")).to_have_text("1")
    file_index.delete_deal(1)
    for left, found in zip([5, 4, 3, 2, 1], sets, strict=False):
        choose(page, found, f"{left} to go")
    choose(page, sets[-1], "You found them all")
    expect(figure(other, "Completed")).to_have_text("1")
    [deal] = file_index.history()
    assert (deal.label, [each.found for each in file_index.attempts(deal.id)]) == ("daily 2020-05-17", [6])


def test_a_deleted_deal_takes_its_game_off_the_device(page, file_index):
    file_index.solve(wordindex.deal_cards(sets=6))
    page.goto(f"{PLAY}&replay=1")
    page.click("#start")
    expect(figure(page, "Games")).to_have_text("1")
    page.goto("/?view=set&deal=1")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#delete-deal")
    expect(page.locator("#save-notice")).to_contain_text("Deal 1 is deleted.")
    page.goto(f"{PLAY}&replay=1")
    expect(page.locator("#start")).to_have_text("Start the clock")


@pytest.mark.parametrize("server_options", [["--read-only"]])
def test_a_read_only_server_plays_without_a_record(page, sets):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    start(page)
    choose(page, sets[0], "5 to go")
    expect(page.locator("#unrecorded")).to_contain_text("not recorded")
    assert [url for url in asked if "/api/deals" in url] == []


def test_todays_game_goes_on_in_a_new_tab(page, file_index, sets):
    start(page)
    choose(page, sets[0], "5 to go")
    wait_for_answers(page)
    other = page.context.new_page()
    other.goto(PLAY)
    expect(other).to_have_title("Today's puzzle · Set · wordindex")
    choose(other, sets[1], "4 to go")
    expect(page.locator("#play-count")).to_have_text("2 of 6 sets")
    other.close()
    page.click("#stop")
    expect(page.locator("#unrecorded")).to_be_empty()
    assert [attempt.found for attempt in file_index.attempts(1)] == [2]


def test_a_game_that_release_8dafb47_kept_on_the_device_goes_on_and_is_sent(page, file_index, sets):
    page.goto("/api/health")
    page.evaluate("(text) => localStorage.setItem('wordindex set attempts', text)", KEPT_BY_8DAFB47)
    page.goto(PLAY)
    expect(page.locator("#play-count")).to_have_text("1 of 6 sets")
    choose(page, sets[1], "4 to go")
    wait_for_answers(page)
    page.click("#stop")
    expect(page.locator("#unrecorded")).to_be_empty()
    assert [attempt.found for attempt in file_index.attempts(1)] == [2]


@pytest.mark.parametrize("way", ["same tab", "new tab"])
def test_tries_wait_apart_and_unjudged_while_the_server_is_down(page, file_index, sets, way):
    start(page)
    choose(page, sets[0], "A set!")
    page.route("**/api/**", lambda route: route.abort())
    choose(page, sets[1], "Not judged yet: 1 try waits")
    for waiting, cards in enumerate([*sets[2:], sets[0]], 2):  # the last comes after the end of the game
        choose(page, cards, f"Not judged yet: {waiting} tries wait")
    if way == "same tab":
        with page.expect_event("requestfailed", lambda request: "page/catalog" in request.url):
            page.evaluate("dispatchEvent(new Event('focus'))")  # it checks the server now, not in 5 seconds
        page.unroute("**/api/**")
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("#play-status")).to_contain_text("You found them all in 0:00, with 0 wrong")
    else:
        closed, page = page, page.context.new_page()
        closed.close()
        page.goto("/?view=set&mode=play&seed=another")
    expect(figure(page, "Completed")).to_have_text("1")
    assert [len(attempt.tries) for attempt in file_index.attempts(1)] == [6]


def test_a_failed_save_speaks_for_a_try_that_could_not_be_judged(page, sets):
    start(page)
    page.route("**/api/**", lambda route: route.abort())
    choose(page, sets[0], "Not judged yet")
    page.click("#stop")
    wait_for_answers(page)
    expect(page.locator(".error:visible")).to_have_text(["Saving failed. The server cannot be reached."])


@pytest.mark.parametrize("server_environment", [{"WORDINDEX_TOKEN": "sesame"}])
def test_the_token_prompt_and_a_failed_save_are_in_sight(phone, file_index):
    sets = days_sets(phone, file_index)
    start(phone)
    assert_in_sight(phone.locator("#store-notice form"))
    assert_in_sight(phone.locator("#play-table"))
    phone.route("**/attempts", lambda route: route.abort())
    phone.fill("#store-notice input", "sesame")
    phone.press("#store-notice input", "Enter")
    for cards in sets[:-1]:
        choose(phone, cards, "to go")
    phone.evaluate("scrollTo(0, 0)")
    choose(phone, sets[-1], "You found them all")
    assert_in_sight(phone.locator("#store-notice .error", has_text="Saving failed."))
    expect(phone.locator("#unrecorded")).to_contain_text("This device keeps the game")
    phone.unroute("**/attempts")
    retry(phone, "#store-notice")
    expect(figure(phone, "Completed")).to_have_text("1")


def test_a_double_tap_on_give_up_starts_no_other_game(phone, file_index):
    start(phone)
    double_tap(phone, phone.locator("#stop"), phone.locator("#start").wait_for)
    expect(phone.locator("#play-status")).to_contain_text("You stopped")
    expect(phone.locator("#unrecorded")).to_be_empty()
    assert file_index.player_stats().attempts == 1


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_twice_on_give_up_starts_no_other_game(page, key):
    start(page)
    page.focus("#stop")
    first = time.time()
    for delay in (0, 0.15):
        press_at(page, key, first + delay)
    wait_for_answers(page)
    expect(page.locator("#play-status")).to_contain_text("You stopped")
    press_at(page, key, first + 2)
    expect(figure(page, "Games")).to_have_text("2")
