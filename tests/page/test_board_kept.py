"""Games in progress, kept on the device."""

from playwright.sync_api import expect

from board_browsing import CAT, on_row, square
from browsing import MARKUP, address, assert_in_sight, enter


def new_tab(page):
    tab = page.context.new_page()
    tab.goto("/?view=board")
    return tab


def name_it(page, name):
    page.click("#kept-title")
    enter(page, "#game-name", name)
    expect(page.locator("#kept-title")).to_contain_text(f"playing “{name}”")


def type_at(page, name, text):
    square(page, name).click()
    page.keyboard.type(text)


def test_named_and_unnamed_games_are_offered_in_a_new_tab(phone):
    layout = "/".join(["T" + "." * 14] * 15)
    phone.goto(f"/?view=board&game=wordfeud&position={CAT}&layout={layout}")
    name_it(phone, MARKUP)
    type_at(phone, "K8", "s")
    phone.fill("#board-rack", "dog")
    left = address(phone)
    phone.click("#clear-board")
    type_at(phone, "H8", "at")

    tab = new_tab(phone)
    expect(tab.locator("#kept-list strong")).to_have_text(["Unnamed game", MARKUP])
    assert_in_sight(tab.locator("#kept-list"))
    tab.locator("#kept-list .opener").last.tap()
    expect(square(tab, "A2")).to_have_text("TW")
    assert address(tab) == left
    assert_in_sight(tab.locator("#board"))
    tab.click("#undo")  # leaves the game, and does not empty it
    tab.click("#kept-title")
    expect(tab.locator("#kept-list li").filter(has_text=MARKUP)).to_contain_text("4 tiles")


def test_a_game_goes_on_after_a_reload_and_can_be_deleted(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    page.reload()
    type_at(page, "K8", "s")
    page.click("#clear-board")
    page.click("#kept-title")
    expect(page.locator("#kept-list li")).to_contain_text(["Mum 4 tiles"])
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete Mum").click()
    expect(new_tab(page).locator("#kept-title")).to_have_text("Your games")


def test_only_the_last_ten_games_with_no_name_stay(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    expect(page.locator("#board")).to_be_visible()
    for letter in "abcdefghijk":
        page.press("#clear-board", "Enter")
        page.locator("#square").press_sequentially(letter)
    expect(new_tab(page).locator("#kept-list strong")).to_have_text(["Unnamed game"] * 10 + ["Mum"])


def test_a_tab_that_fell_behind_does_not_overwrite_the_game(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    tab = new_tab(page)
    tab.click("#kept-list .opener")
    type_at(tab, "K8", "s")
    expect(page.locator("#kept-title")).to_have_text("Your games (1)")
    type_at(page, "G8", "s")
    third = new_tab(page)
    expect(third.locator("#kept-list strong")).to_have_text(["Unnamed game", "Mum"])
    third.locator("#kept-list .opener").last.click()
    assert address(third)["position"] == on_row(8, "7CATS4")
