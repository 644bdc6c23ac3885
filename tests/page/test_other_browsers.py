"""Each view's main work in Firefox and WebKitGTK. It uses Selenium, since Playwright needs its own builds."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import geckodriver
from support import TWELVE_CARDS, wait_until


@contextmanager
def firefox():
    program = shutil.which("firefox-esr")
    driver = shutil.which(geckodriver.PROGRAM) or shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("Firefox tests: install firefox-esr, and run `scripts/geckodriver.py`, to include them")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    # Firefox calls its makers as it starts. All but loopback goes to this proxy, which takes no connection.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        proxy = {"type": 1, "socks": "127.0.0.1", "socks_port": dead_end.getsockname()[1], "socks5_remote_dns": True}
        for name, value in (proxy | {"failover_direct": False, "allow_bypass": False}).items():
            options.set_preference(f"network.proxy.{name}", value)
        options.set_preference("network.dns.disabled", True)
        with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
            yield browser


@contextmanager
def webkit():
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        pytest.skip("WebKit tests: install webkit2gtk-driver and xvfb to include them")
    # It has no headless mode. Xvfb takes a free display, and prints its number.
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(driver, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


class User:
    """Finds things by the text that a user sees, and waits for them."""

    def __init__(self, browser, base):
        self.browser, self._base = browser, base
        self._wait = WebDriverWait(browser, 30, 0.05, [StaleElementReferenceException])

    def open(self, address):
        self.browser.get(f"{self._base}/{address}")

    def find(self, path, then=lambda element: None):
        def attempt(browser):
            for element in browser.find_elements(By.XPATH, f"{path}[not(@aria-disabled='true')]"):
                if element.is_displayed():
                    then(element)
                    return element
            return None

        return self._wait.until(attempt, f"nothing in sight is {path}")

    def click(self, path):
        self.find(path)
        # Selenium clicks a place on the screen, and an answer that is still to come may put something else there.
        self._wait.until_not(lambda browser: browser.find_elements(By.CSS_SELECTOR, "[data-waiting]"), "it is busy")
        self.find(path, lambda element: element.click())

    def press(self, name):
        self.click(f"//*[self::a or self::button][normalize-space()='{name}']")

    def fill(self, label, text):
        field = f"//label[starts-with(normalize-space(), '{label}')]//*[self::input or self::textarea]"
        self.find(field, lambda element: element.send_keys(text))

    def type(self, text):
        ActionChains(self.browser).send_keys(text).perform()

    def see(self, text):
        self.find(f"//main//*[not(self::div or self::section)][contains(normalize-space(), '{text}')]")


def lists(user, index, folder):
    file = folder / "birds.csv"
    file.write_text("word,meaning\nwren,a small songbird\nemu,a runner\n")
    user.press("Lists")
    user.find("//button[.='Choose a file']")
    user.browser.find_element(By.CSS_SELECTOR, "#lists-view [type=file]").send_keys(str(file))
    user.see("a small songbird")
    user.press("Import")
    user.see("Imported “birds”: 2 words.")
    assert [each.word for each in index.lexicon("birds").search()] == ["EMU", "WREN"]


def words(user):
    user.press("Words")
    user.fill("Rack", "tca")
    user.click("//li//button[contains(., 'CAT')]")
    user.find("//dialog//*[contains(., 'a pet')]")
    user.type(Keys.ESCAPE)


def board(user):
    user.press("Board")
    user.click("//table[@aria-label='The board']/tbody/tr[8]/td[8]")
    user.type("cat")
    user.fill("Rack", "s")
    user.click("//li//button[contains(., 'SCAT')]")
    user.find("//table[@aria-label='The board']/tbody/tr[8]/td[7][starts-with(., 'S')]")
    wait_until(lambda: "SCAT" in user.browser.current_url, 30)


def study_and_quiz(user, index):
    user.press("Study")
    user.press("The words of two letters")
    user.find("//td[normalize-space()='AT']")
    user.press("Add these to my quiz")
    user.see("Added 1 question")
    user.press("Quiz")
    user.find("//input[@id='answer']").send_keys("at", Keys.ENTER)
    user.see("Right.")
    assert index.lexicon("pets").quiz().stats().reviews == 1


def game_of_set(user, index):
    deal = index.solve(TWELVE_CARDS)
    user.open("?view=set&deal=1")
    user.see(f"Set 1 of {len(deal.sets)}")
    user.open("?view=set&mode=play&replay=1")
    user.click("//button[starts-with(., 'Start')]")
    for card in deal.sets[0]:
        user.click(f"//*[contains(@aria-label, 'choose three cards')]//*[@data-card='{card}']")
    user.see(f"{len(deal.sets) - 1} to go")
    wait_until(lambda: [attempt.found for attempt in index.attempts(1)] == [1], 30)


@pytest.fixture
def server_environment():
    return {"WORDINDEX_ADMIN_TOKEN": "mellon"}


@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")  # Selenium's own code sets it
@pytest.mark.parametrize("start", [firefox, webkit])
def test_every_view_does_its_main_work(start, server, file_index, tmp_path):
    Path.home().mkdir(exist_ok=True)  # the tests' own home, where a browser keeps its settings
    with start() as browser:
        browser.set_window_size(1280, 1000)
        user = User(browser, str(server.base_url).rstrip("/"))
        user.open("#admin=mellon")
        words(user)
        board(user)
        study_and_quiz(user, file_index)
        game_of_set(user, file_index)
        lists(user, file_index, tmp_path)
