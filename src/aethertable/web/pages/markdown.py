"""People's Markdown as HTML. It holds none of theirs, and loads nothing from elsewhere."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from aethertable.engine.state import Sheet
from aethertable.notes.wikilinks import LINK, Link, link_at, pieces_of
from aethertable.words import same_name

_MOST_CELLS = 15_000
_CALLOUT = re.compile(r"(?m)^(> ?)\[!(\w{1,30})\][-+]? *(.*)")
_HIGHLIGHT = re.compile(r"(?<![=\w])==(\w[^=`\n]{0,300})(?<! )==(?![=\w])")
_BLOCK_ID = re.compile(r"(?m)(?:^| )\^[a-z0-9-]{3,40}$")
_TASK = re.compile(r"(?m)^( {0,12}[-*+] )\[([ xX])\] ")
_ROLLER = re.compile(r"dice: ?(.{1,200})")


_LINK = Markup('<a href="#notebook" class="{}" data-link="{}">{}</a>')
_TO_A_CARD = Markup('<a href="#notebook" data-link data-to="{}">{}</a>')
_ELSEWHERE = Markup('<a href="{}" target="_blank" rel="noopener noreferrer">')
_PICTURE = Markup('<img src="pictures/{}" alt="{}" loading="lazy">')
_ROLL = Markup(
    '<button type="button" class="rolls" data-play="{move}" aria-label="Roll {label}">'
    "{label}</button>"
)


class Reading(NamedTuple):
    """Whether the text is secret, and what its links mean. With no `meant_by`, a tap finds out."""

    secret: bool = False
    meant_by: Callable[[Link], Sheet | None] | None = None
    live: bool = True

    def html(self, link: Link) -> Markup:
        sheet, dice = self.meant_by and self.meant_by(link), link.dice
        # Where names are unknown, "d6 Rumours" is more likely a card than a roll.
        rolls = dice and not sheet and (self.meant_by or not dice.label[:1].isupper())
        whole = rolls or (sheet and same_name(sheet.name, link.inside))
        label = escape(link.inside if whole else link.label)
        to_a_heading = link.inside.startswith("#") and not sheet
        if to_a_heading or not self.live:
            return label
        if rolls:
            move = {"move": "free-roll", "expression": link.inside, "secret": self.secret}
            return _ROLL.format(move=msgspec.json.encode(move).decode(), label=label)
        if sheet and sheet.picture and link.embeds:
            label = _PICTURE.format(sheet.picture, label)
        if sheet and sheet.secret:
            # By its name alone, a tap would find any namesake that is open.
            return _TO_A_CARD.format(sheet.id, label)
        return _LINK.format("missing" if self.meant_by and not sheet else "", link.inside, label)


def _link_rule(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
        if not silent:
            state.push("wikilink", "", 0).meta["link"] = link_at(found)
    return bool(found)


class _Renderer(RendererHTML):
    """markdown-it calls each method for the token of its name, with the `Reading` in `env`."""

    def wikilink(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["reading"].html(tokens[idx].meta["link"]))

    def code_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        """Obsidian's dice roller writes `dice: 2d6`."""
        found = _ROLLER.fullmatch(tokens[idx].content)
        if found and Link(found[1]).dice:
            return str(env["reading"].html(Link(found[1])))
        return super().code_inline(tokens, idx, options, env)

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        source, words = tokens[idx].attrs["src"], tokens[idx].content or "A picture"
        return f"{_ELSEWHERE.format(source)}{escape(words)}</a>"

    def link_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(_ELSEWHERE.format(tokens[idx].attrs["href"]))

    def heading_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        """Whatever its size, it is under the card's own name."""
        return f'<h3 class="{tokens[idx].tag}">'

    def heading_close(self, *_: Any) -> str:
        return "</h3>\n"

    def table_open(self, *_: Any) -> str:
        return '<div class="scroller" tabindex="0"><table class="words">\n'

    def table_close(self, *_: Any) -> str:
        return "</table></div>\n"

    def renderAttrs(self, token: Token) -> str:  # type: ignore[override]
        """The content security policy allows no inline style, such as a column's alignment."""
        return "" if "style" in token.attrs else super().renderAttrs(token)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


def _parser(*extras: str) -> MarkdownIt:
    parser = _Markdown("commonmark", {"html": False, "breaks": True}, renderer_cls=_Renderer)
    parser.enable(["strikethrough", *extras]).inline.ruler.before("link", "wikilink", _link_rule)
    return parser


_MARKDOWN, _WITHOUT_TABLES = _parser("table"), _parser()


def _most_cells(text: str) -> int:
    """Short rows are filled out, so a little text can make a huge table."""
    blocks = (block.split("\n") for block in text.split("\n\n"))
    return sum(len(lines) * max(line.count("|") for line in lines) for lines in blocks)


@lru_cache(maxsize=16)
def _parsed(text: str) -> list[Token]:
    """A card that is open is drawn again after every move."""
    text = _BLOCK_ID.sub("", _HIGHLIGHT.sub(r"**\1**", text))
    text = _CALLOUT.sub(lambda found: f"{found[1]}**{found[3].strip() or found[2].title()}**", text)
    parser = _MARKDOWN if _most_cells(text) <= _MOST_CELLS else _WITHOUT_TABLES
    return parser.parse(
        _TASK.sub(lambda found: found[1] + ("☐ " if found[2] == " " else "☑ "), text)
    )


def markdown(text: str, reading: Reading) -> Markup:
    return Markup(_MARKDOWN.renderer.render(_parsed(text), _MARKDOWN.options, {"reading": reading}))


def inline_markdown(text: str, reading: Reading) -> Markup:
    return Markup(_MARKDOWN.renderInline(text, {"reading": reading}))


def with_links(text: str, reading: Reading) -> Markup:
    """Plain text, but for its links and dice."""
    pieces = pieces_of(text)
    return Markup("").join(each if isinstance(each, str) else reading.html(each) for each in pieces)


def opening(text: str, length: int) -> str:
    """Whole lines of it, where that can be."""
    if len(text) <= length:
        return text
    lines = text[:length].rpartition("\n")[0]
    return f"{lines}\n\n…" if len(lines) > length / 2 else f"{text[:length]}…"
