"""The Quiz view."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from browsing import enter, holding, lose_an_answer, press, retry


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
    press(page, "Enter")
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
    expect(page.locator("#marked-words .mark")).to_have_text(["✓ found", "○ missed", "✗ wrong"])
    expect(page.locator("#marked-words .word")).to_have_text(["ACT", "CAT", "TAC"])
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
        page.locator("#answer").press_sequentially("cat\n")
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
