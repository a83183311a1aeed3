"""`Source`: a game file's text, with what it says and where it says each thing."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from aethertable.refusal import Refusal
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import parse_document, tidied
from aethertable.rulesets.reading.pieces import Piece, pieces_of

DEEPEST = 20
"""How many keys a path may have. A game file needs about eight."""
_WIDEST = 1_000


class Splice(NamedTuple):
    """New text for a stretch of the old."""

    start: int
    end: int
    text: str = ""
    has_heading: bool = False
    """New lines at the same place go before a new heading, or they would fall under it."""


class Statement(NamedTuple):
    """A heading or a line, from the comments straight above it to the end of its last line."""

    piece: Piece
    start: int
    end: int


def _require_bounded(value: object, depth: int = 0) -> None:
    if depth > DEEPEST:
        raise Refusal("limit", f"A game file's keys and lists go at most {DEEPEST} deep.")
    if isinstance(value, dict | list):
        if len(value) > _WIDEST:
            raise Refusal("limit", f"No table or list of a game file has over {_WIDEST:,} entries.")
        for each in value.values() if isinstance(value, dict) else value:
            _require_bounded(each, depth + 1)


class Source:
    """Raises a refusal if the text is not TOML, or is too long or too deep."""

    def __init__(self, text: str) -> None:
        text = tidied(text)
        self.text = text if text.endswith("\n") or not text else f"{text}\n"
        self.document = parse_document(text)
        _require_bounded(self.document)

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.text)

    @cached_property
    def values(self) -> dict[Path, Piece]:
        """The values that are written in one stretch, and not as headings or dotted keys."""
        return {each.path: each for each in self.pieces if each.form != "heading"}

    @cached_property
    def statements(self) -> list[Statement]:
        statements, end = [], 0
        for piece in (each for each in self.pieces if each.form in ("heading", "line")):
            *above, indent = self.text[end : piece.start].split("\n")
            start = piece.start - len(indent)
            while above and above[-1].strip():
                start -= len(above.pop()) + 1
            end = self.text.index("\n", piece.end) + 1
            statements.append(Statement(piece, start, end))
        return statements

    @cached_property
    def _beneath(self) -> dict[Path, list[Statement]]:
        beneath: dict[Path, list[Statement]] = {}
        for each in self.statements:
            for length in range(len(each.piece.path) + 1):
                beneath.setdefault(each.piece.path[:length], []).append(each)
        return beneath

    @cached_property
    def _block_ends(self) -> dict[Path, int]:
        """Where the last line under each heading ends."""
        return {
            each.piece.path if each.piece.form == "heading" else each.piece.within: each.end
            for each in self.statements
        }

    def beneath(self, path: Path) -> list[Statement]:
        """The headings and lines that write the value at a path."""
        return self._beneath.get(path, [])

    def block_end(self, statement: Statement) -> int:
        """The first place after a statement at which a new heading can go."""
        piece = statement.piece
        return self._block_ends[piece.path if piece.form == "heading" else piece.within]

    def stretches(self, path: Path) -> list[Splice]:
        """The text that writes a value: each heading with all that is under it, and each line."""
        found: list[Splice] = []
        for each in self.beneath(path):
            if not found or each.start >= found[-1].end:
                is_heading = each.piece.form == "heading"
                end = self.block_end(each) if is_heading else each.end
                found.append(Splice(each.start, end, self.text[each.start : end], is_heading))
        return found

    def cuts(self, path: Path) -> list[Splice]:
        """Remove a value with its own comments. A heading takes the blank lines above it too."""
        return [
            Splice(self._blank_lines_to(each.start) if each.has_heading else each.start, each.end)
            for each in self.stretches(path)
        ]

    def _blank_lines_to(self, place: int) -> int:
        while place > 1 and self.text[place - 2 : place] == "\n\n":
            place -= 1
        return place

    def comments_on(self, statement: Statement) -> tuple[str, str]:
        """The lines of comment straight above a statement, and any comment at its end."""
        above = self.text[statement.start : statement.piece.start].rstrip(" \t")
        return above, self.text[statement.piece.end : statement.end].rstrip()

    def spliced(self, splices: Iterable[Splice]) -> str:
        parts, done = [], 0
        for each in sorted(splices, key=lambda each: (each.start, each.has_heading)):
            parts += [self.text[done : each.start], each.text]
            done = max(done, each.end)
        return "".join((*parts, self.text[done:])).lstrip("\n")
