import base64
from html.parser import HTMLParser
from random import Random

import pytest

from aethertable.web.pages.markdown import Reading, inline_markdown, markdown, with_links
from tests.support.pictures import picture


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<b>x</b>", "&lt;b&gt;x&lt;/b&gt;"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("![Map](https://example.org/a.png)", 'rel="noopener noreferrer">Map</a>'),
        ("[[Mirel|the fence]]", 'data-link="Mirel|the fence">the fence</a>'),
        ("`[[Mirel]]`", "<code>[[Mirel]]</code>"),
        ("[[d20 [+]]]", 'aria-label="Roll d20 [+]"'),
        ("`dice: 2d6`", 'aria-label="Roll 2d6"'),
        ("[[d6 Rumours]]", 'data-link="d6 Rumours"'),
        ("A ==fence==, [[#Wants]] ^abc123", "<p>A <strong>fence</strong>, Wants</p>"),
        ("one\ntwo", "one<br />\ntwo"),
    ],
)
def test_markdown_is_drawn_as_people_mean_it(text, html):
    assert html in markdown(text, Reading())


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


PIECES = (
    *(
        "[[",
        "]]",
        "[",
        "](",
        ")",
        "!",
        "<",
        ">",
        '"',
        "'",
        "`",
        "```",
        "\n",
        "\n\n",
        "|",
        "\n|:-|\n",
    ),
    *(
        "<script>",
        "<img src=x>",
        " onclick=x ",
        "javascript:x",
        "https://a.b/",
        "2d6 #",
        "dice: ",
        "&",
    ),
    *("> ", "[!x]", "# ", "1. ", "- ", "*", "\\"),
)


def test_no_text_becomes_a_script_a_style_or_a_request():
    chance, tags = Random(1), set()
    for _ in range(3_000):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 14)))
        for draw in (markdown, inline_markdown, with_links):
            for tag, attributes in Elements(draw(text, Reading())).found:
                tags.add(tag)
                assert not attributes.keys() & {"onclick", "style", "src"}, text
                assert attributes.get("href", "#").startswith(("#", "https://")), text
    assert {"a", "code", "h3"} <= tags and tags.isdisjoint({"script", "img"})


def test_a_link_to_a_hidden_card_is_the_same_as_a_link_to_none(server):
    gm = server.open("open")
    ben = gm.join("Ben")
    gm.play("write-card", name="Inn", text="[[Duke]] ![[Duke]]")

    def leaves():
        path = f"{ben.page().url.path}/notebook"
        asked = ({"link": "Inn"}, {"link": "Duke"}, {"card": "5"}, {}, {"q": "duke"})
        return [ben.request("POST", path, json=each).raise_for_status().text for each in asked]

    before = leaves()
    photo = base64.b64encode(picture()).decode()
    gm.play("write-card", name="Duke", text="[[Inn]]", secret=True, picture=photo)
    assert leaves() == before and 'class="missing"' in before[0]


def test_a_little_text_makes_no_huge_table():
    text = "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250
    assert len(markdown(text, Reading())) < 10 * len(text)
