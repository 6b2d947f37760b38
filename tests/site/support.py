LANGUAGES = {"en": "", "ru": "ru/"}
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 800}


def follow(page, link):
    """Click a link and wait for the next page, which a viewer's change of fragment is not."""
    with page.expect_event("load"):
        page.locator(link).click()
