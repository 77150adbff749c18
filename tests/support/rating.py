"""An evaluator's pages, in a browser."""

PHONE, LAPTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 650}


def enter(page, internal, external, comment=""):
    page.locator(f'[name=internal][value="{internal}"]').check()
    page.locator(f'[name=external][value="{external}"]').check()
    if comment:
        page.locator("form summary").click()
        page.get_by_role("textbox").fill(comment)


def give(page, internal, external, comment=""):
    enter(page, internal, external, comment)
    next_button(page).click()


def next_button(page):
    return page.get_by_role("button").last


def entered(page):
    scores = [int(box.get_attribute("value")) for box in page.locator("input:checked").all()]
    return (*scores, page.get_by_role("textbox").input_value())
