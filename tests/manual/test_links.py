"""Every link in the manual leads to a file, and to a heading in that file."""

import re

import pytest

from tests.manual.pages import ALL_PAGES, ROOT, prose_of


def links_on(page):
    prose = re.sub(r"(?s)(`+).+?\1", "", prose_of(page))
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose)


def anchors_on(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", ALL_PAGES)
def test_every_link_leads_somewhere(page):
    for link in links_on(page):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors_on(target), link


def test_the_readme_links_to_every_page():
    assert set(ALL_PAGES) - set(links_on("README.md")) == {"README.md"}
