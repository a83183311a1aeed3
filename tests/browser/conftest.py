from contextlib import suppress

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.browser.bad_wifi import BadWifi
from tests.support.browser.screen import CHROMIUMS, FLAGS, PHONE, Screen
from tests.support.programs import program
from tests.support.servers.web import Process


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium-headless-shell", *CHROMIUMS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def screen(browser, site):
    """Gives a new device each time, or a new tab of one. No script on any may fail."""
    screens = []

    def another(size=PHONE, tab_of=None, **more):
        context = tab_of.page.context if tab_of else browser.new_context(viewport=size, **more)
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
def site(_shared_site, monkeypatch):
    """Tests share it, since starting one takes seconds. Each opens tables of its own."""
    monkeypatch.setenv("AETHERTABLE_DATABASE", _shared_site.address)
    if _shared_site.process.poll() is not None:
        _shared_site.start()
    return _shared_site


@pytest.fixture
def wifi(site):
    with BadWifi(site.port) as proxy:
        yield proxy
