import pytest


@pytest.fixture(scope="session")
def hosted(site, serve):
    return f"{serve(site.parent)}/{site.name}/"


@pytest.fixture(params=["disk", "host"])
def home(request, site, hosted):
    return hosted if request.param == "host" else f"{site.as_uri()}/"


@pytest.fixture
def reader(page, site, hosted):
    """A page that may ask for nothing outside the site."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.emulate_media(reduced_motion="reduce")
    yield page
    assert [url for url in requests if not url.startswith((hosted, site.as_uri(), "data:"))] == []
