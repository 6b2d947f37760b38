import pytest

from tests.browser.phone import PATIENCE, PHONE, confine
from tests.support import missing


@pytest.fixture(scope="session")
def home(site, serve):
    """The site's address, on a sub-path, with Pyodide served beside it."""
    if not (site / "assets/checker/pyodide").is_dir():
        missing("DURAK_PYODIDE does not name Pyodide's folder")
    return f"{serve(site.parent)}/{site.name}/"


def is_themes(error):
    """With no network, the theme fails to fetch its search index."""
    return "javascripts/bundle" in error.stack


@pytest.fixture(scope="module")
def new_phone(browser, home):
    """Makes phones, none of which may ask for anything outside the site or meet an error."""
    phones, faults = [], []

    def made(home=home, service_workers="block"):
        phone = browser.new_context(
            viewport=PHONE, has_touch=True, reduced_motion="reduce", service_workers=service_workers
        )
        phone.set_default_timeout(PATIENCE)
        errors = confine(phone, home)
        phone.on("weberror", lambda fault: is_themes(fault.error) or errors.append(fault.error))
        phone.on("console", lambda line: "Traceback" in line.text and errors.append(line.text))
        phones.append(phone)
        faults.append(errors)
        return phone

    yield made
    for phone in phones:
        phone.close()
    assert not any(faults), faults
