from random import Random

import pytest
import yaml
from markdown_it import MarkdownIt

from aethertable.notes.markdown.inert import as_typed, inert, inert_yaml
from tests.support.quick import rounds

PIECES = (
    *("<img src=x>", "<div>", "</b>", "<!-- a -->", "<?", "<", "!", "![a](//far/a.png)", "![r]"),
    *("![[Map]]", "[[<b>]]", "(//far)", "[r]: //far", "[", "](", ")", "<https://far", ">"),
    *("`", "``", "```", "\n```\n", "\\", "\n", "\n\n", "- ", "> ", "    ", "|", "\n-|-\n"),
    *("&", "&lt;", "&amp;", "lt;", "&excl;", "word"),
)


drawn = MarkdownIt("commonmark", {"html": True}).enable("table").render


def test_no_text_runs_html_or_fetches_a_picture_and_each_comes_back():
    chance = Random(1)
    for _ in range(rounds(3_000, usually=1_000)):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 8)))
        front = inert_yaml({"title": text})
        for html in (drawn(inert(text)), drawn(front)):
            assert not any(each in html for each in ("<img", "<div", "<b>", "</b>", "<!", "<?")), (
                text
            )
        assert as_typed(inert(text)) == yaml.safe_load(front)["title"] == text


@pytest.mark.parametrize(
    "text", ["1 < 2!", "![[Map.webp]]", "<https://example.org>", "`<b>`", "```\n<b>\n```", r"\<b>"]
)
def test_what_is_harmless_is_left_as_it_is(text):
    assert inert(text) == text


def test_html_reads_as_it_was_typed_and_a_picture_becomes_a_link():
    assert drawn(inert("<b>![Map](https://example.org/m.png)")) == (
        '<p>&lt;b&gt;!<a href="https://example.org/m.png">Map</a></p>\n'
    )
