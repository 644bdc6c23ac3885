"""The Set view's solver and history."""

import re

import pytest
from playwright.sync_api import expect

import wordindex

from browsing import MARKUP, address, assert_in_sight, enter, holding, lose_an_answer, press, retry
from support import TWELVE_CARDS

CARDS = TWELVE_CARDS.split()
LAID = f"/?view=set&cards={TWELVE_CARDS}"
SOLVED = f"{LAID}&set=1"

CAPTIONS = """captions => captions.map((caption) => {
  let opacity = 1;
  for (let each = caption; each; each = each.parentElement) opacity *= getComputedStyle(each).opacity;
  return [caption.lastChild.textContent, parseFloat(getComputedStyle(caption).fontSize), opacity];
})"""


def card(page, group, code):
    return page.locator(f"#{group} [data-card={code}]")


def expect_table(page, cards):
    expect(page.locator("#table .code")).to_have_text(list(cards))


def paste(page, text):
    page.click("#paste")
    page.fill("#pasted", text)
    page.get_by_text("Lay them out").click()


def test_paste_solve_step_and_keep(page, file_index):
    sets = file_index.solve(TWELVE_CARDS, save=False).sets
    page.goto("/?view=set")
    paste(page, TWELVE_CARDS.lower())
    page.click("#solve")
    for cards in sets[:2]:
        expect(page.locator(".in-set .code")).to_have_text(list(cards))
        press(page, "Enter")
    enter(page, "#label", MARKUP)
    expect(page.locator("#save-notice")).to_contain_text("Kept in the history as deal 1.")
    expect(page.locator("#history li")).to_contain_text([MARKUP])
    expect(page.locator("#histogram tbody tr").nth(len(sets)).locator("td").nth(1)).to_have_text("1")
    expect(page.get_by_text("The same cards count once")).to_be_visible()


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_label_does_not_pass_to_the_next_deal(page, file_index, is_kept):
    page.goto(SOLVED)
    page.fill("#label", "first")
    if is_kept:
        page.click("#save")
        expect(page.locator("#deal-title")).to_have_text("first")
    page.click("#puzzle")
    page.get_by_text("12 cards on the table.").wait_for()
    page.click("#solve")
    page.click("#save")
    expect(page.locator("#deal-title")).to_have_text(f"Deal {1 + is_kept}")
    assert file_index.deal(1 + is_kept).label is None


def test_a_label_outlasts_the_mending_of_one_card(page):
    page.goto(SOLVED)
    page.fill("#label", "first")
    card(page, "table", CARDS[0]).click()
    card(page, "deck", "SG3F").click()
    page.click("#solve")
    expect(page.locator("#label")).to_be_visible()
    expect(page.locator("#label")).to_have_value("first")


def test_a_skipped_first_line_is_named(page):
    page.goto("/?view=set")
    paste(page, "\n".join(["2 blue dots", *CARDS[1:]]))
    expect(page.locator("#lay-notice")).to_contain_text("“2 blue dots” was skipped as a title, which leaves 11 cards.")
    expect(page.locator("#pasted")).to_be_visible()


def test_a_slow_save_leaves_the_cards_picked_meanwhile(page, file_index):
    page.goto(SOLVED)
    with holding(page, "deals", "POST"):
        page.click("#save")
        expect(page.locator("#save-notice")).to_contain_text("Saving…")
        page.click("#clear")
        page.click("#pick")
        card(page, "deck", "SG1F").click()
    expect(page.locator("#save-notice")).to_contain_text("Kept in the history as deal 1.")
    expect_table(page, ["SG1F"])
    assert file_index.deal(1).cards == CARDS


def test_keeping_leaves_the_table_the_focus_and_the_typing(page):
    page.goto(SOLVED)
    with holding(page, "deals/1"):
        with holding(page, "deals", "POST"):
            enter(page, "#label", "club")
            page.keyboard.type(" night")
        expect(page.locator("#deal-title")).to_have_text("club")
        expect_table(page, CARDS)
    expect(page.locator("#label")).to_be_focused()
    expect(page.locator("#label")).to_have_value("club night")
    expect(page.locator("#save-notice")).to_contain_text("later change of its label is not yet saved")


def test_a_label_that_is_submitted_during_the_save_is_kept(page, file_index):
    page.goto(SOLVED)
    with holding(page, "deals", "POST"):
        enter(page, "#label", "typo")
        enter(page, "#label", "right")
    expect(page.locator("#deal-title")).to_have_text("right")
    assert file_index.deal(1).label == "right"


def test_a_save_that_ends_in_another_view(page):
    page.goto(SOLVED)
    with page.expect_response("**/api/deals"), holding(page, "deals", "POST"):
        page.click("#save")
        page.click("#words-tab")
    page.fill("#rack", "tac")
    expect(page.locator("#words-list li")).to_have_count(3)
    assert address(page) == {"rack": "tac", "lexicon": "pets"}
    page.click("#set-tab")
    expect(page.locator("#deal-title")).to_have_text("Deal 1")


def test_a_save_that_fails_in_another_view_is_reported_on_return(page):
    page.goto(SOLVED)
    with page.expect_event("requestfailed"), holding(page, "deals", "POST", fails=True):
        page.click("#save")
        page.click("#words-tab")
    expect(page.locator("#save-notice .error")).to_contain_text("Saving failed.")
    page.click("#set-tab")
    retry(page, "#save-notice")
    expect(page.locator("#deal-title")).to_have_text("Deal 1")


@pytest.mark.parametrize("way", ["retry", "reload", "label"])
def test_a_repeated_save_is_stored_once(page, server, way):
    page.goto(SOLVED)
    lose_an_answer(page, "deals")
    page.click("#save")
    expect(page.locator("#save-notice .error")).to_contain_text("Saving failed.")
    if way == "retry":
        retry(page, "#save-notice")
    elif way == "reload":
        page.reload()
        page.click("#save")
    else:
        enter(page, "#label", "late")
    expect(page.locator("#save-notice")).to_contain_text("Kept in the history as deal 1.")
    assert [deal["label"] for deal in server.get("/api/deals").json()["items"]] == ["late" if way == "label" else None]


@pytest.mark.parametrize("server_options", [["--read-only"]])
def test_a_read_only_server_offers_no_save(page):
    page.goto(SOLVED)
    expect(page.locator("#no-saving")).to_contain_text("It cannot be kept")
    expect(page.locator("#save")).to_be_hidden()


@pytest.mark.parametrize("server_environment", [{"WORDINDEX_TOKEN": "sesame"}])
def test_no_token_a_wrong_one_and_the_right_one(page, file_index):
    page.goto(SOLVED)
    page.click("#save")
    for message, token in [("stores nothing without its token", "barley"), ("That token is wrong", "sesame")]:
        expect(page.locator("#save-notice .error")).to_contain_text(message)
        page.keyboard.type(f"{token}\n")
    expect(page.locator("#history li")).to_have_count(1)
    assert file_index.deal(1).cards == CARDS


def test_picking_by_keyboard(page):
    page.goto("/?view=set")
    page.locator("#pick").focus()
    press(page, "Enter", "Tab", "Tab", "Space", "ArrowRight", "Space", "ArrowRight", "Space", "Tab", "Enter")
    expect(page.locator("#set-status")).to_have_text("Set 1 of 1: DR1O DR2O DR3O")


@pytest.mark.parametrize("device", ["page", "phone"])
def test_replacing_a_card_with_the_table_in_sight(request, device):
    page = request.getfixturevalue(device)
    page.goto(LAID)
    card(page, "table", CARDS[1]).click()
    card(page, "deck", "SG3F").click()  # the last in the deck
    expect_table(page, [CARDS[0], "SG3F", *CARDS[2:]])
    for shown in (card(page, "deck", "SG3F"), card(page, "table", CARDS[0]), card(page, "table", CARDS[-1])):
        expect(shown).to_be_in_viewport(ratio=0.9)


def test_the_word_about_a_card_that_is_out_outlasts_a_late_catalog(page):
    with holding(page, "page/catalog"):
        page.goto(LAID)
        card(page, "table", CARDS[1]).click()
        card(page, "deck", CARDS[0]).click()
    expect(page.locator("#lexicon option[value=pets]")).to_be_attached()
    expect(page.locator("#set-status")).to_contain_text(f"{CARDS[0]} is on the table already.")
    card(page, "table", CARDS[2]).click()
    expect(page.locator("#set-status")).to_have_text(f"Pick the card to replace {CARDS[2]}.")


def test_an_opened_deal_its_label_and_the_way_back(page, file_index):
    file_index.solve(TWELVE_CARDS, label="club night", date="2020-05-17T12:00")
    page.goto("/?view=set&cards=SG1F SG2F")
    page.click("#history button")
    expect(page.locator("#deal-title")).to_have_text("club night")
    expect(page.locator("#deal-facts")).to_contain_text("2020")
    enter(page, "#label", "final")
    expect(page.locator("#history li")).to_contain_text(["final"])
    assert file_index.deal(1).label == "final"
    page.get_by_role("button", name="Back to the 2 cards you had").click()
    expect_table(page, ["SG1F", "SG2F"])
    page.go_back()
    expect_table(page, CARDS)


def test_paging_and_filtering_the_history(page, file_index):
    for number in range(1, 21):
        file_index.solve(wordindex.deal_cards(seed=number), label=f"game {number}.")
    page.goto("/?view=set")
    expect(page.locator("#history li")).to_have_count(8)
    page.locator("#history li").last.scroll_into_view_if_needed()
    page.hover("#older")
    for newest in (12, 4, 4):
        page.mouse.down()
        page.mouse.up()
        expect(page.locator("#history li").first).to_contain_text(f"game {newest}.")
        expect(page.locator("#pager :hover")).to_have_text("Older")
    page.click("#newest")
    page.click("#oldest")
    expect(page.locator("#history li").last).to_contain_text("game 1.")
    page.fill("#find-label", "game 17")
    expect(page.locator("#history li")).to_contain_text(["game 17."])
    expect(page.locator("#history-status")).to_have_text("1 deal, newest first.")


def test_colours_are_named_legibly_even_after_solve(phone):
    phone.goto(SOLVED)
    expect(phone.locator("#table .outside")).to_have_count(9)
    phone.click("#pick")
    names, sizes, opacities = zip(*phone.locator(".caption").evaluate_all(CAPTIONS), strict=True)
    assert (set(names), set(opacities)) == ({"red", "purple", "green"}, {1})
    assert min(sizes) >= 12


def test_picked_cards_show_in_high_contrast(page):
    page.emulate_media(forced_colors="active")
    page.goto("/?view=set")
    page.click("#pick")
    unpicked = card(page, "deck", "DR1O").screenshot()
    page.goto("/?view=set&cards=DR1O")
    page.click("#pick")
    assert card(page, "deck", "DR1O").screenshot() != unpicked


def test_released_addresses(page, file_index):
    sets = file_index.solve(TWELVE_CARDS).sets
    page.goto("/?view=set&cards=SP3F,sr1h,XX9X")
    expect_table(page, ["SP3F", "SR1H"])
    expect(page.locator("#unknown-card")).to_contain_text("XX9X")
    page.goto("/?view=set&deal=1")
    expect(page.locator("#set-status")).to_contain_text(f"Set 1 of {len(sets)}")
    for deal, message in [("2", "no deal 2"), ("x", "not the number of a deal")]:
        page.goto(f"/?view=set&deal={deal}")
        expect(page.locator("#solve-notice .error")).to_have_text(re.compile(message))


@pytest.mark.parametrize("opened", [f"{SOLVED}&label=first", "/?view=set&deal=1"])
def test_a_label_outlasts_taking_a_card_off_and_picking_another(page, file_index, opened):
    file_index.solve(TWELVE_CARDS, label="first")
    page.goto(opened)
    expect(page.locator("#label")).to_have_value("first")
    card(page, "table", CARDS[0]).click()
    page.click("#take-off")
    card(page, "deck", "SG3F").click()
    expect_table(page, [*CARDS[1:], "SG3F"])
    page.click("#solve")
    expect(page.locator("#label")).to_be_visible()
    expect(page.locator("#label")).to_have_value("first")
    expect(page).to_have_title("first · Set · wordindex")


def test_cards_that_were_kept_before_are_noted(page, file_index):
    file_index.solve(CARDS[::-1])
    page.goto(SOLVED)
    expect(page.locator("#kept-before")).to_have_text("These cards are in the history already, as deal 1.")
    page.get_by_role("button", name="Keep them again").click()
    expect(page.locator("#save-notice")).to_contain_text("Kept in the history as deal 2. Deal 1 has the same cards.")
    expect(page.locator("#kept-before")).to_be_hidden()


def test_deleting_a_deal_is_confirmed_and_leaves_its_cards(phone, file_index):
    file_index.solve(TWELVE_CARDS, label="club night")
    file_index.solve(wordindex.deal_cards(seed=1))
    phone.goto("/?view=set&deal=1")
    expect(phone).to_have_title("Sets of deal 1 · Set · wordindex")
    asked = []
    phone.on("request", lambda request: asked.append(request.method))
    phone.once("dialog", lambda dialog: dialog.dismiss())
    phone.click("#delete-deal")
    phone.once("dialog", lambda dialog: dialog.accept())
    phone.click("#delete-deal")
    assert_in_sight(phone.get_by_text("Deal 1 is deleted."))
    assert asked.count("DELETE") == 1
    expect(phone.locator("#history li")).to_contain_text(["Deal 2"])
    expect(phone.locator("#history li")).to_have_count(1)
    expect_table(phone, CARDS)
    assert [deal.id for deal in file_index.history()] == [2]


def test_the_set_and_its_number_are_in_sight_on_a_phone(phone, file_index):
    def assert_shown():
        assert_in_sight(phone.get_by_text("Set 1 of 6"))
        assert_in_sight(phone.locator("#table"))

    file_index.solve(wordindex.deal_cards(sets=6, seed=1))
    phone.goto("/?view=set&deal=1")
    assert_shown()
    phone.click("#puzzle")
    expect(phone.locator("#set-status")).to_contain_text("12 cards")
    phone.click("#solve")
    assert_shown()
    phone.click("#history button")
    expect(phone.locator("#deal-title")).to_have_text("Deal 1")
    assert_shown()
