"""The ways in which Markdown marks a secret: comments, callouts, admonitions and hidden HTML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

SECRET_PART = "Secret part"
"""The title of the callout in which an export holds a card's secret part."""

_SECRET = r"(?:secret|gm|dm|spoiler)s?"
_MARKER = r"[ \t]*+(?:>|(?:[-*+]|\d{1,9}[.)])(?= ))"
"""Matches the mark that puts a line inside a quotation or a list."""
_CALLOUT = re.compile(
    rf"(?im)^((?:{_MARKER})++)[ \t]*\[!{_SECRET}(?:[-_ |][^\]\n]{{0,50}})?\]"
    r"[-+]?(.*)((?:\n(?!#{1,6} )[ \t]*+\S.*)*)"
)
_FENCE = re.compile(
    rf"(?m)^(?P<inside>(?:{_MARKER})*+)[ \t]*+(?P<fence>```++(?!.*`)|~~~++)[ \t]*(?P<kind>.*)"
)
_FENCE_OR_COMMENT = re.compile(
    rf"{_FENCE.pattern}|`[^`\n]*`|(?s:%%(?P<obsidian>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z))"
)
_SECRET_ADMONITION = re.compile(rf"(?i)ad-{_SECRET}(?![a-z])[-\w]*")
_HIDDEN_TAG = re.compile(
    r"(?i)<(span|div|p|section|details)\b[^<>]{0,300}?"
    rf"(?:\shidden\b|display: *none|class=[\"']?[-\w ]{{0,99}}?\b{_SECRET}\b)[^<>]{{0,300}}>"
)
_DEEPEST = 20


class _Secret(NamedTuple):
    start: int
    end: int
    words: str


def without_secrets(text: str) -> tuple[str, list[str]]:
    """Split a text into its public part and a list of secrets. In doubt, hide too much."""
    secrets: list[str] = []
    # Taking one secret out can bring the marks of another together.
    for _ in range(_DEEPEST):
        found = sorted([*_callouts(text), *_comments_and_admonitions(text), *_hidden_html(text)])
        if not found:
            return text.strip(), secrets
        pieces, done = [], 0
        for start, end, words in found:
            if start >= done:
                pieces.append(text[done:start])
                secrets.append(words)
            elif end > done:
                secrets[-1] += text[done:end]
            done = max(done, end)
        text = "".join(pieces) + text[done:]
    return "", [*secrets, text]


def _callouts(text: str) -> Iterator[_Secret]:
    for found in _CALLOUT.finditer(text):
        title = "" if found[2].strip() == SECRET_PART else found[2]
        yield _Secret(*found.span(), title + _unquoted(found[3], found[1]))


def _hidden_html(text: str) -> Iterator[_Secret]:
    at = 0
    while found := _HIDDEN_TAG.search(text, at):
        depth, words_end, at = 1, len(text), len(text)
        for tag in re.compile(rf"(?i)<(/?){found[1]}\b[^<>]*+>").finditer(text, found.end()):
            depth += -1 if tag[1] else 1
            if not depth:
                words_end, at = tag.span()
                break
        yield _Secret(found.start(), at, text[found.end() : words_end])


def _unquoted(lines: str, markers: str) -> str:
    depth = min(markers.count(">"), _DEEPEST)
    return re.sub(rf"\n(?:[ \t]*+> ?){{0,{depth}}}", "\n", lines)


def _comments_and_admonitions(text: str) -> Iterator[_Secret]:
    """Find comments and secret admonitions. Code is skipped, but other admonitions are searched."""
    admonitions: list[str] = []
    at, code_can_end = 0, True
    while found := _FENCE_OR_COMMENT.search(text, at):
        at = found.end()
        if not found["fence"]:
            if found.lastgroup:
                yield _Secret(*found.span(), found[found.lastgroup])
        elif secret := _SECRET_ADMONITION.match(found["kind"]):
            words_end, at = _end_of_admonition(text, found)
            words = text[found.start("kind") + secret.end() : words_end]
            yield _Secret(found.start(), at, _unquoted(words, found["inside"]))
        elif found["kind"].lower().startswith("ad-"):
            admonitions.append(found["fence"])
        elif admonitions and _closes(found, admonitions[-1]):
            admonitions.pop()
        else:
            end = _end_of_code(text, found) if code_can_end else None
            # Searching to the end again for each later fence would take quadratic time.
            code_can_end, at = end is not None, end or found.end("fence")


def _closes(line: re.Match[str], fence: str) -> bool:
    return line["fence"].startswith(fence) and not line["kind"].strip()


def _end_of_admonition(text: str, opening: re.Match[str]) -> tuple[int, int]:
    """Find where an admonition's words and its closing fence end. Equal fences may be nested."""
    fences = [opening["fence"]]
    for line in _FENCE.finditer(text, opening.end()):
        if line["kind"].strip():
            fences.append(line["fence"])
        elif _closes(line, fences[-1]):
            fences.pop()
        if not fences:
            return line.span()
    return len(text), len(text)


def _end_of_code(text: str, opening: re.Match[str]) -> int | None:
    """Find the end of a code block. Return None if it is unclosed, so that the search goes on."""
    for line in _FENCE.finditer(text, opening.end()):
        if line["inside"].count(">") < opening["inside"].count(">"):
            return None
        if _closes(line, opening["fence"]):
            return line.end()
        if _SECRET_ADMONITION.match(line["kind"]) and line["fence"].startswith(opening["fence"]):
            return None
    return None
