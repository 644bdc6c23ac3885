"""Records in the Board view."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from board_browsing import on_row, paste
from browsing import RECORD, address, assert_in_sight, holding, wait_for_answers
from support import make_lexicon

MISSED = ">zoë: ACTVVWW 8H CAT +10 10\n>bob: AEINRST 8H ...S +6 6\n"


def choose_file(page, content):
    page.set_input_files("#position-file", {"name": "game.gcg", "mimeType": "text/plain", "buffer": content})


def test_stepping_through_a_record(page, pets):
    record = RECORD.replace("ann", "<i>ann</i>")
    first, second = pets.review(record)
    page.goto("/?view=board")
    paste(page, record)
    expect(page.locator("#turn-title")).to_have_text("Turn 1 of 2: <i>ann</i>")
    expect(page.locator("#turn-facts")).to_contain_text(f"QUIZ for {first.best.score}, {first.missed} points more")
    expect(page.locator("#squares .previewed")).to_have_text(["A1", "T1"])
    page.click("#next-turn")
    page.reload()
    expect(page.locator("#turn-facts")).to_contain_text(f"for {second.best.score}")
    expect(page.locator("#board-rack")).to_have_value(second.rack)
    page.click("#last-turn")
    page.click("#leave-record")
    expect(page.locator("#record")).to_be_hidden()
    assert address(page)["position"] == on_row(8, "6CAT6")


def test_a_records_buttons_keep_the_focus_through_a_redraw(page):
    page.goto("/?view=board")
    paste(page, RECORD)
    wait_for_answers(page)
    page.locator("#turn-facts .best").last.click()
    expect(page.locator("#turn-facts .best").last).to_be_focused()
    expect(page.locator("#squares .previewed")).to_have_text(["Q10", "U1", "I1", "Z10"])
    page.get_by_text("The whole game").click()
    page.locator("#turns button").last.click()
    expect(page.locator("#turns [aria-current=true] button")).to_be_focused()
    expect(page.locator("#turn-title")).to_contain_text("Turn 2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_from_a_file(page, encoding):
    page.goto("/?view=board")
    expect(page.locator("#board")).to_be_visible()
    choose_file(page, MISSED.replace("\n", "\r\n").encode(encoding))
    expect(page.locator("#turn-title")).to_have_text("Turn 1 of 2: zoë")


def test_a_record_that_is_pasted_before_the_lexicon_has_come(page):
    with holding(page, "page/catalog"):
        page.goto("/?view=board")
        paste(page, RECORD)
    expect(page.locator("#turn-title")).to_have_text("Turn 1 of 2: ann")


def test_on_a_slow_line_leaving_a_record_works_as_soon_as_it_is_offered(page):
    with holding(page, "page/position", "POST") as arrival:
        page.goto(f"/?view=board&turn=2#record={quote(RECORD)}")
        arrival()
        assert page.locator("#leave-record").is_hidden()
    page.click("#leave-record")
    assert address(page)["position"] == on_row(8, "7AT6")
    expect(page.locator("#squares .filled")).to_have_count(2)


def test_a_file_at_the_limit_is_read(page):
    page.goto("/?view=board")
    choose_file(page, f"{RECORD}#note ".encode().ljust(48_000, b"x"))
    expect(page.locator("#turn-title")).to_have_text("Turn 1 of 2: ann")


def test_a_file_that_is_no_game_is_refused_in_sight(phone):
    phone.goto("/?view=board")
    expect(phone.locator("#board")).to_be_visible()
    for content, message in [(b"x" * 48_001, "“game.gcg” is over the limit of 48,000 bytes"), (b"hello", "is not")]:
        choose_file(phone, content)
        assert_in_sight(phone.locator("#position-notice .error").filter(has_text=message))


@pytest.mark.parametrize("has_scrolled_away", [False, True])
def test_a_late_answer_leaves_an_error_in_sight_unless_the_user_has_left_it(phone, has_scrolled_away):
    error = phone.locator("#position-notice .error")
    with holding(phone, "page/unseen") as arrival:
        phone.goto("/?view=board")
        arrival()
        choose_file(phone, b"hello")
        assert_in_sight(error.filter(has_text="is not"))
        if has_scrolled_away:
            phone.evaluate("new Promise((done) => { onscroll = done; scrollTo(0, 0) })")
    expect(phone.locator("#unseen-tiles")).to_be_visible()  # above the error
    assert_in_sight(phone.locator("header") if has_scrolled_away else error)


def test_worst_turns_and_missed_bingos_are_marked_and_go_to_the_quiz(phone, file_index):
    lexicon = make_lexicon(file_index, "cat cats retains nastier", name="bingos")
    phone.goto("/?view=board&lexicon=bingos")
    paste(phone, MISSED)
    phone.get_by_text("The whole game").tap()
    expect(phone.locator("#turns tr").nth(1).locator("mark")).to_have_text(["worst turn", "missed bingo"])
    phone.tap("#bingos-to-quiz")
    assert_in_sight(phone.get_by_text("Added 1 question to your quiz."))
    assert lexicon.quiz().count() == 1


def test_a_records_buttons_wait_for_the_board_that_would_push_them_down(page):
    page.goto("/?view=board")
    paste(page, RECORD)
    expect(page.locator("#record")).to_be_visible()
    wait_for_answers(page)
    with holding(page, "page/position", "POST") as arrival:
        page.select_option("#game", "wwf")
        arrival()
        expect(page.locator("[data-waiting]")).to_have_id("board-notice")
        assert page.locator("#record").is_hidden()
    wait_for_answers(page)
    assert page.locator("#board").is_visible()
    assert page.locator("#record .warning").is_visible()


def test_a_chosen_turn_is_in_sight_and_next_stays_put(phone):
    passes = ">ann: CQUIZVV - +0 4\n>bo: DGOSUVV - +0 5\n" * 8
    phone.goto("/?view=board")
    paste(phone, RECORD.replace("8G C..", "8G G..") + passes)
    wait_for_answers(phone)
    assert_in_sight(phone.locator("#turn-review"))
    place = phone.locator("#next-turn").bounding_box()
    for turn in (2, 3, 4):
        phone.touchscreen.tap(place["x"] + 20, place["y"] + 20)
        expect(phone.locator("#turn-title")).to_contain_text(f"Turn {turn} of")
        wait_for_answers(phone)
        assert phone.locator("#next-turn").bounding_box() == place
    expect(phone.locator("#unknown-words")).to_contain_text("GAT")
    phone.get_by_text("The whole game").tap()
    phone.locator("#turns button").last.tap()
    expect(phone).to_have_title("DGOSUVV, ann and bo, turn 18 · Board · wordindex")
    for part in ("#board", "#turn-review"):
        assert_in_sight(phone.locator(part))


def test_all_of_a_turn_longer_than_the_first_is_in_sight_with_the_board(phone, file_index):
    make_lexicon(file_index, "cat cats retains nastier retinas retsina stainer", name="bingos")
    phone.goto("/?view=board&lexicon=bingos")
    paste(phone, "#lexicon other\n" + MISSED.replace("ACTVVWW", "ACT").replace("...S", "...E"))
    wait_for_answers(phone)
    assert_in_sight(phone.locator("#turn-review"))
    phone.tap("#next-turn")
    expect(phone.locator("#turn-facts")).to_contain_text("Missed bingos")
    expect(phone.locator("#turn-facts")).to_contain_text("Not words")
    for part in ("#board", "#turn-facts dd >> nth=-1"):
        assert_in_sight(phone.locator(part))


def test_a_record_of_another_game_is_warned_of_unless_it_names_its_own(phone):
    phone.goto("/?view=board&game=wordfeud")
    paste(phone, MISSED)
    assert_in_sight(phone.locator("#record-warnings").filter(has_text="try “Game: Scrabble”"))
    phone.get_by_role("button", name="Review it as Scrabble").tap()
    expect(phone.locator("#turn-facts")).to_contain_text("CAT for 10")
    expect(phone.locator("#record-warnings")).to_be_empty()
    paste(phone, "#board-layout CrossplayGame\n" + MISSED)
    expect(phone.locator("#game")).to_have_value("crossplay")


def test_the_worst_turn_is_one_key_away(phone, file_index):
    make_lexicon(file_index, "cat cats retains nastier", name="bingos")
    phone.goto("/?view=board&lexicon=bingos")
    paste(phone, MISSED)
    assert_in_sight(phone.locator("#worst-turn"))
    phone.keyboard.press("Enter")
    assert_in_sight(phone.locator("#turn-facts mark", has_text="worst turn"))


def test_an_unfinished_record_keeps_its_rack(page):
    page.goto(f"/?view=board#record={quote(RECORD + '#rack1 SQUIZ')}")
    page.click("#last-turn")
    page.click("#leave-record")
    expect(page.locator("#board-rack")).to_have_value("SQUIZ")
    expect(page.get_by_role("button", name="CATS")).to_be_visible()


def test_a_late_turn_shows_its_top_score_and_is_not_judged(page, pets):
    plays = [f">{('ann', 'bob')[row % 2]}: {row}B AAAAAAA +0 0" for row in (*range(8, 16), *range(7, 3, -1))]
    record = "\n".join([*plays, ">ann: B2 AA +0 0", ">bob: CTQUIZS - +0 0"])
    last = pets.review(record)[-1]
    page.goto(f"/?view=board&turn=14#record={quote(record)}")
    expect(page.locator("#turn-facts")).to_contain_text("Not judged, with 7 tiles or fewer in the bag.")
    expect(page.locator("#turn-facts")).to_contain_text(f"for {last.best.score}, {last.missed} points more")
    expect(page.locator("#turns tr").last).to_contain_text("late")
    expect(page.locator("#record")).not_to_contain_text("null")
    expect(page.locator("#record mark")).to_have_count(0)
