"""Driving the page: its address, and a network that is slow or loses answers."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from support import wait_until

MARKUP = "<img src=x onerror=alert(1)> a pet"

RECORD = """#player1 ann Ann
#player2 bo Bo
>ann: ACTQUIZ 8H AT +4 4
>bo: CDGOSUV 8G C.. +5 5
"""


@contextmanager
def watched_page(browser, base, **options):
    """It fails the test if a script throws, or asks another host."""
    with browser.new_context(base_url=base, **options) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(base) or faults.append(request.url))
        yield page
        assert faults == []


def address(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def enter(page, selector, text):
    page.fill(selector, text)
    page.press(selector, "Enter")


def retry(page, notice):
    page.locator(notice).get_by_role("button", name="Retry").click()


@contextmanager
def holding(page, path, method="GET", fails=False):
    """Holds back the first such request until the block ends. It yields a way to wait for that request."""
    held = []

    def hold(route):
        if held or route.request.method != method:
            route.fallback()
        else:
            held.append(route)

    page.route(f"**/api/{path}*", hold)

    def arrival():
        return wait_until(lambda: page.wait_for_timeout(10) or held, 30)  # routes are served only while it waits

    yield arrival
    [route] = arrival()
    (route.abort if fails else route.continue_)()


def lose_an_answer(page, path):
    """The server gets the next such write, but its answer never arrives."""
    lost = []

    def lose(route):
        if lost or route.request.method != "POST":
            return route.fallback()
        lost.append(route.fetch())
        return route.abort()

    page.route(f"**/api/{path}", lose)
