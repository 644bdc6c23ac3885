import pytest
from playwright.sync_api import expect

from support import TWELVE_CARDS, wait_until


@pytest.fixture
def server_environment():
    return {"WORDINDEX_TOKEN": "sesame", "WORDINDEX_ADMIN_TOKEN": "mellon"}


@pytest.mark.parametrize("is_open_already", [False, True])
def test_a_token_in_the_address_is_taken_out_kept_and_sent(page, file_index, is_open_already):
    solved = f"/?view=set&cards={TWELVE_CARDS.replace(' ', '+')}&set=1"
    if is_open_already:  # then the browser loads nothing, since only the fragment differs
        page.goto(solved)
    page.goto(f"{solved}#admin=mellon")
    wait_until(lambda: "mellon" not in page.evaluate("location.href"), 10)
    page.reload()
    page.click("#save")
    expect(page.locator("#history li")).to_have_count(1)
    assert file_index.count_deals() == 1
