"""The Board view."""

import pytest
from playwright.sync_api import expect

from board_browsing import CAT, expect_moves, on_row, paste, square
from browsing import RECORD, address, assert_in_sight, double_tap, holding, press
from support import make_lexicon


def test_typing_across_and_down_with_blanks(page):
    page.goto("/?view=board")
    square(page, "H8").click()
    page.keyboard.type("c?at")
    assert address(page)["position"] == on_row(8, "7CaT5")
    square(page, "I8").click()
    page.click("#mark-blank")
    page.click("#direction")
    page.keyboard.type("atx1")
    expect(page.locator("#typing-fault")).to_have_text("“1” is not a tile of this lexicon.")
    expect(page.locator("#unknown-words")).to_have_text("Not in the lexicon: I8 ATX.")
    press(page, "Backspace", "Backspace")
    assert address(page)["position"] == "15/" * 7 + "7CAT5/8T6" + "/15" * 6
    page.reload()
    expect(page.locator("#squares .filled")).to_have_text(["C3", "A1", "T1", "T1"])


def test_letters_past_the_edge_are_not_kept(page):
    page.goto("/?view=board")
    square(page, "M8").click()
    page.keyboard.type("qua?rtz")
    press(page, "Backspace")
    assert address(page)["position"] == on_row(8, "12QU1")


def test_tiles_of_two_letters(page):
    page.goto("/?view=board&lexicon=spanish")
    square(page, "H8").click()
    page.keyboard.type("ocho")
    assert address(page)["position"] == on_row(8, "7O[CH]O5")
    page.fill("#board-rack", "[ch]")
    expect(page.locator("#moves-list .word")).to_have_text(["CHOCHO"])


def test_pointing_at_a_move_playing_it_and_undo(page, pets):
    moves = pets.moves(CAT, "s")
    page.goto(f"/?view=board&sort=score&position={CAT}")
    page.locator("#board-rack").press_sequentially("s")
    expect_moves(page, moves)
    page.locator("#moves-list button").last.hover()
    expect(page.locator("#squares .previewed")).to_have_text(["S1"])
    assert address(page)["position"] == CAT
    page.locator("#moves-list button").last.click()
    expect(page.locator("#board-rack")).to_have_value("")
    assert address(page)["position"] == moves[-1].after.split()[0]
    page.click("#undo")
    expect_moves(page, moves)
    assert (address(page)["position"], address(page)["rack"]) == (CAT, "s")


def test_choosing_a_move_by_keyboard(page, pets):
    moves = pets.moves(CAT, "st")
    page.goto(f"/?view=board&sort=score&position={CAT}")
    page.fill("#board-rack", "st")
    expect_moves(page, moves)
    press(page, "Tab", "Tab", "Tab")
    expect(page.get_by_text("Set the premium squares")).to_be_focused()
    press(page, "Shift+Tab", "ArrowDown", "Enter")
    assert address(page)["position"] == moves[1].after.split()[0]


def test_a_resting_pointer_shows_no_move_of_the_next_list(page):
    page.goto(f"/?view=board&sort=score&position={CAT}&rack=st")
    page.locator("#moves-list button").first.click()
    expect(page.locator("#board-rack")).to_have_value("T")
    expect(page.locator("#moves-list .word")).to_have_text(["AT"])
    expect(page.locator("#moves-list button:hover")).to_be_visible()
    expect(page.locator("#squares .previewed")).to_have_count(0)


def test_a_played_move_keeps_the_positions_own_bonus(page):
    page.goto(f"/?view=board&rack=s&position={CAT} / 0/0 0 bb 35;")
    page.get_by_role("button", name="CATS").click()
    assert address(page)["position"] == f"{on_row(8, '7CATS4')} / 0/0 0 bb 35;"


def test_a_move_of_the_last_rack_cannot_be_played(page):
    page.goto("/?view=board&sort=score&rack=at")
    expect(page.locator("#moves-list .word").first).to_have_text("AT")
    with holding(page, "moves") as arrival:
        page.fill("#board-rack", "dog")
        arrival()
        page.locator("#moves-list button").first.click()
        assert "position" not in address(page)


def test_the_game_sets_the_board_and_the_scores(page, pets):
    with holding(page, "page/position", "POST") as arrival:  # the tiles stay, even if they are not yet drawn
        page.goto(f"/?view=board&sort=score&position={CAT}&rack=s")
        arrival()
        page.select_option("#game", "wordfeud")
    expect(square(page, "A1")).to_have_text("TL")
    expect_moves(page, pets.moves(CAT, "s", game="wordfeud"))


def test_tiles_and_layout_outlast_a_game_of_another_size_and_a_reload(page):
    layout = "/".join(["T" + "." * 14] * 15)
    page.goto(f"/?view=board&game=wordfeud&position={CAT}&layout={layout}")
    for game, squares, tiles in [("super", 21 * 21, 0), ("wordfeud", 15 * 15, 3)]:
        page.select_option("#game", game)
        page.reload()
        expect(page.locator("#squares tbody td")).to_have_count(squares)
        expect(page.locator("#squares .filled")).to_have_count(tiles)
    assert address(page)["layout"] == layout


def test_a_layout_by_hand(page, pets):
    page.goto(f"/?view=board&sort=score&game=wordfeud&position={CAT}&rack=s")
    expect(square(page, "A1")).to_have_text("TL")
    page.get_by_text("Set the premium squares").click()
    page.click("#no-premiums")
    page.get_by_role("radio", name="TW").check()
    square(page, "K8").click()
    layout = "/".join("..........T...." if row == 7 else "." * 15 for row in range(15))
    assert address(page)["layout"] == layout
    page.reload()
    expect_moves(page, pets.moves(CAT, "s", game="wordfeud", layout=layout))
    expect(page.locator("#moves-list .score").first).to_have_text("21")
    for game in ("wwf", "wordfeud"):
        page.select_option("#game", game)
    assert address(page)["layout"] == layout


def test_pasting_cgp_keeps_the_text_until_it_is_right(page, pets):
    page.goto("/?view=board&sort=score")
    paste(page, on_row(8, "7CAT6"))
    expect(page.locator("#position-notice .error")).to_contain_text("8")
    expect(page.locator("#position-text")).to_have_value(on_row(8, "7CAT6"))
    page.fill("#position-text", f"{CAT} S/ 0/0 0")
    page.get_by_role("button", name="Show it").click()
    expect_moves(page, pets.moves(CAT, "s"))


def test_pasting_onto_a_square(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/?view=board")
    for text, tiles in [("dog", ["D2", "O1", "G2"]), (f"{CAT} S/ 0/0 0", ["C3", "A1", "T1"])]:
        square(page, "A1").click()
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        press(page, "ControlOrMeta+v")
        expect(page.locator("#squares .filled")).to_have_text(tiles)
        expect(page.locator("#square")).to_be_focused()


@pytest.mark.parametrize("fault", ["position=15/15", "game=chess", "layout=xx"])
def test_a_wrong_address_says_why_and_can_be_left(page, fault):
    page.goto(f"/?view=board&{fault}")
    expect(page.locator("#board-notice .error")).not_to_be_empty()
    page.select_option("#game", "wordfeud")
    expect(square(page, "A1")).to_have_text("TL")


def test_a_game_that_lacks_the_lexicons_tiles(page):
    page.goto("/?view=board&game=wwf&lexicon=spanish")
    expect(page.locator("#board-notice .error")).to_contain_text("has no values for this lexicon's spanish tiles")
    expect(page.locator("#game")).to_have_value("wwf")
    paste(page, CAT)
    expect(page.locator("#position-notice .error")).to_contain_text("“Game: Scrabble” takes any tiles.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("/".join(["11"] * 11), "has 15 of 15; try “Game: Words With Friends, the small board”"),
        (on_row(8, "7CAT6"), "a row of scrabble has 15"),
        (RECORD.replace("8G C..", "8O DOG"), "off the scrabble board; try “Game: Super Scrabble”"),
        (RECORD + "#note " + "x" * 70_000, "This text is over the limit of 64 KiB"),
    ],
    ids=["size", "row", "record", "length"],
)
def test_a_refused_paste_is_explained_in_the_pages_words(page, text, message):
    page.goto("/?view=board")
    expect(page.locator("#game")).to_have_value("scrabble")
    paste(page, text)
    expect(page.locator("#board-view .error").filter(has_text=message)).to_be_visible()


def test_a_phones_keyboard_and_a_finger(phone):
    """Such a keyboard sends no keys: it composes a word, and may rewrite it."""
    phone.goto("/?view=board")
    square(phone, "H8").tap()
    expect(phone.locator("#square")).to_be_focused()
    keyboard = phone.context.new_cdp_session(phone)
    for text in ("c", "co", "cot", "ca"):
        keyboard.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})
    keyboard.send("Input.insertText", {"text": "cat"})
    assert address(phone)["position"] == CAT

    phone.fill("#board-rack", "s")
    move = phone.get_by_role("button", name="CATS")
    move.tap()
    expect(square(phone, "K8")).to_have_text("S1")
    assert address(phone)["position"] == CAT
    move.tap()
    assert address(phone)["position"] == on_row(8, "7CATS4")


def test_a_blank_with_no_letter_case_is_typed_kept_and_scored(page, file_index, tmp_path):
    tiles = "".join(f'"{face}" = {{ count = 4, points = 1 }}\n' for face in "אבג")
    (tmp_path / "hebrew.toml").write_text(f"[tiles]\n{tiles}", "utf-8")
    make_lexicon(file_index, "אב אבג", tmp_path / "hebrew.toml", name="hebrew")
    page.goto("/?view=board&sort=score&lexicon=hebrew&rack=ג")
    square(page, "H8").click()
    page.keyboard.type("א?ב")
    assert address(page)["position"] == on_row(8, "7א[?ב]6")
    page.reload()
    expect(page.locator("#squares .blank")).to_have_text(["ב"])
    expect(page.locator("#moves-list .score")).to_have_text(["2"])
    expect(page.locator("#moves-list .blank")).to_have_text(["ב"])


def test_the_strongest_moves_come_first_and_an_exchange_can_be_made(page, pets):
    moves = pets.moves(CAT, "qsuvvww", sort="equity", limit=30)
    exchange = next(move for move in moves if move.kind == "exchange")
    page.goto(f"/?view=board&position={CAT}&rack=qsuvvww")
    expect_moves(page, moves)
    shown = [float(text) for text in page.locator("#moves-list .equity").all_text_contents()]
    assert shown == pytest.approx([move.equity for move in moves], abs=0.051)
    page.get_by_role("button", name="Exchange").first.click()
    assert (address(page)["position"], address(page)["rack"]) == (CAT, exchange.leave)
    page.click("#undo")
    page.select_option("#moves-order", "score")
    page.reload()
    expect_moves(page, pets.moves(CAT, "qsuvvww"))


def test_without_leave_values_moves_go_by_score(page):
    page.goto("/?view=board&lexicon=spanish&rack=o[ch]o")
    expect(page.locator("#moves-status")).to_contain_text("by score alone")
    expect(page.locator("#moves-order")).to_be_hidden()
    expect(page.get_by_text("Exchanges are not listed")).to_be_visible()


def test_an_unmarked_blank_gets_a_note(page):
    page.goto(f"/?view=board&position={on_row(8, '7QUIZ4')}&rack=z")
    expect(page.locator("#surplus-tiles")).to_contain_text("than the game has: Z (2, not 1).")
    square(page, "K8").click()
    page.click("#mark-blank")
    expect(page.locator("#surplus-tiles")).to_be_empty()
    expect(page.locator("#bag-note")).to_be_empty()
    expect(page.get_by_text("Exchanges are not listed")).to_be_hidden()


def test_the_bag_is_empty_and_a_move_goes_out(page, pets):
    rest = "".join(tile * count for tile, count in pets.unseen(CAT, "sv").items())[:-7]
    rows = [row + str(15 - len(row) or "") for row in (rest[at : at + 15] for at in range(0, 90, 15))]
    page.goto(f"/?view=board&position={'/'.join(rows)}/15/7CAT5{'/15' * 7}&rack=s")
    expect(page.locator("#bag-note")).to_contain_text("The bag has 7 tiles or fewer.")
    expect(page.get_by_role("button", name="CATS").locator(".leave")).to_be_empty()
    page.goto(f"/?view=board&position={'/'.join(rows)}/15/7CAT5{'/15' * 6}/V14&rack=s")
    expect(page.locator("#bag-note")).to_contain_text("The bag is empty.")
    expect(page.get_by_role("button", name="CATS")).to_contain_text("goes out")


def test_the_best_move_is_in_sight_once_a_rack_is_typed(phone):
    phone.goto(f"/?view=board&position={on_row(8, '7QUIZ4')}")
    expect(phone.locator("#board")).to_be_visible()
    phone.fill("#board-rack", "zcats")
    expect(phone.locator("#surplus-tiles")).not_to_be_empty()
    for part in ("#moves-list li >> nth=0", "#board-rack", "#board"):
        assert_in_sight(phone.locator(part))


def test_a_pasted_after_brings_its_game_and_layout(page, pets):
    layout = "/".join(["T" * 15] * 15)
    after = pets.score("empty", "8H CAT", game="wordfeud", layout=layout).after
    page.goto("/?view=board&sort=score&game=wwf&rack=s")
    paste(page, after)
    expect(page.locator("#game")).to_have_value("wordfeud")
    expect_moves(page, pets.moves(after, "s"))
    page.get_by_role("button", name="CATS").click()
    expect(square(page, "K8")).to_have_text("S1")
    expect(square(page, "B1")).to_have_text("TW")


def test_the_unseen_tiles_follow_the_board_and_the_rack(page, pets):
    page.goto(f"/?view=board&position={CAT}")
    expect(page.locator("#unseen-title")).to_have_text("97 unseen tiles")
    page.fill("#board-rack", "q?")
    unseen = pets.unseen(CAT, "q?")
    expect(page.locator("#unseen-list li")).to_have_text([f"{tile} {count}" for tile, count in unseen.items()])
    page.select_option("#game", "wwf-fast")  # its bag is not known
    expect(page.locator("#squares tbody td")).to_have_count(11 * 11)
    expect(page.locator("#unseen-tiles")).to_be_hidden()


def test_blank_and_backspace_spare_the_tile_that_typing_ran_into(page):
    house = on_row(8, "7HOUSE3")
    page.goto(f"/?view=board&position={house}")
    square(page, "L5").click()
    page.click("#direction")
    page.keyboard.type("gam")
    page.click("#mark-blank")
    expect(page.locator("#squares .blank")).to_have_text(["M"])
    press(page, "Backspace")
    assert address(page)["position"] == "15/" * 4 + "11G3/11A3/15/7HOUSE3" + "/15" * 7
    page.keyboard.type("mes")
    expect(page.locator("#squares .blank")).to_have_count(0)
    press(page, *["Backspace"] * 5)
    assert address(page)["position"] == house


def test_undo_after_back_does_not_play_the_move_again(page):
    page.goto(f"/?view=board&position={CAT}&rack=s")
    page.get_by_role("button", name="CATS").click()
    page.go_back()
    expect(page.locator("#squares .filled:not(.previewed)")).to_have_count(3)
    expect(page.locator("#undo")).to_be_disabled()
    page.go_forward()
    page.click("#undo")
    assert address(page)["position"] == CAT


def test_tiles_that_touch_nothing_get_a_note(phone):
    phone.goto(f"/?view=board&position=AT13{CAT[2:]}")
    expect(phone.locator("#loose-tiles")).to_have_text("Not joined to the centre square: A1, B1.")
    assert_in_sight(phone.locator("#loose-tiles"))
    phone.goto(f"/?view=board&position={CAT}&rack=s")
    expect(phone.get_by_role("button", name="CATS")).to_be_visible()
    expect(phone.locator("#loose-tiles")).to_be_empty()
    expect(phone).to_have_title("S, 3 tiles · Board · wordindex")


def test_a_double_tap_does_no_more_than_one(phone):
    phone.goto(f"/?view=board&position={CAT}")
    square(phone, "H8").tap()
    double_tap(phone, phone.locator("#mark-blank"))
    assert address(phone)["position"] == on_row(8, "7cAT5")
    phone.get_by_text("Set the premium squares").tap()
    double_tap(phone, square(phone, "B1"))
    expect(square(phone, "B1")).to_have_text("DL")


def test_a_double_click_plays_one_move(page):
    page.goto(f"/?view=board&sort=score&position={CAT}&rack=st")
    next_list = expect(page.locator("#moves-list .word"))
    double_tap(page, page.locator("#moves-list button").first, lambda: next_list.to_have_text(["AT"]))
    assert address(page)["rack"] == "T"
