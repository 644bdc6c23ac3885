"""Games in progress, kept on the device."""

import json
import random

import pytest
from playwright.sync_api import expect

from board_browsing import CAT, on_row, square
from browsing import MARKUP, address, assert_in_sight, enter
from support import wait_until

LAYOUT = "/".join(["T" + "." * 14] * 15)

# As release 8dafb47 stores them, under "wordindex board games".
RELEASED_GAMES = [
    {
        "id": "0f8b1c52-7d3e-4a61-8c09-5be2d47a9f13",
        "address": {"lexicon": "pets", "game": "wordfeud", "layout": LAYOUT, "position": CAT, "rack": "dog"},
        "name": "Mum",
        "changed": 1790000000000,
    },
    {
        "id": "6a0d93e7-21bc-4f58-8e74-c13f0a6b82d5",
        "address": {"lexicon": "spanish", "position": on_row(8, "7O[CH]o5"), "rack": ""},
        "changed": 1780000000000,
    },
    {
        "id": "d41e7b08-95af-4c23-8a6d-70e8f52c3b94",
        "address": {"lexicon": "pets", "game": "super"},
        "name": "Not begun",
        "changed": 1770000000000,
    },
]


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
    phone.goto(f"/?view=board&game=wordfeud&position={CAT}&layout={LAYOUT}")
    name_it(phone, MARKUP)
    type_at(phone, "K8", "s")
    phone.fill("#board-rack", "dog")
    left = address(phone)
    phone.click("#new-game")
    type_at(phone, "H8", "at")

    tab = new_tab(phone)
    expect(tab.locator("#kept-list strong")).to_have_text(["Unnamed game", MARKUP])
    assert_in_sight(tab.locator("#kept-list"))
    tab.locator("#kept-list .opener").last.tap()
    expect(square(tab, "A2")).to_have_text("TW")
    assert address(tab) == left
    assert_in_sight(tab.locator("#board"))
    expect(tab.locator("#undo")).to_be_disabled()
    tab.click("#new-game")
    expect(tab.locator("#board-rack")).to_have_value("")
    tab.click("#kept-title")
    expect(tab.locator("#kept-list li").filter(has_text=MARKUP)).to_contain_text("4 tiles")


def test_a_game_goes_on_after_a_reload_and_can_be_deleted(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    page.reload()
    type_at(page, "K8", "s")
    page.click("#new-game")
    page.click("#kept-title")
    expect(page.locator("#kept-list li")).to_contain_text(["Mum Scrabble, 4 tiles"])
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete Mum").click()
    expect(new_tab(page).locator("#kept-title")).to_have_text("Your games")


def test_no_game_is_dropped(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    expect(page.locator("#board")).to_be_visible()
    for letter in "abcdefghijk":
        page.press("#new-game", "Enter")
        page.locator("#square").press_sequentially(letter)
    expect(new_tab(page).locator("#kept-list strong")).to_have_text(["Unnamed game"] * 11 + ["Mum"])


def test_a_bookmark_and_a_second_tab_go_on_from_the_latest_turn(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    bookmark = page.url
    type_at(page, "K8", "s")
    tab = page.context.new_page()
    tab.goto(bookmark)
    type_at(tab, "G8", "s")
    expect(page.locator("#squares .filled")).to_have_count(5)
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#kept-title")).to_have_text("Your games (1): playing “Mum”")


def test_undo_brings_back_the_turns_that_a_change_after_back_replaced(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    type_at(page, "K8", "s")
    page.reload()
    page.go_back()
    expect(page.locator("#squares .filled")).to_have_count(3)
    type_at(page, "G8", "s")
    expect(page.locator("#kept-title")).to_have_text("Your games (2): playing “Mum”")
    page.click("#undo")
    assert address(page)["position"] == on_row(8, "7CATS4")


def test_neither_a_rack_nor_undo_after_back_loses_the_later_turns(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    type_at(page, "K8", "s")
    type_at(page, "G8", "s")
    whole = stored(page)
    page.go_back()
    expect(page.locator("#squares .filled")).to_have_count(4)
    page.fill("#board-rack", "dog")
    assert stored(page) == whole
    page.click("#undo")
    expect(page.locator("#squares .filled")).to_have_count(3)
    positions = {game["name"]: game["address"]["position"] for game in stored(page).values()}
    assert positions == {"Mum": CAT, "Mum, before going back": on_row(8, "6SCATS4")}


def test_the_games_of_release_8dafb47_open_whole(page):
    page.goto("/")
    page.evaluate("text => localStorage.setItem('wordindex board games', text)", json.dumps(RELEASED_GAMES))
    for place, game in enumerate(RELEASED_GAMES):
        page.goto("/?view=board")
        expect(page.locator("#kept-list li")).to_contain_text(
            ["Mum Wordfeud", "Unnamed game Scrabble", "Not begun Super Scrabble"]
        )
        page.locator("#kept-list .opener").nth(place).click()
        expect(page.locator("#board")).to_be_visible()
        given = {name: value for name, value in game["address"].items() if value}
        assert address(page) == {"view": "board", "id": game["id"], **given}
    assert list(stored(page).values()) == RELEASED_GAMES


def stored(tab):
    games = tab.evaluate("JSON.parse(localStorage.getItem('wordindex board games'))")
    return {game["id"]: game for game in games or []}


def board_of(values):
    return {name: values.get(name) or "" for name in ("game", "layout", "position", "rack")}


@pytest.mark.parametrize("seed", range(3))
def test_only_a_change_made_in_a_game_alters_it(page, seed):
    chance, bookmarks, past = random.Random(seed), [], {}
    page.goto(f"/?view=board&game=wordfeud&position={CAT}&layout={LAYOUT}")
    name_it(page, "Mum")
    tabs = [page, page.context.new_page()]
    tabs[1].goto(page.url)

    def click(tab, selector):
        tab.locator(selector).evaluate_all("(all, at) => all[at % all.length]?.click()", chance.randrange(99))

    def name(tab):
        tab.locator("#kept-games").evaluate("list => list.open = true")
        enter(tab, "#game-name", f"Game {chance.random():.4}")

    def lay(tab):
        click(tab, "#squares tbody td:not(.filled)")
        tab.locator("#square").press("e")

    changes = {
        "lay": lay,
        "rack": lambda tab: tab.fill("#board-rack", "".join(chance.sample("catsdog", 3))),
        "undo": lambda tab: click(tab, "#undo"),
        "name": name,
    }
    moves = {
        "new": lambda tab: click(tab, "#new-game"),
        "menu": lambda tab: tab.select_option("#game", chance.choice(["wordfeud", "wwf", "super"])),
        "open": lambda tab: click(tab, "#kept-list .opener"),
        "reload": lambda tab: tab.reload(),
        "bookmark": lambda tab: tab.goto(chance.choice(bookmarks)),
        "back": lambda tab: tab.evaluate("navigation.canGoBack") and tab.go_back(),
    }
    actions = [*changes, *changes, "lay", *moves, *moves]
    chance.shuffle(actions)
    games = stored(page)
    for action in actions:
        tab = chance.choice(tabs)
        wait_until(lambda: stored(tab) == games)  # noqa: B023
        expect(tab.locator("#board")).to_be_visible()
        before, own = games, address(tab)["id"]
        bookmarks.append(tab.url)
        past.setdefault(own, []).append(board_of(address(tab)))
        (changes | moves)[action](tab)
        expect(tab.locator("#board")).to_be_visible()
        games, shown = stored(tab), address(tab)
        if action in moves:
            assert games == before, action
        else:
            assert shown["id"] == own
            copies = {key: game for key, game in games.items() if key not in before and key != own}
            assert games | {own: None} == before | copies | {own: None}, action
            assert all(copy["address"] == before[own]["address"] for copy in copies.values())
        if action == "lay":
            assert games[own].get("name") == before.get(own, {}).get("name")
        if action == "undo":
            assert board_of(shown) in past[own]
        if action == "new":
            assert not {"position", "layout", "rack"} & set(shown)
        if shown["id"] in games and (action in ("lay", "reload") or shown["id"] != own):
            assert board_of(shown) == board_of(games[shown["id"]]["address"]), action


def test_a_rack_in_words_is_not_the_games(page):
    page.goto(f"/?view=board&position={CAT}")
    name_it(page, "Mum")
    page.fill("#board-rack", "dogs")
    page.click("#words-tab")
    page.fill("#rack", "quiz")
    page.click("#board-tab")
    expect(page.locator("#board-rack")).to_have_value("dogs")
    assert [game["address"]["rack"] for game in stored(page).values()] == ["dogs"]


def test_a_look_with_another_lexicon_leaves_a_games_tiles_alone(page):
    page.goto(f"/?view=board&lexicon=spanish&position={on_row(8, '7AÑO5')}")
    name_it(page, "Mum")
    whole = stored(page)
    page.select_option("#lexicon", "pets")
    expect(page.locator("#unknown-words")).to_contain_text("ANO")
    assert stored(page) == whole
    page.select_option("#lexicon", "spanish")
    expect(page.locator("#unknown-words")).to_contain_text("AÑO")
