"""What releases have stored since 8dafb47: learned leave values, and a card box's schedules."""

import pytest

pytestmark = pytest.mark.parametrize("release", ["8dafb47"], indirect=True)


def test_learned_values_are_used_in_place_of_the_shipped_ones(old):
    learned, shipped = (old.lexicon(name).leave_value("ers") for name in ("learned", "english"))
    assert learned != shipped
    old.delete_lexicon("english")
    assert old.lexicon("learned").leave_value("ers") == learned
    old.check()


def test_a_card_box_goes_on_from_its_schedules(old):
    quiz = old.lexicon("learned").quiz()
    due = {each.question: each.due and each.due.date().isoformat() for each in quiz.questions()}
    assert (due["ACST"], due["AEINRST"], due["DMU"]) == ("2026-03-02", "2026-04-10", None)
    review = quiz.answer("AEINRST", "nastier retains retinas stainer", now="2026-04-10T09:00:00Z")
    assert review.due.date().isoformat() > "2026-06-09"  # longer than the 60 days of its box
