"""Writing a file that extends a shipped game out as one whole file."""

from collections.abc import Iterator

from aethertable.rulesets.editing.nodes import Node
from aethertable.rulesets.editing.rewriting import rewritten
from aethertable.rulesets.editing.sources import Source, Splice
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import LONGEST_NAME
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document, laid_over
from aethertable.rulesets.shipped import WITH_FILES, shipped_text, top_of
from aethertable.text.phrases import filled


def parent_text(document: Document) -> str:
    """The text of the shipped file that a file extends, or "" if it extends none."""
    written = document.get("extends")
    typed = key_of(written[:LONGEST_NAME]) if isinstance(written, str) else ""
    keys = (key for key in WITH_FILES if typed in (key, key_of(top_of(key)["title"])))
    return next(map(shipped_text, keys), "")


def whole_file(text: str) -> str:
    """Lay a file over the one that it extends, keeping the comments of both."""
    own = Source(text)
    parent = Source(parent_text(own.document))
    if not parent.text:
        return text
    merged = laid_over(parent.document, own.document)
    del merged["extends"]
    # A licence's credit stays, whatever house rules add to it.
    credits = (str(each.document.get("credit") or "") for each in (parent, own))
    if credit := " ".join(dict.fromkeys(filled(*credits))):
        merged["credit"] = credit
    whole = rewritten(parent, merged)
    return Source(whole.spliced(_comments(own, whole))).text


def _comments(own: Source, whole: Source) -> Iterator[Splice]:
    """Put each of a file's comments above the line of the whole file that it is about."""
    done, path = 0, Path()
    for piece in own.pieces:
        # The text between the end of one key or value and the start of the next holds no string.
        before, _, after = own.text[done : piece.start].partition("\n")
        yield from _comments_in(before, whole, path if done else piece.path)
        yield from _comments_in(after, whole, piece.path)
        is_open = own.text[piece.value : piece.value + 1] in "[{"
        done, path = piece.value if is_open else piece.end, piece.path
    yield from _comments_in(own.text[done:], whole, path)


def _comments_in(gap: str, whole: Source, path: Path) -> Iterator[Splice]:
    comments = [line[line.index("#") :] for line in gap.split("\n") if "#" in line]
    if comments:
        top = Node(((), whole.document))
        nodes = (top.find(path[:length]) for length in range(len(path), -1, -1))
        near = (whole.beneath(each.path) for each in nodes if each.layers)
        place = next(filter(None, near))[0].start
        yield Splice(place, place, "".join(f"{each}\n" for each in comments))
