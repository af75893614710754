"""What the browser tests do to a page, and read off it."""

import pytest

both_ways = pytest.mark.parametrize("by_keyboard", [False, True], ids=["mouse", "keyboard"])


def go(page, path, fragment=""):
    page.goto(path.as_uri() + fragment)
    page.wait_for_selector("main.ready")
    return page


def text_of(locator):
    return " ".join(locator.inner_text().split())


def said(page):
    """The first panel that has something to say."""
    return text_of(page.locator(".panel:visible:not(:has(> .hint))").first)


def activate(locator, by_keyboard, shift=False):
    if by_keyboard:
        locator.press("Shift+Enter" if shift else "Enter")
    else:
        locator.click(modifiers=["Shift"] * shift)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, x, y, dx, dy):
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=3)
    page.mouse.up()


def touch(page, *strokes):
    """Each stroke is one finger's way from one point to another."""
    session, steps = page.context.new_cdp_session(page), 6
    for step in range(steps + 1):
        points = [
            {"id": finger, "x": x + (end_x - x) * step / steps, "y": y + (end_y - y) * step / steps}
            for finger, ((x, y), (end_x, end_y)) in enumerate(strokes)
        ]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def is_seen(locator):
    """Whether its middle is in the window, with nothing over it."""
    return locator.evaluate(
        """part => {
          const { x, y, width, height } = part.getBoundingClientRect();
          return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def shown_rows(page, name):
    """The texts of the cells of a listing, as a reader sees it now."""
    rows = page.locator(f'table[data-listing="{name}"] tbody:visible tr:not(.answer-row)')
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))")


def tick(page, side, name):
    page.locator(".ticks").nth(side).get_by_role("checkbox", name=name, exact=True).click()
