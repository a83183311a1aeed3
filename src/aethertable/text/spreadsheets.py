"""Writes CSV that is safe to open in a spreadsheet, and reads CSV that was saved or pasted."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from aethertable.refusal import Refusal

# A cell that already starts with apostrophes gets one more, so that unescaping is exact.
_FORMULA = r"'*\s*[-=+@＝＋－＠]"

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and the row's cells."""


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    # Quoting all text keeps a cell whole where the spreadsheet splits on semicolons or tabs too.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(_escape_formula, row) for row in rows
    )
    return out.getvalue()


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    """Encode rows as CSV, with the byte-order mark that Excel needs to read accents."""
    return csv_text(rows).encode("utf-8-sig")


def _escape_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell[1:] if re.match(f"'{_FORMULA}", cell) else cell


def rows_in(text: str, delimiter: str) -> Iterator[Row]:
    """Parse CSV, and yield each row that is not blank."""
    number, lines = 0, io.StringIO(_quote_speech(text, delimiter))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                yield number, [_unescape_formula(cell) for cell in cells]
    except csv.Error:
        raise Refusal(
            "bad-file", f"Row {number + 1} has a quotation mark out of place, or a huge cell."
        ) from None


def _quote_speech(text: str, delimiter: str) -> str:
    """Quote cells such as `"Stop!" you cry`, which a spreadsheet copies as invalid CSV."""
    inside = rf"[^{delimiter}\n]"
    quoted, speech = rf'("(?:[^"]|"")*+") *+(?!{inside})', rf'("[^"{delimiter}\n]*+"{inside}+)'

    def as_csv(cell: re.Match[str]) -> str:
        return cell[1] or '"{}"'.format(cell[2].replace('"', '""'))

    return re.sub(rf"(?<!{inside}) *+(?:{quoted}|{speech})", as_csv, text)
