"""Every view, in both themes and on a phone: axe-core's findings, and the width."""

import pytest
from playwright.sync_api import expect

import wordindex

from browsing import RECORD, enter, wait_for_answers
from environment import ROOT
from support import TWELVE_CARDS, weighted_lexicon

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

SERIOUS_FINDINGS = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id}: ${target}: ${failureSummary}`))"""

pytestmark = pytest.mark.skipif(not AXE.exists(), reason="accessibility tests: put npm on the PATH to include them")


# Each of these yields, in every state to check, an element that shows that the state is reached.


def words(page):
    page.goto("/?rack=c?&pattern=*AT*&lexicon=test")
    yield "#words-list .rare .blank"
    page.click("#best button")
    yield "#word-details button"
    page.goto("/?rack=1")
    yield "#words-notice .error:not(:empty)"
    page.goto("/?mode=phrase&phrase=cats&lexicon=test")
    yield ".phrase"


def board(page):
    page.goto(f"/?view=board&rack=s?&position={'15/' * 7}7CaT5{'/15' * 7}")
    page.get_by_text("Set the premium squares").click()
    page.get_by_text("Paste a position or a game").click()
    page.locator("#moves-list button").first.focus()
    yield ".previewed"
    page.locator("#moves-list button").first.press("Enter")
    page.fill("#position-text", RECORD)
    page.get_by_text("Show it").click()
    page.get_by_text("The whole game").click()
    yield "#moves-list button"
    page.click("#kept-title")
    page.select_option("#game", "wwf")
    yield "#record .warning"


def study(page):
    page.goto("/?view=study")
    page.get_by_text("More filters").click()
    yield "#other-filters input"
    enter(page, "#filter-length", "2-")
    yield "#study-list tr"


def quiz(page):
    page.goto("/?view=quiz")
    enter(page, "#answer", "cat")
    yield "#given li"
    enter(page, "#answer", "tac")
    yield "#missed-questions tr"


def set_solver(page):
    page.goto("/?view=set&deal=1")
    yield ".in-set"
    page.click("#paste")
    page.locator("#table button").first.click()
    yield "#deck button"


def set_play(page):
    page.goto("/?view=set&mode=play&replay=1")
    page.click("#start")
    for card in TWELVE_CARDS.split()[:4]:
        page.click(f"#play-table [data-card={card}]")
    yield "#found-sets li"


def lists(page):
    page.goto("/?view=lists")
    yield "#admin-form"
    enter(page, "#admin-token", "mellon")
    for name in ("Edit", "Where to find free lists"):
        page.get_by_text(name, exact=True).click()
    birds = f"word,count,meaning\n{'wren' * 15},1234567,{'x' * 200}\nbarn owl,4,an owl\nemu,7,a runner\n"
    page.set_input_files("#list-file", {"name": "b" * 200 + ".csv", "mimeType": "text/csv", "buffer": birds.encode()})
    page.get_by_text("Correct how it is read").click()
    yield "#preview td"
    page.set_input_files("#list-file", {"name": "es.txt", "mimeType": "text/plain", "buffer": "año\nniño\n".encode()})
    yield "#import-mends button"


@pytest.fixture
def server_environment():
    return {"WORDINDEX_ADMIN_TOKEN": "mellon"}


@pytest.fixture
def contents(pets, file_index):
    weighted_lexicon(file_index, {"cat": 9, "at": 9, "cats": 1, "scat": 1})
    pets.quiz().add(["cat"])
    file_index.solve(TWELVE_CARDS, label="x" * 200)
    file_index.solve(wordindex.deal_cards(seed=1))


@pytest.mark.usefixtures("contents")
@pytest.mark.parametrize("view", [words, board, study, quiz, set_solver, set_play, lists])
def test_nothing_serious_and_nothing_too_wide(page, view):
    for sign in view(page):
        expect(page.locator(sign).first).to_be_visible()
        wait_for_answers(page)  # a slow one dims the last
        page.evaluate(AXE.read_text("utf-8"))  # the page's own policy would refuse a script tag
        backgrounds = set()
        for theme in ("light", "dark"):
            for width in (360, 1280):
                page.emulate_media(color_scheme=theme)
                page.set_viewport_size({"width": width, "height": 720})
                assert page.evaluate(SERIOUS_FINDINGS) == [], (sign, theme, width)
                assert page.evaluate("document.documentElement.scrollWidth") <= width, sign
            backgrounds.add(page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
        assert len(backgrounds) == 2
