"""What Obsidian adds to Markdown, as rules for markdown-it: callouts, links and line breaks."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from aethertable.notes.markdown.sections import outside_code, with_bars_escaped
from aethertable.notes.markdown.wikilinks import BLOCK_ID, LINK, link_at

_CALLOUT = re.compile(r"\[!([^\]|\n]{1,50})(?:\|[^\]\n]{0,100})?\]([-+]?)[ \t]*(.*)\n?")
_SETTING = re.compile(r"(title|collapse|icon|color):[ \t]*(.*)\n?")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"(?<![=\w])==(\w[^=`\n]{0,300})(?<! )==(?![=\w])")
# The plugin would search the rest of the text for the end of each unclosed `[^`.
_NO_FOOTNOTE = re.compile(r"(?<![\\\[])\[(?=\^(?![^\]\n]{0,100}\]))")
_TASK = re.compile(r"(?m)^([> \t]{0,24}[-*+] )\[([ xX])\] ")


class Callout(NamedTuple):
    title: str
    fold: str
    """`-` if the callout starts folded, `+` if it can be folded, and otherwise empty."""


def plugin(parser: MarkdownIt) -> None:
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.before("html_inline", "br", _line_break)
    parser.core.ruler.after("block", "callouts", _callouts)


def preprocess(text: str) -> str:
    """Rewrite the Obsidian syntax that is simpler to turn into plain Markdown than to parse."""
    return outside_code(with_bars_escaped(text), _in_plain_markdown)


def _in_plain_markdown(text: str) -> str:
    text = BLOCK_ID.sub("", _HIGHLIGHT.sub(r"**\1**", _NO_FOOTNOTE.sub(r"\\[", text)))
    return _TASK.sub(lambda found: found[1] + ("☐ " if found[2] == " " else "☑ "), text)


def admonition(fence: Token) -> tuple[Callout, str] | None:
    """Read a fence such as ad-note as a callout and its text. Its settings come first."""
    kind, _, title = fence.info.strip().partition(" ")
    if not kind.lower().startswith("ad-"):
        return None
    settings, at = {}, 0
    while found := _SETTING.match(fence.content, at):
        settings[found[1]], at = found[2].strip(), found.end()
    collapse = settings.get("collapse", "none").lower()
    fold = {"none": "", "open": "+"}.get(collapse, "-")
    title = settings.get("title") or title or _default_title(kind[3:])
    return Callout(title, fold), fence.content[at:]


def _default_title(kind: str) -> str:
    return kind.replace("-", " ").strip().capitalize()


def _callouts(state: StateCore) -> None:
    """Put a callout in the `meta` of both ends of each quotation that starts with `[!kind]`."""
    opened: list[Callout | None] = []
    for at, token in enumerate(state.tokens):
        if token.type == "blockquote_open":
            first = state.tokens[at + 2] if state.tokens[at + 1].tag in ("p", "h1", "h2") else None
            found = first and _CALLOUT.match(first.content)
            callout = Callout(found[3] or _default_title(found[1]), found[2]) if found else None
            opened.append(callout)
            token.meta["callout"] = callout
            if first and found:
                first.content = first.content[found.end() :]
                state.tokens[at + 1].hidden = state.tokens[at + 3].hidden = not first.content
        elif token.type == "blockquote_close":
            token.meta["callout"] = opened.pop()


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
        if not silent:
            state.push("wikilink", "", 0).meta["link"] = link_at(found)
    return bool(found)


def _line_break(state: StateInline, silent: bool) -> bool:
    """Parse `<br>`, the only HTML that is drawn, since nothing else breaks a line in a cell."""
    found = _BREAK.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
        if not silent:
            state.push("hardbreak", "br", 0)
    return bool(found)
