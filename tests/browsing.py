"""Driving the page: its address, and a network that is slow or loses answers."""

import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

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


def wait_for_answers(page):
    """Until no request is under way. One answer can lead to the next request, with no pause between them."""
    expect(page.locator("[data-waiting]")).to_have_count(0)


def assert_in_sight(locator):
    """All of it is on the screen, or soon comes there, with no scrolling by the test."""
    expect(locator).to_be_visible()
    expect(locator).to_be_in_viewport(ratio=0.98)


# Wait until the page has drawn what the taps did. Then see that the test's next tap does not count as a third:
# the page's count ends when a mouse is released.
_AFTER_DOUBLE_TAP = """async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const endCount = () => dispatchEvent(new PointerEvent("pointerup", { pointerType: "mouse" }));
    addEventListener("pointerdown", endCount, { capture: true, once: true });
}"""


def double_tap(page, locator, between=lambda: None):
    """Two taps on one spot, or two clicks where there is no touch screen.

    `between` may wait for what the first does. The taps are stamped 0.15 s apart, however long that takes.
    """
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    has_touch = page.evaluate("navigator.maxTouchPoints > 0")
    devtools, start = page.context.new_cdp_session(page), time.time()

    def tap(count):
        if has_touch:
            for kind, points, delay in ("touchStart", [spot], 0), ("touchEnd", [], 0.02):
                at = start + 0.15 * (count - 1) + delay
                devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
        else:
            page.mouse.move(**spot)
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)

    tap(1)
    between()
    tap(2)
    page.evaluate(_AFTER_DOUBLE_TAP)


def press_at(page, key, at, repeats=False):
    """Enter or Space, stamped with that time however slow the machine is. `repeats` says that the key is held."""
    name, code, text = {"Enter": ("Enter", 13, "\r"), "Space": (" ", 32, " ")}[key]
    devtools = page.context.new_cdp_session(page)
    stroke = {"key": name, "code": key, "windowsVirtualKeyCode": code, "timestamp": at}
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": text, "autoRepeat": repeats, **stroke})
    devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **stroke})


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
