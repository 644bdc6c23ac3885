"""The Quiz view."""

import string
import time
from datetime import datetime, timedelta
from itertools import combinations

import pytest
from playwright.sync_api import expect

from browsing import (
    address,
    assert_in_sight,
    double_tap,
    enter,
    holding,
    lose_an_answer,
    press_at,
    retry,
    wait_for_answers,
)
from support import make_lexicon


def figure(page, name):
    return page.locator("#quiz-figures div", has_text=name).locator("dd")


def test_from_an_empty_quiz_to_its_statistics_by_keyboard(page, pets):
    page.goto("/?view=quiz")
    page.get_by_role("link", name="Find words to add").click()
    enter(page, "#filter-anagram", "cat")
    page.click("#add-to-quiz")
    expect(page.locator("#adding-notice")).to_contain_text("Added 1 question")
    page.click("#quiz-tab")
    expect(page.locator("#question .tile")).to_have_text(["A1", "C3", "T1"])
    page.keyboard.type("cat\nCat\n")
    expect(page.locator("#given-status")).to_have_text("You have CAT already.")
    page.keyboard.type("act\n")
    expect(page.locator("#verdict")).to_contain_text("Right.")
    expect(figure(page, "Right")).to_have_text("100%")
    press_at(page, "Enter", time.time() + 1)
    expect(page.locator("#quiz-rest")).to_contain_text("Nothing is due")
    assert pets.quiz().stats().reviews == 1


def test_the_word_about_a_repeat_outlasts_late_statistics(page, pets):
    pets.quiz().add(["cat"])
    with holding(page, "quiz/stats"):
        page.goto("/?view=quiz")
        enter(page, "#answer", "cat")
        enter(page, "#answer", "cat")
    expect(page.locator("#quiz-stats")).to_be_visible()
    expect(page.locator("#given-status")).to_have_text("You have CAT already.")
    page.get_by_role("button", name="Take back CAT").click()
    expect(page.locator("#given-status")).to_be_empty()


def test_the_marking_of_a_miss(page, pets):
    pets.quiz().add(["cat"])
    page.goto("/?view=quiz")
    enter(page, "#answer", "atc")
    page.get_by_role("button", name="Take back ATC").click()
    enter(page, "#answer", "tac")
    enter(page, "#answer", "act")
    expect(page.locator("#marked-words .mark")).to_have_text(["○ missed", "✗ wrong", "✓ found"])
    expect(page.locator("#marked-words .word")).to_have_text(["CAT", "TAC", "ACT"])
    expect(page.locator("#missed-questions td")).to_have_text(["ACT", "anagram", "1 of 1"])


def test_hooks_and_tiles_of_two_letters(page, file_index):
    file_index.lexicon("spanish").quiz().add(["ocho"], kind="hooks")
    page.goto("/?view=quiz&lexicon=spanish")
    expect(page.locator("#question .tile")).to_have_text(["O1", "CH5", "O1"])
    enter(page, "#answer", "[ch]ocho")
    expect(page.locator("#verdict")).to_contain_text("Right.")


@pytest.mark.parametrize("way", ["retry", "answer"])
def test_a_repeated_reply_counts_once(page, pets, way):
    pets.quiz().add(["cat"])
    page.goto("/?view=quiz")
    lose_an_answer(page, "quiz/reviews")
    page.click("#give-up")
    expect(page.locator("#reply-notice .error")).to_contain_text("Saving failed.")
    if way == "retry":
        retry(page, "#reply-notice")
    else:
        page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#verdict")).to_contain_text("A miss.")
    assert pets.quiz().stats().reviews == 1


def test_a_reply_that_was_stored_unseen_is_not_offered_again(page, pets):
    pets.quiz().add(["cat"])
    page.goto("/?view=quiz")
    lose_an_answer(page, "quiz/reviews")
    enter(page, "#answer", "cat tac")
    expect(page.locator("#reply-notice .error")).to_contain_text("Saving failed.")
    page.clock.set_fixed_time(datetime.now() + timedelta(days=1))
    page.reload()
    enter(page, "#answer", "cat act")
    expect(page.locator("#verdict")).to_contain_text("Right.")


def test_a_reply_that_never_arrived_can_be_sent_after_a_reload(page, pets):
    pets.quiz().add(["cat"])
    page.goto("/?view=quiz")
    with holding(page, "quiz/reviews", "POST", fails=True):
        enter(page, "#answer", "cat act")
    page.reload()
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#verdict")).to_contain_text("Right.")


def test_a_removed_question_gives_way_to_the_next(page, pets):
    pets.quiz().add(["cat", "dog"])
    page.goto("/?view=quiz")
    enter(page, "#answer", "cat")
    pets.quiz().remove(["act"])
    page.click("#give-up")
    expect(page.locator("#question .tile")).to_have_text(["D2", "G2", "O1"])
    expect(page.locator("#reply-notice")).to_contain_text("ACT is no longer in your quiz.")


def test_no_new_questions_until_they_are_asked_for(page, pets):
    pets.quiz().add(["cat"])
    page.goto("/?view=quiz&new=0")
    page.click("#more-new")
    expect(page.locator("#question .tile")).to_have_count(3)


@pytest.mark.parametrize("server_options", [["--read-only"]])
def test_a_read_only_server_takes_no_answers(page, pets):
    pets.quiz().add(["cat"])
    page.goto("/?view=quiz")
    expect(page.locator("#given-status")).to_contain_text("No reply can be marked")
    expect(page.locator("#answer")).to_be_hidden()
    expect(page.locator("#removals")).to_be_hidden()


def test_choosing_a_kind_and_a_length(page, pets):
    pets.quiz().add(["cat", "quiz"])
    pets.quiz().add(["at"], kind="hooks")
    page.goto("/?view=quiz")
    page.locator("#chosen-length").press_sequentially("4")
    expect(page.locator("#question .tile")).to_have_count(4)
    expect(page.locator("#chosen-length")).to_be_focused()
    page.select_option("#chosen-kind", "hooks")
    expect(page.locator("#quiz-rest")).to_have_text("Your quiz of pets has no hooks questions of length 4 yet.")
    expect(page.locator("#more-new")).to_be_hidden()  # the new questions are all of other kinds and lengths
    expect(page).to_have_title("hooks questions of length 4 · Quiz · wordindex")
    page.fill("#chosen-length", "x")
    expect(page.locator("#quiz-notice .error")).to_contain_text("7-")
    expect(page.locator("#sitting")).to_be_hidden()
    page.fill("#chosen-length", "2-3")
    expect(page.locator("#question .tile")).to_have_text(["A1", "T1"])
    assert address(page) == {"view": "quiz", "lexicon": "pets", "kind": "hooks", "length": "2-3"}


def test_removing_a_question_and_then_all_that_are_chosen(phone, pets):
    pets.quiz().add(["cat", "dog", "at", "quiz"])
    pets.quiz().add(["cat"], kind="hooks")
    phone.goto("/?view=quiz&kind=anagram&length=2-3")
    phone.once("dialog", lambda dialog: dialog.dismiss())
    phone.get_by_role("button", name="Remove all 3 anagram questions of length 2-3").click()
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.click("#remove-question")
    expect(phone.locator("#question .tile")).to_have_text(["D2", "G2", "O1"])
    assert_in_sight(phone.get_by_text("Removed ACT."))
    phone.get_by_role("button", name="Remove all 2").click()
    expect(phone.locator("#removal-notice")).to_contain_text("Removed 2 questions.")
    expect(figure(phone, "Questions")).to_have_text("2")
    assert [each.question for each in pets.quiz().questions()] == ["IQUZ", "CAT"]


def test_a_long_marking_and_the_next_question_are_in_sight(phone, file_index):
    hooked = [f"{letter}at" for letter in string.ascii_lowercase]
    make_lexicon(file_index, " ".join(["at", *hooked]), name="hooks").quiz().add(["at"], kind="hooks")
    file_index.lexicon("hooks").quiz().add(["bat"])
    phone.goto("/?view=quiz&lexicon=hooks")
    enter(phone, "#answer", " ".join(hooked[:-1]))
    phone.click("#give-up")
    for shown in ("#verdict", "#question", "#next-question"):
        assert_in_sight(phone.locator(shown))
    assert_in_sight(phone.locator("#marked-words li", has_text="ZAT"))  # the one that was missed
    phone.locator("#marked-words li").last.scroll_into_view_if_needed()
    press_at(phone, "Enter", time.time() + 1)
    expect(phone.locator("#question .tile")).to_have_count(3)
    for shown in ("#question", "#answer"):
        assert_in_sight(phone.locator(shown))


def test_a_double_tap_neither_skips_a_marking_nor_misses_a_question(phone, pets):
    pets.quiz().add(["cat", "dog"])
    phone.set_viewport_size({"width": 1280, "height": 720})  # here the two buttons take each other's place
    phone.goto("/?view=quiz")
    double_tap(phone, phone.locator("#give-up"), phone.locator("#verdict").wait_for)
    expect(phone.locator("#verdict")).to_be_visible()
    double_tap(phone, phone.locator("#next-question"), phone.locator("#give-up").wait_for)
    expect(phone.locator("#question .tile")).to_have_text(["D2", "G2", "O1"])
    expect(phone.locator("#give-up")).to_be_visible()
    assert pets.quiz().stats().reviews == 1


@pytest.mark.parametrize("way", ["timer", "return"])
def test_a_quiz_that_is_left_open_asks_what_has_come_due(page, pets, way):
    pets.quiz().add(["quiz"])
    pets.quiz().answer("IQUZ", "quiz")
    page.clock.install()
    page.goto("/?view=quiz")
    expect(page.locator("#quiz-rest")).to_contain_text("Nothing is due")
    if way == "timer":
        page.clock.fast_forward(20 * 24 * 3600 * 1000)
    else:  # a tab that was asleep has run no timer
        page.clock.set_system_time(datetime.now() + timedelta(days=20))
        page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#question .tile")).to_have_count(4)
    expect(figure(page, "Due now")).to_have_text("1")


def test_more_new_ones_come_however_many_were_learned_today(page, file_index):
    words = ["".join(pair) for pair in combinations("ABCDEFGHIJ", 2)][:42]
    quiz = make_lexicon(file_index, " ".join(words), name="pairs").quiz()
    quiz.add(words)
    for word in words[:-1]:
        quiz.answer(word, word)
    page.goto("/?view=quiz&lexicon=pairs")
    page.click("#more-new")
    expect(page.locator("#question .tiles")).to_have_attribute("aria-label", " ".join(words[-1]))


def test_enter_twice_or_held_skips_no_marking(page, pets):
    pets.quiz().add(["quiz", "dog"])
    page.goto("/?view=quiz")
    page.fill("#answer", "quiz")
    start = time.time()
    press_at(page, "Enter", start)
    expect(page.locator("#next-question")).to_be_focused()
    press_at(page, "Enter", start + 0.15)
    press_at(page, "Enter", start + 0.7, repeats=True)
    wait_for_answers(page)
    expect(page.locator("#verdict")).to_be_visible()
    press_at(page, "Enter", start + 2)
    expect(page.locator("#question .tile")).to_have_text(["D2", "G2", "O1"])


def test_two_tabs_cannot_both_answer_one_question(page, pets):
    pets.quiz().add(["quiz", "dog"])
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/?view=quiz")
        expect(tab.locator("#question .tile")).to_have_count(4)
    enter(page, "#answer", "quiz")
    expect(page.locator("#verdict")).to_contain_text("Right.")
    other.click("#give-up")
    expect(other.locator("#reply-notice")).to_contain_text("was answered elsewhere")
    expect(other.locator("#question .tile")).to_have_text(["D2", "G2", "O1"])
    expect(other.locator("#answer")).to_be_editable()
    expect(other.locator("#quiz-figures")).to_contain_text("100%")
    assert [(each.reviews, each.lapses) for each in pets.quiz().questions()] == [(1, 0), (0, 0)]


def test_after_a_failed_save_the_form_offers_only_to_send_again(phone, pets):
    pets.quiz().add(["cat"])
    phone.goto("/?view=quiz")
    phone.route("**/quiz/reviews", lambda route: route.abort())
    enter(phone, "#answer", "cat act")
    expect(phone.locator("#asking :is(input, button):visible")).to_have_text(["Send it again"])
    expect(phone.locator("#give-up")).to_be_focused()
    expect(phone.locator("#given li")).to_have_text(["CAT", "ACT"])
    phone.unroute("**/quiz/reviews")
    phone.click("#give-up")
    expect(phone.locator("#verdict")).to_contain_text("Right.")
