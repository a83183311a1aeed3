"""Finding the line of each key in a valid TOML text."""

from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.pieces import pieces_of


def lines_of(text: str) -> dict[Path, int]:
    """Map each table, key and item of a list to the line on which it is first written."""
    lines: dict[Path, int] = {}
    line, counted = 1, 0
    for piece in pieces_of(text):
        line, counted = line + text.count("\n", counted, piece.start), piece.start
        for key in piece.keys:
            lines.setdefault(key.path, line)
        lines[piece.path] = line
    return lines
