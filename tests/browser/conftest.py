import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser.bad_wifi import BadWifi
from tests.support.browser.devices import Device, close
from tests.support.browser.screen import CHROMIUMS, FLAGS, PHONE, Screen
from tests.support.programs import program
from tests.support.servers.forks import Fork


@pytest.fixture(scope="package")
def browser():
    """Chromium. It stops before other tests run, because Playwright breaks `asyncio.run`."""
    chromium = program("chromium-headless-shell", *CHROMIUMS)
    # With no memory for pixels, Chromium lays pages out but paints none, so screenshots are blank.
    flags = (
        FLAGS if os.environ.get("AETHERTABLE_PAINT") else [*FLAGS, "--force-gpu-mem-available-mb=0"]
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def animated():
    """Whether pages animate. Off unless a test is about motion, since frames are slow to draw."""
    return False


@pytest.fixture(scope="package")
def _spare_devices(browser):
    return []


@pytest.fixture
def screen(browser, _spare_devices, site, animated):
    """A function that opens a device, or a new tab of one. A script error fails the test.

    A device has empty caches only if it is `new`, or is given any of Playwright's options.
    """
    screens, lent, contexts = [], [], []
    motion = "no-preference" if animated else "reduce"

    def another(size=PHONE, tab_of=None, new=False, **more):
        if tab_of:
            screens.append(Screen(tab_of.page.context))
            screens[-1].page.set_viewport_size(tab_of.page.viewport_size)
            screens[-1].page.emulate_media(reduced_motion=motion)
        elif new or more:
            contexts.append(browser.new_context(viewport=size, reduced_motion=motion, **more))
            screens.append(Screen(contexts[-1]))
        else:
            lent.append(_spare_devices.pop() if _spare_devices else Device(browser))
            screens.append(lent[-1].lend(size, motion))
        return screens[-1]

    yield another
    for device in lent:
        if device.wipe() and not device.screen.faults:
            _spare_devices.append(device)
        else:
            contexts.append(device.context)
    for context in contexts:
        close(context)
    assert [fault for each in screens for fault in each.faults] == []


@pytest.fixture(scope="session")
def _shared_site(tmp_path_factory):
    with Fork(tmp_path_factory.mktemp("site") / "tables.sqlite") as server:
        yield server


@pytest.fixture
def site(_shared_site, sqlite, monkeypatch):
    """A server in its own process. Tests share it, and each opens tables of its own."""
    # This follows `sqlite`, which points the command line elsewhere.
    monkeypatch.setenv("AETHERTABLE_DATABASE", _shared_site.address)
    if not _shared_site.process.is_alive():
        _shared_site.start()
    return _shared_site


@pytest.fixture(scope="package")
def _shared_wifi(_shared_site):
    with BadWifi(_shared_site.port) as proxy:
        yield proxy


@pytest.fixture
def wifi(site, _shared_wifi):
    """A proxy in front of the site. It keeps its address, so that devices keep their caches."""
    _shared_wifi.reset()
    yield _shared_wifi
    _shared_wifi.cut()
