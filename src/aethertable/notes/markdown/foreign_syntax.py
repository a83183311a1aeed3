"""Syntax that other programs draw and a card does not: converts some, and reports the rest."""

import re

from aethertable.dice.notation.scanner import token
from aethertable.notes.markdown.sections import fence_kinds, outside_code, without_code

_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "mark": "=="}
_STYLE_TAGS = "u|span|font|small|big|center|p"
_PAIR = token(rf"<({'|'.join(_MARKS)}|{_STYLE_TAGS})(?: [^<>]{{0,300}})?>([^<>]*+)</\1>")
_RULE = token(r"(?m)^([> ]*)<hr ?/?> *$")
_TAG = token(r"<(?!br ?/?>|https?:)[a-z][a-z0-9]*(?: [^<>]*)?/?>")
_PLUGINS = {"dataview", "dataviewjs", "statblock", "leaflet", "encounter", "query", "tasks", "base"}
_PLUGINS |= {"mermaid", "button", "meta-bind", "chart", "toc", "iron-vault-mechanics", "timeline"}
_QUERY = re.compile(r"`\$?= ?\w")
_REMOTE_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\(https?:")
_REFERENCE = re.compile(r"(?m)^\[[^\]^\n]{1,200}\]: *[^:\n]{1,500}\.md\b")
_FORMULA = re.compile(r"\$\$|\$[^$\n ]{0,99}[\\^_][^$\n]{0,200}\$")
_DEEPEST = 3


def without_simple_html(text: str) -> str:
    """Convert tags such as <b> to Markdown, and drop tags that only set a style."""

    def as_marks(found: re.Match[str]) -> str:
        words, mark = found[2].strip(" "), _MARKS.get(found[1].lower(), "")
        return found[2].replace(words, f"{mark}{words}{mark}", 1) if words else found[2]

    def in_markdown(piece: str) -> str:
        for _ in range(_DEEPEST):
            piece = _PAIR.sub(as_marks, piece)
        return str(_RULE.sub(r"\1***", piece))

    return outside_code(text, in_markdown) if "<" in text else text


def what_differs(text: str) -> list[str]:
    """List how a card will differ from this note, each as the start of a sentence."""
    plugins = sorted(fence_kinds(text) & _PLUGINS) if "``" in text or "~~~" in text else []
    found = {
        "HTML is shown as it was typed": "<" in text and _TAG.search(without_code(text)),
        "A picture on another site is only a link": _REMOTE_PICTURE.search(text),
        "A query in a line is shown as code": _QUERY.search(text),
        "A link to a note by a reference is only words": _REFERENCE.search(text),
        "A formula is shown as it was typed": _FORMULA.search(text),
        "A footnote within a line stays there": "^[" in text.replace("[^[", ""),
        **{f"A {kind} block is shown as code": True for kind in plugins},
    }
    return [words for words, is_there in found.items() if is_there]
