from contextlib import suppress

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.browser.bad_wifi import BadWifi
from tests.support.browser.screen import CHROMIUMS, FLAGS, PHONE, Screen
from tests.support.programs import program
from tests.support.servers.web import Process


@pytest.fixture(scope="package")
def browser():
    """Chromium. It stops before other tests run, because Playwright breaks `asyncio.run`."""
    chromium = program("chromium-headless-shell", *CHROMIUMS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def animated():
    """Whether pages animate. Off unless a test is about motion, since frames are slow to draw."""
    return False


@pytest.fixture
def screen(browser, site, animated):
    """A function that opens a new device, or a new tab of one. A script error fails the test."""
    screens = []

    def another(size=PHONE, tab_of=None, **more):
        options = {"viewport": size, "reduced_motion": "no-preference" if animated else "reduce"}
        context = tab_of.page.context if tab_of else browser.new_context(**options, **more)
        screens.append(Screen(context))
        return screens[-1]

    yield another
    for context in browser.contexts:
        # Chromium never finishes closing a context in which a page is just then reloading.
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank")
        context.close()
    assert [fault for each in screens for fault in each.faults] == []


@pytest.fixture(scope="session")
def _shared_site(tmp_path_factory):
    with Process(tmp_path_factory.mktemp("site") / "tables.sqlite") as server:
        yield server


@pytest.fixture
def site(_shared_site, sqlite, monkeypatch):
    """A server in its own process. Tests share it, and each opens tables of its own."""
    # This follows `sqlite`, which points the command line elsewhere.
    monkeypatch.setenv("AETHERTABLE_DATABASE", _shared_site.address)
    if _shared_site.process.poll() is not None:
        _shared_site.start()
    return _shared_site


@pytest.fixture
def wifi(site):
    with BadWifi(site.port) as proxy:
        yield proxy
