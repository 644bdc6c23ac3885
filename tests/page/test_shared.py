"""What the views share: state, sight, double taps, storage and the wording of messages."""

import re

import pytest
from playwright.sync_api import expect

from browsing import address, assert_in_sight, double_tap, enter
from environment import ROOT
from support import make_lexicon, random_words

COUNTING_BUTTON = """(repeats) => {
  const counter = Object.assign(document.createElement("button"), { id: "counter", textContent: 0 });
  counter.onclick = () => counter.textContent++;
  counter.toggleAttribute("data-repeats", repeats);
  document.querySelector("main").prepend(counter);
}"""


def run_with(page, module, body):
    return page.evaluate(f"async () => {{ const it = await import('/static/shared/{module}.js'); {body} }}")


def test_an_update_during_a_draw_waits_for_it(page):
    page.goto("/")
    body = """const log = [];
      const [, update] = it.viewState({ a: 1, b: 1 }, ({ a, b }) => {
        if (b === 1) update({ b: 2 });
        log.push([a, b]);
      });
      update({ a: 2 });
      return log;"""
    assert run_with(page, "state", body) == [[2, 1], [2, 2]]


@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_double_tap_counts_once_unless_the_control_repeats(request, device):
    page = request.getfixturevalue(device)
    for repeats, count in (False, 1), (True, 2):
        page.goto("/?rack=tac")
        expect(page.locator("#words-list li")).to_have_count(3)
        page.evaluate(COUNTING_BUTTON, repeats)
        double_tap(page, page.locator("#counter"))
        expect(page.locator("#counter")).to_have_text(str(count))
        page.press("#counter", "Enter")
        page.press("#counter", "Enter")
        expect(page.locator("#counter")).to_have_text(str(count + 2))
    double_tap(page, page.get_by_text("Bingo bonus"))
    expect(page.locator("#bingo")).to_be_checked()


def test_a_double_tap_on_a_word_leaves_it_open(phone):
    phone.goto("/?rack=tac")
    word = phone.locator("#words-list button").last
    double_tap(phone, word, between=lambda: expect(phone.locator("#word-details")).to_contain_text("Alphagram"))
    assert address(phone)["word"] == "AT"
    expect(phone.locator("#word-dialog")).to_be_visible()
    phone.touchscreen.tap(5, 5)
    expect(phone.locator("#word-dialog")).to_be_hidden()


def test_the_notice_of_a_deleted_lexicon_comes_into_sight(phone, file_index):
    make_lexicon(file_index, random_words(200))
    phone.goto("/?pattern=*&lexicon=test")
    phone.locator("#words-more").scroll_into_view_if_needed()
    expect(phone.locator("header")).not_to_be_in_viewport()
    file_index.delete_lexicon("test")
    expect(phone.locator("#catalog-news")).to_contain_text("is not in the database")
    assert_in_sight(phone.locator("#catalog-news"))
    assert_in_sight(phone.locator("#lexicon"))


def test_what_is_kept_reaches_another_tab_and_a_full_device_says_so(page):
    page.goto("/")
    assert run_with(page, "session", "it.remember('a', 1); return it.keep('a', [2])") is True
    other = page.context.new_page()
    other.goto("/")
    assert run_with(other, "session", "return [it.recall('a'), it.kept('a')]") == [None, [2]]
    assert run_with(other, "session", "return it.keep('b', 'x'.repeat(2e7))") is False


def test_an_outage_is_known_until_it_ends(page):
    page.goto("/")
    check = "await it.refreshCatalog().catch(() => {}); return it.isServerDown()"
    page.route("**/api/page/catalog*", lambda route: route.abort())
    assert run_with(page, "catalog", check) is True
    page.unroute("**/api/page/catalog*")
    assert run_with(page, "catalog", check) is False


def test_messages_name_fields_and_no_commands(page):
    page.goto("/?mode=phrase&phrase=cat&min_length=-1")
    expect(page.locator("#words-notice .error")).to_have_text('“Shortest” takes a number of at least 0, not "-1".')
    page.goto("/?view=study&in_lexicon=gone")
    expect(page.locator("#study-notice .error")).to_have_text(re.compile(r'^There is no lexicon "gone".*import it\.$'))
    page.goto("/?view=study&weight=5-")
    expect(page.locator("#study-notice .error")).to_have_text('The lexicon "pets" has no weights.')
    page.fill("#filter-weight", "")
    enter(page, "#filter-regex", "(--x")
    expect(page.locator("#study-notice .error")).to_contain_text(re.compile(r'“Regex”.*"\(--x"'))


def test_a_number_in_a_table_never_breaks(page):
    page.goto("/")
    body = """const row = it.tableRow(1234, "1,234", "some text");
      document.body.append(it.html("table", {}, row));
      return [...row.cells].map((cell) => getComputedStyle(cell).whiteSpace);"""
    assert run_with(page, "dom", body) == ["nowrap", "nowrap", "normal"]


@pytest.mark.parametrize(("query", "headings"), [("board", "#squares th"), ("study&length=3", "#sheet.defined th")])
def test_no_row_number_or_heading_breaks_on_a_phone(phone, query, headings):
    phone.goto(f"/?view={query}")
    expect(phone.locator(headings).first).to_be_visible()
    broken = """(cells) => cells.filter((cell) => {
      const text = new Range();
      text.selectNodeContents(cell);
      return text.getClientRects().length > 1;
    }).map((cell) => cell.textContent)"""
    assert phone.locator(headings).evaluate_all(broken) == []


def test_safari_has_its_own_name_for_user_select():
    for sheet in (ROOT / "wordindex" / "_web" / "static").rglob("*.css"):
        text = sheet.read_text("utf-8")
        assert text.count("user-select") == 2 * text.count("-webkit-user-select"), sheet
