"""The page is tested in real Chromium, against a real server."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import MARKUP, watched_page
from support import as_file, make_lexicon, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("WORDINDEX_TEST_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("browser tests: put chromium on the PATH to include them")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def pets(file_index):
    """The current lexicon; `spanish` is the other."""
    file_index.import_lexicon(as_file(["at", f"cat\t{MARKUP}", "act", "cats", "scat", "dog", "god", "quiz"]), "pets")
    make_lexicon(file_index, "chocho ocho", "spanish", name="spanish")
    return file_index.lexicon("pets")


@pytest.fixture
def server_options():
    return []


@pytest.fixture
def server_environment():
    return {}


@pytest.fixture
def server(pets, server_options, server_environment):
    with serving(*server_options, **server_environment) as client:
        yield client


@pytest.fixture
def page(browser, server):
    with watched_page(browser, str(server.base_url)) as page:
        yield page


@pytest.fixture
def phone(browser, server):
    screen = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
    with watched_page(browser, str(server.base_url), **screen) as page:
        yield page
