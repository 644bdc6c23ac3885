"""Driving the Board view."""

from playwright.sync_api import expect


def on_row(row, text):
    return "/".join(text if place == row else "15" for place in range(1, 16))


CAT = on_row(8, "7CAT5")


def square(page, name):
    return page.locator("#squares tbody tr").nth(int(name[1:]) - 1).locator("td").nth(ord(name[0]) - ord("A"))


def paste(page, text):
    page.get_by_text("Paste a position or a game").click()
    page.fill("#position-text", text)
    page.get_by_role("button", name="Show it").click()


def expect_moves(page, moves):
    expect(page.locator("#moves-list :is(.square, .exchange)")).to_have_text(
        [move.square or "Exchange" for move in moves]
    )
    expect(page.locator("#moves-list .score")).to_have_text([str(move.score) for move in moves])
